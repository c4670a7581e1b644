"""The labels that Palladium stat blocks use, and putting back line breaks that a paste has lost."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from hullbreach.engine.posts import Line, pieces, unbulleted

MDC = r"m\.? ?d\.? ?c\b\.?"
HEADING = re.compile(
    r"\b(?:[ms]\.? ?d\.? ?c\.?|damage capacity)\)?\s?(?:by|per|/)[\s-]?locations?\b\s?[:.-]?", re.IGNORECASE
)

_LABELS = {
    "weapon": r"weapon (?:type|name)|weapon(?: ?#?\d{1,2})?",
    "weapons": r"(?:standard |optional )?weapons? systems?(?: of note)?|weapons|weaponry|armaments?",
    "damage": r"mega[- ]?damage|damage|dmg|m\.?d\.?",
    "rate": r"rate of fire|r\.?o\.?f\.?|fire rate|volleys?(?: size)?|(?:shots|blasts) per (?:melee|round)",
    "payload": r"pay ?load|ammo|ammunition|magazine|shots(?=:)",
    "purpose": r"(?:(?:primary|secondary) )?purpose",
    "range": r"(?:max(?:imum|\.)? )?(?:effective )?range|blast radius",
    "missile": r"(?:missile|warhead) types?|warheads?",
    "rating": r"weapon rating|w\.?r\.?",
    "bonus": r"(?:(?:special|weapon|strike|targeting) )?bonus(?:es)?(?: to strike)?",
    "combat": r"(?:combat|ship|vehicle|piloting) (?:bonuses|performance)|dodge(?: bonus)?|initiative(?: bonus)?"
    r"|(?:number of )?(?:attacks|actions)(?: per (?:melee|round)(?: round)?)?",
    "armor": r"(?:hull |main body )?(?:a\.?r\.?|armou?r rating(?: \(a\.?r\.?\))?)",
    "kind": r"(?:model|vehicle|ship|vessel) type|class|type|model|role|classification|designation",
    "note": r"(?:special )?notes?",
    "stat": r"crew|passengers|troops|complement|(?:max(?:imum)? |top )?speeds?(?: ?\([^()]{1,30}\))?|statistical data"
    r"|statistics|dimensions|height|length|width|wingspan|weight|mass|(?:black )?(?:market )?(?:cost|price)"
    r"|flying|driving on (?:the )?ground|ground|water|space|air|atmosphere|atmospheric propulsion|sublight|ftl"
    r"|(?:space )?fold|acceleration|manufacturer|(?:ship )?name|physical strength|endurance|cargo capacity"
    r"|(?:special|other|standard) (?:systems|features|equipment)|(?:systems|features) of note",
    # Each of these is also the name of a location.
    "stat or location": r"cargo|power (?:system|plant|source)|sensors?|star ?drive|armou?r|life support",
}
_ANY = "|".join(f"(?P<l{at}>{pattern})" for at, pattern in enumerate(_LABELS.values()))
_LABEL = re.compile(
    rf"(?:{_ANY})(?:\s?[:=]\s?|\s?[&/(][a-z )]{{1,20}}:\s?|\s-{{1,2}}\s?|-{{1,2}}\s|\t|$|\s(?=[+-]?\d))", re.IGNORECASE
)
_INNER_LABEL = re.compile(rf"(?<=\s)(?:{_ANY})(?::|\s-\s)", re.IGNORECASE)
_INNER_NUMBER = re.compile(r"(?:(?<=[.:)!]\s)|(?<=unlimited\s))\d{1,2}[.)]\s[^\W\d]", re.IGNORECASE)
_INNER_FOOTNOTE = re.compile(r"(?<=\s)\*{1,6}\s?[^\W\d]")
_NUMBER = re.compile(r"\d{1,2}[.)]\s")
# Most labels may also start a name with a hyphen in it.
_TIGHT_LABEL = re.compile(
    rf"^({'|'.join(map(_LABELS.__getitem__, ('damage', 'rate', 'payload', 'purpose', 'range')))})"
    r"-(?!control|find)(?=\w)",
    re.IGNORECASE,
)
_QUANTITY = re.compile(r"qty\.?|quantity|count|number|no\.?|#", re.IGNORECASE)
_WIDEST_TABLE = 12
_KINDS = list(_LABELS)


@lru_cache(maxsize=64)
def labelled(text: str) -> tuple[str, str]:
    """The kind of label that a line starts with, and what follows it; no kind if it has none."""
    text = unbulleted(text)
    found = _LABEL.match(text)
    if not found or not found.lastgroup:
        return "", text
    return _KINDS[int(found.lastgroup[1:])], text[found.end() :].strip().removesuffix(",")


def _stands_apart(label: re.Match[str], first: re.Match[str] | None) -> bool:
    """In `Damage: nuclear warhead: 2D6x100`, the second label is part of the first one's text."""
    if first and label.lastgroup == first.lastgroup:
        return False
    in_damage = first is not None and labelled(first[0])[0] == "damage"
    return not in_damage or labelled(label[0])[0] in ("rate", "payload", "range", "bonus", "note")


def unjoined(lines: Iterable[Line]) -> Iterator[Line]:
    """Each heading, label and numbered entry on a line of its own."""
    for number, written in lines:
        text = _TIGHT_LABEL.sub(r"\1: ", written)
        line = Line(number, text)
        if len(text) < 20:
            yield line
            continue
        first = _LABEL.match(text, len(text) - len(unbulleted(text)))
        numbered = _NUMBER.match(text, len(text) - len(unbulleted(text)))
        inner = list(_INNER_LABEL.finditer(text, first.end() if first else numbered.end() + 1 if numbered else 0))
        starts = [found.start() for found in inner if len(inner) > 2 or _stands_apart(found, first)]
        headings = list(HEADING.finditer(text))
        if len(starts) + bool(first) + len(headings) < 2:
            # One label alone may be the end of a name, as in "Launchers, Long Range - 200".
            starts = [start for start in starts if text[start - 2 : start - 1] in (".", ";")]
        elif headings:
            starts += [found.start() for found in _INNER_FOOTNOTE.finditer(text)]
        if starts or headings or labelled(text)[0] == "weapons":
            starts += [found.start() for found in _INNER_NUMBER.finditer(text)]
        starts += [edge for found in headings for edge in found.span()]
        yield from pieces(line, starts) if starts else [line]


def untabled(lines: Iterable[Line]) -> Iterator[Line]:
    """A table with a row for each weapon, as titles and labelled lines."""
    titles: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in line.text.split("\t", _WIDEST_TABLE) if cell.strip()]
        kinds = [kind if not value else "" for kind, value in map(labelled, cells if len(cells) > 1 else ())]
        if "damage" in kinds[1:] and re.fullmatch(r"weapon[a-z ]{0,9}|name|armament", cells[0], re.IGNORECASE):
            titles = cells
            yield Line(line.number, "Weapons:")
        elif titles and len(cells) == len(titles):
            row = dict(zip(titles[1:], cells[1:], strict=True))
            count = next((row.pop(title) for title in titles[1:] if _QUANTITY.fullmatch(title)), "")
            yield Line(line.number, f"Weapon: {cells[0]}" + f" ({count})" * bool(count))
            for title, cell in row.items():
                yield Line(line.number, f"{title}: {cell}" if labelled(title)[0] else f"Note: {title} {cell}")
        else:
            titles = []
            yield line
