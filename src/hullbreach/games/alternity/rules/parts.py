"""What a ship is made of: sections, compartments and the systems in them."""

# mypyc

from typing import Final

from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Modifier
from hullbreach.engine.tracks import Switch
from hullbreach.engine.weapon import Weapon

STUN: Final = 0
WOUND: Final = 1
MORTAL: Final = 2
GRADES: Final = ("stun", "wound", "mortal")


class Bands:
    """Which of a ship's sections, or a section's compartments, each roll of a d20 hits."""

    def __init__(self, spans: list[tuple[int, int]], origin: str) -> None:
        # The lowest and highest roll for each place; (0, 0) if no roll hits it.
        self.spans = spans
        self.origin = origin
        self.by_roll = [0] * 21
        for number, (low, high) in enumerate(spans):
            for roll in range(low, high + 1):
                self.by_roll[roll] = number


class Section:
    def __init__(self, id: str, name: str, vital: bool, simplified: bool, bands: Bands) -> None:
        self.id = id
        self.name = name
        self.vital = vital
        # A simplified section has one super-compartment, with the section's own id.
        self.simplified = simplified
        self.bands = bands
        self.compartments: list[Compartment] = []
        # How many of its compartments are not destroyed.
        self.standing = 0

    def durability(self) -> int:
        return sum([compartment.durability for compartment in self.compartments])

    def mortal_left(self) -> int:
        left = 0
        for compartment in self.compartments:
            left += compartment.mortal.left
        return left


class Part:
    """A compartment or a system: something that can go off-line or be destroyed."""

    def __init__(self, id: str, name: str, kind: str, online: Switch) -> None:
        self.id = id
        self.name = name
        self.kind = kind
        self.online = online
        # Whether losing it changes the ship's `profile`: it is a defence or an engine, or holds an engine.
        self.in_profile = False

    def sound(self) -> bool:
        """Whether it works as things stand."""
        raise NotImplementedError

    def lost(self) -> bool:
        """Whether it is destroyed."""
        raise NotImplementedError

    def location(self) -> "Compartment | None":
        """Where it can be hit; None for a system that the design gives no place."""
        raise NotImplementedError


class Compartment(Part):
    def __init__(
        self, ship: Ship, section: Section, id: str, name: str, kind: str, durability: int, damage_control: int
    ) -> None:
        super().__init__(id, name, kind, ship.switch(f"{id}:all-off-line", on=True, lasting=True))
        self.durability = durability
        self.section = section
        # The steps that damage control takes off its Durability checks.
        self.damage_control = damage_control
        self.simplified = section.simplified
        self.check_score = 10 + (durability + 3) // 4 if section.simplified else 2 * durability
        self.stun = ship.track(f"{id}:stun", 2 * durability)
        self.wound = ship.track(f"{id}:wound", 2 * durability)
        self.mortal = ship.track(f"{id}:mortal", durability)
        self.systems: list[System] = []
        # `assess` works these out from the tracks.
        self.stunned = False
        self.wounded = False
        self.mortal_steps = 0
        # When its mortal points fall to this, `mortal_steps` rises.
        self.next_step_at = 0
        self.penalty = 0
        self.wrecked = False
        self.assess()

    def steps_for(self, mortal_lost: int) -> int:
        """The penalty for mortal damage: +1 step a point, or in a simplified section for each full tenth."""
        return mortal_lost * 10 // self.durability if self.simplified else mortal_lost

    def assess(self) -> None:
        """Work out the damage penalty from the tracks."""
        # Stun and wound tracks are twice the Durability, so fewer points than that is more than half lost.
        durability, mortal = self.durability, self.mortal.left
        self.stunned = self.stun.left < durability
        self.wounded = self.wound.left < durability
        steps = self.mortal_steps = self.steps_for(durability - mortal)
        # A simplified section's next step comes when it has lost one more tenth.
        self.next_step_at = durability * (10 - (steps + 1)) // 10 if self.simplified else mortal - 1
        self.penalty = steps + (1 if self.stunned else 0) + (1 if self.wounded else 0)
        self.wrecked = mortal <= 0

    def sound(self) -> bool:
        return self.online.on and not self.wrecked

    def lost(self) -> bool:
        return self.wrecked

    def location(self) -> "Compartment | None":
        return self

    def condition(self) -> str:
        return "destroyed" if self.wrecked else "working" if self.online.on else "off-line"


class System(Part):
    """Anything that can go off-line: a row of weapons, a defence, a hangar. `place` is None if unassigned."""

    def __init__(self, ship: Ship, id: str, name: str, kind: str, place: Compartment | None, count: int) -> None:
        super().__init__(id, name, kind, ship.switch(f"{id}:off-line", on=True, lasting=True))
        self.place = place
        self.count = count
        # The row of guns that it is a mount of, if it is one.
        self.weapon: Weapon | None = None
        # 0, unless it has been harmed in this phase after working at its start: then 1 + its penalty at the start.
        self.began = ship.counter(f"{id}:phase")
        if place is not None:
            place.systems.append(self)

    def sound(self) -> bool:
        place = self.place
        return self.online.on and (place is None or (place.online.on and not place.wrecked))

    def working(self) -> bool:
        """Whether it works in this phase, in which all attacks are simultaneous."""
        return self.began.count > 0 or self.sound()

    def penalty(self) -> int:
        """Its place's damage penalty in this phase."""
        if self.began.count:
            return self.began.count - 1
        return 0 if self.place is None else self.place.penalty

    def lost(self) -> bool:
        return self.place is not None and self.place.wrecked

    def location(self) -> Compartment | None:
        return self.place


class Defense:
    """One kind of defence. It counts once, while any of its systems works."""

    def __init__(self, modifier: Modifier, missiles_only: bool, systems: list[System]) -> None:
        self.modifier = modifier
        self.missiles_only = missiles_only
        self.systems = systems


def any_working(systems: list[System]) -> bool:
    for system in systems:  # noqa: SIM110 (a loop compiles better than a generator)
        if system.working():
            return True
    return False
