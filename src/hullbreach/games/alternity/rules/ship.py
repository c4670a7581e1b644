"""An Alternity ship in a fight."""

# mypyc

from typing import Final

from hullbreach.dice.dice import D20, Dice
from hullbreach.engine.crew import ENGINEERING, SENSORS, Actor, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import ACTIVE, DESTROYED, DISABLED, Ship
from hullbreach.games.alternity.rules.checks import AMAZING, FAILURE, degree_of
from hullbreach.games.alternity.rules.parts import Bands, Compartment, Defense, Part, Section, System, any_working
from hullbreach.games.alternity.rules.specs import Specs
from hullbreach.games.alternity.rules.weapons import Gun
from hullbreach.slots import attributes_set_by

PHASES: Final = ("Amazing", "Good", "Ordinary", "Marginal")


class Starship(Ship):
    """A ship of one or more sections. `design.build` adds its parts."""

    def __init__(self, name: str, bands: Bands, score: int, actions: int, specs: Specs) -> None:
        super().__init__(name)
        self.shares_shots = True
        self.bands = bands
        # The unnamed crew's score for every check, and their actions in a round.
        self.score = score
        self.actions = actions
        self.sections: list[Section] = []
        self.compartments: list[Compartment] = []
        self.systems: list[System] = []
        self.guns: list[Gun] = []
        self.point_defense: list[Gun] = []
        self.defenses: list[Defense] = []
        self.sensors: list[System] = []
        self.hangars: list[System] = []
        self.engines: list[Part] = []
        self.stardrives: list[Part] = []
        # What an engineer can restart: the systems, weapons first, and then the places that are drives.
        self.equipment: list[Part] = []
        # Its command compartments as one group and its engineering ones as another. Losing a whole group disables it.
        self.crucial: list[list[Compartment]] = []
        # The names of its sections, compartments and systems as its file spells them, by id.
        self.place_names: dict[str, str] = {}
        # Armour dice by damage type; empty if it has none.
        self.armor: dict[str, Dice] = {}
        self.maneuver_rating = 0
        self.specs = specs
        # The degree of the last sensors check and the steps of the last maneuver, each with the last round it holds.
        self.fix = self.counter("sensors")
        self.fix_until = self.counter("sensors:until")
        self.evasion = self.counter("maneuver")
        self.evasion_until = self.counter("maneuver:until")
        # For the rest of this round, the crew keep their Last Resort points for Amazing hits.
        self.amazing_only = self.switch("last-resorts:amazing-only")
        # The systems that have been harmed in this phase, and work as before until it ends.
        self._held: list[System] = []

    __slots__ = attributes_set_by(__init__)

    def refresh(self) -> None:
        for section in self.sections:
            section.standing = 0
            for compartment in section.compartments:
                compartment.assess()
                if not compartment.wrecked:
                    section.standing += 1
        self._held = [system for system in self.systems if system.began.count]

    def state_fault(self, key: str, lost: int) -> str:
        track = self.tracks.get(key)
        if track is not None and not track.lasting:
            return "This lasts only within a battle. Leave it out."
        return super().state_fault(key, lost)

    def seat_crew(self) -> None:
        super().seat_crew()
        for gun in self.guns:
            for actor in self.actors:
                if actor.crew is gun.gunner:
                    gun.actor = actor
                    gun.actions = self.actions_of(actor)

    # Simultaneous attacks.

    def hold(self, place: Compartment) -> None:
        """Call before a place is harmed. In a phase, its systems go on working as they did until the phase ends."""
        if not self.roster.clock:
            self.revision += 1
            return
        for system in place.systems:
            if not system.began.count and system.sound():
                system.began.count = 1 + place.penalty
                self._held.append(system)

    def release(self) -> None:
        """From now on every system counts as it stands. A mere damage penalty changes only a weapon's shots."""
        for system in self._held:
            system.began.count = 0
            if system.sound():
                if system.weapon is not None:
                    system.weapon.reaim()
            elif system.weapon is not None:
                system.weapon.reassess()
            elif system.in_profile:
                self.revision += 1
        self._held.clear()

    def begin_beat(self, fight: Fight) -> None:
        if self._held:
            self.release()

    # Rounds.

    def begin_round(self, fight: Fight) -> None:
        for gun in self.guns:
            if gun.fired.count:
                gun.begin_round()
        self.amazing_only.on = False
        if self.fix.count and self.fix_until.count < fight.round:
            self.fix.count = self.fix_until.count = 0
            self.revision += 1
        if self.evasion.count and self.evasion_until.count < fight.round:
            self.evasion.count = self.evasion_until.count = 0
            self.revision += 1

    def turn_is_spent(self, actor: Actor, crew: Crew) -> bool:
        """Actions are spent in order. After a gunner's own roll, the turn still has the row's other guns to fire."""
        if crew.spent.count <= actor.taken:
            return False
        return not any(gun.actor is actor and gun.gunner_rolled_in(actor.taken + 1) for gun in self.guns)

    def end_turn(self, actor: Actor, fight: Fight) -> None:
        """An action that goes unused in its phase is lost."""
        crew = actor.crew
        if crew is not None and crew.spent.count < actor.taken:
            crew.spent.count = actor.taken

    def actions_of(self, actor: Actor) -> int:
        crew = actor.crew
        return self.actions if crew is None or crew.actions is None else crew.actions

    def roll_initiative(self, actor: Actor, fight: Fight) -> None:
        crew = actor.crew
        score = self.score if crew is None or crew.initiative is None else crew.initiative
        roll = fight.rolls.roll_under("initiative", D20, score, actor.roller)
        # A failure of either kind gives the Marginal phase.
        degree = max(FAILURE, degree_of(total=roll, natural=roll, score=score, step=0))
        actor.first = AMAZING - degree
        actor.initiative = 1 + degree
        actor.turns = self.actions_of(actor)
        if fight.log is not None:
            phases = list(PHASES[actor.first : actor.first + actor.turns])
            fight.log.add("action-check", self.id, who=actor.title(), roll=roll, score=score, phases=phases)

    # How it stands.

    def profile(self) -> tuple[int, ...]:
        """Its maneuver, whether it drifts, and which of its defences work, as the bits of one number."""
        working = 0
        for defense in self.defenses:
            working = 2 * working + (1 if any_working(defense.systems) else 0)
        return self.evasion.count, self.drifting(), working

    def working_engines(self) -> int:
        working = 0
        for engine in self.engines:
            if engine.sound():
                working += 1
        return working

    def drifting(self) -> bool:
        for engine in self.engines:
            if engine.sound():
                return False
        return bool(self.engines)

    def stardrive_works(self) -> bool:
        """A ship that has a starfall and lists no stardrive cannot lose it."""
        if self.specs.starfall_ly is None:
            return False
        return not self.stardrives or any(drive.sound() for drive in self.stardrives)

    def judge(self) -> str:
        standing = False
        for section in self.sections:
            if section.standing:
                standing = True
        if not standing:
            return DESTROYED
        return DISABLED if self.crippled_by() else ACTIVE

    def crippled_by(self) -> str:
        """The id of a lost vital section, or the kind of which every compartment is lost; empty if neither."""
        for section in self.sections:
            if section.vital and not section.standing:
                return section.id
        for alike in self.crucial:
            for compartment in alike:
                if not compartment.wrecked:
                    break
            else:
                return alike[0].kind
        return ""

    def hull(self) -> tuple[int, int]:
        """Stun, wound and mortal points together. A wreck's count as lost."""
        left = 0
        for place in self.compartments:
            if not place.wrecked:
                left += place.stun.left + place.wound.left + place.mortal.left
        return left, self.size or 5 * sum([place.durability for place in self.compartments])

    def places(self) -> dict[str, dict[str, object]]:
        return {
            place.id: {
                "stun": place.stun.left,
                "stun_max": place.stun.full,
                "wound": place.wound.left,
                "wound_max": place.wound.full,
                "mortal": place.mortal.left,
                "mortal_max": place.mortal.full,
                "penalty": place.penalty,
                "check_score": place.check_score,
                "condition": place.condition(),
                "off_line": [system.id for system in place.systems if not system.sound()],
            }
            for place in self.compartments
        }

    def place_name(self, place: str) -> str:
        return self.place_names.get(place) or super().place_name(place)

    def station_place(self, station: str) -> str:
        if station == "none":
            return ""
        if station == SENSORS:
            for system in self.sensors:
                if system.place is not None:
                    return system.place.id
        kind = ENGINEERING if station == ENGINEERING else "command"
        for place in self.compartments:
            if place.kind == kind or len(self.compartments) == 1:
                return place.id
        return ""

    def hangar_fault(self) -> str:
        if not self.hangars or any_working(self.hangars):
            return ""
        wrecked = all(hangar.lost() for hangar in self.hangars)
        return f"{self.name} has no working hangar: it is {'destroyed' if wrecked else 'off-line'}."
