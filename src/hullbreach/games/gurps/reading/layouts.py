"""How a listing writes its headings and slots, and its other layouts rewritten with a line for each of those."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hullbreach.games.gurps.design.systems import SECTION_SPELLINGS, SLOTS, read_slots
from hullbreach.games.gurps.reading.stats import LABELS, is_stat_line
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.posts.account import Account
from hullbreach.posts.cleaning import Line
from hullbreach.posts.layout import LONGEST, cells, pieces, untabled, unwrapped
from hullbreach.posts.text import Text, joined

DECKS = {"upper": "front", "top": "front", "nose": "front", "lower": "rear", "bottom": "rear", "tail": "rear"}
SPELLINGS = SECTION_SPELLINGS | DECKS | {"midship": "central"}
_WORD = "|".join(sorted(SPELLINGS, key=len, reverse=True))
_ONE = r"(?:[1-6]|core)"
_POWER = r"[!+*]{0,12}"
_LIST = rf"{_ONE}{_POWER}(?:\s?(?:-{{1,2}}|,|&|and|to|(?<![12])/)\s?{_ONE}{_POWER}){{0,6}}"
BRACKETED = rf"\[\s?(?:{_LIST}|c|[1-6]\s?[a-c]){_POWER}\s?{_POWER}\]"
_SLOTS = (
    rf"(?P<bracketed>{BRACKETED}(?:[\s,&-]{{0,3}}{BRACKETED}){{0,6}}|\({_LIST}\)){_POWER}[\s:.=-]{{0,4}}"
    rf"|(?:(?:slot|system|hull)s?\s)?(?P<bare>{_LIST}|[1-6][a-c]|c(?=:|\s-\s|\t)|(?-i:C){_POWER}(?=\s[^\W\d]))"
    r"(?:[.:)=]\s?(?!\d(?!/))|\s-\s|\t|\s(?!\d/\d|x\s)|$)"
)
LETTERED = r"(?:\[[a-c]!?\]|\(?[a-c][.)])\s?"
MOUNTED = r"(?:mounted|mounts?|weapons?|armament)\s?:"
PART_TITLE = r"(weapons?|armament|systems)\s?:?"
_HEADING = (
    rf"(?:hull:?\s|\[)?({_WORD})\b(?:\s(?:hull|section|systems?)\b){{0,3}}\]?(?:\s?\([^()]{{0,60}}\))?"
    r"(?P<end>\s?[:-]\s?|\s|$)"
)
_INNER = (
    rf"(?<=[\s,;.:*)])(?:(?P<slot>{BRACKETED}|\[[a-c]\])(?={_POWER}[\s:-]{{0,3}}[\w(])"
    rf"|(?:{_WORD})(?:\s(?:hull|section)(?:\ssystems?)?:?\s?(?=\[|[1-6]|$)|:\s?(?=\[|[1-6])|\s(?=\[1.{{4}}))"
    r"|(?:TL\s(?:spacecraft\s|name\s)?)?dST/d?HP)"
)
_SPREADSHEET = r"(?=.*\b(?:section|hull)\b)(?=.*\b(?:slot|location)\b)(?=.*\bsystem\b)[a-z\t #]{1,120}"


class Slots(NamedTuple):
    slots: list[str]
    written: Text
    bracketed: bool
    rest: Text


def slots_of(text: Text) -> Slots | None:
    if not (found := text.match(_SLOTS)):
        return None
    written = found["bracketed"] or found["bare"]
    key = re.sub(r"[\[\]()!+*]|(?<=[1-6])\s?[a-c]\b", "", re.sub(r"\]\s?\[|/", ",", written.lower()))
    slots = read_slots("core" if key.strip() == "c" else re.sub(r"-\s?core", "-6,core", key))
    return (
        Slots(list(dict.fromkeys(slots)), written, bool(found["bracketed"]), found.after.trim(":-")) if slots else None
    )


def heading_of(text: Text) -> tuple[str, Text] | None:
    """The word for the section, and what follows it on the line. That is set off by a colon unless it has slots."""
    if not (found := text.match(_HEADING)):
        return None
    rest = found.after.trim()
    if not rest or rest.fullmatch(r"\(?ddr\b.{0,12}"):
        return found[1].lower(), Text()
    return (found[1].lower(), rest) if slots_of(rest) or found["end"].strip() else None


def _starts_anew(line: Line) -> object:
    titled = line.fullmatch(PART_TITLE) or line.match(f"{LETTERED}|{MOUNTED}|#\t|\\d{{1,2}}(?:\t|\\s?x\\s)")
    return titled or slots_of(line) or heading_of(line) or is_stat_line(line) or LABELS.kind(line)


def _spreadsheet_row(row: dict[str, Text], account: Account) -> list[Text]:
    """A spreadsheet has the section, the slot and whether it is the core in columns of their own."""
    section, slot, core, system = (
        next((row.pop(title) for title in row if re.search(column, title)), Text())
        for column in ("^(?:section|hull)", "slot|location", "core", "system")
    )
    account.check(core.fullmatch("[01]"))
    label = "core" if core.fullmatch("1|y|yes|true|x") else slot.trim("[]")
    return [section, joined(["[", label, "] ", system, *(joined([" (", cell, ")"], "") for cell in row.values())], "")]


def _offsets(line: Line, account: Account) -> list[int]:
    """How far to the right each cell stood in the pasted text."""
    pasted, offsets = account.post.pasted(line)[:LONGEST].expandtabs(200), [-1]
    for cell in cells(line):
        offsets.append(pasted.find(cell, offsets[-1] + 1))
    return offsets[1:]


def _side_by_side(lines: Sequence[Line], account: Account) -> Iterator[Line]:
    """A table with a column for each section, as one section after another."""
    columns: list[list[Line]] = []
    for line in lines:
        row = [cell if cell.search(r"\w") else Text() for cell in cells(line)]
        if columns and len(row) == 4 and (slot := slots_of(row[0])) and not slot.rest:
            row = [cell and joined([row[0], cell], "\t") for cell in row[1:]]
        elif columns and len(row) == 2:
            # One section has no core, so its column is blank.
            tops = [_offsets(column[0], account)[0] for column in columns]
            under = [min(range(3), key=lambda column: abs(tops[column] - at)) for at in _offsets(line, account)]
            row = [row[under.index(at)] if at in under else Text() for at in range(3)] if under[0] < under[1] else row
        if columns and len(columns[0]) <= len(SLOTS) and len(row) == 3 and all(not c or slots_of(c) for c in row):
            for column, cell in zip(columns, row, strict=True):
                column += [line.saying(cell)] if cell else []
            continue
        yield from (line for column in columns for line in column)
        heads = [heading_of(cell) for cell in row[-3:]] if len(row) > 2 else []
        is_top = [head and SPELLINGS[head[0]] for head in heads] == list(SECTIONS)
        columns = [[line.saying(cell)] for cell in row[-3:]] if is_top else []
        yield from [] if is_top else [line]
    yield from (line for column in columns for line in column)


def _unjoined(line: Line) -> Iterator[Line]:
    # After a figure of the stat line, or in a sentence, "[1]" is a footnote's mark.
    starts = [
        found.start
        for found in line.every(_INNER)
        if not (found["slot"] and found.lead(24).search(r"(?:ddr\s?:?\s?[\d/]{1,15}\s?|\][\s,&-]{0,3})$"))
    ]
    joined_up = starts and (len(starts) > 3 or slots_of(line) or heading_of(line))
    yield from pieces(line, starts) if joined_up else [line]


def regular(lines: Sequence[Line], account: Account) -> list[Line]:
    rows = untabled(unwrapped(lines, _starts_anew), _SPREADSHEET, lambda row: _spreadsheet_row(row, account))
    return [piece for line in _side_by_side(rows, account) for piece in _unjoined(line)]
