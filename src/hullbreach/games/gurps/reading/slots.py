"""From a listing's rows to what each slot holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle

from hullbreach.games.gurps.design.systems import SLOTS
from hullbreach.games.gurps.reading.listing import Row
from hullbreach.games.gurps.reading.systems import SMALLER, Part, Systems, counted
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.posts.account import Account
from hullbreach.posts.cleaning import Line
from hullbreach.posts.figures import number
from hullbreach.posts.text import Text, joined

_SYSTEMS_IN_A_HULL = 20


@dataclass
class Held:
    """A system in a slot, whole or in part."""

    row: Row
    part: Part
    share: Fraction | None = None


Section = dict[str, list[Held]]


def rows_of_a_list(lines: Sequence[Line], systems: Systems, account: Account) -> list[Row]:
    """Places for systems that are only counted: `3 x Steel Armor`, `11 x Fuel Tanks`."""
    items = [item.after(r"and\s").trim(".") for line in lines for item in line[:500].parts(r";|[:,]\s(?=\d|and \d)")]
    parts = [
        (counted(item), system.kind) for item in items if len(item.bare.split()) < 8 and (system := systems.named(item))
    ]
    if not _SYSTEMS_IN_A_HULL // 2 <= sum(part.times for part, _ in parts) <= 2 * _SYSTEMS_IN_A_HULL:
        return []
    singles = [(kind, part) for part, kind in parts for _ in range(part.times)]
    inner = [one for one in singles[::-1] if one[0] not in ("armor", "engine")]
    cores = sorted(inner, key=lambda one: (one[0] != "control", one[0] != "plant"))[:2]
    rows = [Row(name, ["core"], part.text) for name, (_, part) in zip(("front", "rear"), cores, strict=False)]
    for core in cores:
        singles.remove(core)
    free, turns = {name: list(SLOTS[:6]) for name in SECTIONS}, cycle(SECTIONS)
    for kind, part in sorted(singles, key=lambda one: (one[0] != "armor", one[0] != "engine")):
        wished = [next(turns)] if kind == "armor" else ["rear"] if kind == "engine" else []
        if name := next((name for name in (*wished, *SECTIONS) if free[name]), None):
            rows.append(Row(name, [free[name].pop(-1 if kind == "engine" else 0)], part.text))
        else:
            account.puzzle(part.text)
            account.warnings.append(f"A hull has {_SYSTEMS_IN_A_HULL} systems, and the post lists more.")
    why = "armour is spread evenly, engines are in the rear, and the rest fill the cores and then go from the front"
    account.ship.assume("front", f"The post gives no slots, so {why}", *(part.times for part, _ in parts))
    return rows


def _number(rows: list[Row], name: str, account: Account) -> None:
    """Give slots to systems that are only listed in order, perhaps with counts: `3 Armor, 1 Habitat, 2 Fuel`."""
    hull = [row for row in rows if row.slots != ["core"]]
    figures = [int(row.label) for row in hull if row.label.isdecimal()]
    counts = len(figures) == len(hull) > 1 and sum(figures) in (6, 7) and figures != list(range(1, len(figures) + 1))
    if not counts and all(row.slots for row in rows):
        return
    unplaced = [row for row in hull if counts or not row.slots]
    free = [slot for slot in SLOTS if not any(slot in row.slots for row in rows if row not in unplaced)]
    for row in unplaced:
        part = Part(row.text, number(row.label)) if counts else counted(row.text)
        if part.text.search(r"\bcore\b") and "core" in free:
            row.slots, row.text = [free.pop()], part.text.without(r"[(\[]?\bcore\b[)\]]?:?")
        else:
            row.slots, row.text, free = free[: part.times], part.text, free[part.times :]
        if len(row.slots) < part.times:
            account.puzzle(row.text)
        else:
            account.check(part.times)
    account.ship.assume(name, f"The {name} hull's systems take its slots in the order listed")


def _pour(section: Section, row: Row, part: Part, shared: bool, account: Account) -> None:
    if part.share is None:
        copies = min(part.times, 3) if len(row.slots) == 1 and (shared or part.times > 1) else 1
        for slot in row.slots:
            section.setdefault(slot, []).extend(Held(row, part) for _ in range(copies))
        account.check(part.times if part.times == copies * len(row.slots) else None)
        return
    piece, left = Fraction(1, part.share.denominator), part.share
    for slot in SLOTS[SLOTS.index(row.slots[0]) :]:
        while left and sum(held.share or 0 for held in section.get(slot, [])) + piece <= 1:
            section.setdefault(slot, []).append(Held(row, part, piece))
            left -= piece
    account.check(None if left else part.said)


def fill(rows: list[Row], name: str, systems: Systems, account: Account) -> Section:
    _number(rows, name, account)
    section: Section = {}
    for row in rows:
        parts = systems.parts(row.text, row.lettered)
        if not parts or not row.slots:
            account.puzzle(joined([row.label, row.text]).trim())
        elif len(parts) > 1 and not any(part.share for part in parts) and len(row.slots) == sum(p.times for p in parts):
            # "[1-2] Armor, Habitat" is one of each.
            for slot, part in zip(row.slots, [one for one in parts for _ in range(one.times)], strict=True):
                section.setdefault(slot, []).append(Held(row, part))
                account.check(part.times)
        else:
            for part in parts:
                _pour(section, row, part, len(parts) > 1, account)
    return {slot: _shared(held, f"{name}/{slot}", account) for slot, held in section.items()}


def _shared(held: list[Held], place: str, account: Account) -> list[Held]:
    """One whole system, two halves or three thirds."""
    pieces = max((one.share.denominator for one in held if one.share), default=0)
    if len(held) > 3:
        account.warnings.append(f"{place} lists {len(held)} systems. A slot holds three, so the rest are left out.")
        for one in held[3:]:
            account.puzzle(one.part.text)
    elif len(held) < pieces:
        unsized = next((one for one in held if one.share is None), None)
        if unsized is None:
            account.warnings.append(f"Part of {place} is not listed, and is marked unknown.")
        return held + [unsized or Held(held[0].row, Part(Text("unknown")))] * (pieces - len(held))
    elif len(held) == 2 and not pieces and held[0].part.text != held[1].part.text:
        account.ship.assume(place.partition("/")[0], f"The two systems in {place} take half of it each")
    alike = len({one.part.text for one in held}) == 1 and not held[0].row.text.search(f"batter|{SMALLER}")
    return held[: 1 if alike else 3]
