"""A ship drawn as a ship, in SVG, for the battle screen.

hull.css gives it the page's colours, and hull.js tells which place is under the pointer.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from hullbreach.engine.drawing import Bar, Drawing, Panel
from hullbreach.names import counted
from hullbreach.sheets.grouping import scale, series, size, wear
from hullbreach.sheets.hull_parts import (
    GAP,
    WEAR,
    Marks,
    Piece,
    battery,
    flowed,
    gauge,
    hatching,
    measure,
    paragraph,
    path,
    rect,
    reticle,
    share,
    tile,
    tip,
    words,
)
from hullbreach.sheets.hull_regions import largest_pitch, region_grids
from hullbreach.sheets.silhouette import Point, Shape, Silhouette, lane_widths, ranks
from hullbreach.sheets.svg import cross, element, number, outline

SCRIPT = Path(__file__).with_name("hull.js")

_WIDE = 900
_NARROW = 380
_MOST_SQUARES = 2_500
_MOST_SECTIONS = 36
_MOST_CELLS = 600
# Past this many, tiles lose their notes and alike fittings share a tile.
_FEW_CELLS = 48
_FEW_FITTINGS = 10
# A ship broader than this is drawn bow up.
_BROADEST = 640
_PAD = 8
_SHIELD = 12
_BETWEEN = 12


def hull_svg(drawing: Drawing, *, changed: Collection[str] = (), aimed: str = "", narrow: bool = False) -> str:
    """An `<svg>` to put in a page as it is. It fills the width that it is given.

    `changed` and `aimed` are places. `narrow` draws the ship bow up, for a phone.
    """
    width = _NARROW if narrow else _WIDE
    room = width - 2 * _PAD
    marks = Marks(changed, aimed)
    fields = [panel for panel in drawing.fittings if _is_field(panel)]
    pieces = [
        *(_alert(alert, room) for alert in drawing.alerts),
        *(_track(bar, room, 24, "", marks) for bar in drawing.bars),
        _ship(drawing, fields, room, narrow, marks),
        *(_fittings(panel, room, marks) for panel in sorted(drawing.fittings, key=lambda panel: not _is_field(panel))),
    ]
    whole = flowed(pieces, room, 12)
    return element(
        "svg",
        element("style", _style()) + whole.at(_PAD, _PAD),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {number(whole.height + 2 * _PAD)}",
        class_="hb-hull",
        role="img",
        aria_label=". ".join([drawing.summary or "The ship", *drawing.alerts]),
    )


@cache
def _style() -> str:
    return " ".join(Path(__file__).with_name("hull.css").read_text(encoding="utf-8").split())


def _is_field(panel: Panel) -> bool:
    places = [panel.place, *(bar.place for bar in panel.bars), *(cell.place for cell in panel.cells)]
    return {place.partition("/")[0] for place in places if place} == {"field"}


def _alert(text: str, width: float) -> Piece:
    said = paragraph(text, width - 48, 15, "hb-strong")
    sign = path("M18 7l10 18h-20z", "hb-sign") + words("!", 18, 23, 13, "hb-strong", anchor="middle")
    return Piece(width, said.height + 14, rect(0, 0, width, said.height + 14, "hb-alert") + sign + said.at(38, 6))


def _track(bar: Bar, width: float, size: float, within: str, marks: Marks) -> Piece:
    piece = gauge(bar, width, size)
    return piece if bar.place == within else marks.place(bar.place, piece, tip("", "", "working", [bar]))


def _heading(panel: Panel, width: float, marks: Marks) -> Piece:
    """A section's name, band, note and tracks: the part that is clicked to aim at all of it."""
    tag = min(width / 2, measure(12)(panel.tag) + 12) if panel.tag else 0
    name = paragraph(panel.label, width - tag - 4, 16, "hb-strong", 2)
    badge = rect(width - tag, 1, tag, 19, "hb-badge", 9) + words(panel.tag, width - tag / 2, 15, 12, "", tag, "middle")
    said = " · ".join(filter(None, ["" if panel.condition == "working" else panel.condition.upper(), panel.note]))
    alone = len(panel.bars) == 1
    abreast = (width + _BETWEEN) / max(1, len(panel.bars)) - _BETWEEN
    each = abreast if abreast >= 150 else width
    pieces = [
        Piece(width, max(name.height, 20), name.markup + (badge if tag else "")) if panel.label or tag else name,
        paragraph(said, width, 12, "hb-dim" if panel.condition == "working" else "hb-strong"),
        *(_track(bar, each, 22 if alone else 17, panel.place, marks) for bar in panel.bars),
    ]
    if alone and panel.bars[0].label == panel.label and not tag:
        del pieces[0]
    return flowed(pieces, width, 3 if each == width else _BETWEEN)


