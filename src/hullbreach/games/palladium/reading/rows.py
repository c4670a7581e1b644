"""The rows of an "M.D.C. by Location" list, and where that list starts and ends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hullbreach.engine.imports import limit_rows
from hullbreach.engine.posts import (
    COUNT,
    FIGURE,
    Line,
    after,
    as_name,
    bracketed,
    masked,
    number,
    split_outside_brackets,
    unbracketed,
)
from hullbreach.games.palladium.reading.labels import HEADING, MDC, labelled

_LONGEST_ROW = 250
_I = re.IGNORECASE

MAIN_BODY = re.compile(r"\bmain[\s-]?(?:body|hull)\b", _I)
_MARKS = re.compile(r"(?:[*•·▪◦●○■►+]|-(?!\d)|\s|o\s|\(\d\d?\)|\[\d[\d, ]{0,8}\]|\d\d?[.)]\s){0,16}")
_FOOTNOTE = re.compile(r"[*•·]|-\s|[(\[]\d\d?[)\]]|\d\d?[.)]\s|notes?\b", _I)
_PER = r"each\b(?: side| facing)?|ea\b\.?|apiece|(?:per |a |/ ?)[a-z]{2,12}\b|(?:in )?total\b|in all\b"
_TAIL = rf"\*{{0,6}}(?:\s?(?:{MDC}|s\.?d\.?c\b\.?|points\b|{_PER})){{0,3}}"
_SEPARATOR = r"(?:[:=\t]|\s-{1,3}|-{1,3}(?=\s)|(?<=\))-|[._]{2}|\. \.)"
_SET_OFF = re.compile(rf"{_SEPARATOR}\s?(?![1-3]/[2-5]\b)(?P<mdc>{FIGURE})(?P<tail>{_TAIL})(?=$|[\s,;.(\[/*]|-\d)", _I)
_REMARKS = rf"(?:\s?\(_*\)|[,;]\s{FIGURE}\s(?:total|in all)){{0,3}}"
_RUN_ON = re.compile(rf"[\s-](?P<mdc>{FIGURE})(?P<tail>{_TAIL})(?={_REMARKS}[\s.,;*]{{0,6}}$)", _I)
_ONLY_FIGURE = re.compile(rf"[:-]?\s?{FIGURE}{_TAIL}(?:\s?\([^()]{{0,60}}\))?\.?", _I)
_ONLY_TAIL = re.compile(
    rf"(?:(?:each|per|side|facing|total\)|{MDC})\s?){{0,3}}(?:\({FIGURE}\s(?:{MDC}\s)?total\))?\.?", _I
)
_COUNT_COLUMN = re.compile(rf"\tx?(\d{{1,4}})(?=\t{FIGURE})")
_MEASURE = re.compile(
    r"\s?(?:%|d\d|x\s?\d|(?:tons?|tonnes|feet|ft|m(?!\.? ?d)|km|meters?|metres?|miles?|mph|kg|lbs?"
    r"|credits|years?|days?|hours?|minutes?|light|to|on|rounds?|missiles?)\b)",
    _I,
)
_SENTENCE = re.compile(r"\b(?:is|are|was|will|has|have|can|if|when|it|by|than|destroy(?:s|ed|ing)?|deplet\w+)\b", _I)
_COLUMN_TITLES = re.compile(rf"(?:(?:locations?|{MDC}|count|qty|number|notes?|value|each)\s?){{2,5}}", _I)
_BETWEEN_ROWS = re.compile(r"[;•·]\s?|,\s(?!\d)")
_COUNT = re.compile(
    rf"x?\s?({COUNT})\s?x?(?:$|[;,:]|\s(?!(?:ft|feet|foot|mm?|cm|inch\w*|tons?|per|each"
    r"|(?:on|in) each|times|uses|degrees?|meters?|sq)\b))",
    _I,
)
_TIMES = re.compile(r"^(\d{1,4})\s?x\s|\sx\s?(\d{1,4})$", _I)
_LEADING_COUNT = re.compile(rf"({COUNT})\s(?!(?:mm|cm|inch|ft|foot|ton|pounder|barrel)\w*\b)(?=[^\W\d].*s$)", _I)
_FACING = rf"(fore|forward|front|aft|rear|back|port|starboard|left|right|top|bottom|dorsal|ventral):?\s({FIGURE})"
_BY_FACING = re.compile(rf"\W{{0,6}}(shields|force fields?)\s?[:\t-]\s?((?:{_FACING}[\s,;/.]{{0,3}}){{2,6}})", _I)
_PER_PARENT = re.compile(rf"({COUNT}) (?:per|each|on each|in each)\b", _I)


@dataclass
class Row:
    line: Line
    # As written, with its brackets.
    title: str
    mdc: int
    # What follows the figure, such as "each" or "per side (2,400 total)".
    tail: str
    # Whether a colon, dash or column gap comes before the figure.
    set_off: bool
    doubt: str = ""


@dataclass
class Block:
    """A post, sorted around its first list of locations."""

    above: list[Line] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    footnotes: list[Line] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)
    heading: Line | None = None
    next_ship: Line | None = None


def name_and_count(title: str) -> tuple[str, int | None]:
    """`Turrets (6; four front, two rear)` is six Turrets, and so are `6 x Turrets` and `Six Turrets`."""
    name = unbracketed(title).strip(" *:.,-_=")
    count = None
    for inside in re.findall(r"\(([^()]{1,200})\)", title):
        if found := _COUNT.match(inside.strip()):
            count = number(found[1])
            # "(2 forward, 2 aft)" has no total of its own.
            parts = [_COUNT.match(part.strip()) for part in re.split(r",\s|;|\sand\s|&", inside)]
            if len(parts) > 1 and all(parts) and re.match(r"\s(?!total|in all)[a-z]", inside[found.end(1) :], _I):
                count = sum(number(part[1]) for part in parts if part)
            if re.match(r"\spairs?\b", inside[found.end(1) :], _I):
                count *= 2
            break
    if found := _TIMES.search(name) or _LEADING_COUNT.match(name):
        stated = number(found[1] or found[2])
        if count in (None, stated):
            name, count = name[: found.start()] + name[found.end() :], stated
    elif count and (spelt := re.match(rf"({COUNT})\s?\({count}\)", title, _I)) and number(spelt[1]) == count:
        name = name[len(spelt[1]) :]
    return as_name(name, "Unnamed"), count or None


def unclear_count(title: str) -> bool:
    """Whether the brackets give a count that is not a plain number: `(many)`, `(2 per wing)`, `(4-6)`."""
    vague = re.compile(r"many|several|numerous|various|multiple|dozens|hundreds|varies|\d+\s?[-+/]\s?\d*$", _I)
    return any(vague.match(inside) or _PER_PARENT.match(inside) for inside in bracketed(title))


def _row(line: Line, text: str) -> Row | None:
    text = after(_MARKS, text)
    if len(text) > _LONGEST_ROW:
        return None
    text = _COUNT_COLUMN.sub(r" (\1)", text)
    mask = masked(text)
    found = _SET_OFF.search(mask) or _RUN_ON.search(mask)
    if not found or _MEASURE.match(mask, found.end("mdc")):
        return None
    title = text[: found.start()].strip(" \t.:-_=*")
    name = unbracketed(title)
    if not any(map(str.isalpha, name)) or len(name.split()) > 10 or _SENTENCE.search(name):
        return None
    row = Row(line, title, number(found["mdc"]), text[found.end("mdc") :].strip(), found.re is _SET_OFF)
    if not row.set_off and re.fullmatch(r"\d [1-9]\d\d", found["mdc"]):
        row.doubt = f'"{found["mdc"]}" was read as one figure'
    return row if row.mdc else None


def rows_of(line: Line) -> list[Row]:
    """The rows on a line, which is mostly one; none if any part of it is something else."""
    if not any(map(str.isdigit, line.text)) or not any(map(str.isalpha, line.text)):
        return []
    if facings := _BY_FACING.fullmatch(line.text):
        sides = re.findall(_FACING, facings[2], _I)
        return [Row(line, f"{side} {facings[1]}", number(mdc), "", True) for side, mdc in sides]
    parts = split_outside_brackets(line.text, _BETWEEN_ROWS)
    if len(parts) > 1 and all(_row(line, part) for part in parts):
        return [row for part in parts if (row := _row(line, part))]
    ends = [found.end() for found in re.finditer(rf"{_SET_OFF.pattern}(?:\s?\(_*\))?", masked(line.text), _I)]
    if len(ends) > 1:
        parts = [line.text[start:end] for start, end in zip([0, *ends[:-1]], [*ends[:-1], None], strict=True)]
        rows = [row for part in parts if (row := _row(line, part.lstrip(",;. ")))]
        if len(rows) == len(parts):
            return rows
    row = _row(line, line.text)
    return [row] if row else []


def _rejoined(lines: Sequence[Line]) -> list[Line]:
    """A table pasted from a web page has each cell on a line of its own, and a book's column wraps its rows."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1].text if joined else ""
        if 0 < len(last) < 100 and _goes_on(joined[-1], line):
            joined[-1] = Line(joined[-1].number, f"{last} {line.text}")
            continue
        if 0 < len(last) < 100 and _ONLY_FIGURE.fullmatch(line.text) and not HEADING.search(last):
            kind, value = labelled(last)
            if not value if kind else not rows_of(joined[-1]):
                joined[-1] = Line(joined[-1].number, f"{last.rstrip(':- ')}: {line.text.lstrip(':- ')}")
                continue
        if not re.fullmatch(r"[(\[]\d[)\]]", line.text):
            joined.append(line)
    return joined


