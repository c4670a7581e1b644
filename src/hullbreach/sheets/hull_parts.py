"""The small things in the hull picture: words, gauges, tiles and the marks of aim and change."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from hullbreach.engine.drawing import Bar, Cell
from hullbreach.sheets.fitting import Measure, shortened, wrapped
from hullbreach.sheets.grouping import GONE, WHOLE, as_one, next_mark, points, wear
from hullbreach.sheets.svg import box, cross, element, escaped, number

GAP = 5
WEAR = ("hb-whole", "hb-good", "hb-worn", "hb-bad", "hb-gone")
_CHIP = 28


class Piece(NamedTuple):
    """Markup drawn from the origin."""

    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        return element("g", self.markup, transform=f"translate({number(x)} {number(y)})") if self.markup else ""


def flowed(pieces: Iterable[Piece], width: float, gap: float = GAP) -> Piece:
    """Pieces set like words: left to right, then on the next row."""
    x = y = bottom = 0.0
    markup = []
    for piece in pieces:
        if not piece.height:
            continue
        if x and x + piece.width > width + 0.5:
            x, y = 0, bottom + gap
        markup.append(piece.at(x, y))
        x, bottom = x + piece.width + gap, max(bottom, y + piece.height)
    return Piece(width, bottom, "".join(markup))


def share(width: float, least: float) -> float:
    """The width of each of as many columns as fit."""
    return (width + GAP) / max(1, (width + GAP) // (least + GAP)) - GAP


@cache
def _ems(character: str) -> float:
    """A generous guess, since the browser picks the font."""
    if combining(character):
        return 0
    if east_asian_width(character) in "WF" or character in "mwMW@%…—ЖШЩЮМФжшщюф":
        return 1
    return 0.32 if character in " ijltfI.,:;'/()|!" else 0.74 if character.isupper() else 0.59


def measure(size: float) -> Measure:
    return lambda text: size * sum(map(_ems, text))


def words(text: str, x: float, y: float, size: float, style: str = "", room: float = 900, anchor: str = "") -> str:
    if not text:
        return ""
    shown = escaped(shortened(text, room, measure(size)))
    return element("text", shown, x=x, y=y, font_size=size, class_=style, text_anchor=anchor)


def paragraph(text: str, width: float, size: float, style: str = "hb-dim", most: int = 3) -> Piece:
    lines = wrapped(text, width, measure(size), most)
    markup = "".join(words(line, 0, size + row * (size + 3), size, style) for row, line in enumerate(lines))
    return Piece(width, len(lines) * (size + 3), markup)


def path(data: str, style: str) -> str:
    return element("path", d=data, class_=style) if data else ""


def rect(x: float, y: float, width: float, height: float, style: str, corner: float = 4) -> str:
    return element("rect", x=x, y=y, width=width, height=height, rx=corner, class_=style)


def hatching(width: float, height: float, step: int) -> str:
    """Path data for diagonals across a box. A pattern would need an id, which two pictures on a page would share."""
    lines = []
    for reach in range(step, int(width + height), step):
        x, y = min(reach, width), min(reach, height)
        lines.append(f"M{number(x)} {number(reach - x)}L{number(reach - y)} {number(y)}")
    return "".join(lines)


def reticle(x: float, y: float, width: float, height: float) -> str:
    x, y, width, height = x - 2, y - 2, width + 4, height + 4
    arm = min(10, width / 3, height / 3)
    corners = "".join(
        f"M{number(x + width * right)} {number(y + height * low + (-arm if low else arm))}"
        f"v{number(arm if low else -arm)}h{number(-arm if right else arm)}"
        for right in (0, 1)
        for low in (0, 1)
    )
    middle, centre = number(y + height / 2), number(x + width / 2)
    ticks = f"M{number(x)} {middle}h-6M{number(x + width)} {middle}h6M{centre} {number(y)}v-6"
    data = f"{corners}{ticks}M{centre} {number(y + height)}v6"
    return element("g", path(data, "hb-halo") + path(data, "hb-sight"), class_="reticle")


class Marks:
    """Which places have just changed, and which is aimed at."""

    def __init__(self, changed: Collection[str], aimed: str) -> None:
        self.changed = set(changed)
        self.aimed = aimed
        self.numbers: dict[str, list[int]] = {}
        for place in self.changed:
            group, _, last = place.rpartition("/")
            if last.isdecimal():
                self.numbers.setdefault(group, []).append(int(last))

    def place(self, place: str, piece: Piece, tip: str, style: str = "") -> Piece:
        """The piece as something to click. One with no style has no frame, so its marks stand clear of it."""
        out = 1 if style else 4
        frame = (-out, -out, piece.width + 2 * out, piece.height + 2 * out)
        markup = element("title", escaped(tip)) + rect(*frame, "hb-touch") + piece.markup
        if place in self.changed:
            markup += rect(*frame, "hb-glow")
            style += " changed"
        if place and place == self.aimed:
            markup += reticle(*frame)
            style += " aimed"
        return piece._replace(markup=element("g", markup, data_place=place, class_=style))


def _meter(bar: Bar, x: float, y: float, width: float, height: float, style: str = "hb-solid") -> str:
    level = wear(bar.left, bar.full)
    markup = rect(x, y, width, height, "hb-tint", 2)
    if level != GONE:
        markup += rect(x, y, width if level == WHOLE else max(2, width * bar.left / bar.full), height, style, 2)
    return element("g", markup, class_=WEAR[level])


def gauge(bar: Bar, width: float, size: float) -> Piece:
    """A track with its name, its figures and a notch at each mark."""
    full = f" / {bar.full:,}"
    size = min(size, 0.72 * width / measure(1)(f"{bar.left:,}{full}"))
    needed = measure(1)(f"{bar.left:,}") + measure(0.72)(full + bar.label)
    size = min(size, max(13, (width - 12) / needed))
    left = f"{bar.left:,}" + element("tspan", f"&#160;/ {bar.full:,}", class_="hb-dim", font_size=size * 0.72)
    room = width - measure(size)(f"{bar.left:,}") - measure(size * 0.72)(full) - 6
    thick = round(size * 0.5)
    notches = (width * (1 - lost / bar.full) for lost in bar.marks if 0 < lost < bar.full)
    markup = (
        words(bar.label, 0, size, max(11, size * 0.72), room=room)
        + element("text", left, x=width, y=size, font_size=size, text_anchor="end", class_="hb-strong")
        + _meter(bar, 0, size + 5, width, thick)
        + path("".join(f"M{number(x)} {number(size + 3)}v{thick + 4}" for x in notches), "hb-notch")
    )
    return Piece(width, size + thick + 7, markup)


def tip(name: str, note: str, condition: str, bars: list[Bar]) -> str:
    tracks = (" ".join(filter(None, [bar.label, points(bar.left, bar.full), next_mark(bar)])) for bar in bars)
    return " · ".join(filter(None, [name, "" if condition == "working" else condition, *tracks, note]))


def cell_wear(cell: Cell) -> int:
    if cell.condition == "destroyed":
        return GONE
    return max((wear(bar.left, bar.full) for bar in cell.bars), default=WHOLE)


def _plate(cell: Cell, width: float, height: float) -> str:
    markup = rect(0, 0, width, height, "hb-plate" if cell.armor else "hb-tile")
    if cell.armor:
        rivets = ((x, y) for x in (4, width - 4) for y in (4, height - 4))
        markup += path("".join(f"M{number(x)} {number(y)}h.1" for x, y in rivets), "hb-rivets")
    if cell.condition == "destroyed":
        return markup + path(cross(2, 2, width - 4, height - 4), "hb-struck")
    return markup + (path(hatching(width, height, 9), "hb-hatch") if cell.condition == "disabled" else "")


def tile(cell: Cell, width: float, marks: Marks, tags: float = 0, notes: bool = True) -> Piece:
    """A compartment, slot or fitting. `tags` is the room to keep for its tag."""
    size = 14 if width > 165 else 12
    pad = 8 if width > 165 else 5
    name = paragraph(cell.label, width - 2 * pad - tags, size, "hb-name", 2 if notes else 1)
    y = pad - 3 + max(name.height, size + 3)
    markup = words(cell.tag, pad, pad - 3 + size, size - 2, "hb-dim") + name.at(pad + tags, pad - 3)
    said = [cell.condition.upper()] if cell.condition != "working" else []
    told = " · ".join(filter(None, [*said, cell.note])) if notes else ""
    note = paragraph(told, width - 2 * pad - tags, 11, "hb-strong" if said else "hb-dim", 2)
    markup += note.at(pad + tags, y)
    y += note.height
    each = (width - 2 * pad + 3) / max(1, len(cell.bars))
    for column, bar in enumerate(cell.bars):
        x = pad + column * each
        initial = f"{bar.label[:1].upper()} " if len(cell.bars) > 1 else ""
        figure = initial + points(bar.left, bar.full)
        if measure(size - 2)(figure) > each - 4:
            figure = f"{initial}{bar.left:,}"
        markup += _meter(bar, x, y + 2, each - 3, size + 2, "hb-wash")
        markup += words(figure, x + (each - 3) / 2, y + size, size - 2, "hb-strong", each, "middle")
    height = y + (size + 4 if cell.bars else 0) + pad - 2
    piece = Piece(width, height, _plate(cell, width, height) + markup)
    return marks.place(cell.place, piece, tip(cell.label, cell.note, cell.condition, cell.bars), f"hb-{cell.condition}")


def _chip(cell: Cell, marks: Marks) -> Piece:
    side = _CHIP - 3
    level = cell_wear(cell)
    markup = rect(0, 0, side, side, "hb-tint", 3)
    if level == GONE:
        markup += path(cross(3, 3, side - 6, side - 6), "hb-cross")
    else:
        depth = side * min((bar.left / max(1, bar.full) for bar in cell.bars), default=1)
        markup += path(box(0, side - depth, side, depth), "hb-wash")
        markup += words(cell.label.split()[-1], side / 2, 17, 11, "hb-strong", side, "middle")
    said = tip(cell.label, cell.note, cell.condition, cell.bars)
    return marks.place(cell.place, Piece(side, side, markup), said, WEAR[level])


def battery(cells: list[Cell], width: float, marks: Marks) -> Piece:
    """Alike fittings as numbered squares under one name, no wider than they need."""
    each = "".join(f", {bar.full:,} each" for bar in cells[0].bars[:1])
    name = as_one(cells).label + each
    width = min(width, max(len(cells) * _CHIP + 13, measure(13)(name) + 17))
    title = paragraph(name, width - 16, 13, "hb-name", 2)
    chips = flowed((_chip(cell, marks) for cell in cells), width - 16, 3)
    height = title.height + chips.height + 15
    return Piece(width, height, rect(0, 0, width, height, "hb-tile") + title.at(8, 5) + chips.at(8, title.height + 8))
