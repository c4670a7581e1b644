"""A hull listing's structure: which section and slots each line belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hullbreach.games.gurps.design.systems import SLOTS
from hullbreach.games.gurps.reading.batteries import ANY_WEAPON
from hullbreach.games.gurps.reading.layouts import LETTERED, MOUNTED, PART_TITLE, SPELLINGS, heading_of, slots_of
from hullbreach.games.gurps.reading.stats import LABELS, is_stat_line
from hullbreach.games.gurps.reading.systems import SMALLER, Systems
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.posts.account import limit_rows
from hullbreach.posts.cleaning import Line
from hullbreach.posts.layout import LONGEST
from hullbreach.posts.text import Text, joined

_COLUMN_TITLES = (
    r"(?:(?:#|systems?|slots?|location|hull|weapons?|d[a-z]{2,10}|notes?|cost|roll|sacc|range|rof|rcl)\W{0,3}){1,9}"
)
_LONGEST_NOTE = 12


@dataclass(eq=False)
class Row:
    section: str
    # Empty in a listing that does not number its systems.
    slots: list[str]
    # With the notes that stand under it, each in brackets.
    text: Text
    # The slots as written.
    label: Text = field(default_factory=Text)
    # Its smaller systems, where each has a line.
    lettered: list[Text] = field(default_factory=list)


class Listing:
    def __init__(self, lines: Sequence[Line], systems: Systems) -> None:
        self.rows: list[Row] = []
        # Rows of a table of weapons, by section.
        self.weapons: list[tuple[str, Line]] = []
        self.above: list[Line] = []
        # Lines that are about a row, and so say nothing of the whole ship.
        self.notes: list[Line] = []
        self.below: list[Line] = []
        self.headings: list[str] = []
        self._systems = systems
        self._section, self._in_weapons = "", False
        self._open: Row | None = None
        self._filled: dict[str, set[str]] = {section: set() for section in SECTIONS}
        self.headless = not any((head := heading_of(line)) and SPELLINGS[head[0]] == "front" for line in lines)
        last = max(
            (at for at, line in enumerate(lines) if line.match(r"\[|core\b|[1-6]\W") and slots_of(line)), default=0
        )
        for at, line in enumerate(lines):
            if len(line) > LONGEST or not self._take(line, at < last):
                (self.below if self.rows else self.above).append(line)

    def _take(self, line: Line, among_rows: bool) -> bool:
        row = self._open
        # After [a] and [b], [c] is the third smaller system and not the core.
        if row and (letter := line.match(LETTERED)) and (0 < len(row.lettered) < 3 or not slots_of(line)):
            row.lettered.append(letter.after)
        elif (heading := heading_of(line)) and (not heading[1] or slots_of(heading[1]) or self._known(heading[1])):
            self._section, self._open = SPELLINGS[heading[0]], None
            self.headings.append(heading[0])
            for item in self._items(heading[1]):
                if not self._row(item, listed=True, numbered=bool(slots_of(heading[1]))):
                    self.notes.append(line.saying(item))
        elif is_stat_line(line) and not (row and among_rows):
            self._section, self._open = "", None
            return False
        elif title := line.fullmatch(PART_TITLE):
            self._in_weapons, self._open = title[1].lower() != "systems", None
            self._section = "" if self._in_weapons else self._section
        elif self._section and line.fullmatch(_COLUMN_TITLES):
            pass
        elif self._in_weapons and self._section and line.match(r"\d") and line.search(ANY_WEAPON):
            self.weapons.append((self._section, line))
        else:
            return self._row(line) or self._note(line, among_rows)
        return True

    def _known(self, text: Text) -> bool:
        return bool(self._systems.named(text.after(r"\[?core\b\]?:?\s?")) or text[:40].search(SMALLER))

    def _items(self, text: Text) -> list[Text]:
        """`1 armor, 2-3 cargo` or `armor, cargo, fuel tank`, after a heading on the same line."""
        items: list[Text] = []
        for part in text.parts("[;,]"):
            if slots_of(text):
                new = slots_of(part) and not (items and (last := slots_of(items[-1])) and not last.rest)
            else:
                new = self._known(part) and not (items and items[-1].fullmatch("armou?r"))
            items += [part] if new or not items else [joined([items.pop(), part], ", ")]
        return items

    def _row(self, text: Text, listed: bool = False, numbered: bool = True) -> bool:
        slots, label, bracketed, rest = (numbered and slots_of(text)) or ([], Text(), False, text)
        known = self._known(rest)
        if self.headless and not self.headings and bracketed and (known or self._open):
            # With no headings, the numbers starting again is the next section.
            again = not self._section or (slots[0] == "1" and self._filled[self._section] - {"1", "core"})
            if again and self._section != "rear":
                self._section = SECTIONS[SECTIONS.index(self._section) + 1 if self._section else 0]
        if not self._section or (self._in_weapons and not (bracketed and known)):
            return False
        filled, last = self._filled[self._section], self._open
        repeated = filled.intersection(slots) - set(last.slots if last else ())
        if not slots:
            fits = not filled and (listed or (known and len(text.bare.split()) <= 6))
        elif bracketed:
            # "[1] Plus a force screen" under the listing is a footnote.
            fits = not repeated and (known or not filled.intersection(slots) or bool(last))
        else:
            # "2 Cargo Holds" may be a count. Under a row, "1 workspace" or "2 lasers" is a note.
            fits = known or (not filled.intersection(slots) and len(rest.split()) <= 6)
            if last and last.label.startswith("["):
                fits = known and slots[0] == next((slot for slot in SLOTS if slot not in filled), "")
        if fits:
            self._open, self._in_weapons = Row(self._section, slots, rest, label), False
            self.rows.append(self._open)
            filled.update(slots)
            limit_rows(len(self.rows), "systems")
        return fits

    def _note(self, line: Line, among_rows: bool) -> bool:
        """Whether the line belongs to the row above it."""
        row = self._open
        if row is None:
            return False
        texts = row.lettered or [row.text]
        arms = line.match(MOUNTED) or (texts[-1].search("batter") and line.search(ANY_WEAPON))
        brief = len(line.split()) <= _LONGEST_NOTE and not line.startswith("[") and not LABELS.kind(line)
        if not row.text:
            row.text = line
        elif brief and row.text.search(SMALLER) and self._known(line) and len(row.lettered) < 3:
            row.lettered.append(line)
        elif len(texts[-1]) < LONGEST and (line.match(MOUNTED) or (brief and (arms or among_rows or line.indented))):
            noted = joined([texts[-1], " (", line, ")"], "")
            row.text, row.lettered = (row.text, [*texts[:-1], noted]) if row.lettered else (noted, [])
        elif not among_rows:
            self._open = None
            return False
        self.notes.append(line)
        return True
