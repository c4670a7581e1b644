"""Reads an "M.D.C. by Location" block from Rifts, Phase World, Robotech or Macross."""

import re
from collections.abc import Mapping
from itertools import islice

from hullbreach.engine.imports import Imported, Reader
from hullbreach.engine.posts import Line, Names, flat, lines_of, unbulleted
from hullbreach.games.palladium.reading import ship
from hullbreach.games.palladium.reading.combined import parted
from hullbreach.games.palladium.reading.entries import LONGEST_FIELD, Entry, Sorted, sort_lines
from hullbreach.games.palladium.reading.hull import Location, read_hull, report_locations
from hullbreach.games.palladium.reading.labels import HEADING, labelled, unjoined, untabled
from hullbreach.games.palladium.reading.mounts import tie
from hullbreach.games.palladium.reading.phrases import DICE, bonuses
from hullbreach.games.palladium.reading.rows import block_of, name_and_count
from hullbreach.games.palladium.reading.weapons import WeaponReading, is_weapon, sounds_armed, summary
from hullbreach.names import slug

_MAIN_BODY_ROW = re.compile(
    r"\bmain[ -]?(?:body|hull)\b(?:[^\na-z]|\([^()\n]{0,40}\)|, ?[a-z]{3,9}){1,40}?\d", re.IGNORECASE
)
_BARE_BONUS = re.compile(r"\+\d|\d\d? attacks per", re.IGNORECASE)
_KEY_ORDER = ("rules", "name", "main_body", "doctrine", "armor_rating", "hull_armor_rating", "explodes_at")


class PalladiumReader(Reader):
    looks_for = 'a Palladium "M.D.C. by Location" list with a Main Body'

    def evidence(self, text: str) -> int:
        text = flat(text)
        return 10 * bool(HEADING.search(text)) + 3 * len(list(islice(_MAIN_BODY_ROW.finditer(text), 3)))

    def read(self, text: str, answers: Mapping[str, str]) -> Imported:
        block = block_of(list(unjoined(untabled(lines_of(text)))))
        if not block.rows:
            raise self.nothing_found()
        imported = Imported({"rules": "palladium"})
        ship.read_name(block.above, imported)
        locations = read_hull(block.rows, imported, answers)
        ship.read_doctrine(block.above + block.footnotes, imported, answers)
        if block.heading and block.heading.text.lower().startswith("s"):
            imported.warnings.append("The list is in S.D.C. Its figures were taken as they stand.")

        above, below = sort_lines(block.above), sort_lines(block.below)
        below.others += [("", line) for line in block.strays]
        armed = below.armed or any(entry.fields for entry in below.entries)
        arms = [entry for entry in above.entries if "damage" in entry.fields and is_weapon(entry, False, False)]
        arms += [entry for entry in below.entries if is_weapon(entry, armed, entry is below.entries[-1])]
        strikes = _read_rest(block.footnotes, above, below, arms, imported)
        _read_weapons(parted(arms), locations, strikes, imported, answers)
        _state_defaults(imported)
        if block.next_ship:
            imported.another_ship(block.next_ship)
        imported.data = {key: imported.data.get(key) for key in _KEY_ORDER} | imported.data
        return imported


def _read_rest(footnotes: list[Line], above: Sorted, below: Sorted, arms: list[Entry], imported: Imported) -> list[int]:
    """Everything but the rows and the weapons. Returns the bonuses to strike of the ship as a whole."""
    strikes: list[int] = []
    notes = footnotes + [line for kind, line in below.others if kind in ("", "note")]
    explosion = ship.read_explosion(notes, imported)
    for line in footnotes:
        if line is not explosion:
            imported.leave(line)
    for kind, line in above.others:
        # The rest of what stands above the list is lore.
        if kind == "armor" and not ship.read_armor(line, imported):
            imported.puzzle(line)
        elif kind in ("combat", "bonus"):
            ship.read_bonuses(line, imported, strikes)
    for kind, line in below.others:
        if line is explosion or (kind == "armor" and ship.read_armor(line, imported)):
            continue
        offered = kind in ("combat", "bonus") or (not kind and _BARE_BONUS.match(unbulleted(line.text)))
        if offered and ship.read_bonuses(line, imported, strikes):
            continue
        if kind in ("stat", "stat or location", "range", "kind", "note"):
            # A bonus that was passed over must not hide among the speeds and sizes.
            (imported.puzzle if bonuses(line.text[:LONGEST_FIELD]) and kind != "note" else imported.leave)(line)
        elif not kind or labelled(line.text)[1]:
            imported.puzzle(line)
    weapons = set(map(id, arms))
    for entry in below.entries:
        _read_entry(entry, id(entry) in weapons, strikes, imported)
    return strikes


