"""Tables and wrapped lines, rewritten as the rows that a listing usually has."""

import re
from collections.abc import Iterable, Iterator

from hullbreach.engine.posts import Line
from hullbreach.games.alternity.reading import figures

_I = re.IGNORECASE
_WIDEST_TABLE = 12
_LONGEST_ROW = 2_000
_SPELT_OUT = re.compile(
    r"\b(?:stun|s)[:\s]{0,2}(\d{1,3})[\s,;/]{1,3}(?:wounds?|w)[:\s]{0,2}(\d{1,3})[\s,;/]{1,3}(?:mortal|m)[:\s]{0,2}(\d{1,3})\b"
    r"|\b(\d{1,3}) stun[\s,;/]{1,3}(\d{1,3}) wounds?[\s,;/]{1,3}(\d{1,3}) mortal\b",
    _I,
)
_IN_COLUMNS = re.compile(r"\t(\d{1,3})\t(\1)\t(\d{1,3})(?=\t|$)")
_RATED_ALONE = re.compile(r"\d{1,3}/\d{1,3}/\d{1,3}")
_RATED = re.compile(r"\d/\d{1,3}/\d")


def _ratings(found: re.Match[str]) -> str:
    return "/".join(filter(None, found.groups()))


def _weapon_rows(lines: Iterable[Line]) -> Iterator[Line]:
    """A table of weapons, with each figure after its column's title."""
    titles: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in line.text.split("\t", _WIDEST_TABLE) if cell.strip()]
        words = [cell.lower() for cell in cells]
        if len(cells) > 2 and words[0] in ("weapon", "weapons") and any(word.startswith("dam") for word in words):
            titles = words
            yield Line(line.number, "Weapons:")
        elif titles and len(cells) == len(titles):
            row = list(zip(titles[1:], cells[1:], strict=True))
            count = "".join(f"{cell}x " for title, cell in row if title in ("#", "qty", "count", "number"))
            told = ", ".join(f"{title} {cell}" if title.startswith(("acc", "dur")) else cell for title, cell in row)
            yield Line(line.number, f"- {count}{cells[0]} ({told})")
        else:
            titles = []
            yield line


def _wrapped(last: str, text: str) -> bool:
    if (figures.labelled(last) or ("",))[0] == "armor":
        return figures.only_rolls(text)
    if _RATED_ALONE.fullmatch(text):
        return len(last) < 60 and not _RATED.search(last)
    # In a post that has capitals, a line that starts without one goes on with the row before it.
    lower = text[0].islower() and not last.islower() and not _RATED.search(text) and ":" not in text
    return lower and len(last) > 50 and last[-1].isalpha() and bool(_RATED.search(last))


def regular(lines: Iterable[Line]) -> list[Line]:
    rows: list[Line] = []
    for line in _weapon_rows(lines):
        text = _IN_COLUMNS.sub(lambda found: f"\t{_ratings(found)}", _SPELT_OUT.sub(_ratings, line.text))
        if rows and len(rows[-1].text) < _LONGEST_ROW and _wrapped(rows[-1].text, text):
            rows[-1] = Line(rows[-1].number, f"{rows[-1].text} {text}")
        else:
            rows.append(Line(line.number, text))
    return rows
