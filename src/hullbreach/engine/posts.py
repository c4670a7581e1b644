"""Pasted text as plain lines, and the bits of it that every game's reader looks for.

A post may be 2 MB on one line, so every pattern that a reader searches with has bounded repeats.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hullbreach.engine.schema import MAX_NAME
from hullbreach.names import printable, slug, whole

_SHOWN = 300
_LONGEST_TITLE = 80

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split(), 1)}
_WORDS |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}

# "4,200", "62 000", "12.000", "300k" or "1.5 million", and never a part of a longer or cut-off figure.
FIGURE = (
    r"(?<![\d/])(?<!\d[.,])(?:\d{1,9}(?:\.\d{1,3})? ?(?:k|thousand|million|billion)\b"
    r"|\d{1,3}(?:[,.' ]\d{3}){1,4}|\d{1,13})(?!\d|[.,]\d)"
)
_TO_99 = (
    rf"(?:(?:{'|'.join(_TENS.split())})[- ](?:{'|'.join(_UNITS.split()[:9])})"
    rf"|{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b"
)
_TO_9999 = rf"{_TO_99}(?:[ -]hundred\b(?:(?: and)?[ -]{_TO_99})?)?"
# "12", "twenty-four", "two dozen" or "one hundred and sixty".
COUNT = rf"(?:{FIGURE}|\b{_TO_9999}(?: dozen\b| thousand\b(?:(?: and)? {_TO_9999})?)?)"
_SPELT_TWICE = re.compile(rf"(?=[a-z])({COUNT})\s?\(({FIGURE})\)", re.IGNORECASE)

_CHARACTERS: dict[int, str | None] = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\u00ad™®"), None),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "“”"), '"'),
    ord("⅓"): "1/3",
    ord("⅔"): "2/3",
    ord("½"): "1/2",
    ord("¼"): "1/4",
    ord("×"): "x",
    ord("|"): "\t",
    # Raised digits are footnote marks, which must not join the figure before them.
    **dict.fromkeys(map(ord, "¹²³⁴⁵⁶⁷⁸⁹⁰†‡"), "*"),
    # Case-blind patterns take these for i, and `lower` does not.
    ord("ı"): "i",
    ord("İ"): "I",
}
_TAG_END = r"(?:[ =][^\]<>\n]{0,300})?/?[\]>]"
_BREAK = "\v"
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\r\n?", "\n"),
        # Links, in wikis and Markdown.
        (r"\[\[(?:[^\[\]\t\n]{0,200}\t)?([^\[\]\t\n]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]\n]{1,200})\]\(https?:[^\s()]{1,300}\)", r"\1"),
        # A wiki's lists, and the frame and headings of its tables.
        (r"(?m)^(?:#[#*:]{0,4}[*:]|\{\t[^\n]{0,200}$|![ ](?=\w))", ""),
        (r" !! ", "\t"),
        (rf"(?:</?(?:br|p|div|h[1-6])|[\[<]/?(?:tr|li|\*|list|ul|ol|table|tbody|code|pre|quote)){_TAG_END}", _BREAK),
        (rf"[\[<]/?t[dh]{_TAG_END}", "\t"),
        # A lone [b] labels a smaller system in GURPS.
        (r"\[b\]((?:(?!\[b\])[^\n]){0,200}?)\[/b\]", r"\1"),
        (rf"(?:</?(?:a|b|em|strong|span|sup)|\[/b|[\[<]/?(?:i|u|font|size|color|url|indent|spoiler)){_TAG_END}", ""),
        (r"\*\*(?=[^\s*])([^*\n]{0,200}[^\s*])\*\*(?![\w*])", r"\1"),
        (r"'''|(?<!\d)''|`|\\(?=[\[\]*.+!-])|(?<![\w_])__(?=[^\W_])|(?<=[^\s_])__(?![\w_])", ""),
        (r"[^\S\n\v]{2,}|[^\S\n\v ]", "\t"),
    )
]
_ENTITY = re.compile(r"&#?\w{1,8};")
_EDGE = re.compile(r"(?:(?:#{1,6}|>{1,6}|={2,6})(?:\s|(?=[^\W\d]))){0,6}")
_BULLETS = re.compile(r"(?:[*•·▪◦●○■►»]\s?|[-+o]\s|-(?=[^\W\d])|\s){0,12}")
_BRACKETS = re.compile(r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]")
_NAMED = re.compile(r"(?:ship(?:'s)? |vessel )?name\s?[:\t-]\s?(.{1,120})", re.IGNORECASE)
_NO_TITLE = re.compile(
    r"[.!?,;:]$|:\s|\s-\s|\t|https?:|^(?:re|posted|post by|by|join date|quote|reply|home|originally|edit|background"
    r"|description|history|(?:rpg )?stat\w*|systems?|weapons?|hi|hello|hey|here)\b",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """A tab stands for any gap between columns. Pieces of one long line share its number."""

    number: int
    text: str

    @property
    def shown(self) -> str:
        text = self.text[:_SHOWN].replace("\t", " ")
        return text + "..." if len(self.text) > _SHOWN else text


@lru_cache(maxsize=1)
def lines_of(post: str) -> tuple[Line, ...]:
    """The lines that say something, without HTML, BBCode or Markdown, and with ordinary spaces and dashes."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), post)
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[⅓⅔½¼])", " ", text).translate(_CHARACTERS))
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    lines = []
    for number, row in enumerate(text.split("\n"), 1):
        for part in row.split(_BREAK):
            if any(map(str.isalnum, part)):
                lines.append(Line(number, printable(after(_EDGE, part.strip()).rstrip("=#").strip())))
    return tuple(lines)


