"""A checked design as a ship. Fractions end here: what a fight reads is whole numbers."""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import floor
from typing import NamedTuple

from hullbreach.engine.crew import ENGINEERING, PILOT, SENSORS
from hullbreach.engine.tracks import Counter, Track
from hullbreach.errors import FaultsError
from hullbreach.games.gurps.design.armament import Mounted, arm, mounted_in
from hullbreach.games.gurps.design.catalogue import AIR, VOLATILE
from hullbreach.games.gurps.design.cells import SMALLEST_SM
from hullbreach.games.gurps.design.density import rounded
from hullbreach.games.gurps.design.drives import fuel_for, move_of
from hullbreach.games.gurps.design.hangars import hangar_tons
from hullbreach.games.gurps.design.layout import Fitted, Layout, armor_sum, hull_row, lay_out
from hullbreach.games.gurps.design.options import TURN_LENGTHS, GurpsHouse
from hullbreach.games.gurps.design.power import fighting_power, spinal_groups, whole_systems
from hullbreach.games.gurps.design.ratings import ratings_of
from hullbreach.games.gurps.design.schema import GurpsDesign
from hullbreach.games.gurps.rules import hull
from hullbreach.games.gurps.rules.hull import SECTIONS, WHOLE, Part, Section, Slot
from hullbreach.games.gurps.rules.ship import GurpsShip

_LARGEST_SMALL_CRAFT = 6
# The largest SM at which a repair is harder for want of an engine room.
_CRAMPED_SM = 9
_KINDS = {
    "control": hull.CONTROL,
    "engine": hull.ENGINE,
    "battery": hull.BATTERY,
    "ecm": hull.ECM,
    "tactical array": hull.ARRAY,
    "cloak": hull.CLOAK,
    "screen": hull.SCREEN,
    "stardrive": hull.STARDRIVE,
}
# Who gets power first. Any other system comes just before a heavy screen's second point.
_POWER_ORDER = {hull.SCREEN: 0, hull.BATTERY: 1, hull.ENGINE: 2, hull.BOOST: 4}
# It can never change, so every section with no semi-ablative armour has this one.
_NO_ABLATIVE = Track(0)
_BEHIND = {"front": ("central", "rear"), "central": ("rear", "front"), "rear": ("central", "front")}
_STATIONS = {
    PILOT: ("control",),
    "command": ("control",),
    SENSORS: ("tactical array", "array", "control"),
    ENGINEERING: ("engine room", "plant", "engine"),
}


def screen_ddr(layout: Layout, fitted: Fitted, multiplier: Fraction, points: int = 1) -> int:
    """A force screen's dDR on so many Power Points. Below the table's first TL, a screen is as at that TL."""
    ddr = fitted.design.ddr
    if ddr is None:
        screens = layout.tables.gurps_screens
        row = screens[max((tl for tl in screens if tl <= layout.design.tl), default=min(screens))]
        if not 0 <= layout.design.sm - SMALLEST_SM < len(row):
            layout.warn(fitted, f"no force screen is listed for SM {layout.design.sm:+}. State its ddr.")
            return 0
        ddr = row[layout.design.sm - SMALLEST_SM]
    scale = multiplier if layout.options.density_scales_screens else 1
    return rounded(ddr * points * fitted.share * scale, layout.options.ddr_rounding)


def build(design: GurpsDesign, house: GurpsHouse) -> GurpsShip:
    layout = lay_out(design, house)
    row, density = hull_row(layout), layout.in_play()
    ratings, move = ratings_of(layout), move_of(layout)
    ship = GurpsShip(design.name, row.dhp, layout)
    ship.small = design.sm <= _LARGEST_SMALL_CRAFT
    ship.tl = design.tl
    ship.combat_sm = layout.combat_sm(density)
    ship.streamlined = design.streamlined
    ship.ht = int(ratings.ht.value)
    ship.hnd = int(ratings.hnd.value)
    ship.full_acceleration = float(move.acceleration)
    # A design with engines and no tanks has only left its fuel out, so its delta-V is not known.
    if move.delta_v is not None and (move.delta_v or design.delta_v is not None):
        ship.carry_fuel(float(move.delta_v))
    ship.skill = design.skill
    ship.piloting = design.piloting or design.skill
    ship.turn_dodge = TURN_LENGTHS[layout.options.turn_length][1]
    ship.has_control = bool(layout.of_kind("control"))
    ship.cramped = design.sm <= _CRAMPED_SM and not layout.has_engine_room
    ship.has_cloak = bool(layout.of_kind("cloak"))
    ship.sections = tuple(_section(ship, layout, name, density.multiplier) for name in SECTIONS)
    for section in ship.sections:
        section.behind = [ship.section(other) for other in _BEHIND[section.name]]
    _install(ship, layout, density.multiplier)
    for station, kinds in _STATIONS.items():
        ship.stations[station] = next((fitted.place for kind in kinds for fitted in layout.of_kind(kind)), "")
    if layout.faults:
        raise FaultsError(layout.faults)
    ship.seat_crew()
    for battery in ship.beams:
        if not battery.live:
            layout.warn(None, f"No Power Point is left for {battery.name}, which cannot fire until it is given one.")
    if any(part.kind == hull.ENGINE for part in ship.parts) and ship.drifting():
        layout.warn(None, "No Power Point is left for its engines, so it drifts until they are given one.")
    return ship


class _Plating(NamedTuple):
    """A section's dDR: in all, against burning, and the part that is semi-ablative."""

    ddr: int
    scorched: int
    ablative: int


