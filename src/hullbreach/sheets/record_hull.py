"""The hull on a record sheet: with its boxes inside it if they fit, or else as a plan above them."""

from collections.abc import Callable

from hullbreach.engine.drawing import Panel
from hullbreach.names import counted, listing
from hullbreach.sheets.grouping import size
from hullbreach.sheets.paper import WHITE, Block, rectangle, stacked, text_lines
from hullbreach.sheets.record_boxes import section
from hullbreach.sheets.silhouette import Point, Silhouette, lane_widths, ranks

_PAD = 4
_GAP = 3
_BOW = 66
_STERN = 40
_BROADEST = 350
_MOST_PLANNED = 12

_Filling = Callable[[Panel, float], list[Block]]


def hull_blocks(panels: list[Panel], width: float, height: float) -> list[Block]:
    """`height` is what is left of the first page."""
    if not panels:
        return []
    regions = sum(size(grid) for panel in panels for grid in panel.grids)

    def filling(panel: Panel, room: float) -> list[Block]:
        return section(panel, room, regions)

    if len(panels) <= _MOST_PLANNED:
        if (ship := _bow_left(ranks(panels), filling, width, 100)) and ship.height <= min(height, _BROADEST):
            return [ship]
        rows = [[panel] for panel in panels] if regions else ranks(panels)
        if (ship := _bow_up(rows, filling, width)).height <= height:
            return [ship]
    plan = _bow_left(ranks(panels), _contents, width, 60)
    blocks = [plan] if plan and plan.height <= height else []
    for panel in panels:
        rule = Block(width, 8, leads=True)
        rule.draw([[(0, 5), (width, 5)]], 0.9)
        rows_of_boxes = filling(panel, width)
        # A section is kept on one page unless that would waste half of another.
        short = sum(block.height for block in rows_of_boxes) < height / 3
        blocks += [rule, *([stacked(rows_of_boxes, width)] if short else rows_of_boxes)]
    return blocks


def _contents(panel: Panel, width: float) -> list[Block]:
    groups = listing(f"{grid.label}, {counted(size(grid), 'region')}" for grid in panel.grids)
    said = [panel.tag, "" if panel.condition == "working" else panel.condition]
    return [
        *text_lines(panel.label, width, 8, True, 2),
        *text_lines(", ".join(filter(None, said)), width, 8, most=2),
        *text_lines(groups, width, 6.5, most=3),
    ]


def _inside(panel: Panel, filling: _Filling, width: float) -> Block:
    return stacked(filling(panel, width - 2 * _PAD), width)


def _framed(inside: Block, height: float) -> Block:
    frame = Block(inside.width, height)
    frame.draw([rectangle(0, 0, inside.width, height)], 0.7, WHITE)
    frame.parts.append((_PAD, _PAD - 1, inside))
    return frame


def _outlined(shape: Silhouette, turn: Callable[[Point], Point], block: Block) -> None:
    for shapes, weight, fill in [
        (shape.flames(), 0.5, None),
        ([*shape.fins(), *shape.nozzles()], 0.9, 0.8),
        ([shape.hull()], 1.4, 0.93),
        ([shape.bridge()], 0.9, WHITE),
    ]:
        block.draw([list(map(turn, one)) for one in shapes], weight, fill)


def _bow_left(rows: list[list[Panel]], filling: _Filling, width: float, least: float) -> Block | None:
    length = (width - _BOW - _STERN) / len(rows)
    if length < least:
        return None
    insides = [[_inside(panel, filling, length - _GAP) for panel in row] for row in rows]
    breadths = [sum(inside.height + _PAD + _GAP for inside in row) - _GAP for row in insides]
    bodies = [(length, breadth / 2 + 5) for breadth in breadths]
    shape = Silhouette(bodies, _BOW, _STERN, max(10, 52 - bodies[-1][1]))
    middle = shape.reach + 2
    block = Block(width, 2 * middle + 2)
    _outlined(shape, lambda point: (point[0], middle - point[1]), block)
    for rank, (row, breadth) in enumerate(zip(insides, breadths, strict=True)):
        y = middle - breadth / 2
        for inside in row:
            block.put(_BOW + rank * length + _GAP / 2, y, _framed(inside, inside.height + _PAD))
            y += inside.height + _PAD + _GAP
    return block


def _bow_up(rows: list[list[Panel]], filling: _Filling, width: float) -> Block:
    fin, bow = 6, _BOW * 1.4
    widths = lane_widths(rows, width - 2 * fin - 6)
    insides = [[_inside(panel, filling, each - _GAP) for panel in row] for row, each in zip(rows, widths, strict=True)]
    lengths = [max(inside.height for inside in row) + _PAD + _GAP for row in insides]
    bodies = [(length, len(row) * each / 2 + 3) for row, length, each in zip(rows, lengths, widths, strict=True)]
    shape = Silhouette(bodies, bow, _STERN, fin + (width - 2 * fin - 6 - widths[-1]) / 4)
    block = Block(width, shape.length + 4)
    _outlined(shape, lambda point: (width / 2 + point[1], point[0] + 2), block)
    y = bow + 2 + _GAP / 2
    for row, length, each in zip(insides, lengths, widths, strict=True):
        for lane, inside in enumerate(row):
            block.put(width / 2 + (lane - len(row) / 2) * each + _GAP / 2, y, _framed(inside, length - _GAP))
        y += length
    return block
