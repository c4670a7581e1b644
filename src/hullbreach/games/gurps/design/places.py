"""Places as the GM types them: a section, a slot, a weapon or a kind of system."""

from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.design.layout import layout_of
from hullbreach.games.gurps.design.systems import read_section, recognise, words_of
from hullbreach.games.gurps.rules.hull import SECTIONS, Slot
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.names import listing, slug, unknown


def find_slots(ship: GurpsShip, written: str, facing: str = "") -> list[Slot]:
    """The slot at an address, or all that hold a weapon or a kind of system. A bare number is in `facing`."""
    head, _, number = slug(written).rpartition("-")
    section = read_section(head) if head else facing
    if slot := ship.frame.slots.get(f"{section}/{number}"):
        return [slot]
    if section and number == "core":
        raise HullbreachError(f"{ship.name} has no core in its {section} hull.")
    if slots := _holding(ship, written):
        return slots
    known = ["hull", *SECTIONS, *(battery.id for battery in ship.batteries), *ship.frame.slots]
    raise HullbreachError(f"{unknown('place', written, known)} Name a slot, like front/3, or what it holds.")


def _holding(ship: GurpsShip, written: str) -> list[Slot]:
    for battery in ship.batteries:
        if battery.id == slug(written):
            return [battery.part.slot, *battery.part.others]
    layout = layout_of(ship)
    first, _, rest = slug(written).partition("-")
    section = read_section(first)
    systems = [one for one in layout.systems if section in (None, one.section)]
    written = rest if section else written
    words = words_of(written)
    known = recognise(written, layout.tables.gurps_armor)
    found = (
        [one for one in systems if slug(one.name) == slug(written)]
        or [one for one in systems if words == {"engine"} and one.system.kind == "engine"]
        or [one for one in systems if words and words <= words_of(one.name)]
        or [one for one in systems if known and known.kind != "engine" and one.system.name == known.name]
    )
    return [ship.frame.slots[place] for place in dict.fromkeys(one.place for one in found)]


def find_place(ship: GurpsShip, written: str, facing: str = "") -> tuple[str, str]:
    """A section and one slot, which is empty for the section as a whole."""
    if section := read_section(written):
        return section, ""
    if facing and slug(written) == "hull":
        return facing, ""
    places = [slot.place for slot in find_slots(ship, written, facing)]
    if len(places) > 1:
        raise HullbreachError(f"{ship.name} has {written} in {listing(places)}. Name one of those.")
    section, _, number = places[0].partition("/")
    return section, number