class _SlotPlan(NamedTuple):
    place: str
    name: str
    # The section's dDR if this slot is a gap in its armour.
    without: _Plating
    armor: bool
    split: bool
    volatile: bool
    hangar: bool


def _plating(layout: Layout, section: str, multiplier: Fraction, without: str = "") -> _Plating:
    ddr = layout.ddr(section, multiplier, without=without)
    standing = [fitted for fitted in layout.armor_of(section) if fitted.place != without]
    ablative = [fitted for fitted in standing if fitted.trait == "semi-ablative"]
    ablative_ddr = ddr if ablative and ablative == standing else min(ddr, floor(armor_sum(ablative) * multiplier))
    return _Plating(ddr, layout.ddr(section, multiplier, without=without, scorched=True), ablative_ddr)


@lru_cache(maxsize=256)
def _plan(layout: Layout, section: str, multiplier: Fraction) -> tuple[_Plating, list[_SlotPlan]]:
    """Exact fractions are slow, so sister ships share this."""
    whole, slots = _plating(layout, section, multiplier), []
    for place, group in groupby((one for one in layout.systems if one.section == section), lambda one: one.place):
        held = list(group)
        plated = any(fitted.armor for fitted in held)
        slots.append(
            _SlotPlan(
                place,
                " + ".join(fitted.name for fitted in held),
                _plating(layout, section, multiplier, without=place) if plated else whole,
                armor=plated,
                split=len(held) > 1,
                volatile=any(_volatile(layout, fitted) for fitted in held),
                hangar=any(hangar_tons(layout, fitted) for fitted in held),
            )
        )
    return whole, slots


def _section(ship: GurpsShip, layout: Layout, name: str, multiplier: Fraction) -> Section:
    armor = layout.armor_of(name)
    plating, plans = _plan(layout, name, multiplier)
    hardened = bool(armor) and all(fitted.hardened for fitted in armor)
    ablative = ship.track(f"{name}:ddr", plating.ablative) if plating.ablative else _NO_ABLATIVE
    section = Section(name, plating.ddr, plating.scorched, hardened=hardened, ablative=ablative)
    for plan in plans:
        slot = Slot(plan.place, plan.name, *plan.without)
        ship.add_track(plan.place, slot)
        slot.armor, slot.split, slot.volatile = plan.armor, plan.split, plan.volatile
        if plan.hangar:
            ship.hangars.append(slot)
        slot.bit = 1 << len(ship.slots)
        section.slots += (slot,)
        ship.slots[plan.place] = slot
    return section


def _volatile(layout: Layout, fitted: Fitted) -> bool:
    if fitted.design.volatile is not None:
        return fitted.design.volatile
    if fitted.system.kind == "tank":
        return layout.design.derive and any(VOLATILE in drive.traits for drive in move_of(layout).drives)
    return fitted.system.kind == "plant" and layout.tables.gurps_power_plants[fitted.system.variety][1]


def _install(ship: GurpsShip, layout: Layout, multiplier: Fraction) -> None:
    spinal = spinal_groups(layout)
    batteries: list[tuple[Mounted, Part]] = []
    for fitted in whole_systems(layout):
        airborne = layout.design.derive and fitted.engine and AIR in fitted.engine.traits
        kind = hull.OTHER if airborne else _KINDS.get(fitted.system.kind, hull.OTHER)
        mounted = mounted_in(layout, fitted) if kind == hull.BATTERY else []
        points = fighting_power(layout, fitted)
        if kind == hull.OTHER and not points:
            continue
        part = _part(ship, fitted, fitted.name, kind, points)
        if mounted:
            part.survivors = sum(one.survivors for one in mounted if one.beam)
            batteries += [(one, part) for one in mounted]
        part.others = tuple(ship.slots[other.place] for group in spinal if group[0] is fitted for other in group[1:])
        for slot in part.others:
            slot.vital = True
        if kind == hull.ENGINE:
            part.needs_fuel = fitted.system.variety == "reaction"
            ship.engines += part.size
        if kind == hull.SCREEN:
            part.ddr = screen_ddr(layout, fitted, multiplier)
        if kind == hull.SCREEN and fitted.system.variety == "heavy":
            boost = _part(ship, fitted, "screen boost", hull.BOOST, points=-1)
            boost.ddr, boost.boosts = screen_ddr(layout, fitted, multiplier, points=2), part
    if any(part.needs_fuel for part in ship.parts):
        traits = frozenset(trait for drive in move_of(layout).drives for trait in drive.traits)
        ship.tanks = tuple(ship.slots[fitted.place] for fitted in fuel_for(layout, traits))
        for slot in ship.tanks:
            slot.tank = True
    # Of several screens only the first in the queue is raised, so the strongest leads.
    queue = sorted(ship.consumers, key=lambda part: (_POWER_ORDER.get(part.kind, 3), -(part.boosts or part).ddr))
    ship.consumers = tuple(queue)
    arm(ship, layout, batteries)


def _part(ship: GurpsShip, fitted: Fitted, name: str, kind: int, points: int) -> Part:
    slot, size = ship.slots[fitted.place], int(WHOLE * fitted.share)
    slot.vital = True
    before = sum(part.slot is slot for part in ship.consumers)
    key = f"{slot.place}:power" + (f"-{before + 1}" if before else "")
    rank = ship.counter(key) if points < 0 else Counter(lasting=False)
    part = Part(slot, name, kind, size=size, power=points * size, rank=rank)
    ship.parts += (part,)
    if kind not in (hull.OTHER, hull.BATTERY):
        ship.equipment += (part,)
    if points < 0:
        ship.consumers += (part,)
    return part
