"""What every picture of a ship needs: wear, alike things as one, and many regions as few marks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, groupby

from hullbreach.engine.drawing import Bar, Cell, Grid, Run

WHOLE, GOOD, WORN, BAD, GONE = range(5)

_NUMBERED = re.compile(r"(.*?)(\d+)")


def wear(left: int, full: int) -> int:
    """WHOLE, GOOD (over two thirds left), WORN (over a third), BAD or GONE."""
    if left >= full:
        return WHOLE
    if left <= 0:
        return GONE
    return GOOD if 3 * left > 2 * full else WORN if 3 * left > full else BAD


def points(left: int, full: int) -> str:
    return f"{left:,}/{full:,}"


def span(first: int, last: int) -> str:
    """Regions' numbers have no commas, because that is how they are typed."""
    return str(first) if first == last else f"{first}-{last}"


def size(grid: Grid) -> int:
    return sum(run.count for run in grid.runs)


def round_numbers() -> Iterator[int]:
    """1, 2, 5, 10, 20, 50 and so on."""
    return (step * 10**power for power in count() for step in (1, 2, 5))


def scale(amount: int, most: int) -> int:
    """The smallest round number for one mark to stand for, so that `most` marks cover the amount."""
    return next(each for each in round_numbers() if each * most >= amount)


def worst_runs(grid: Grid, each: int) -> list[Run]:
    """For each block of `each` regions, the run of its most worn one."""
    worst: dict[int, Run] = {}
    at = 0
    for run in grid.runs:
        for block in range(at // each, (at + run.count - 1) // each + 1):
            old = worst.get(block)
            if old is None or run.left * old.full < old.left * run.full:
                worst[block] = run
        at += run.count
    return list(worst.values())


@dataclass
class Kind:
    """A grid's regions that have the same points, as the first and last number of each stretch."""

    left: int
    full: int
    count: int
    stretches: list[tuple[int, int]]

    def numbers(self, most: int) -> str:
        shown = ", ".join(span(*stretch) for stretch in self.stretches[:most])
        rest = sum(last - first + 1 for first, last in self.stretches[most:])
        return f"{shown} and {rest:,} more" if rest else shown


def kinds(grid: Grid) -> list[Kind]:
    """The commonest first, then from the most worn."""
    found: dict[tuple[int, int], Kind] = {}
    for run in grid.runs:
        kind = found.setdefault((run.left, run.full), Kind(run.left, run.full, 0, []))
        kind.count += run.count
        follows = kind.stretches and kind.stretches[-1][1] == run.first - 1
        kind.stretches.append((kind.stretches.pop()[0] if follows else run.first, run.first + run.count - 1))
    ordered = sorted(found.values(), key=lambda kind: kind.left / max(kind.full, 1))
    commonest = max(reversed(ordered), key=lambda kind: kind.count, default=None)
    return sorted(ordered, key=lambda kind: kind is not commonest)


def _stem(text: str) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(text)
    return (match[1], int(match[2])) if match and len(match[2]) < 10 else (text, 0)


def series(cells: Iterable[Cell], *, same_points: bool = True) -> list[list[Cell]]:
    """Neighbours such as Turret 1, Turret 2 and so on, together. Their notes may differ."""

    def likeness(entry: tuple[int, Cell]) -> object:
        at, cell = entry
        stem, number = _stem(cell.label)
        if not number or cell.tag:
            return at
        state = (cell.condition, [bar.left for bar in cell.bars]) if same_points else None
        return stem, number - at, [bar.full for bar in cell.bars], state

    return [[cell for _, cell in group] for _, group in groupby(enumerate(cells), likeness)]


def as_one(cells: list[Cell]) -> Cell:
    """One of a `series`, labelled `Turret 1-40`."""
    first, last = cells[0], cells[-1]
    if len(cells) == 1:
        return first
    note = first.note if all(cell.note == first.note for cell in cells) else f"{first.note} ... {last.note}"
    return replace(first, label=f"{first.label}-{_stem(last.label)[1]}", note=note)


def next_mark(bar: Bar) -> str:
    """The next thing to happen to a track, by the points that will be left: `at 0 left: shutdown`."""
    lost = min((lost for lost in bar.marks if lost > bar.full - bar.left), default=None)
    return "" if lost is None else f"at {bar.full - lost:,} left: {bar.marks[lost]}"