def flat(post: str) -> str:
    return "\n".join(line.text for line in lines_of(post))


def after(pattern: re.Pattern[str], text: str) -> str:
    """The text without the start that the pattern matches."""
    found = pattern.match(text)
    return text[found.end() :] if found else text


def unbulleted(text: str) -> str:
    return after(_BULLETS, text)


def pieces(line: Line, starts: Iterable[int]) -> Iterator[Line]:
    """A line cut before each of these positions, for posts that have lost their line breaks."""
    cuts = sorted({0, *starts})
    for start, end in zip(cuts, [*cuts[1:], len(line.text)], strict=True):
        if any(map(str.isalnum, text := line.text[start:end].strip())):
            yield Line(line.number, text)


def masked(text: str) -> str:
    """The text with whatever is in brackets blanked out, and every position kept."""
    return _BRACKETS.sub(lambda found: "(" + "_" * (len(found[0]) - 2) + ")", text)


def unbracketed(text: str) -> str:
    return " ".join(_BRACKETS.sub(" ", text).split())


def bracketed(text: str) -> list[str]:
    return [found[1:-1].strip() for found in _BRACKETS.findall(text)]


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    parts, start = [], 0
    for found in separator.finditer(masked(text)):
        parts.append(text[start : found.start()])
        start = found.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]


def number(written: str) -> int:
    """The value of what FIGURE or COUNT matched."""
    text = written.lower()
    if not text[0].isdigit():
        thousands = value = 0
        for word in re.split("[- ]", text):
            if word == "thousand":
                thousands, value = value, 0
            else:
                value = value * {"hundred": 100, "dozen": 12}.get(word, 1) + _WORDS.get(word, 0)
        return thousands * 1_000 + value
    if scaled := re.fullmatch(r"(\d+)(?:\.(\d+))? ?([a-z]+)", text):
        decimals = scaled[2] or ""
        return whole(int(scaled[1] + decimals) * _SCALES[scaled[3]] // 10 ** len(decimals))
    return whole(re.sub(r"\D", "", text))


def in_digits(text: str) -> str:
    """`sixteen (16)` as `16`."""
    return _SPELT_TWICE.sub(lambda found: found[2] if number(found[1]) == number(found[2]) else found[0], text)


def as_name(text: str, fallback: str) -> str:
    """Text made fit to be a name in a ship file."""
    name = " ".join(printable(text[: MAX_NAME * 2]).split()).strip(" *:;,-=_")[: MAX_NAME - 10].strip()
    return name if slug(name) else fallback


class Names:
    """Hands out names whose ids differ, by numbering namesakes."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._used = dict.fromkeys(map(slug, reserved), 1)

    def __contains__(self, name: str) -> bool:
        return slug(name) in self._used

    def add(self, name: str) -> str:
        key, unique = slug(name), name
        while unique in self:
            self._used[key] += 1
            unique = f"{name} {self._used[key]}"
        self._used[slug(unique)] = 1
        return unique


def title_of(lines: Sequence[Line], kinds: re.Pattern[str]) -> Line | None:
    """The line above a block that names the ship: a `Name:`, or a title, best with a kind of ship in it."""
    titles = []
    for line in lines:
        text = unbulleted(line.text)
        if named := _NAMED.fullmatch(text):
            return Line(line.number, named[1])
        if len(text) > _LONGEST_TITLE:
            continue
        if kinds.search(text):
            text = re.sub(r"\s-\s|\t", " ", text.rstrip(":.") if len(text.split()) < 7 else text.rstrip(":"))
        if not _NO_TITLE.search(masked(text)) and len(text.split()) <= 10 and any(map(str.isalpha, text)):
            titles.append(Line(line.number, text))
    best = next((at for at, title in enumerate(titles) if kinds.search(title.text)), 0)
    return titles[best] if titles else None
