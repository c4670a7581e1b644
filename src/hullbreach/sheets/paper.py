"""Ink on paper, in points from the top left: what a record sheet is laid out in, before it is PDF or SVG."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import ttf_opensans
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from hullbreach.sheets.fitting import Measure, shortened, wrapped
from hullbreach.sheets.silhouette import Shape

BLACK = 0.0
WHITE = 1.0


@cache
def font(bold: bool) -> TTFont:
    face = ttf_opensans.OPENSANS_BOLD if bold else ttf_opensans.OPENSANS_REGULAR
    loaded = TTFont("OpenSans-Bold" if bold else "OpenSans", str(face.path))
    registerFont(loaded)
    return loaded


@cache
def _widths(bold: bool) -> dict[int, float]:
    return dict(font(bold).face.charWidths)


def in_font(character: str) -> bool:
    return ord(character) in _widths(False)


def measure(size: float, bold: bool = False) -> Measure:
    """A character that the font lacks gets a whole em, for the viewer of an SVG to fill from another font."""
    widths = _widths(bold)
    return lambda text: sum(widths.get(ord(character), 1000) for character in text) * size / 1000


class Words(NamedTuple):
    """`y` is the baseline."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False

    @property
    def width(self) -> float:
        return measure(self.size, self.bold)(self.text)


class Lines(NamedTuple):
    """Shapes of three points or more are closed. `fill` is a grey from BLACK to WHITE."""

    shapes: list[Shape]
    weight: float = 0.4
    fill: float | None = None


def rectangle(x: float, y: float, width: float, height: float) -> Shape:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


@dataclass
class Block:
    """A piece of a page that is never split.

    One that `leads` stays on the page of the next. Its `heading` is set above it if it starts a page.
    """

    width: float
    height: float = 0
    leads: bool = False
    heading: "Block | None" = None
    parts: list["Words | Lines | tuple[float, float, Block]"] = field(default_factory=list)

    def put(self, x: float, y: float, block: "Block") -> None:
        self.parts.append((x, y, block))
        self.height = max(self.height, y + block.height)

    def write(self, x: float, y: float, text: str, size: float, bold: bool = False, room: float = 0) -> float:
        """Returns where the words end. They are shortened to `room`, or to the block's edge."""
        words = Words(x, y, shortened(text, room or self.width - x, measure(size, bold)) if text else "", size, bold)
        if words.text:
            self.parts.append(words)
        return x + words.width

    def write_right(self, x: float, y: float, text: str, size: float, bold: bool = False) -> float:
        """Words that end at `x`. Returns where they start."""
        start = x - measure(size, bold)(text)
        self.write(start, y, text, size, bold, x - start + 1)
        return start

    def draw(self, shapes: list[Shape], weight: float = 0.4, fill: float | None = None) -> None:
        if shapes:
            self.parts.append(Lines(shapes, weight, fill))

    def ink(self, x: float = 0, y: float = 0) -> Iterator[Words | Lines]:
        for part in self.parts:
            if isinstance(part, Words):
                yield part._replace(x=part.x + x, y=part.y + y)
            elif isinstance(part, Lines):
                yield part._replace(shapes=[[(a + x, b + y) for a, b in shape] for shape in part.shapes])
            else:
                yield from part[2].ink(x + part[0], y + part[1])


def text_lines(text: str, width: float, size: float, bold: bool = False, most: int = 1000) -> list[Block]:
    blocks = []
    for line in wrapped(text, width, measure(size, bold), most):
        blocks.append(Block(width, size * 1.3))
        blocks[-1].write(0, size, line, size, bold)
    return blocks


def leading(blocks: list[Block]) -> list[Block]:
    for block in blocks:
        block.leads = True
    return blocks


def stacked(blocks: Iterable[Block], width: float) -> Block:
    whole = Block(width)
    for block in blocks:
        whole.put(0, whole.height, block)
    return whole


def in_rows(blocks: Iterable[Block], width: float, gap: float, below: float) -> list[Block]:
    """Blocks set like words, with `gap` between them and `below` under each row."""
    rows: list[Block] = []
    x = 0.0
    for block in blocks:
        if not rows or x + block.width > width + 0.1:
            rows.append(Block(width))
            x = 0
        rows[-1].put(x, 0, block)
        x += block.width + gap
    for row in rows:
        row.height += below
    return rows


def column_width(width: float, least: float, gap: float) -> float:
    return (width + gap) / max(1, (width + gap) // (least + gap)) - gap
