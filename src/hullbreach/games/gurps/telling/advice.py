"""Changes that reach the next row of either chart, and other changes of armour: what each gives and costs."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from hullbreach.engine.drawing import Table
from hullbreach.games.gurps.design.density import Row, ddr_chart, mixed, next_row, sm_chart, times
from hullbreach.games.gurps.design.drives import move_of
from hullbreach.games.gurps.design.layout import Fitted, Layout, fit
from hullbreach.games.gurps.design.prices import bill_of
from hullbreach.games.gurps.design.schema import SystemDesign
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.games.gurps.telling.stat_line import NONE, decimal, money
from hullbreach.names import listing

_OFFERED = 4
# What the ship needs to fight at all is never offered.
_KEPT = ("control", "engine", "plant", "stardrive", "screen", "engine room")
# Giving up one of these weakens the ship in a fight, so other changes are offered first.
_MISSED = ("battery", "ecm", "tactical array", "cloak")
_COLUMNS = ["Change", "Number", "Multiplier", "dDR", "SM as a target", "Price", "Delta-V"]


class Swap(NamedTuple):
    old: Fitted
    new: Fitted

    @property
    def gain(self) -> Fraction:
        return (self.new.weight - self.old.weight) * self.old.share


def advise(layout: Layout) -> list[Table]:
    number, sm = layout.density().number, layout.design.sm
    off = "" if layout.options.armor_density else "Armor Density is off; these are the figures with it on."
    tables = [Table("As it stands", _COLUMNS, [["None", *_result(layout, layout)]], off)]
    swaps = _swaps(layout)
    thicker, smaller = next_row(ddr_chart(layout.tables), number), next_row(sm_chart(layout.tables), number)
    if thicker:
        tables.append(_table(layout, swaps, thicker, f"dDR {times(thicker.result)}"))
    if smaller:
        tables.append(_table(layout, swaps, smaller, f"SM {sm + int(smaller.result):+} as a target"))
    if not thicker or not smaller:
        last = listing(name for name, row in (("dDR", thicker), ("SM", smaller)) if not row)
        tables[0].note = f"It is on the last row for {last}. {off}".strip()
    other = _other_armor(layout)
    return [*tables, other] if other.rows else tables


def _result(before: Layout, after: Layout) -> list[str]:
    density = after.density()
    ddr = "/".join(str(after.ddr(name, density.multiplier)) for name in SECTIONS)
    figures = [mixed(density.number), times(density.multiplier), ddr, f"{after.combat_sm(density):+}"]
    return [*figures, _price_change(before, after), _delta_v_change(before, after)]


def _price_change(before: Layout, after: Layout) -> str:
    old, new = bill_of(before), bill_of(after)
    if after is before:
        return money(old.total)
    if [item.name for item in old.items if item.price is None] != [
        item.name for item in new.items if item.price is None
    ]:
        return "not known"
    change = new.worked - old.worked
    return f"{'+' if change > 0 else ''}{money(change)}" if change else "same"


def _delta_v_change(before: Layout, after: Layout) -> str:
    old, new = move_of(before).delta_v, move_of(after).delta_v
    if old is None or new is None:
        return NONE
    if after is before:
        return f"{decimal(old)} mps"
    return f"{decimal(new - old)} mps" if new != old else "same"


def _refitted(layout: Layout, old: Fitted, design: SystemDesign) -> Swap:
    # A layout of its own takes any warnings, which are not the ship's.
    return Swap(old, fit(Layout(layout.design, layout.house), design, old.section, old.slot, old.share, old.path))


def _other_armor(layout: Layout) -> Table:
    """All its armour as each of the best materials of its TL, or hardened, and one more plate in place of a tank."""
    armor, tl = layout.of_kind("armor"), layout.design.tl
    plans: dict[str, list[Swap]] = {}
    for material, row in layout.tables.gurps_armor_prices.items():
        name = f"{material} armor"
        plan = [
            _refitted(layout, old, SystemDesign(system=name, hardened=old.hardened and row.hardens)) for old in armor
        ]
        allowed = (
            row.level.tl <= tl and not row.level.superscience and (row.streamlines or not layout.design.streamlined)
        )
        if allowed and all(new.ddr for _, new in plan) and any(old.system.variety != material for old in armor):
            plans[f"All armour to {material}"] = plan
    best = sorted(plans, key=lambda words: -plans[words][0].new.ddr)[:_OFFERED]
    plans = {words: plans[words] for words in best}
    prices = layout.tables.gurps_armor_prices
    if soft := [old for old in armor if not old.hardened and old.entry and prices[old.entry.name].hardens]:
        plans["Harden it"] = [_refitted(layout, old, old.design.model_copy(update={"hardened": True})) for old in soft]
    if armor and (tanks := [tank for tank in layout.of_kind("tank") if tank.slot != "core"]):
        plan = [_refitted(layout, tanks[0], max(armor, key=lambda one: one.ddr).design)]
        plans[_words(plan)] = plan
    rows = [[words, *_result(layout, _changed(layout, plan))] for words, plan in plans.items()]
    return Table("Other changes of armour", _COLUMNS, rows)


def _swaps(layout: Layout) -> list[Swap]:
    """Each single change that raises the number: to the ship's own armours, to steel, or to a cargo hold."""
    designs = {fitted.name: fitted.design for fitted in layout.of_kind("armor")}
    for name in ("steel armor", "cargo hold"):
        designs.setdefault(name, SystemDesign(system=name))
    swaps = []
    for old in layout.systems:
        if old.system.kind in _KEPT or old.system.variety == "spinal":
            continue
        for design in designs.values():
            new = _refitted(layout, old, design).new
            if new.weight > old.weight and (not new.armor or (new.ddr and old.slot != "core")):
                swaps.append(Swap(old, new))
    return swaps


