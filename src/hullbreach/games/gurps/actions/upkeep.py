"""Repairs, and values that the GM sets outright."""

from hullbreach.engine.fight import Fight
from hullbreach.engine.game import Override, RepairKeys
from hullbreach.engine.schema import Choices
from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.actions.firing import note
from hullbreach.games.gurps.design.places import find_place, find_slots
from hullbreach.games.gurps.design.systems import read_section
from hullbreach.games.gurps.rules.hull import CONDITIONS, WORKING, Section, Slot
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.names import counted, slug, unknown, whole

_CONDITION = Choices(CONDITIONS, {"ok": "working", "repaired": "working"})
_YES_OR_NO = Choices(("no", "yes"), {"false": "no", "true": "yes"})


def repair(fight: Fight, ship: GurpsShip, keys: RepairKeys) -> None:
    before = ship.save()
    hull = keys.at is None or slug(keys.at) == "hull"
    sections: list[Section] = []
    slots: list[Slot] = []
    if keys.at is None:
        sections = list(ship.frame.sections)
        # Points given for the whole ship are dHP and dDR, so they mend no system.
        slots = list(ship.frame.slots.values()) if keys.points is None else []
    elif section := read_section(keys.at):
        sections, slots = [ship.section(section)], list(ship.section(section).slots)
    elif not hull:
        slots = find_slots(ship, keys.at)
    log = fight.log
    if hull:
        gained = keys.restored(ship.dhp.left, ship.dhp.full) - ship.dhp.left
        _set_dhp(ship, ship.dhp.left + gained)
        if gained and log is not None:
            log.add("repair-hull", ship.id, "hull", gained=gained, left=ship.dhp.left, full=ship.dhp.full)
    for one, armor in ship.ablative.items():
        gained = keys.restored(armor.left, armor.full) - armor.left if one in sections else 0
        armor.left += gained
        if gained and log is not None:
            log.add("repair-armor", ship.id, one.name, gained=gained, ddr=ship.present_ddr(one))
    for slot in slots:
        mended = keys.restored(ship.condition(slot), WORKING)
        gained = mended - ship.condition(slot)
        ship.set_condition(slot, mended)
        ship.patched.count &= ~slot.bits
        if gained and log is not None:
            condition = CONDITIONS[mended]
            log.add("repair-system", ship.id, slot.place, system=slot.name, gained=gained, condition=condition)
    made_safe = all(ship.condition(slot) == WORKING for slot in ship.frame.slots.values() if slot.volatile)
    if ship.fuse.count and made_safe and (keys.at is None or any(slot.volatile for slot in slots)):
        ship.fuse.count = 0
        note(fight, ship, f"{ship.name} is no longer about to explode")
    ship.refresh()
    ship.update()
    if ship.save() == before:
        note(fight, ship, "That repairs nothing")
    if keys.at is None and (broken := ship.harmed.bit_count()):
        note(fight, ship, f"{counted(broken, 'system')} still out of action; repair a slot or section by name")


def _set_dhp(ship: GurpsShip, left: int) -> None:
    """A wreck that is given back more than -1 times its dHP is a ship again."""
    ship.dhp.left = left
    if left > -ship.dhp.full:
        ship.lost.on = False


def override(ship: GurpsShip, place: str, key: str, value: str) -> Override:
    changed = _override_hull(ship, key, value) if slug(place) == "hull" else _override_place(ship, place, key, value)
    ship.refresh()
    ship.update()
    return changed


def _key(key: str, *known: str) -> str:
    if key and slug(key) not in known:
        raise HullbreachError(unknown("value here called", key, known))
    return slug(key) or known[0]


def _override_hull(ship: GurpsShip, key: str, value: str) -> Override:
    if _key(key, "dhp", "explosion") == "explosion":
        was, ship.fuse.count = ship.fuse.count, 1 if _YES_OR_NO(value) == "yes" else 0
        return Override("hull", "explosion", "yes" if was else "no", _YES_OR_NO(value))
    before, left = ship.dhp.left, whole(value)
    if left > ship.dhp.full:
        raise HullbreachError(f"{ship.name} has {ship.dhp.full:,} dHP at most.")
    _set_dhp(ship, left)
    return Override("hull", "dhp", before, left)


def _override_place(ship: GurpsShip, place: str, key: str, value: str) -> Override:
    if slug(place) in ("screen", "force-screen") and ship.screen:
        before, ddr = ship.screen_left(), whole(value)
        if not 0 <= ddr <= ship.screen:
            raise HullbreachError(f"The force screen has from 0 to {ship.screen:,} dDR.")
        ship.screen_loss.count = ship.screen - ddr
        return Override("screen", _key(key, "ddr"), before, ddr)
    name, number = find_place(ship, place)
    if number:
        slot, key = ship.frame.slots[f"{name}/{number}"], _key(key, "condition")
        was, now = ship.condition(slot), CONDITIONS.index(_CONDITION(value))
        ship.set_condition(slot, now)
        return Override(slot.place, key, CONDITIONS[was], CONDITIONS[now])
    section, key = ship.section(name), _key(key, "ddr")
    before, ddr, least = ship.present_ddr(section), whole(value), section.ddr - section.ablative_ddr
    if not least <= ddr <= section.ddr:
        raise HullbreachError(
            f"Only semi-ablative armour changes in a battle, so the {name} dDR is from {least:,} to {section.ddr:,}."
        )
    if section.ablative_ddr:
        ship.ablative[section].left = ddr - least
    return Override(name, key, before, ddr)
