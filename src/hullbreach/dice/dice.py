"""A handful of dice, and how to throw it with few random numbers."""

# mypyc

from typing import Final

from hullbreach.errors import MAX_DICE, MAX_POINTS, HullbreachError

BYTE_VALUES: Final = 256
_byte_tables: Final[dict[tuple[int, int], bytes]] = {}


def sums(count: int, sides: int) -> list[int]:
    """The sum of every way that the dice can fall, so that one random number throws them all."""
    totals = [0]
    for _ in range(count):
        totals = [total + face for total in totals for face in range(1, sides + 1)]
    return totals


def handfuls(count: int, sides: int, most_ways: int) -> list[int]:
    """How many dice to throw at a time, so that no handful can fall in more ways than that."""
    size = 1
    while size < count and sides ** (size + 1) <= most_ways:
        size += 1
    return [size] * (count // size) + ([count % size] if count % size else [])


def _byte_table(count: int, sides: int) -> bytes:
    """What a handful shows for each value of a byte. The values left over, which would load the dice, show 0."""
    if (count, sides) not in _byte_tables:
        table = bytes(sums(count, sides))
        _byte_tables[count, sides] = table * (BYTE_VALUES // len(table)) + bytes(BYTE_VALUES % len(table))
    return _byte_tables[count, sides]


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
        # A table for each handful, unless a byte might not hold its sum. `single` if `table` throws them all.
        sizes = handfuls(count, sides, BYTE_VALUES) if 1 < sides < BYTE_VALUES else []
        self.tables = [_byte_table(size, sides) for size in sizes]
        self.single = len(sizes) == 1
        self.table = self.tables[0] if self.single else b""

    def _written(self) -> str:
        if not self.count:
            return f"{self.plus:,}"
        times = f"x{self.times:,}" if self.times != 1 else ""
        return self.bare() + times + (f"{self.plus:+,}" if self.plus else "")

    def bare(self) -> str:
        """Only the dice that are picked up: `2D4` of `2D4x10`."""
        return f"{self.count if self.count > 1 else ''}D{self.sides}"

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
