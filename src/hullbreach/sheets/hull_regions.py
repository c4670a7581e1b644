"""Regions in the hull picture: squares that drain as they wear, with all of one wear in one path."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from hullbreach.engine.drawing import Grid, Run
from hullbreach.names import counted
from hullbreach.sheets.grouping import GONE, WHOLE, kinds, points, size, wear, worst_runs
from hullbreach.sheets.hull_parts import WEAR, Marks, Piece, flowed, measure, paragraph, path, reticle, words
from hullbreach.sheets.svg import box, cross, element, number

_PITCHES = (58, 50, 44, 38, 33, 28, 23, 19, 16, 13, 11, 10, 9, 8)
_WITH_POINTS = 33
_WITH_NUMBER = 23
_NARROWEST = 120
_MOST_GRIDS = 200
_BETWEEN = 10


@dataclass
class _Squares:
    """Where a grid's squares are. Each stands for `each` regions."""

    count: int
    each: int
    pitch: int
    columns: int
    gutter: int

    @classmethod
    def fitted(cls, regions: int, each: int, pitch: int, width: float) -> "_Squares":
        count = -(-regions // each)
        gutter = 0 if pitch >= _WITH_NUMBER else 7 * len(str(regions)) + 4
        columns = max(1, int((width - gutter) // pitch))
        # Rows of tens or fives can be counted along.
        columns -= columns % (10 if columns >= 30 else 5) if gutter and columns > 5 else 0
        return cls(count, each, pitch, max(1, min(count, columns)), gutter)

    @property
    def width(self) -> int:
        return self.gutter + self.columns * self.pitch

    @property
    def height(self) -> int:
        return -(-self.count // self.columns) * self.pitch

    @property
    def gap(self) -> int:
        return 3 if self.pitch >= _WITH_NUMBER else 2 if self.pitch >= 13 else 1

    def corner(self, square: int) -> tuple[int, int]:
        row, column = divmod(square, self.columns)
        return self.gutter + column * self.pitch, row * self.pitch

    def strips(self, first: int, count: int) -> Iterator[tuple[int, int, int]]:
        """The corner and width of each row's part of these squares."""
        while count:
            taken = min(count, self.columns - first % self.columns)
            yield *self.corner(first), taken * self.pitch - self.gap
            first, count = first + taken, count - taken


def largest_pitch(grids: list[Grid], width: float, height: float, each: int) -> int:
    """How far apart a section's squares can be, to keep to about this height."""
    sizes = [size(grid) for grid in grids[:_MOST_GRIDS]]

    def fits(pitch: int) -> bool:
        layouts = (_Squares.fitted(regions, each, pitch, width) for regions in sizes)
        blanks = (Piece(_room(squares, width), squares.height + 34, "") for squares in layouts)
        return flowed(blanks, width, _BETWEEN).height <= max(height, 90 * len(sizes) * _NARROWEST / width)

    return next(filter(fits, _PITCHES), _PITCHES[-1])


def region_grids(grids: list[Grid], width: float, pitch: int, each: int, marks: Marks) -> Piece:
    shown = grids[:_MOST_GRIDS]
    sizes = [size(grid) for grid in shown]
    pieces = [
        _grid(grid, _Squares.fitted(regions, each, pitch, width), width, marks)
        for grid, regions in zip(shown, sizes, strict=True)
        if regions
    ]
    if len(grids) > len(shown):
        pieces.append(paragraph(f"and {counted(len(grids) - len(shown), 'more group')}", width, 12))
    return flowed(pieces, width, _BETWEEN)


def _room(squares: _Squares, width: float) -> float:
    return width if squares.width > width * 0.7 else min(width, max(squares.width, _NARROWEST))


def _caption(grid: Grid, squares: _Squares, aimed: int | None) -> str:
    if aimed is not None:
        run = next(run for run in grid.runs if run.first <= aimed < run.first + run.count)
        return f"Aimed at {aimed}: {points(run.left, run.full)}"
    found = kinds(grid)
    standing = [kind for kind in found if kind.left > 0]
    parts = [f"{kind.count:,} at {points(kind.left, kind.full)}" for kind in standing[:1]]
    if destroyed := sum(kind.count for kind in found if kind.left <= 0):
        parts.append(f"{destroyed:,} destroyed")
    if others := standing[1:]:
        alike = f" at {points(others[0].left, others[0].full)}" if len(others) == 1 else " others"
        parts.append(f"{sum(kind.count for kind in others):,}{alike}")
    if squares.each > 1:
        parts.append(f"a square is the worst of {squares.each:,}")
    return " · ".join(parts)


def _grid(grid: Grid, squares: _Squares, width: float, marks: Marks) -> Piece:
    first, regions = grid.runs[0].first, size(grid)
    group, _, last = marks.aimed.rpartition("/")
    aimed = int(last) if group == grid.place and last.isdecimal() and 0 <= int(last) - first < regions else None
    runs = worst_runs(grid, squares.each)
    markup = _fills(runs, squares) + _figures(runs, squares, first)
    changed = sorted(
        {(n - first) // squares.each for n in marks.numbers.get(grid.place, ()) if 0 <= n - first < regions}
    )
    if grid.place in marks.changed or len(changed) == squares.count > 1:
        whole = box(squares.gutter - 2, -2, squares.width - squares.gutter + 2, squares.height + 2)
        markup += element("g", path(whole, "hb-glow"), class_="changed")
    elif changed:
        markup += element("g", path(_around(changed, squares), "hb-glow"), class_="changed")
    side = squares.pitch - squares.gap
    if aimed is not None:
        markup += reticle(*squares.corner((aimed - first) // squares.each), side, side)
    elif marks.aimed == grid.place:
        markup += reticle(squares.gutter, 0, squares.width - squares.gutter, squares.height)
    markup += element(
        "rect",
        class_="hb-touch",
        x=squares.gutter,
        width=squares.width - squares.gutter,
        height=squares.height,
        data_grid=grid.place,
        data_first=first,
        data_count=regions,
        data_each=squares.each,
        data_columns=squares.columns,
        data_rows=squares.height // squares.pitch,
    )
    room = _room(squares, width)
    name = paragraph(grid.label, room, 14, "hb-strong", 2)
    caption = _caption(grid, squares, aimed)
    beside = measure(14)(grid.label) + 14
    if beside + measure(12)(caption) <= room:
        top, heading = name.height + 4, name.markup + words(caption, room - squares.gap, 14, 12, "hb-dim", anchor="end")
        return Piece(room, top + squares.height, heading + Piece(0, 0, markup).at(0, top))
    under = paragraph(caption, room, 12)
    top = name.height + 4
    markup = name.markup + Piece(0, 0, markup).at(0, top) + under.at(0, top + squares.height)
    return Piece(room, top + squares.height + under.height, markup)


def _fills(runs: list[Run], squares: _Squares) -> str:
    side = squares.pitch - squares.gap

    def look(run: Run) -> tuple[int, int]:
        level = wear(run.left, run.full)
        return level, side if level == WHOLE else 0 if level == GONE else max(1, side * run.left // run.full)

    tints: dict[int, list[str]] = {}
    fills: dict[int, list[str]] = {}
    at = 0
    for (level, depth), alike in groupby(runs, look):
        count = len(list(alike))
        strips = list(squares.strips(at, count))
        tints.setdefault(level, []).extend(box(x, y, width, side) for x, y, width in strips)
        if level == GONE:
            inset = side // 6
            corners = map(squares.corner, range(at, at + count))
            drawn = [cross(x + inset, y + inset, side - 2 * inset, side - 2 * inset) for x, y in corners]
        else:
            drawn = [box(x, y + side - depth, width, depth) for x, y, width in strips]
        fills.setdefault(level, []).extend(drawn)
        at += count
    fill = "hb-wash" if squares.pitch >= _WITH_NUMBER else "hb-solid"
    markup = "".join(
        element(
            "g",
            path("".join(tints[level]), "hb-tint") + path("".join(fills[level]), "hb-cross" if level == GONE else fill),
            class_=WEAR[level],
        )
        for level in sorted(tints)
    )
    # Lines of the background cut the strips into squares.
    cuts = (squares.gutter + column * squares.pitch - squares.gap / 2 for column in range(1, squares.columns))
    data = "".join(f"M{number(x)} 0v{squares.height}" for x in cuts)
    return markup + (element("path", d=data, class_="hb-cuts", stroke_width=squares.gap) if data else "")


def _figures(runs: list[Run], squares: _Squares, first: int) -> str:
    if squares.gutter:
        step = squares.columns * (1 if squares.pitch >= 13 else 2)
        return "".join(
            words(
                str(first + square * squares.each),
                squares.gutter - 4,
                y + squares.pitch / 2 + 3,
                10,
                "hb-dim",
                99,
                "end",
            )
            for square in range(0, squares.count, step)
            for _, y in [squares.corner(square)]
        )
    side = squares.pitch - squares.gap
    markup = []
    for square, run in enumerate(runs):
        x, y = squares.corner(square)
        name, left = str(first + square * squares.each), f"{run.left:,}"
        size = min(side * 0.36, (side - 3) / measure(1)(left))
        if squares.pitch >= _WITH_POINTS and size >= 8:
            markup.append(words(name, x + 3, y + 10, 9, "hb-small"))
            markup.append(
                words(left if run.left > 0 else "", x + side / 2, y + side * 0.8, size, "hb-strong", 99, "middle")
            )
        elif run.left > 0:
            markup.append(words(name, x + side / 2, y + side / 2 + 4, 10, "", 99, "middle"))
    return "".join(markup)


def _around(changed: list[int], squares: _Squares) -> str:
    stretches = ([square for _, square in group] for _, group in groupby(enumerate(changed), lambda e: e[1] - e[0]))
    side = squares.pitch - squares.gap
    return "".join(box(x, y, width, side) for run in stretches for x, y, width in squares.strips(run[0], len(run)))
