"""Boxes to tick on a record sheet: tracks, compartments, slots and regions."""

from hullbreach.engine.drawing import Bar, Cell, Grid, Panel, Run
from hullbreach.names import counted
from hullbreach.sheets.grouping import Kind, kinds, points, scale, size, worst_runs
from hullbreach.sheets.paper import (
    BLACK,
    Block,
    column_width,
    in_rows,
    leading,
    measure,
    rectangle,
    stacked,
    text_lines,
)
from hullbreach.sheets.silhouette import Shape

# Up to this many, each region has ten boxes of its own.
CARDED_REGIONS = 250
MOST_SQUARES = 10_000

_TICKED = 0.45
_BELOW_ZERO = 0.88
_SPACE = 3
_SMALL_BOX = 5.4
_SQUARE = 9.2
_CARD = 110
_KINDS = 40
_POINT_BY_POINT = 120


def _slash(x: float, y: float, side: float) -> Shape:
    return [(x, y + side), (x + side, y)]


def _cross(x: float, y: float, side: float) -> list[Shape]:
    return [_slash(x, y, side), [(x, y), (x + side, y + side)]]


def _strip(x: float, y: float, count: int, side: float) -> list[Shape]:
    dividers = ([(x + side * box, y), (x + side * box, y + side)] for box in range(1, count))
    return [rectangle(x, y, side * count, side), *dividers]


