"""Guns and launchers: what they can fire, where they are mounted and how many shots they have left."""

# mypyc

from typing import Final

from hullbreach.dice.dice import Dice
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Modifier, total
from hullbreach.engine.tracks import Track
from hullbreach.engine.weapon import Weapon
from hullbreach.games.palladium.rules.crew import gunners_bonus
from hullbreach.games.palladium.rules.hull import Location, Loss, Section
from hullbreach.games.palladium.rules.ranges import DISTANT, band
from hullbreach.slots import attributes_set_by

SMART_BONUS: Final = 5


class Missiles:
    """A size of missile. A volley reaches the Main Body with `count` missiles and that combined `rating`."""

    def __init__(self, size: str, count: int, rating: int, origin: str) -> None:
        self.size = size
        self.count = count
        self.rating = rating
        self.origin = origin


class Load:
    """One thing that a weapon can fire: a mode or a warhead. `id` is empty if the weapon offers no choice."""

    def __init__(self, id: str, name: str, dice: Dice, rating: int, magazine: Track | None, uses: int = 1) -> None:
        self.id = id
        self.name = name
        self.dice = dice
        self.rating = rating
        self.magazine = magazine
        # What one gun's shot, or one missile, takes from the magazine.
        self.uses = uses
        # The origins of the tables that gave its damage and rating; empty where the ship's file gave them.
        self.origin = ""
        self.rating_origin = ""
        self.average = (dice.lowest + dice.highest) // 2

    def supply(self, wanted: int) -> int:
        """How many of the guns or missiles wanted the magazine can feed."""
        return wanted if self.magazine is None else min(wanted, self.magazine.left // self.uses)


class Mount:
    """Where some of a row's guns are. They are lost with the location, or with the section."""

    def __init__(self, section: Section, location: Location | None, guns: int) -> None:
        self.section = section
        self.location = location
        self.guns = guns

    def works(self) -> bool:
        return self.section.main_body.left > 0 and (self.location is None or self.location.mdc.left > 0)


class Gun(Weapon):
    """A row of alike guns or launchers. They share their magazines."""

    def __init__(self, ship: Ship, id: str, name: str, count: int) -> None:
        super().__init__(ship, id, name, count, "")
        self.capital = False
        self.launcher = False
        self.size: Missiles | None = None
        self.volley = 1
        self.smart = False
        self.strike = 0
        self.small_craft_dodge = 0
        self.linked = False
        # In miles; None where there is no limit.
        self.range: float | None = None
        # Shots a round for each gun. `own_rate` is 0 where the gunner's attacks set the rate.
        self.own_rate = 1
        self.rate = 1
        # In the file's order. A launcher whose warhead is not known has none.
        self.loads: list[Load] = []
        self.mounts: list[Mount] = []
        self.working = count
        self.gunners_bonus = 0
        # The ship's lost locations, which may hinder its aim.
        self.losses: list[Loss] = []
        # Rises by one for each gun each time that it fires this round.
        self.fired = ship.counter(f"{id}:fired")

    __slots__ = attributes_set_by(__init__)

    def man(self, gunners_attacks: int) -> None:
        """Take on the figures of whoever is at the gun."""
        self.rate = self.own_rate or gunners_attacks
        self.gunners_bonus = gunners_bonus(self.gunner)

    def count_working(self) -> None:
        if self.mounts:
            self.working = 0
            for mount in self.mounts:
                if mount.works():
                    self.working += mount.guns

    def own_modifiers(self) -> list[Modifier]:
        """Its modifiers to strike, whatever the target."""
        modifiers = [Modifier(self.strike, "weapon")] if self.strike else []
        if self.smart:
            modifiers.append(Modifier(SMART_BONUS, "smart missiles"))
        if self.gunners_bonus:
            modifiers.append(Modifier(self.gunners_bonus, "gunner"))
        for loss in self.losses:
            if loss.strike:
                modifiers.append(Modifier(loss.strike, loss.reason))
        return modifiers

    def own_bonus(self) -> int:
        return total(self.own_modifiers())

    def shots_left(self) -> int:
        return self.working * self.rate - self.fired.count

    def stocked(self) -> Load | None:
        """The first load that there is ammunition for."""
        for load in self.loads:
            if load.magazine is None or load.magazine.left >= load.uses:
                return load
        return None

    def reaches(self, engagement: Engagement) -> bool:
        """Whether the target is in range. Without the track, only missiles reach a distant one."""
        if engagement.on_track and engagement.range is not None:
            miles = engagement.range.distance
            return miles is not None and (self.range is None or self.range >= miles)
        return self.launcher or band(engagement) < DISTANT

    def ready(self, fight: Fight) -> int:
        shots = self.working * self.rate - self.fired.count
        if shots <= 0 or not self.loads or (self.ammo and self.stocked() is None):
            return 0
        if self.linked:
            return 1
        return shots if shots < self.working else self.working

    def guns_ready(self, fight: Fight) -> int:
        attacks = self.ready(fight)
        return min(self.working, self.shots_left()) if attacks and self.linked else attacks

    def profile(self) -> tuple[int, ...]:
        if not self.losses:
            return (self.gunners_bonus,)
        return (self.gunners_bonus, *[loss.number for loss in self.losses])

    def largest_volley(self) -> int:
        uses = 1
        for load in self.loads:
            uses = max(uses, load.uses)
        return self.count * self.volley * uses

    def can_fire(self, fight: Fight) -> bool:
        return self.working > 0 and (self.stocked() is not None if self.ammo else len(self.loads) > 0)

    def fault(self, fight: Fight) -> str:
        if self.can_fire(fight):
            return ""
        if not self.loads:
            return f"{self.name} has no warhead. Give it a size and a warhead or damage in the ship's file."
        if self.working:
            return f"{self.name} is out of {'missiles' if self.launcher else 'ammunition'}."
        if any(mount.location is None or mount.location.mdc.left for mount in self.mounts):
            return f"{self.name} was lost with its section."
        return f"{self.name} is destroyed."

    def out_of_reach(self, target: Ship, engagement: Engagement) -> str:
        if not self.bears(engagement.own_facing):
            arcs = " or ".join(self.arcs)
            return f"{self.name} fires only to the {arcs}, and the target is to the {engagement.own_facing}."
        if engagement.out_of_range:
            return f"{target.name} is past the last range band, where nothing can fire."
        if engagement.on_track and engagement.range is not None and not self.reaches(engagement):
            away = f"{engagement.range.name} range, {engagement.range.distance:,g} miles"
            return f"{self.name} reaches {self.range:,g} miles, and the target is at {away}."
        if not self.reaches(engagement):
            return f"{self.name} is out of range: only missiles reach a distant target."
        return ""
