"""A GURPS ship in a fight: what still works, what has power, and its turn."""

# mypyc

from typing import Final

from hullbreach.dice.rolls import Roller
from hullbreach.engine import ship as engine
from hullbreach.engine.crew import ENGINEERING, PILOT, Actor, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.effects import POWER, amount_of
from hullbreach.engine.steps import Log
from hullbreach.engine.tracks import Counter
from hullbreach.games.gurps.rules.framed import FramedShip
from hullbreach.games.gurps.rules.hull import (
    ARRAY,
    BATTERY,
    BREAKS_UP,
    CLOAK,
    CONDITIONS,
    CONTROL,
    DISABLED,
    ECM,
    ENGINE,
    STARDRIVE,
    WHOLE,
    WORKING,
    Frame,
    Part,
)
from hullbreach.games.gurps.rules.loads import ONE_MPS
from hullbreach.games.gurps.rules.power import share_power
from hullbreach.games.gurps.rules.weapons import Battery
from hullbreach.slots import attributes_set_by

MOST_ECM: Final = 3


class GurpsShip(FramedShip):
    def __init__(self, name: str, dhp: int, frame: Frame, layout: object) -> None:
        super().__init__(name, frame)
        self.dhp = self.track("hull", dhp)
        # Whether it has exploded, or failed an HT roll to hold together.
        self.lost = self.switch("destroyed", lasting=True)
        # How many of its turns must end before it explodes; 0 if it is not going to.
        self.fuse = self.counter("explosion")
        # Tries this round at halting the explosion.
        self.halts = self.counter("explosion:tries")
        # The dDR that its force screen has lost this round.
        self.screen_loss = self.counter("screen:worn")
        # The slots that were repaired under fire, as bits. Disabling one of them destroys it.
        self.patched = self.counter("patched", lasting=True)
        self.batteries: tuple[Battery, ...] = ()
        # One for each of the frame's parts; see `rank`.
        self.ranks: tuple[Counter, ...] = ()
        self.hnd = 0

        # `refresh` keeps these.
        self.crippled = False
        # The `power_bit`s of the parts that need power and have none.
        self.unpowered = 0
        self.controlled = False
        # Whether a stardrive works and has power.
        self.stardrive_works = False
        self.cloak_down = False
        self.tactical_array = False
        self.screen = 0
        self.ecm = 0
        # Engines that work and have their power or fuel, in sixths.
        self.engines_working = 0
        self.supply = 0
        self._overload = 0

        # `seat_crew` keeps these.
        self.pilot: Roller = self
        self.dodge = 0
        self.gunners_skills: tuple[int, ...] = ()

        self.has_control = False
        self.has_cloak = False
        self.beams: list[Battery] = []
        self.stations: dict[str, str] = {}
        self.tl = 0
        self.combat_sm = 0
        self.streamlined = False
        self.ht = 0
        # In G, with every engine working.
        self.full_acceleration = 0.0
        # In miles a second, with full tanks. None if it has no limit, or is not known.
        self.delta_v: float | None = None
        # How many engines it was built with, in sixths of a whole system.
        self.engines = 0
        self.skill = 0
        self.piloting = 0
        self.turn_dodge = 0
        # It is small and has no engine room, which makes repairs harder.
        self.cramped = False
        # No rule reads the design's layout. `layout_of` gives it to the code that makes figures and drawings.
        self.layout = layout
        self.shares_shots = True

    __slots__ = attributes_set_by(__init__)

    def rank(self, part: Part) -> Counter:
        """Where the crew has put a part in the queue for power; `power.py` names the values."""
        return self.ranks[part.number]

    def powered(self, part: Part) -> bool:
        return not self.unpowered & part.power_bit

    def is_idle(self, part: Part) -> bool:
        """Whether it would work if it had power."""
        return not self.powered(part) and self.condition(part) == WORKING

    def mendable(self) -> bool:
        """Whether a part is disabled, and so could be repaired in the fight."""
        if self.harmed != self.destroyed:
            for part in self.frame.parts:
                if self.condition(part) == DISABLED:
                    return True
        return False

    def refresh(self) -> None:
        frame, harmed = self.frame, self.harmed
        supply = 0
        for part in frame.plants:
            if not harmed & part.bits:
                supply += part.power
        self._overload = amount_of(self, POWER) if self.effects else 0
        if supply:
            supply += WHOLE * self._overload
        self.supply = supply
        self.unpowered = share_power(self, self.ranks, supply)

        ecm = screen = engines = 0
        controlled = stardrive = array = cloak = False
        fuelled = self.fuelled()
        for part in frame.equipment:
            if harmed & part.bits or (part.power < 0 and not self.powered(part)):
                continue
            kind = part.kind
            if kind == ENGINE:
                if fuelled or not part.needs_fuel:
                    engines += part.size
            elif kind == STARDRIVE:
                stardrive = True
            elif kind == CONTROL:
                controlled = True
            elif kind == ECM:
                ecm += part.size
            elif kind == ARRAY:
                array = True
            elif kind == CLOAK:
                cloak = True
            elif part.ddr > screen:
                screen = part.ddr
        self.screen = screen
        self.ecm = min(MOST_ECM, ecm // WHOLE) if ecm else 0
        self.controlled = controlled
        self.engines_working = engines
        self.stardrive_works = stardrive
        self.cloak_down = self.has_cloak and not cloak
        self.tactical_array = array
        self.crippled = self.dhp.left <= 0
        self.revision += 1
        for battery in self.batteries:
            part = battery.part
            battery.refresh(self.condition(part), powered=self.powered(part))
            battery.plant_works, battery.ship_crippled, battery.tactical_array = supply > 0, self.crippled, array

    def cripple(self) -> None:
        """Call when its dHP fall to 0. This is the part of `refresh` that depends on them."""
        self.crippled = True
        self.revision += 1
        for battery in self.batteries:
            battery.ship_crippled = True

    def effects_changed(self) -> None:
        """An overloaded power plant gives more."""
        if amount_of(self, POWER) != self._overload:
            self.refresh()
            self.update()

    def disabled_places(self) -> list[str]:
        """First those of the systems that it fights and flies with."""
        vital: list[str] = []
        others: list[str] = []
        for section in self.frame.sections:
            for slot in section.slots:
                if self.condition(slot) == DISABLED:
                    (vital if slot.vital else others).append(slot.place)
        return vital + others

    def carry_fuel(self, delta_v: float) -> None:
        """It is counted in thousandths of a mile a second."""
        self.delta_v = delta_v
        self.fuel = self.track("delta-v", round(delta_v * ONE_MPS))

    def fuelled(self) -> bool:
        """Whether its reaction engines have delta-V left, and a working fuel tank if it lists any tanks."""
        if self.fuel is not None and not self.fuel.left:
            return False
        tanks = self.frame.tanks
        return not tanks or self.any_works(tanks)

    def drifting(self) -> bool:
        return not self.engines_working

    def acceleration(self) -> float:
        """In G, in proportion to the engines that work."""
        return self.full_acceleration * self.engines_working / self.engines if self.engines else 0.0

    def take_stock(self, log: Log | None) -> None:
        """Call when a vital system, the last fuel or a magazine is lost. It tells what else that costs the ship."""
        if log is None:
            self.refresh()
            self.update()
            return
        status, engines = self.status, self.engines_working
        powered = [part for part in self.frame.consumers if self.powered(part)]
        working = [battery.working for battery in self.batteries]
        self.refresh()
        self.update()
        for battery, before in zip(self.batteries, working, strict=True):
            if battery.working != before:
                log.add("battery-damage", self.id, battery.place, weapon=battery.name, left=battery.working)
        for part in powered:
            if self.is_idle(part):
                log.add("power-lost", self.id, part.slot.place, system=part.name)
        if self.engines_working < engines and self.drifting():
            dry = self.fuel is not None and not self.fuel.left
            lacks = "working engine" if self.fuelled() else "delta-V left" if dry else "working fuel tank"
            log.add("drifting", self.id, lacks=lacks)
        elif self.engines_working < engines:
            log.add("slowed", self.id, acceleration=self.acceleration(), full=self.full_acceleration)
        if status == engine.ACTIVE and self.status == engine.DISABLED:
            log.add("out-of-action", self.id, controlled=self.controlled or not self.has_control)

    def broken_up(self) -> bool:
        return self.lost.on or -self.dhp.left >= BREAKS_UP * self.dhp.full

    def judge(self) -> str:
        if self.broken_up():
            return engine.DESTROYED
        if self.has_control and not self.controlled:
            return engine.DISABLED
        return engine.ACTIVE if self.engines_working or not self._helpless() else engine.DISABLED

    def _helpless(self) -> bool:
        """Whether it has neither an engine nor a weapon that can fire, and has lost at least one.

        A system that is idle only because the crew has given its power to another is not lost.
        """
        for battery in self.batteries:
            if battery.working and battery.loaded() and (not battery.beam or self.supply + battery.part.power >= 0):
                return False
        full_supply = sum(part.power for part in self.frame.plants)
        lost_one = False
        for part in self.frame.parts:
            if part.kind not in (ENGINE, BATTERY):
                continue
            lost_its_power = self.supply + part.power < 0 <= full_supply + part.power
            if self.condition(part) != WORKING or lost_its_power or (part.needs_fuel and not self.fuelled()):
                lost_one = True
            elif self.supply + part.power >= 0 and not any(battery.part is part for battery in self.batteries):
                # This is an idle engine, or a battery whose weapon the file does not state.
                return False
        return lost_one

    def profile(self) -> tuple[int, ...]:
        return self.ecm, self.crippled, self.cloak_down, self.screen, self.dodge if self.engines_working else 0

    def ecm_against(self, tl: int) -> int:
        """How many of its ECM systems count against an attacker of that TL. They are useless against a higher one."""
        return self.ecm if self.tl >= tl else 0

    def handling(self) -> int:
        return self.hnd - 2 if self.crippled else self.hnd

    def screen_left(self) -> int:
        return max(0, self.screen - self.screen_loss.count)

    def hull(self) -> tuple[int, int]:
        return self.dhp.left, self.dhp.full

    def places(self) -> dict[str, dict[str, object]]:
        places: dict[str, dict[str, object]] = {"hull": {"dhp": self.dhp.left, "dhp_max": self.dhp.full}}
        for place, slot in self.frame.slots.items():
            places[place] = {"system": slot.name, "condition": CONDITIONS[self.condition(slot)]}
        return places

    def state_fault(self, key: str, lost: int) -> str:
        if key == "hull":
            return "" if lost >= 0 else "This is the dHP lost, 0 or more."
        if key == "patched":
            return (
                ""
                if -(1 << len(self.frame.slots)) < lost <= 0
                else "This marks systems repaired under fire. Leave it out."
            )
        if key == "destroyed":
            return "" if lost in (0, -1) else "This is -1 for a destroyed ship, or 0."
        return super().state_fault(key, lost)

    def station_place(self, station: str) -> str:
        return self.stations.get(station, "")

    def hangar_fault(self) -> str:
        if self.any_works(self.frame.hangars):
            return ""
        return f"{self.name} has no {'working ' if self.frame.hangars else ''}hangar bay."

    def seat_crew(self) -> None:
        super().seat_crew()
        pilot = self.at_station(PILOT)
        self.pilot = self if pilot is None else pilot
        self.dodge = ((self.piloting if pilot is None else pilot.score(self.piloting)) + 1) // 2
        for battery in self.batteries:
            battery.skill = self.skill if battery.gunner is None else battery.gunner.score(self.skill)
        self.gunners_skills = tuple([battery.skill for battery in self.batteries])

    def engineering(self, member: Crew | None) -> int:
        """That crew member's engineering skill, or the unnamed crew's."""
        if member is None:
            return self.skill
        return member.score(self.skill) if member.station == ENGINEERING else member.skills.get(ENGINEERING, self.skill)

    # Its turn.

    def roll_initiative(self, actor: Actor, fight: Fight) -> None:
        actor.initiative = self.handling()
        actor.first = 0
        actor.turns = 1
        if fight.log is not None and actor.crew is None:
            fight.log.add("initiative", self.id, who=actor.title(), hnd=actor.initiative)

    def begin_round(self, fight: Fight) -> None:
        if fight.log is not None and self.screen and self.screen_loss.count:
            fight.log.add("screen-restored", self.id, ddr=self.screen)
        self.screen_loss.count = 0
        self.halts.count = 0
        for battery in self.batteries:
            battery.fired.count = 0
            battery.guarded.count = 0

    def sit_out_round(self, fight: Fight) -> None:
        """A disabled ship has no turn at whose end to explode, so it explodes as the round begins."""
        if self.fuse.count and self.status == engine.DISABLED:
            self.explode(fight.log)

    def end_turn(self, actor: Actor, fight: Fight) -> None:
        if not self.fuse.count or any(other.taken < other.turns for other in self.actors):
            return
        self.fuse.count -= 1
        if not self.fuse.count and not self.broken_up():
            self.explode(fight.log)

    def explode(self, log: Log | None) -> None:
        self.fuse.count = 0
        self.lost.on = True
        self.update()
        if log is not None:
            log.add("explodes", self.id)
