"""The alike weapons of one battery: how many can fire, and at what."""

# mypyc

from typing import Final

from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import Ship
from hullbreach.engine.weapon import Weapon
from hullbreach.games.gurps.rules.hull import CONDITIONS, DISABLED, WORKING, Part
from hullbreach.games.gurps.rules.loads import BANDS, Mode, Volley, Warhead, range_band
from hullbreach.slots import attributes_set_by

# By the section that holds a turret, the facings that its ship may show while it fires.
TURRET_ARCS: Final = {
    "front": ["front", "central"],
    "central": ["front", "central", "rear"],
    "rear": ["central", "rear"],
}


class Battery(Weapon):
    def __init__(self, ship: Ship, id: str, name: str, count: int, part: Part, modes: list[Mode], held: int) -> None:
        super().__init__(ship, id, name, count, modes[0].dice.text, part.slot.place)
        # Its weapons that have attacked this turn, and those that have fired in point defence.
        self.fired = ship.counter(f"weapons/{id}:fired")
        self.guarded = ship.counter(f"weapons/{id}:guarded")
        # Its weapons held for point defence. A counter would not do, as the design may start with some held.
        self.held = ship.track(f"weapons/{id}:held", held, lasting=False)
        self.beam = True
        # It launches missiles.
        self.guided = False
        # True of fixed and spinal mounts, whose weapons fire together.
        self.fixed = False

        # `GurpsShip.refresh` keeps these. `live` weapons are working, and have power if they need it.
        self.condition = WORKING
        self.plant_works = True
        self.ship_crippled = False
        self.tactical_array = False
        self.working = count
        self.live = count

        self.part = part
        self.skill = 0
        # How many of its weapons still fire while the battery is disabled.
        self.survivors = 0
        self.modes = modes
        self.fastest = max(modes, key=lambda mode: mode.shots)
        self.warheads: list[Warhead] = []
        self.kind = ""
        self.tl = 0
        self.mount = "turret"
        # The facings that its mount lets it fire from, if it has no `arcs` of its own. Empty for all.
        self.mount_arcs: list[str] = []
        # Its size comes from a row beyond the known tables.
        self.estimated = False

    __slots__ = attributes_set_by(__init__)

    def refresh(self, condition: int, powered: bool) -> None:
        self.condition = condition
        self.working = self.count if condition == WORKING else self.survivors if condition == DISABLED else 0
        self.live = self.working if powered or not self.beam else 0

    def profile(self) -> tuple[int, ...]:
        return self.skill, self.beam and self.ship_crippled, self.tactical_array

    def largest_volley(self) -> int:
        return self.count * self.fastest.shots

    def can_be_stopped(self) -> bool:
        return not self.beam

    def loaded(self) -> bool:
        for warhead in self.warheads:
            if self.ammo[warhead.id].left:
                return True
        return self.beam

    def warheads_left(self) -> list[Warhead]:
        return [warhead for warhead in self.warheads if self.ammo[warhead.id].left]

    def full_volley(self, mode: Mode, warhead: Warhead | None, guns: int) -> Volley:
        """Every shot that so many of its weapons have in a turn, or what is left in the magazine."""
        shots = guns * mode.shots
        return Volley(mode, warhead, guns, shots if warhead is None else min(shots, self.ammo[warhead.id].left))

    def usual_volley(self, mode: Mode, guns: int) -> Volley:
        """A full volley of its first warhead, whatever is left in the magazine."""
        return Volley(mode, self.warheads[0] if self.warheads else None, guns, guns * mode.shots)

    def free(self) -> int:
        """How many of its weapons may still attack this turn."""
        defending = self.held.left if self.held.left > self.guarded.count else self.guarded.count
        free = self.live - defending - self.fired.count
        return free if free > 0 else 0

    def on_guard(self) -> int:
        """How many of its weapons would make the next point-defence roll."""
        waiting = min(self.held.left, self.live - self.fired.count) - self.guarded.count
        return 0 if waiting <= 0 else waiting if self.fixed else 1

    def ready(self, fight: Fight) -> int:
        free = self.free() if self.live else 0
        if not free or not (self.beam or self.loaded()):
            return 0
        return 1 if self.fixed else free

    def can_fire(self, fight: Fight) -> bool:
        return self.live > 0 and (self.beam or self.loaded())

    def fault(self, fight: Fight) -> str:
        if self.can_fire(fight):
            return ""
        if not self.working:
            return f"{self.name} cannot fire: its battery is {CONDITIONS[self.condition]}."
        if not self.live:
            cause = "The crew can assign it one" if self.plant_works else "No power plant is working"
            return f"{self.name} cannot fire: it has no Power Point. {cause}."
        return f"{self.name} cannot fire: its magazine is empty."

    def bears_from(self, facing: str, stated: bool) -> bool:
        """Whether it can fire while its ship shows that facing. Its mount limits it only once a facing is stated."""
        if self.arcs:
            return self.bears(facing)
        return not stated or not self.mount_arcs or facing in self.mount_arcs

    def bears_in(self, engagement: Engagement) -> bool:
        """On the range track a launcher's mount does not limit it."""
        steers = engagement.on_track and self.guided
        return self.bears_from(engagement.own_facing, stated=engagement.own_facing_stated and not steers)

    def out_of_reach(self, target: Ship, engagement: Engagement) -> str:
        shown = engagement.own_facing
        if not self.bears_in(engagement):
            arcs = " or ".join(self.arcs or self.mount_arcs)
            return f"{self.name} fires from the {arcs} hull, and {self.ship.name} shows {target.name} its {shown} hull."
        fault = self.out_of_range(max(self.modes, key=lambda mode: mode.reach), engagement)
        return f"{fault} If they have closed, change the range." if fault and not engagement.on_track else fault

    def out_of_range(self, mode: Mode, engagement: Engagement) -> str:
        band = range_band(engagement)
        reach = mode.reach_in(engagement)
        if band <= reach:
            return ""
        where = f"at {BANDS[band]}" if band < len(BANDS) else f"beyond {BANDS[-1]}"
        return f"{self.name} reaches {BANDS[reach]} range, and the target is {where} range."