def _goes_on(last: Line, line: Line) -> bool:
    """Whether a line is the end of the row before it."""
    if len(line.text) > 100 or labelled(last.text)[0]:
        return False
    if last.text.count("(") > last.text.count(")") and line.text.count(")") > line.text.count("("):
        return bool(rows_of(Line(0, f"{last.text} {line.text}")))
    return bool(_ONLY_TAIL.fullmatch(line.text) and rows_of(last))


def _locations(line: Line) -> list[Row]:
    kind, value = labelled(line.text)
    if not kind or (kind == "stat or location" and _ONLY_FIGURE.fullmatch(value)):
        return rows_of(line)
    return []


def _starts_list(lines: Sequence[Line], at: int) -> bool:
    """Whether this is a heading, and not the same words in a sentence."""
    return bool(HEADING.search(lines[at].text)) and any(map(_locations, lines[at + 1 : at + 4]))


def _start(lines: Sequence[Line]) -> tuple[int, Line | None]:
    for at, line in enumerate(lines):
        if _starts_list(lines, at):
            return at + 1, line
    for at, line in enumerate(lines):
        if MAIN_BODY.search(line.text) and _locations(line):
            while at and any(row.set_off or row.tail for row in _locations(lines[at - 1])):
                at -= 1
            return at, None
    return next(((at + 1, line) for at, line in enumerate(lines) if HEADING.search(line.text)), (0, None))


