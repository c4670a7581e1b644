"""The text below the list of locations, sorted into weapons' entries and the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from hullbreach.engine.imports import limit_rows
from hullbreach.engine.posts import Line, in_digits, masked, unbulleted
from hullbreach.games.palladium.reading.labels import labelled
from hullbreach.games.palladium.reading.phrases import DICE

LONGEST_FIELD = 1_000
_FIELDS = ("damage", "rate", "payload", "purpose", "range", "missile", "rating", "bonus", "note")
# Only a weapon has these; a ship too has a range, bonuses and notes.
_TELLING = ("damage", "rate", "purpose")
_NUMBERED = re.compile(
    r"(?:#?\d{1,2}[.):]|\(\d{1,2}\)|#\d{1,2}|[a-h][.)](?=\s))\s?(?=\(?[^\W\d]|\"|\d+\s?(?:mm|cm|x)|\d+\s)", re.I
)
_TITLE_END = re.compile(r":|\s-{1,2}\s|(?<=\w\w\w)\.(?:\s|$)|(?<=\))[.-]|(?<=\w)-\s|\t(?!\()")
_NAMED_DICE = re.compile(r"[^:]{3,60}:\s?\d{0,2}d\d", re.IGNORECASE)
_BONUS = re.compile(r"\+\d\d? (?:to )?strike", re.IGNORECASE)
_PILOTING = re.compile(r"dodge|\binit", re.IGNORECASE)
_COMBAT = re.compile(r"\b(?:combat (?:bonus|perform|training)|bonuses|hand[\s-]to[\s-]hand)", re.IGNORECASE)


@dataclass
class Entry:
    """A numbered or titled paragraph, which is a weapon if it has a weapon's fields."""

    title: str
    description: str
    lines: list[Line]
    fields: dict[str, str] = field(default_factory=dict)
    # Where each field starts.
    sources: dict[str, Line] = field(default_factory=dict)
    prose: list[Line] = field(default_factory=list)
    # The entry of the mount that this weapon shares with another.
    mount: "Entry | None" = None

    @property
    def about_combat(self) -> bool:
        return bool(_COMBAT.search(self.title))

    @property
    def text(self) -> str:
        return " ".join(line.text[:LONGEST_FIELD] for line in self.lines[:50])


@dataclass
class Sorted:
    entries: list[Entry] = field(default_factory=list)
    # With the kind of label that each has or stands under.
    others: list[tuple[str, Line]] = field(default_factory=list)
    # Whether a heading has announced weapons.
    armed: bool = False


def _entry(line: Line, text: str) -> Entry:
    text = text[:LONGEST_FIELD]
    end = _TITLE_END.search(masked(text))
    cut = end.start() if end else len(text)
    if (dice := DICE.search(text)) and dice.start() < cut:
        return Entry(text[: dice.start()].rstrip("( ,"), text[dice.start() :], [line])
    return Entry(text[:cut], text[end.end() :].strip() if end else "", [line])


def _wraps(line: Line) -> bool:
    """Whether the next line goes on with this one's sentence."""
    ending = line.text[-6:].lower()
    return ending.endswith((",", " or", " and", " of", " per")) or (len(line.text) > 55 and ending[-1] not in ".!)")


def _runs_into(line: Line, following: Line) -> bool:
    """As `_wraps`, for a narrow column: the next line starts in lower case, in a post that has capitals."""
    unfinished = len(line.text) > 30 and line.text[-1] not in ".!:" and not line.text.islower()
    return _wraps(line) or (unfinished and following.text[0].islower() and not _NAMED_DICE.match(following.text))


def _of_the_ship(lines: Sequence[Line], kinds: Sequence[str], at: int) -> bool:
    """Whether a line of bonuses after a weapon is the whole ship's, as no weapon dodges."""
    value = labelled(lines[at].text)[1]
    under = takewhile(lambda step: not kinds[step], range(at + 1, min(at + 5, len(lines))))
    text = value or " ".join(lines[step].text[:LONGEST_FIELD] for step in under)
    more = at + 1 < len(lines) and kinds[at + 1] in ("damage", "rate", "payload", "range")
    return not more and bool(_PILOTING.search(text)) and not re.search("missile|smart", text, re.IGNORECASE)


