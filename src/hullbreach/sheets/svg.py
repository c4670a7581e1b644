"""SVG elements as strings. Every text and attribute passes through `escaped`."""

from collections.abc import Iterable
from html import escape
from unicodedata import normalize

from hullbreach.names import printable

# XML has no place for these two, even as references.
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


def one_line(text: str) -> str:
    """Accents are joined to their letters, which is the form that the PDF's font has."""
    return printable(normalize("NFC", " ".join(text.split()))).translate(_NOT_XML)


def escaped(text: str) -> str:
    return escape(one_line(text))


def number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.2f}".rstrip("0").rstrip(".")


def element(name: str, inner: str = "", **attributes: str | float) -> str:
    """`inner` is markup. `data_place` is written `data-place`, `class_` is `class`, and empty values are left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escaped(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{inner}</{name}>" if inner else f"<{name}{written}/>"


def outline(points: Iterable[tuple[float, float]], closed: bool = True) -> str:
    """Path data through the points."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points) + ("z" if closed else "")


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{number(x)} {number(y)}h{number(width)}v{number(height)}h{number(-width)}z"


def cross(x: float, y: float, width: float, height: float) -> str:
    across, down = number(width), number(height)
    return f"M{number(x)} {number(y)}l{across} {down}m0 -{down}l-{across} {down}"
