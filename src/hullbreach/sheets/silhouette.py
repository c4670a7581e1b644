"""The outline of a ship around its sections, for the screen and for paper."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")

Point = tuple[float, float]
Shape = list[Point]


def ranks(sections: list[T]) -> list[list[T]]:
    """Sections in rows from bow to stern: the first and last alone, and the rest up to three abreast."""
    if len(sections) <= 3:
        return [[section] for section in sections]
    first, *middle, last = sections
    count = 1 if len(middle) == 2 else max(2, -(-len(middle) // 3))
    each, spare = divmod(len(middle), count)
    broader = sorted(range(count), key=lambda rank: abs(2 * rank + 1 - count))[:spare]
    rest = iter(middle)
    return [[first], *([next(rest) for _ in range(each + (rank in broader))] for rank in range(count)), [last]]


def lane_widths(rows: list[list[T]], width: float) -> list[float]:
    """For a ship drawn bow up, the width of a section in each rank. Ranks of fewer are narrower, but not by as much."""
    shares = {1: (1.0,), 2: (0.72, 1.0), 3: (0.52, 0.94, 1.0)}[max(map(len, rows))]
    return [width * shares[len(row) - 1] / len(row) for row in rows]


def _both_sides(side: Shape) -> Shape:
    return side + _mirrored(side)[::-1]


def _mirrored(shape: Shape) -> Shape:
    return [(along, -across) for along, across in shape]


@dataclass
class Silhouette:
    """Points are (distance from the bow, distance to starboard).

    `bodies` holds each rank's length and half its breadth.
    """

    bodies: list[tuple[float, float]]
    bow: float
    stern: float
    fin: float

    @property
    def tail(self) -> float:
        """Where the last rank ends."""
        return self.bow + sum(length for length, _ in self.bodies)

    @property
    def length(self) -> float:
        return self.tail + self.stern

    @property
    def reach(self) -> float:
        """Half the breadth, with the fins."""
        return max(self.bodies[-1][1] + self.fin, *(half for _, half in self.bodies))

    def hull(self) -> Shape:
        first, last = self.bodies[0][1], self.bodies[-1][1]
        side = [(0, first * 0.08), (self.bow * 0.5, first * 0.56), (self.bow * 0.62, first * 0.6), (self.bow, first)]
        along = self.bow
        for (length, half), (next_length, next_half) in pairwise(self.bodies):
            along += length
            # The slope lies beside the narrower rank, so that it cuts no corner off the broader.
            slope = min(abs(next_half - half), 0.7 * min(length, next_length))
            if next_half > half:
                side += [(along - slope, half), (along, next_half)]
            else:
                side += [(along, half), (along + slope, next_half)]
        return _both_sides([*side, (self.tail, last), (self.tail + self.stern * 0.3, last * 0.8)])

    def bridge(self) -> Shape:
        half = min(self.bodies[0][1] * 0.24, self.bow * 0.3)
        return _both_sides([(self.bow * 0.42, half * 0.3), (self.bow * 0.7, half), (self.bow * 0.86, half * 0.8)])

    def fins(self) -> list[Shape]:
        length, half = self.bodies[-1]
        root, tip = min(length * 0.9, self.fin * 2 + self.stern * 2), half + self.fin
        fin = [
            (self.tail - root, half),
            (self.tail - root * 0.35, tip),
            (self.tail + self.stern * 0.55, tip),
            (self.tail - self.stern * 0.1, half - 1),
        ]
        return [fin, _mirrored(fin)]

    def _engines(self) -> list[tuple[float, float]]:
        room = self.bodies[-1][1] * 0.76
        count = max(2, min(5, round(room / self.stern * 1.6)))
        return [(room * ((2 * number + 1) / count - 1), room / count * 0.78) for number in range(count)]

    def nozzles(self) -> list[Shape]:
        start, end = self.tail + self.stern * 0.3, self.tail + self.stern * 0.58
        return [
            [(start, at - half * 0.7), (end, at - half), (end, at + half), (start, at + half * 0.7)]
            for at, half in self._engines()
        ]

    def flames(self) -> list[Shape]:
        start = self.tail + self.stern * 0.63
        return [
            [(start, at - half * 0.75), (self.length, at), (start, at + half * 0.75)] for at, half in self._engines()
        ]

    def shield(self, gap: float) -> dict[str, Shape]:
        """A line round the ship, in four lengths."""
        out, end = self.reach + gap, self.length + gap / 2
        front = [(self.bow - gap, out), (self.bow * 0.3 - gap, out * 0.62), (-gap, out * 0.14)]
        right = [(self.bow, out), (self.tail + self.stern * 0.55, out)]
        back = [(right[1][0] + gap, out), (end, out - gap * 2)]
        return {"front": _both_sides(front), "right": right, "back": _both_sides(back), "left": _mirrored(right)}