def _more(hidden: int, noun: str, width: float) -> Piece:
    return paragraph(f"and {counted(hidden, f'more {noun}')}" if hidden > 0 else "", width, 12)


@dataclass
class _Sections:
    """Draws each section to the same scale."""

    marks: Marks
    each: int
    roomy: bool

    def insides(self, rows: list[list[Panel]], widths: list[float], depth: float) -> list[list[Piece]]:
        """`widths` is a section's in each rank, and `depth` the height that its regions should keep to."""
        laid = [(row, width - GAP - 2 * _PAD) for row, width in zip(rows, widths, strict=True)]
        pitch = min(largest_pitch(panel.grids, width, depth, self.each) for row, width in laid for panel in row)
        return [[self._inside(panel, width, pitch) for panel in row] for row, width in laid]

    def _inside(self, panel: Panel, width: float, pitch: int) -> Piece:
        heading = _heading(panel, width, self.marks)
        if panel.place:
            said = tip(panel.label, panel.note, panel.condition, panel.bars)
            # The reticle goes round the whole section.
            heading = Marks(self.marks.changed & {panel.place}, "").place(panel.place, heading, said)
        cells = panel.cells[: _MOST_CELLS // 6]
        size = 12 if share(width, self._least) > 165 else 10
        tags = max((measure(size)(cell.tag) + 5 for cell in cells if cell.tag), default=0)
        tiles = (tile(cell, share(width, self._least), self.marks, min(tags, 60), self.roomy) for cell in cells)
        pieces = [
            heading,
            region_grids(panel.grids, width, pitch, self.each, self.marks),
            flowed(tiles, width),
            _more(len(panel.cells) - len(cells), "place", width),
        ]
        inner = flowed(pieces, width, _PAD)
        return Piece(width + 2 * _PAD, inner.height + 2 * _PAD, inner.at(_PAD, _PAD))

    @property
    def _least(self) -> int:
        return 190 if self.roomy else 118

    def framed(self, panel: Panel, inside: Piece, height: float) -> Piece:
        width = inside.width
        markup = rect(0, 0, width, height, "hb-section", 6)
        if panel.condition == "destroyed":
            markup += path(cross(4, 4, width - 8, height - 8), "hb-struck")
        elif panel.condition == "disabled":
            markup += path(hatching(width, height, 14), "hb-hatch")
        markup += inside.markup
        if panel.place and panel.place == self.marks.aimed:
            markup += reticle(0, 0, width, height)
        return Piece(width, height, element("g", markup, class_=f"hb-{panel.condition}"))


def _ship(drawing: Drawing, fields: list[Panel], width: float, narrow: bool, marks: Marks) -> Piece:
    panels = drawing.panels[:_MOST_SECTIONS] or [Panel("", "")]
    regions = sum(size(grid) for panel in panels for grid in panel.grids)
    sections = _Sections(marks, scale(regions, _MOST_SQUARES), sum(len(p.cells) for p in panels) <= _FEW_CELLS)
    margin = _SHIELD + 4 if fields else 2
    small = len(panels) == 1 and not regions and not panels[0].cells
    ship = None if narrow else _bow_left(panels, sections, width - 2 * margin, small)
    ship = ship or _bow_up(panels, sections, width - 2 * margin, narrow, small)
    shape, inside, turn = ship

    def drawn(shapes: list[Shape], style: str, closed: bool = True) -> str:
        return path("".join(outline(map(turn, one), closed) for one in shapes), style)

    markup = "" if all(panel.condition == "destroyed" for panel in panels) else drawn(shape.flames(), "hb-flame")
    markup += drawn([*shape.fins(), *shape.nozzles()], "hb-fin")
    markup += drawn([shape.hull()], "hb-body") + drawn([shape.bridge()], "hb-bridge")
    bars = [bar for panel in fields for bar in chain(panel.bars, *(cell.bars for cell in panel.cells))]
    facings = {bar.place.rpartition("/")[2]: bar for bar in bars}
    for facing, line in shape.shield(_SHIELD).items():
        if bar := facings.get(facing) or facings.get("field"):
            markup += drawn([line], f"hb-shield {WEAR[wear(bar.left, bar.full)]}", closed=False)
    xs, ys = zip(turn((0, -shape.reach)), turn((shape.length, shape.reach)), strict=True)
    centred = Piece(0, 0, markup + inside).at((width - xs[0] - xs[1]) / 2, margin - min(ys))
    more = _more(len(drawing.panels) - len(panels), "section", width)
    return flowed([Piece(width, max(ys) - min(ys) + 2 * margin, centred), more], width)


_Laid = tuple[Silhouette, str, Callable[[Point], Point]]


def _bow_left(panels: list[Panel], sections: _Sections, width: float, small: bool) -> _Laid | None:
    """None if the ship would be too broad to look like one."""
    rows = ranks(panels)
    bow, stern = (170, 90) if small else (130, 76) if len(rows) < 3 else (104, 64)
    length = 300 if small else (width - bow - stern) / len(rows)
    if length < 150 or (not sections.roomy and len(panels) > 3):
        return None
    bodies, markup = [], []
    filled = sections.insides(rows, [length] * len(rows), 330 / max(map(len, rows)))
    for rank, (row, insides) in enumerate(zip(rows, filled, strict=True)):
        breadth = sum(inside.height + GAP for inside in insides) - GAP
        if breadth > _BROADEST:
            return None
        y = -breadth / 2
        for panel, inside in zip(row, insides, strict=True):
            markup.append(sections.framed(panel, inside, inside.height).at(bow + rank * length + GAP / 2, y))
            y += inside.height + GAP
        bodies.append((length, max(40, breadth / 2 + 10)))
    shape = Silhouette(bodies, bow, stern, max(22, 120 - bodies[-1][1]))
    return shape, "".join(markup), lambda point: (point[0], -point[1])


def _bow_up(panels: list[Panel], sections: _Sections, width: float, narrow: bool, small: bool) -> _Laid:
    rows = [[panel] for panel in panels] if narrow else ranks(panels)
    bow, stern, fin = (100, 60, 64.0) if small else (84, 56, 10) if narrow else (150, 84, 18)
    widths = lane_widths(rows, width - 2 * fin - 12)
    fin += (width - 2 * fin - 12 - widths[-1]) / 4
    filled = sections.insides(rows, widths, 420 if len(panels) == 1 else 260)
    bodies, markup = [], []
    y: float = bow
    for row, each, insides in zip(rows, widths, filled, strict=True):
        height = max(inside.height for inside in insides)
        for lane, (panel, inside) in enumerate(zip(row, insides, strict=True)):
            markup.append(
                sections.framed(panel, inside, height).at((lane - len(row) / 2) * each + GAP / 2, y + GAP / 2)
            )
        bodies.append((height + GAP, len(row) * each / 2 + 6))
        y += height + GAP
    return Silhouette(bodies, bow, stern, fin), "".join(markup), lambda point: (point[1], point[0])


def _fittings(panel: Panel, width: float, marks: Marks) -> Piece:
    title = paragraph(" · ".join(filter(None, [panel.label, panel.tag, panel.note])), width, 13)
    heading = flowed([title, *(_track(bar, width, 18, panel.place, marks) for bar in panel.bars)], width, 2)
    if panel.place and all(cell.place != panel.place for cell in panel.cells):
        heading = marks.place(panel.place, heading, tip(panel.label, panel.note, panel.condition, panel.bars))
    cells = panel.cells[:_MOST_CELLS]
    groups = series(cells, same_points=False) if len(cells) > _FEW_FITTINGS else [[cell] for cell in cells]
    each = share(width, 110 if _is_field(panel) and width < _NARROW else 140 if _is_field(panel) else 170)
    singles = [cell for group in groups if len(group) < 3 for cell in group]
    tags = min(60, max((measure(12)(cell.tag) + 5 for cell in singles if cell.tag), default=0))
    pieces = [
        heading,
        *(tile(cell, each, marks, tags) for cell in singles),
        *(battery(group, width, marks) for group in groups if len(group) >= 3),
        _more(len(panel.cells) - len(cells), "place", width),
    ]
    return flowed(pieces, width)
