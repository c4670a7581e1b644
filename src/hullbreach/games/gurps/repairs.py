"""A GURPS ship's repairs between battles, which are priced from its systems."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

from hullbreach.engine.repairs import Estimate, Work, refill, reloading
from hullbreach.engine.tracks import Track
from hullbreach.games.gurps.design.layout import layout_of
from hullbreach.games.gurps.design.options import GurpsHouse
from hullbreach.games.gurps.design.prices import Bill, bill_of
from hullbreach.games.gurps.rules.hull import DESTROYED, WORKING, Section, Slot
from hullbreach.games.gurps.rules.ship import GurpsShip


def estimate(ship: GurpsShip, house: GurpsHouse) -> Estimate:
    rates, prices = house.tables.gurps_repairs, bill_of(layout_of(ship))
    work = [*_hull(ship, prices, rates)]
    work += [_system(ship, slot, prices, rates) for slot in ship.frame.slots.values() if _needs_work(ship, slot)]
    work += [_armor(one, armor, prices, rates) for one, armor in ship.ablative.items() if armor.saved()]
    work += _refuelling(ship, house.tables.gurps_supplies.get("fuel"))
    origin = "house" if house.replaced.get("gurps_repairs") else "ruling"
    basis = (
        f"A disabled system costs {rates['disabled-percent']:,}% of its price, and a destroyed one "
        f"{rates['destroyed-percent']:,}%. The whole of the dHP cost {rates['all-dhp-percent']:,}% of the ship's "
        f"${prices.total:,} ({origin})."
    )
    return Estimate([*work, *reloading(ship, house.tables.gurps_supplies)], basis, rates["times-as-long-away"])


def _hull(ship: GurpsShip, prices: Bill, rates: Mapping[str, int]) -> Iterator[Work]:
    def mend(points: int) -> None:
        ship.dhp.left += points
        if ship.dhp.left > -ship.dhp.full:
            ship.lost.on = False

    # A ship that explodes is a wreck whatever dHP it has left, so its whole hull is built again.
    lost = max(ship.dhp.saved(), ship.dhp.full if ship.lost.on else 0)
    if not lost:
        return
    share = Fraction(lost, ship.dhp.full)
    price, hours = prices.total * share * rates["all-dhp-percent"] / 100, share * rates["all-dhp-hours"]
    if ship.lost.on:
        yield Work("hull:destroyed", "Hull, destroyed", lambda _: mend(ship.dhp.saved()), price=price, hours=hours)
    else:
        yield Work("hull", "Hull", mend, lost, "dHP", price, hours)


def _refuelling(ship: GurpsShip, full_load: int | None) -> Iterator[Work]:
    """`full_load` is the price of filling empty tanks, if the GM has entered one."""
    if (fuel := ship.fuel) and fuel.saved():
        price = None if full_load is None else Fraction(full_load * fuel.saved(), fuel.full)
        yield Work("fuel", "Fuel", lambda _: fuel.load(0), price=price)


def _needs_work(ship: GurpsShip, slot: Slot) -> bool:
    return bool((ship.harmed | ship.patched.count) & slot.bits)


def _system(ship: GurpsShip, slot: Slot, prices: Bill, rates: Mapping[str, int]) -> Work:
    """A system that was patched under fire costs as much as a disabled one."""

    def mend(_: int) -> None:
        ship.set_condition(slot, WORKING)
        ship.patched.count &= ~slot.bits

    destroyed = ship.condition(slot) == DESTROYED
    condition, price = "destroyed" if destroyed else "disabled", prices.of_slot(slot.place)
    return Work(
        f"{slot.place}:destroyed" if destroyed else slot.place,
        f"{ship.place_name(slot.place)}, {slot.name}, {'patched' if ship.condition(slot) == WORKING else condition}",
        mend,
        price=None if price is None else Fraction(price * rates[f"{condition}-percent"], 100),
        hours=Fraction(rates["system-hours"]),
        replaces=destroyed,
    )


def _armor(section: Section, armor: Track, prices: Bill, rates: Mapping[str, int]) -> Work:
    """Semi-ablative armour that is wholly worn away counts as disabled."""
    worn = armor.saved()
    share = Fraction(worn, armor.full)
    layers = [prices.of_slot(slot.place) for slot in section.slots if slot.armor]
    price = None if None in layers else sum(filter(None, layers)) * share * rates["disabled-percent"] / 100
    title, mend = f"{section.name.capitalize()} armour, worn", partial(refill, armor)
    return Work(f"{section.name}:ddr", title, mend, worn, "dDR", price, share * rates["system-hours"])