def block_of(post: Sequence[Line]) -> Block:
    lines = _rejoined(post)
    start, heading = _start(lines)
    block = Block(lines[: start - bool(heading)], heading=heading)
    end = next((at for at in range(start, len(lines)) if _starts_list(lines, at)), len(lines))
    block.next_ship = lines[end] if end < len(lines) else None
    # Lines since the last row: footnotes, unless more rows follow.
    waiting: list[Line] = []
    for at in range(start, end):
        line = lines[at]
        kind = labelled(line.text)[0]
        rows = _locations(line)
        if rows and (not waiting or rows[0].set_off or not any(map(_is_footnote, waiting[:3]))):
            _settle(block, waiting)
            block.rows += rows
            limit_rows(len(block.rows), "locations")
        elif kind in ("armor", "stat or location") or (kind == "stat" and not waiting and _rows_follow(lines, at)):
            block.below.append(line)
        elif kind not in ("", "note") or _starts_weapon(lines, at):
            block.below += lines[at:end]
            break
        elif not _COLUMN_TITLES.fullmatch(line.text):
            waiting.append(line)
    _settle(block, waiting)
    return block


def _rows_follow(lines: Sequence[Line], at: int) -> bool:
    """Whether the list goes on after a figure such as the ship's length."""
    ahead = next((line for line in lines[at + 1 : at + 6] if labelled(line.text)[0] != "stat"), None)
    return ahead is not None and any(row.set_off for row in _locations(ahead))


def _starts_weapon(lines: Sequence[Line], at: int) -> bool:
    following = labelled(lines[at + 1].text)[0] if at + 1 < len(lines) else ""
    return following in ("purpose", "damage") and not lines[at].text.startswith("*")


def _is_footnote(line: Line) -> bool:
    text = line.text[:_LONGEST_ROW]
    if labelled(text)[0] == "note":
        return True
    # A row that could not be read may have a footnote's mark too.
    prose = _SENTENCE.search(text) or len(unbracketed(text).split()) > 8 or text.endswith(".")
    prose = prose or (len(text.split()) > 3 and not re.search(r"[\d:\t(]|\s-\s", text))
    return bool(prose and (_FOOTNOTE.match(text) or re.match(r"destroy|deplet", text, _I)))


def _settle(block: Block, waiting: list[Line]) -> None:
    """Sort the lines that are not rows. A footnote may be wrapped over several."""
    notes: list[list[Line]] = []
    open_note = in_notes = False
    for line in waiting:
        in_notes = in_notes or labelled(line.text) == ("note", "")
        if _is_footnote(line) or (in_notes and not open_note):
            notes.append([line])
        elif open_note:
            notes[-1].append(line)
        else:
            block.strays.append(line)
            continue
        open_note = len(line.text) > 40 and not re.search(r"(?<!\.[a-z])[.!]\)?$", line.text[-5:], _I)
    block.footnotes += [Line(note[0].number, " ".join(part.text for part in note)) for note in notes]
    waiting.clear()
