"""Words fitted to a width, given a way to measure them."""

from bisect import bisect_right
from collections.abc import Callable

from hullbreach.sheets.svg import one_line

Measure = Callable[[str], float]

# No line of a picture or a sheet holds more characters.
_LONGEST = 400


def _fitting(text: str, width: float, measure: Measure) -> int:
    """How many of the first characters fit."""
    return bisect_right(range(1, min(len(text), _LONGEST) + 1), width, key=lambda end: measure(text[:end]))


def shortened(text: str, width: float, measure: Measure) -> str:
    text = one_line(text)
    if len(text) <= _LONGEST and measure(text) <= width:
        return text
    return text[: _fitting(text, width - measure("…"), measure)].rstrip() + "…"


def wrapped(text: str, width: float, measure: Measure, most: int = 1000) -> list[str]:
    """Lines broken at spaces where there are any. The last of `most` lines is shortened."""
    text = one_line(text)
    lines: list[str] = []
    while len(lines) < most - 1 and (len(text) > _LONGEST or measure(text) > width):
        end = max(1, _fitting(text, width, measure))
        space = text.rfind(" ", 1, end + 1)
        end = space if space > 0 else end
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, shortened(text, width, measure)] if text else lines