def _across(width: float, side: float) -> int:
    """How many boxes fit in a row, in whole tens."""
    return 10 * max(1, int((width + _SPACE + 0.1) // (10 * side + _SPACE)))


def _along(box: int, side: float) -> float:
    return box * side + box // 10 * _SPACE


def boxes(bar: Bar, each: int, width: float, side: float = _SMALL_BOX) -> Block:
    """A box for every `each` points, in blocks of ten. Past 0 they are shaded, and run on to the last mark."""
    above = -(-bar.full // each)
    count = above + -(-(max([bar.full, *bar.marks]) - bar.full) // each)

    def reached(lost: int) -> tuple[int, int]:
        """Whole boxes, and the points left over."""
        if lost < bar.full:
            return divmod(max(0, lost), each)
        past, rest = divmod(lost - bar.full, each)
        return above + past, rest

    across = _across(width, side)
    block = Block(width, -(-count // across) * (side + 2))

    def corner(box: int) -> tuple[float, float]:
        return _along(box % across, side), box // across * (side + 2)

    ticked, rest = reached(bar.full - bar.left)
    block.draw([rectangle(*corner(box), side, side) for box in range(above, count)], 0, _BELOW_ZERO)
    block.draw([rectangle(*corner(box), side, side) for box in range(min(ticked, count))], 0, _TICKED)
    block.draw([line for box in range(0, count, 10) for line in _strip(*corner(box), min(10, count - box), side)])
    if rest and ticked < count:
        block.draw([_slash(*corner(ticked), side)], 0.9)
    for whole, rest in map(reached, filter(lambda lost: lost > 0, bar.marks)):
        x, y = corner(whole if rest else whole - 1)
        block.draw([rectangle(x + side - 1, y - 1, 2, side + 2)], 0, BLACK)
    return block


def _reach(bar: Bar) -> int:
    return max([bar.full, *bar.marks])


def _amount(bar: Bar) -> str:
    return f"{bar.full:,}" if bar.left == bar.full else f"{bar.left:,} of {bar.full:,}"


def track(bar: Bar, width: float, most: int) -> Block:
    """A main track, with its scale, a line for the exact figure and what its marks mean."""
    side = 7 if width > 300 else _SMALL_BOX + 0.6
    each = scale(_reach(bar), min(most, max(_POINT_BY_POINT, _across(width, side) * 6)))
    title = f"{bar.label} {_amount(bar)}"
    heading = stacked(text_lines(title, width, 8, True, 2), width)
    heading.height += 1.5
    said = f"1 box = {each:,}" if each > 1 else ""
    start = measure(8, True)(title) + 8
    if start + measure(7)(said) > width:
        heading.put(0, heading.height - 2, stacked(text_lines(said, width, 7), width))
    elif heading.write(start, 8, said, 7) < width - 100 and (said or width > 300):
        heading.write_right(width - 72, 8, "Now", 7)
        heading.draw([[(width - 70, 9), (width, 9)]])
    marks = "; ".join(f"at {bar.full - lost:,} left: {what}" for lost, what in sorted(bar.marks.items()))
    legend = Block(width)
    if marks:
        legend.draw([rectangle(0, 0.8, 1.6, 6.5)], 0, BLACK)
        legend.put(4, 0, stacked(text_lines(marks, width - 4, 6, most=8), width))
    return stacked([heading, boxes(bar, each, width, side), legend, Block(width, 2)], width)


def _condition_box(block: Block, x: float, y: float, condition: str) -> None:
    block.draw([rectangle(x, y, 7, 7)], 0.7)
    block.draw({"disabled": [_slash(x, y, 7)], "destroyed": _cross(x, y, 7)}.get(condition, []), 1.1)


def card(cell: Cell, width: float, tags: float) -> Block:
    """A compartment, slot or fitting. `tags` is the room to keep for its tag."""
    block = Block(width)
    single = cell.bars[0] if len(cell.bars) == 1 else None
    initials = 0 if single else 10
    most = _across(width - initials, _SMALL_BOX)
    # Several tracks are small ones, which players count point by point.
    each = scale(max(map(_reach, cell.bars), default=0), most if single else max(_POINT_BY_POINT, most))
    figures = [_amount(single)] if single else []
    note = " · ".join(filter(None, [*figures, f"1 box = {each:,}" if each > 1 else "", cell.note]))
    # A single track tells the condition by itself.
    start = 0 if single and cell.condition != "disabled" else 10
    room = width - start - tags
    name = stacked([*text_lines(cell.label, room, 7, True, 3), *text_lines(note, room, 6, most=4)], room)
    if cell.armor:
        block.draw([rectangle(-1, 0, width + 2, name.height + 1)], 0, _BELOW_ZERO)
    block.write(start, 7, cell.tag, 7, room=tags)
    block.put(start + tags, 0, name)
    if start:
        _condition_box(block, 0, 1.2, cell.condition)
    block.height += 1.5
    for bar in cell.bars:
        block.write(1, block.height + 5, "" if single else bar.label[:1].upper(), 6)
        ticks = boxes(bar, each, width - initials)
        block.put(initials, block.height, ticks)
        # A track of several rows must not run into the next.
        block.height += 2 * (ticks.height > 2 * _SMALL_BOX and bar is not cell.bars[-1])
    return block


def cards(cells: list[Cell], width: float) -> list[Block]:
    each = column_width(width, _CARD + 11, 8)
    tags = min(40, max((measure(7)(cell.tag) + 4 for cell in cells if cell.tag), default=0))
    return in_rows((card(cell, each, tags) for cell in cells), width, 8, 2.5)


def _region_card(number: int, run: Run) -> Block:
    block = Block(5 * _SMALL_BOX + 3, 8 + 2 * _SMALL_BOX)
    start = block.write(0, 6, str(number), 6, True)
    left = f": {run.left:,}"
    if 0 < run.left < run.full and start + measure(5.5)(left) <= block.width:
        block.write(start, 6, left, 5.5)
    corners = [(box % 5 * _SMALL_BOX, 7.5 + box // 5 * _SMALL_BOX) for box in range(10)]
    ticked, rest = divmod(10 * (run.full - max(0, run.left)), max(1, run.full))
    block.draw([rectangle(*corner, _SMALL_BOX, _SMALL_BOX) for corner in corners[:ticked]], 0, _TICKED)
    block.draw([*_strip(*corners[0], 5, _SMALL_BOX), *_strip(*corners[5], 5, _SMALL_BOX)])
    block.draw([_slash(*corners[ticked], _SMALL_BOX)] if rest else [], 0.9)
    return block


def _region_squares(grid: Grid, each: int, width: float, usual: Kind) -> list[Block]:
    runs, first = worst_runs(grid, each), grid.runs[0].first
    gutter = measure(6)(str(first + size(grid))) + 3
    across = _across(width - gutter, _SQUARE)
    rows = []
    for start in range(0, len(runs), across):
        row, part = Block(width, _SQUARE + (3 if (start // across) % 10 == 9 else 0)), runs[start : start + across]
        row.write_right(gutter - 3, 6.5, str(first + start * each), 6)
        xs = [gutter + _along(box, _SQUARE) for box in range(len(part))]
        tens = range(0, len(part), 10)
        row.draw([line for box in tens for line in _strip(xs[box], 0, min(10, len(part) - box), _SQUARE)])
        for x, run in zip(xs, part, strict=True):
            if run.left <= 0:
                row.draw(_cross(x, 0, _SQUARE), 1.1)
            elif run.left * usual.full < usual.left * run.full and run.full - run.left > usual.full - usual.left:
                row.draw([_slash(x, 0, _SQUARE)], 1.1)
        rows.append(row)
    return rows


def _wear_line(width: float) -> Block:
    """Squares have no boxes for the points that all regions lose together."""
    line = Block(width, 14, leads=True)
    end = line.write(0, 9, "Every region has now lost", 7, room=width - 20)
    line.draw([[(end + 2, 10), (min(width, end + 250), 10)]])
    return line


def _kind_words(kind: Kind, alone: bool) -> str:
    if kind.left <= 0:
        state = "destroyed"
    else:
        state = f"of {kind.full:,}" if kind.left == kind.full else f"at {points(kind.left, kind.full)}"
    return f"{counted(kind.count, 'region')} {state}" + ("" if alone else f" (#{kind.numbers(12)})")


def _grid(grid: Grid, width: float, regions: int, titled: bool) -> list[Block]:
    found = kinds(grid)
    if not found:
        return []
    said = [_kind_words(kind, len(found) == 1) for kind in found[:_KINDS]]
    if others := sum(kind.count for kind in found[_KINDS:]):
        said.append(counted(others, "other"))
    if regions <= CARDED_REGIONS:
        tenth = f"{found[0].full / 10:,.1f}".removesuffix(".0")
        key = f"1 box = {tenth}" if len({kind.full for kind in found}) == 1 else "1 box = a tenth of its region"
        cards = (_region_card(run.first + step, run) for run in grid.runs for step in range(run.count))
        rows = in_rows(cards, width, 2, 2)
    else:
        each = scale(regions, MOST_SQUARES)
        key = "Slash a square when it is hit, and cross it when it is destroyed"
        key += f". 1 square = {each:,} regions" if each > 1 else ""
        rows = [_wear_line(width), *_region_squares(grid, each, width, found[0])]
    heading = [
        *text_lines(grid.label if titled else "Regions", width, 8, True, 2),
        *text_lines(f"{'; '.join(said)}. {key}", width, 6.5, most=20),
    ]
    return [*leading([*heading, Block(width, 1.5)]), *rows, Block(width, 3)]


def _heading(panel: Panel, width: float) -> list[Block]:
    """Its name, with the band of rolls that hits it in a frame."""
    block = Block(width)
    room = width
    if panel.tag:
        tag = min(width / 2, measure(8, True)(panel.tag) + 6)
        block.draw([rectangle(width - tag, 1, tag, 10.5)], 0.7)
        block.write(width - tag + 3, 9.2, panel.tag, 8, True, tag - 5)
        block.height, room = 12, width - tag - 3
    name = panel.label + ("" if panel.condition == "working" else f" ({panel.condition})")
    block.put(0, 0, stacked(text_lines(name, room, 9.5, True, 3), room))
    return leading([block, *text_lines(panel.note, width, 6.5, most=6), Block(width, 2)])


def section(panel: Panel, width: float, regions: int) -> list[Block]:
    """`regions` is how many the whole ship has."""
    most = 200 if len(panel.bars) == 1 else _POINT_BY_POINT
    titled = [grid.label for grid in panel.grids] != [panel.label]
    return [
        *_heading(panel, width),
        *(track(bar, width, most) for bar in panel.bars),
        *(block for grid in panel.grids for block in _grid(grid, width, regions, titled)),
        *cards(panel.cells, width),
    ]


def ledger(width: float) -> list[Block]:
    """Lines for the points of single regions, where their squares are too small to write in."""
    entry = Block(column_width(width, 100, 8), 13)
    end = entry.write(0, 11, "Region", 6)
    middle = (entry.width + end - 16) / 2
    entry.draw([[(end + 2, 12), (middle, 12)], [(entry.write(middle + 3, 11, "left", 6) + 2, 12), (entry.width, 12)]])
    return in_rows([entry] * 20, width, 8, 0)
