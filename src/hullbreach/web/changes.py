"""Which places differ between two drawings of a ship, so that they can light up."""

from bisect import bisect_right
from itertools import chain, pairwise

from hullbreach.engine.drawing import Drawing, Grid

# Past this many regions the group lights up as a whole.
_FEW_REGIONS = 12


def changed_places(before: Drawing, after: Drawing) -> set[str]:
    old = _values(before)
    changed = {place for place, value in _values(after).items() if place and old.get(place, value) != value}
    grids = {grid.place: grid for panel in chain(before.panels, before.fittings) for grid in panel.grids}
    for panel in chain(after.panels, after.fittings):
        for grid in panel.grids:
            changed |= _changed_regions(grids.get(grid.place, grid), grid)
    return changed


def _values(drawing: Drawing) -> dict[str, list[object]]:
    values: dict[str, list[object]] = {}
    bars = list(drawing.bars)
    for panel in chain(drawing.panels, drawing.fittings):
        values.setdefault(panel.place, []).append(panel.condition)
        bars += panel.bars
        for cell in panel.cells:
            values.setdefault(cell.place, []).append(cell.condition)
            bars += cell.bars
    for bar in bars:
        values.setdefault(bar.place, []).append(bar.left)
    return values


def _changed_regions(before: Grid, after: Grid) -> set[str]:
    if before.runs == after.runs or not before.runs or not after.runs:
        return set()
    old_firsts, new_firsts = [run.first for run in before.runs], [run.first for run in after.runs]
    edges = sorted({*old_firsts, *new_firsts, after.runs[-1].first + after.runs[-1].count})
    numbers: list[int] = []
    for first, end in pairwise(edges):
        old = before.runs[bisect_right(old_firsts, first) - 1]
        if old.left != after.runs[bisect_right(new_firsts, first) - 1].left:
            if len(numbers) + end - first > _FEW_REGIONS:
                return {after.place}
            numbers += range(first, end)
    return {f"{after.place}/{number}" for number in numbers}
