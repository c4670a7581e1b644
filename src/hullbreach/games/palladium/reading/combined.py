"""A mount that holds both a gun and a launcher, as two weapons."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from hullbreach.engine.posts import masked, split_outside_brackets, unbulleted
from hullbreach.games.palladium.reading.entries import Entry
from hullbreach.games.palladium.reading.phrases import GUN, MISSILE
from hullbreach.games.palladium.reading.rows import name_and_count

_I = re.IGNORECASE
_AND = re.compile(r"\s?[/&+]\s?|\s(?:and|with)\s", _I)
_SENTENCE_END = re.compile(r"(?:(?<![^\W\d]\.[^\W\d])\.|;)\s|(?<=\.)\s(?=[\w -]{3,30}:)|,\s(?=[\w -]{3,30}:)")
_SHARED = re.compile(r"\bcombin|\bcombo\b|\bmixed\b", _I)
_LONGEST_TITLE = 40


def is_combined(title: str) -> bool:
    return len(_halves(title)) == 2


def _halves(title: str) -> list[str]:
    """The gun's name and the launcher's, if the title has both."""
    names = split_outside_brackets(title, _AND)
    guns = [name for name in names if GUN.search(name) and not MISSILE.search(name)]
    return guns[:1] + [name for name in names if MISSILE.search(name)][:1]


def _shared_out(text: str) -> tuple[str, str]:
    """What a field says of the gun, and of the launcher. A sentence that names neither goes on with the last."""
    cuts = [0, *(found.end() for found in _SENTENCE_END.finditer(masked(text))), len(text)]
    parts, launcher = ["", ""], False
    for start, end in pairwise(cuts):
        sentence = text[start:end]
        launcher = bool(MISSILE.search(sentence) or "volley" in sentence.lower()) or (
            launcher and not GUN.search(sentence)
        )
        label, colon, rest = sentence.partition(":")
        parts[launcher] += rest if colon and (GUN.search(label) or MISSILE.search(label)) else sentence
    return parts[0].strip(" ,;"), parts[1].strip(" ,;")


def _by_sentence(entry: Entry) -> list[Entry]:
    """`Mega-Damage: Rail gun: 4D6x10. Missiles: varies.`"""
    fields = {kind: _shared_out(text) for kind, text in entry.fields.items()}
    if not is_combined(entry.title) or not all(fields.get("damage", ("", ""))):
        return [entry]
    return [
        replace(
            entry,
            title=title,
            fields={kind: texts[at] for kind, texts in fields.items() if texts[at]},
            mount=entry,
        )
        for at, title in enumerate(_halves(entry.title))
    ]


def _by_heading(entry: Entry, following: Entry) -> list[Entry]:
    """The mount's entry, whose last words name its first weapon, and then an entry with no count for the second."""
    heading = unbulleted(entry.prose[-1].text).partition(":")[0] if entry.prose else ""
    kinds = {bool(MISSILE.search(title)) for title in (heading, following.title)}
    named = len(heading) <= _LONGEST_TITLE and (GUN.search(heading) or MISSILE.search(heading))
    both = is_combined(entry.title) or _SHARED.search(f"{entry.title} {entry.description}")
    if not (named and both and len(kinds) == 2) or name_and_count(following.title)[1]:
        return []
    return [replace(entry, title=heading, mount=entry), replace(following, mount=entry)]


def parted(entries: Sequence[Entry]) -> list[Entry]:
    weapons: list[Entry] = []
    at = 0
    while at < len(entries):
        pair = _by_heading(entries[at], entries[at + 1]) if at + 1 < len(entries) else []
        weapons += pair or _by_sentence(entries[at])
        at += 2 if pair else 1
    return weapons