def _fewest(swaps: list[Swap], needed: Fraction) -> list[Swap]:
    """The fewest swaps that gain what is needed, ending on the smallest that is enough. Empty if all fall short."""
    chosen: list[Swap] = []
    while swaps:
        if enough := [swap for swap in swaps if swap.gain >= needed]:
            return [*chosen, min(enough, key=lambda swap: (_missed(swap), swap.old.share, -swap.new.ddr))]
        chosen.append(best := max(swaps, key=lambda swap: (swap.gain, not _missed(swap), swap.new.ddr)))
        needed -= best.gain
        swaps = [swap for swap in swaps if swap.old is not best.old]
    return []


def _missed(swap: Swap) -> bool:
    return swap.old.system.kind in _MISSED


def _changed(layout: Layout, plan: list[Swap]) -> Layout:
    new = {id(swap.old): swap.new for swap in plan}
    return replace(layout, systems=[new.get(id(fitted), fitted) for fitted in layout.systems])


def _table(layout: Layout, swaps: list[Swap], goal: Row, gives: str) -> Table:
    needed = goal.start - layout.density().number
    groups: dict[tuple[str, str], list[Swap]] = defaultdict(list)
    for swap in swaps:
        for group in ((swap.old.name, swap.new.name), ("", swap.new.name), ("", "")):
            groups[group].append(swap)
    plans = {_words(plan): plan for group in groups.values() if (plan := _fewest(group, needed))}

    def cost(words: str) -> tuple[int, Fraction, int, int]:
        plan = plans[words]
        ddr = sum(_changed(layout, plan).book_ddr(name) for name in SECTIONS)
        return len(plan), sum((swap.old.share for swap in plan), Fraction(0)), sum(map(_missed, plan)), -ddr

    rows = [[words, *_result(layout, _changed(layout, plans[words]))] for words in sorted(plans, key=cost)[:_OFFERED]]
    note = "" if rows else "No change gets there without giving up its controls, engines, power or screens."
    return Table(f"To reach {gives}: {mixed(needed)} more", _COLUMNS, rows, note)


def _words(plan: list[Swap]) -> str:
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for old, new in sorted(plan, key=lambda swap: (SECTIONS.index(swap.old.section), swap.old.slot)):
        places[old.name, new.name].append(old.place if old.share == 1 else f"{old.share} of {old.place}")
    text = "; ".join(f"{old} at {listing(where)} to {new}" for (old, new), where in places.items())
    return text[0].upper() + text[1:]
