"""A layout as the frame that its ships share: sections, slots and the systems that matter in a fight."""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import floor
from typing import NamedTuple

from hullbreach.games.gurps.design.armament import Mounted, mounted_in
from hullbreach.games.gurps.design.catalogue import AIR, VOLATILE
from hullbreach.games.gurps.design.cells import SMALLEST_SM
from hullbreach.games.gurps.design.density import rounded
from hullbreach.games.gurps.design.drives import fuel_for, move_of
from hullbreach.games.gurps.design.hangars import hangar_tons
from hullbreach.games.gurps.design.layout import Fitted, Layout, armor_sum
from hullbreach.games.gurps.design.power import fighting_power, spinal_groups, whole_systems
from hullbreach.games.gurps.rules import hull
from hullbreach.games.gurps.rules.hull import SECTIONS, WHOLE, Frame, Part, Section, Slot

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
_BEHIND = {"front": ("central", "rear"), "central": ("rear", "front"), "rear": ("central", "front")}


@lru_cache(maxsize=64)
def frame_of(layout: Layout) -> tuple[Frame, list[tuple[Mounted, Part]]]:
    """The frame, and each row of weapons with the battery that holds it."""
    frame, multiplier = Frame(), layout.in_play().multiplier
    frame.sections = tuple(_section(frame, layout, name, multiplier) for name in SECTIONS)
    for section in frame.sections:
        section.behind = [frame.sections[SECTIONS.index(other)] for other in _BEHIND[section.name]]
    return frame, _install(frame, layout, multiplier)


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


class _Plating(NamedTuple):
    """A section's dDR: in all, against burning, and the part that is semi-ablative."""

    ddr: int
    scorched: int
    ablative: int


def _plating(layout: Layout, section: str, multiplier: Fraction, without: str = "") -> _Plating:
    ddr = layout.ddr(section, multiplier, without=without)
    standing = [fitted for fitted in layout.armor_of(section) if fitted.place != without]
    ablative = [fitted for fitted in standing if fitted.trait == "semi-ablative"]
    ablative_ddr = ddr if ablative and ablative == standing else min(ddr, floor(armor_sum(ablative) * multiplier))
    return _Plating(ddr, layout.ddr(section, multiplier, without=without, scorched=True), ablative_ddr)


def _section(frame: Frame, layout: Layout, name: str, multiplier: Fraction) -> Section:
    armor, whole = layout.armor_of(name), _plating(layout, name, multiplier)
    section = Section(name, *whole, hardened=bool(armor) and all(fitted.hardened for fitted in armor))
    for place, group in groupby((one for one in layout.systems if one.section == name), lambda one: one.place):
        held = list(group)
        plated = any(fitted.armor for fitted in held)
        as_a_gap = _plating(layout, name, multiplier, without=place) if plated else whole
        slot = Slot(place, " + ".join(fitted.name for fitted in held), len(frame.slots), *as_a_gap)
        slot.armor, slot.split = plated, len(held) > 1
        slot.volatile = any(_volatile(layout, fitted) for fitted in held)
        if any(hangar_tons(layout, fitted) for fitted in held):
            frame.hangars |= slot.bits
        section.slots += (slot,)
        section.bits |= slot.bits
        frame.slots[place] = slot
    return section


def _volatile(layout: Layout, fitted: Fitted) -> bool:
    if fitted.design.volatile is not None:
        return fitted.design.volatile
    if fitted.system.kind == "tank":
        return layout.design.derive and any(VOLATILE in drive.traits for drive in move_of(layout).drives)
    return fitted.system.kind == "plant" and layout.tables.gurps_power_plants[fitted.system.variety][1]


def _install(frame: Frame, layout: Layout, multiplier: Fraction) -> list[tuple[Mounted, Part]]:
    spinal = spinal_groups(layout)
    batteries: list[tuple[Mounted, Part]] = []
    for fitted in whole_systems(layout):
        airborne = layout.design.derive and fitted.engine and AIR in fitted.engine.traits
        kind = hull.OTHER if airborne else _KINDS.get(fitted.system.kind, hull.OTHER)
        mounted = mounted_in(layout, fitted) if kind == hull.BATTERY else []
        points = fighting_power(layout, fitted)
        if kind == hull.OTHER and not points:
            continue
        part = _part(frame, fitted, fitted.name, kind, points)
        if mounted:
            part.survivors = sum(one.survivors for one in mounted if one.beam)
            batteries += [(one, part) for one in mounted]
        part.others = tuple(frame.slots[other.place] for group in spinal if group[0] is fitted for other in group[1:])
        for slot in part.others:
            slot.vital = True
            part.bits |= slot.bits
        part.needs_fuel = kind == hull.ENGINE and fitted.system.variety == "reaction"
        if kind == hull.SCREEN:
            part.ddr = screen_ddr(layout, fitted, multiplier)
        if kind == hull.SCREEN and fitted.system.variety == "heavy":
            boost = _part(frame, fitted, "screen boost", hull.BOOST, points=-1)
            boost.ddr, boost.boosts = screen_ddr(layout, fitted, multiplier, points=2), part
    if any(part.needs_fuel for part in frame.parts):
        traits = frozenset(trait for drive in move_of(layout).drives for trait in drive.traits)
        for fitted in fuel_for(layout, traits):
            frame.tanks |= frame.slots[fitted.place].bits
    # Of several screens only the first in the queue is raised, so the strongest leads.
    queue = sorted(frame.consumers, key=lambda part: (_POWER_ORDER.get(part.kind, 3), -(part.boosts or part).ddr))
    frame.consumers = tuple(queue)
    return batteries


def _part(frame: Frame, fitted: Fitted, name: str, kind: int, points: int) -> Part:
    slot, size = frame.slots[fitted.place], int(WHOLE * fitted.share)
    slot.vital = True
    part = Part(slot, name, len(frame.parts), kind, size=size, power=points * size)
    frame.parts += (part,)
    if kind not in (hull.OTHER, hull.BATTERY):
        frame.equipment += (part,)
    if points > 0:
        frame.plants += (part,)
    if points < 0:
        frame.consumers += (part,)
    return part