def _heads_weapon(lines: Sequence[Line], kinds: Sequence[str], at: int, entry: Entry | None) -> bool:
    """Whether an unnumbered line is a title: it is short, and a new weapon's fields come next."""
    title = _entry(lines[at], unbulleted(lines[at].text)).title
    if not 0 < len(masked(title).split()) <= 9 or (entry and not entry.fields and entry.title):
        return False
    ahead = [step for step in range(at + 1, min(at + 14, len(lines))) if kinds[step]][:3]
    if not ahead or kinds[ahead[0]] not in _FIELDS or not any(kinds[step] in _TELLING for step in ahead):
        return False
    if any(_NUMBERED.match(unbulleted(line.text)) for line in lines[at + 1 : ahead[0]]):
        return False
    if ahead[0] > at + 1 and len(lines[at + 1].text) < 55 and not lines[at + 1].text.endswith("."):
        return False
    return (
        entry is None or kinds[ahead[0]] in entry.fields or ("damage" in entry.fields and kinds[ahead[0]] == "purpose")
    )


def sort_lines(lines: Sequence[Line]) -> Sorted:
    found = Sorted()
    kinds = [labelled(line.text)[0] for line in lines]
    entry: Entry | None = None
    # The last label seen.
    under = ""
    for at, line in enumerate(lines):
        kind, value = labelled(line.text)
        if not kind and entry and entry.fields and _BONUS.match(value) and not _wraps(lines[at - 1]):
            kind = "bonus"
        if kind == "bonus" and entry and not entry.about_combat and _of_the_ship(lines, kinds, at):
            kind = "combat"
        elif kind == "combat" and entry and entry.fields and "rate" not in entry.fields and _own_rate(lines, kinds, at):
            kind = "rate"
        numbered = None if kind else _NUMBERED.match(value)
        dice = bool(DICE.search(value[:LONGEST_FIELD]))
        listed = entry is not None and under == "damage" and dice and not (numbered and value[0].isdigit())
        found.armed = found.armed or kind in ("weapon", "weapons")
        new = None
        if kind == "weapon" or (kind == "weapons" and dice):
            new = _entry(line, value)
        elif numbered and not listed:
            new = _entry(line, value[numbered.end() :])
        elif not kind and not listed:
            alone = (
                found.armed
                and dice
                and (entry is None or not entry.fields)
                and not (at and _wraps(lines[at - 1]) and value == line.text and not _NAMED_DICE.match(value))
            )
            one_liner = alone and (entry is None or bool(DICE.search(entry.description)))
            if one_liner or _heads_weapon(lines, kinds, at, entry) or _titles_combat(value):
                new = _entry(line, value)
        elif kind in ("damage", "rate") and (entry is None or kind in entry.fields) and not _volley_after(kind, entry):
            entry = Entry("", "", [])
            found.entries.append(entry)
        if new:
            entry, under = new, ""
            found.entries.append(new)
        elif entry and kind in _FIELDS and not (kind == "range" and kind in entry.fields and "payload" in entry.fields):
            entry.lines.append(line)
            entry.sources.setdefault(kind, line)
            _extend(entry, under := kind, value, "; ")
        elif entry and kind == "combat" and entry.about_combat:
            entry.lines.append(line)
        elif kind:
            # The ship's "Speed" may be a missile's, so only a finished entry is closed by it.
            if kind != "stat" or entry is None or not entry.fields or "payload" in entry.fields:
                entry = None
            under = kind
            found.others.append((kind, line))
        elif entry is None:
            carried = under in ("combat", "bonus") or (under and (_wraps(lines[at - 1]) or _bare(lines[at - 1])))
            found.others.append((under if carried and under != "weapons" else "", line))
        elif under in entry.fields and (listed or _runs_into(lines[at - 1], line) or not entry.fields[under]):
            entry.lines.append(line)
            _extend(entry, under, value, " " if _runs_into(lines[at - 1], line) else "; ")
        elif not entry.fields:
            entry.lines.append(line)
            entry.prose.append(line)
        else:
            found.others.append(("", line))
        limit_rows(len(found.entries), "weapons")
    return found


def _own_rate(lines: Sequence[Line], kinds: Sequence[str], at: int) -> bool:
    """`Attacks per melee:` among a weapon's fields is its rate of fire."""
    return "attacks" in lines[at].text[:20].lower() and at + 1 < len(lines) and kinds[at + 1] in _FIELDS[:5]


def _volley_after(kind: str, entry: Entry | None) -> bool:
    """`Volley:` after `Rate of Fire:` is more of the same weapon."""
    return kind == "rate" and entry is not None and "payload" not in entry.fields


def _titles_combat(text: str) -> bool:
    return len(text) < 70 and not any(map(str.isdigit, text)) and bool(_COMBAT.search(text)) and text[-1] != "."


def _bare(line: Line) -> bool:
    return not labelled(line.text)[1]


def _extend(entry: Entry, kind: str, value: str, joint: str) -> None:
    value = in_digits(value[:LONGEST_FIELD])
    old = entry.fields.get(kind)
    entry.fields[kind] = (old + joint + value if old else value)[:LONGEST_FIELD]