def _read_entry(entry: Entry, weapon: bool, strikes: list[int], imported: Imported) -> None:
    if weapon:
        for line in entry.prose:
            (imported.puzzle if DICE.search(line.text) else imported.leave)(line)
        if note := entry.sources.get("note"):
            imported.leave(note)
        # The ship's own bonuses often follow its last weapon under the same label; a smart missile has its own.
        for line in entry.lines:
            kind, value = labelled(line.text)
            if kind == "bonus" and not re.search("missile|smart", value, re.IGNORECASE):
                ship.read_bonuses(line, imported, [])
        return
    for line in entry.lines:
        if not (entry.about_combat and ship.read_bonuses(line, imported, strikes)):
            (imported.puzzle if DICE.search(line.text) or sounds_armed(entry) else imported.leave)(line)


def _read_weapons(
    arms: list[Entry], locations: list[Location], strikes: list[int], imported: Imported, answers: Mapping[str, str]
) -> None:
    names = Names()
    readings = [WeaponReading(entry, at, names, imported, answers) for at, entry in enumerate(arms)]
    mounts = {id(entry.mount or entry): entry.mount or entry for entry in arms}
    ties = tie(
        [name_and_count(mount.title) for mount in mounts.values()],
        [(location.keys["name"], location.keys["count"]) for location in locations],
    )
    seats = {key: ties[at] for at, key in enumerate(mounts) if at in ties}
    for reading in readings:
        seat = seats.get(id(reading.entry.mount or reading.entry))
        location = None if seat is None else locations[seat]
        count = reading.stated_count or (location and location.keys["count"]) or 1
        if count > 1 and not reading.stated_count:
            reading.assume("count", f"{count:,} of it, as its location has")
        keys = reading.read(count)
        if seat is not None:
            _mount(reading, locations[seat], seat, imported)
        if strikes and keys["kind"] != "missile" and not keys["strike"]:
            keys["strike"] = strikes[0]
            reading.assume("strike", f"it has the ship's {strikes[0]:+} to strike")
    report_locations(locations, imported)
    if readings:
        imported.data["weapons"] = [reading.keys for reading in readings]
        imported.read += map(summary, imported.data["weapons"])
    else:
        imported.warnings.append("No weapons were found. If the post was cut off, add them to the file.")
        if strikes:
            imported.warnings.append(f"The ship's {strikes[0]:+} to strike has no weapon to go on.")


def _mount(reading: WeaponReading, location: Location, at: int, imported: Imported) -> None:
    name = location.keys["name"]
    # In an address, a slash would start a number.
    reading.keys["location"] = name.replace("/", " ")
    if reading.entry.mount:
        reading.assume("location", f"one of the two weapons in {name}")
    elif slug(name).removesuffix("s") != slug(reading.name).removesuffix("s"):
        reading.assume("location", f"mounted in {name}, going by the names")
    if not location.counted and reading.count > 1:
        location.keys["count"], location.counted = reading.count, True
        imported.assume(("locations", at), f"{name}: {reading.count:,} of them, one for each of {reading.name}")


def _state_defaults(imported: Imported) -> None:
    data = imported.data
    if data["doctrine"] and "armor_rating" not in data:
        imported.assume(("armor_rating",), "Main Body Armor Rating 10, as the block gives none")
    if data["doctrine"] and "hull_armor_rating" not in data:
        imported.assume(("hull_armor_rating",), "Hull Armor Rating 0, as the block gives none")
    if any("rating" not in weapon for weapon in data.get("weapons", [])):
        imported.assume(("weapons",), "Weapon Rating 10, or a warhead's own, wherever the block gives none")


READER = PalladiumReader()
