"""A handful of dice, and how to throw it with few random numbers."""

# mypyc

from collections.abc import Callable
from math import floor
from typing import Final

from hullbreach.errors import MAX_DICE, MAX_POINTS, HullbreachError

_LARGEST_TABLE: Final = 8_000
_tables: Final[dict[tuple[int, int], list[int]]] = {}


def _sums(count: int, sides: int) -> list[int]:
    """The sum of every way that the dice can fall, so that one random number throws them all."""
    if (count, sides) not in _tables:
        sums = [0]
        for _ in range(count):
            sums = [total + face for total in sums for face in range(1, sides + 1)]
        _tables[count, sides] = sums
    return _tables[count, sides]


class Dice:
    """`count` dice of `sides` sides. The result is what they show, times `times`, plus `plus`.

    A flat number has no dice. Make these once, when a ship is built, and not for each attack.
    """

    def __init__(self, count: int, sides: int, times: int = 1, plus: int = 0, text: str = "") -> None:
        if count > MAX_DICE:
            raise HullbreachError(f"{count:,} dice are past the limit of {MAX_DICE:,} dice in one roll.")
        self.count = count
        self.sides = sides
        self.times = times
        self.plus = plus
        self.lowest = count * times + plus
        self.highest = count * sides * times + plus
        self.text = text or self._written()
        if max(self.highest, -self.lowest) > MAX_POINTS:
            raise HullbreachError(f"{self.text} can pass the limit of {MAX_POINTS:,} (10^12) for any figure.")
        handful = 1
        while handful < count and sides ** (handful + 1) <= _LARGEST_TABLE:
            handful += 1
        # What each way of falling shows, for as many of the dice as one table holds. `single` if that is all.
        self.handful = _sums(min(handful, count), sides)
        self.ways = float(len(self.handful))
        self.single = count == handful
        self._handfuls = count // handful
        self._rest = _sums(count % handful, sides)

    def _written(self) -> str:
        if not self.count:
            return f"{self.plus:,}"
        times = f"x{self.times:,}" if self.times != 1 else ""
        return self.bare() + times + (f"{self.plus:+,}" if self.plus else "")

    def bare(self) -> str:
        """Only the dice that are picked up: `2D4` of `2D4x10`."""
        return f"{self.count if self.count > 1 else ''}D{self.sides}"

    def throw(self, random: Callable[[], float]) -> int:
        """What the dice show, before multiplying and adding."""
        shown = 0
        for _ in range(self._handfuls):
            shown += self.handful[floor(random() * self.ways)]
        if len(self._rest) > 1:
            shown += self._rest[floor(random() * len(self._rest))]
        return shown

    def repeated(self, rolls: int) -> "Dice":
        """The sum of that many separate rolls."""
        return self if rolls == 1 else Dice(self.count * rolls, self.sides, self.times, self.plus * rolls)

    def scaled(self, factor: int) -> "Dice":
        """One roll, multiplied."""
        return self if factor == 1 else Dice(self.count, self.sides, self.times * factor, self.plus * factor)

    def __str__(self) -> str:
        return self.text


D4: Final = Dice(1, 4)
D6: Final = Dice(1, 6)
D20: Final = Dice(1, 20)
D100: Final = Dice(1, 100)
THREE_D6: Final = Dice(3, 6)
