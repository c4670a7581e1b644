"""What a weapon can fire: its modes or warheads, and the damage that each does."""

# mypyc

from typing import Final

from hullbreach.dice.dice import Dice
from hullbreach.engine.situation import Range
from hullbreach.engine.tracks import Track
from hullbreach.games.alternity.rules.checks import AMAZING
from hullbreach.games.alternity.rules.parts import MORTAL, WOUND

# Short range is 0 steps, medium +1 and long +2.
RANGES: Final = ("short", "medium", "long")
OUT_OF_RANGE: Final = 3
# In megameters: on the range track, the ranges of a gun that states none.
USUAL_GUN_RANGES: Final = [5.0, 10.0, 15.0]


class Blow:
    """One damage code, such as d6+1w, with the weapon's type and firepower."""

    def __init__(self, dice: Dice, grade: int, type: str, firepower: int) -> None:
        self.dice = dice
        self.listed_grade = grade
        self.type = type
        self.firepower = firepower
        # Ships have Amazing toughness, and each degree of firepower short of it lowers the damage a grade.
        self.grade = grade - (AMAZING - firepower)


def secondary(points: int, grade: int) -> tuple[int, int]:
    """The stun and the wounds that come with that much primary damage, whatever the armour stops."""
    half = points // 2
    return (half if grade >= WOUND else 0), (half if grade == MORTAL else 0)


class Load:
    """One thing that a weapon can fire: a mode or a warhead. `blows` are for Ordinary, Good and Amazing hits."""

    def __init__(
        self, name: str, text: str, blows: list[Blow], accuracy: int, ranges: list[float], magazine: Track | None
    ) -> None:
        self.name = name
        self.text = text
        self.blows = blows
        self.accuracy = accuracy
        # Where short, medium and long range end, in megameters; empty if it has no limit.
        self.ranges = ranges
        # The same on the range track, where a gun always has a limit.
        self.track_ranges = ranges
        self.magazine = magazine
        # What the tactics have found that it does to each kind of ship; see `reckoning.worths`.
        self.worths: dict[str, list[float]] = {}
        self._batteries: dict[int, list[list[Blow]]] = {}

    def blows_of(self, guns: int) -> list[list[Blow]]:
        """For each degree of hit, one blow from every gun of a battery."""
        if guns not in self._batteries:
            self._batteries[guns] = [[blow] * guns for blow in self.blows]
        return self._batteries[guns]

    def in_stock(self) -> bool:
        return self.magazine is None or self.magazine.left > 0

    def range_steps(self, apart: Range | None) -> int:
        """The steps for firing at that range, or OUT_OF_RANGE. With no range stated, it is short."""
        if apart is None:
            return 0
        distance = apart.distance
        if distance is None:
            return RANGES.index(apart.name) if apart.steps is None else OUT_OF_RANGE
        steps = 0
        for limit in self.limits(apart):
            if distance > limit:
                steps += 1
        return steps

    def limits(self, apart: Range) -> list[float]:
        return self.ranges if apart.steps is None else self.track_ranges

    def reaches(self, apart: Range | None) -> bool:
        return self.range_steps(apart) < OUT_OF_RANGE
