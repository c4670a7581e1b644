"""The ship for drawing, and the crib on its record sheet."""

from hullbreach.engine.drawing import Bar, Cell, Drawing, Panel, Table
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.ship import ACTIVE
from hullbreach.engine.steps import total
from hullbreach.games.gurps.design.armament import divisor
from hullbreach.games.gurps.design.density import times
from hullbreach.games.gurps.design.layout import layout_of
from hullbreach.games.gurps.readying import consumer_name
from hullbreach.games.gurps.rules.hull import BREAKS_UP, CONDITIONS, OTHER, STARDRIVE, Section, Slot
from hullbreach.games.gurps.rules.loads import BANDS, ONE_MPS
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.shot import RANGE_MODIFIERS, dodge_modifiers, speed_modifier, weapon_modifiers
from hullbreach.games.gurps.rules.weapons import Battery
from hullbreach.games.gurps.telling.stat_line import sheet_line
from hullbreach.names import listing

_DIVISORS = ("1", "2", "3", "5", "10")


def draw(ship: GurpsShip) -> Drawing:
    layout = layout_of(ship)
    design, multiplier = layout.design, layout.in_play().multiplier
    summary = [
        f"SM {design.sm:+}" + (f" ({ship.combat_sm:+} as a target)" if ship.combat_sm != design.sm else ""),
        f"TL{design.tl}",
        "streamlined" if ship.streamlined else "",
        f"dDR {times(multiplier)}" if multiplier != 1 else "",
        f"HT {ship.ht}, Hnd {ship.handling():+}",
        f"dodge {_dodge(ship)}" if _can_dodge(ship) else "no dodge",
        f"{ship.acceleration():.3g}G" + (f" with {ship.fuel.left / ONE_MPS:,g} mps" if ship.fuel else ""),
        f"crew {ship.complement:,}" if ship.complement else "",
        f"troops {ship.troops:,}" if ship.troops else "",
    ]
    full = ship.dhp.full
    marks = {full: "-2 to Hnd and beams"} | {full * (1 + below): "roll HT" for below in range(1, BREAKS_UP)}
    bars = [Bar("hull", "dHP", ship.dhp.left, full, marks | {full * (1 + BREAKS_UP): "destroyed"})]
    if ship.screen:
        bars.append(Bar("screen", "Screen dDR", ship.screen_left(), ship.screen))
    panels = [_panel(ship, section) for section in ship.frame.sections]
    return Drawing(", ".join(filter(None, summary)), panels, bars, alerts=_alerts(ship))


def _can_dodge(ship: GurpsShip) -> bool:
    return not ship.drifting() and ship.status == ACTIVE


def _dodge(ship: GurpsShip) -> int:
    return ship.dodge + total(dodge_modifiers(ship, ship.ecm, Engagement()))


def _panel(ship: GurpsShip, section: Section) -> Panel:
    book = layout_of(ship).book_ddr(section.name)
    note = f"dDR {ship.present_ddr(section):,}" + (" hardened" if section.hardened else "")
    note += f" (book {book:,})" if book != section.ddr else ""
    gone = section.first_standing(0, ship.destroyed) is None
    panel = Panel(section.name, section.name.title(), note=note, condition="destroyed" if gone else "working")
    if section.ablative_ddr:
        panel.bars.append(Bar(section.name, "dDR", ship.present_ddr(section), section.ddr))
    panel.cells = [_cell(ship, slot) for slot in section.slots]
    return panel


def _cell(ship: GurpsShip, slot: Slot) -> Cell:
    notes = [
        (f"{battery.working} x " if battery.count > 1 else "") + battery.name
        for battery in ship.batteries
        if battery.part.slot is slot
    ]
    if slot.volatile:
        notes.append("volatile")
    if any(part.slot is slot and ship.is_idle(part) and not part.boosts for part in ship.frame.consumers):
        notes.append("no power")
    name = slot.name[0].upper() + slot.name[1:]
    tag = slot.place.partition("/")[2]
    return Cell(slot.place, name, tag, ", ".join(notes), CONDITIONS[ship.condition(slot)], armor=slot.armor)


def _alerts(ship: GurpsShip) -> list[str]:
    if ship.broken_up():
        return []
    alerts = []
    if ship.fuse.count:
        soon = ship.fuse.count == 1 and any(actor.taken < actor.turns for actor in ship.actors)
        when = f"its turn {'this' if soon else 'next'} round" if ship.fighting else "this round"
        alerts.append(f"Explodes at the end of {when} unless the crew halts it")
    if ship.crippled:
        limit = (ship.dhp.left * -1 // ship.dhp.full + 1) * -ship.dhp.full
        danger = "destroyed" if limit == -BREAKS_UP * ship.dhp.full else "rolls HT to survive"
        alerts.append(f"At {ship.dhp.left:,} dHP: -2 to Hnd and beam attacks; {danger} at {limit:,}")
    if ship.drifting():
        alerts.append("Drifting: it cannot move, dodge, evade or withdraw")
    elif ship.engines_working < ship.engines:
        alerts.append(f"Its working engines give {ship.acceleration():.3g}G of {ship.full_acceleration:g}G")
    # An idle stardrive is nothing to worry about in a fight.
    if idle := [part for part in ship.frame.consumers if ship.is_idle(part) and part.kind not in (OTHER, STARDRIVE)]:
        alerts.append(f"No power for {listing((consumer_name(ship, part) for part in idle), 'or')}")
    return alerts


def crib(ship: GurpsShip) -> list[Table]:
    dhp = ship.dhp.full
    armor = [
        [section.name.title(), *(f"{section.stops(section.ddr, divisor(text)):,}" for text in _DIVISORS)]
        for section in ship.frame.sections
    ]
    screen = max((part.ddr for part in ship.frame.parts), default=0)
    if screen:
        armor.append(["Screen", *(f"{screen // int(text):,}" for text in _DIVISORS)])
    limits = listing(f"{-multiple * dhp:,}" for multiple in range(1, BREAKS_UP))
    damage = [
        [f"{-(-dhp // 10):,} or more gets through", "The slot rolled (1d) is disabled"],
        [f"{-(-dhp // 2):,} or more gets through", "It is destroyed, and a second is disabled"],
        ["0 dHP", "-2 to Hnd and to beam attacks"],
        [f"{limits} dHP", f"Roll HT {ship.ht} or be destroyed"],
        [f"{-BREAKS_UP * dhp:,} dHP", "Destroyed"],
    ]
    if any(slot.volatile for slot in ship.frame.slots.values()):
        damage.append(["A volatile system is lost", f"Roll {ship.ht} if disabled or {ship.ht - 5} if destroyed"])
    dodge = f"dodges at {_dodge(ship)}" if _can_dodge(ship) else "cannot dodge"
    tables = [
        Table(
            "Damage stopped, by armour divisor", ["Section", "None", *(f"({text})" for text in _DIVISORS[1:])], armor
        ),
        Table("Taking damage", ["When", "Then"], damage, f"It is SM {ship.combat_sm:+} as a target, and {dodge}."),
    ]
    if ship.batteries:
        note = "Add the target's SM. * is half damage. Guns and missiles are at 1 mile a second."
        columns = ["Weapon", *(band.capitalize() for band in BANDS[1:])]
        tables.append(Table("Skill to hit", columns, [_to_hit(battery) for battery in ship.batteries], note))
    return [*tables, sheet_line(layout_of(ship))]


def _to_hit(battery: Battery) -> list[str]:
    mode = battery.modes[0]
    skill = battery.skill + total(weapon_modifiers(battery, mode, mode.shots * (battery.count if battery.fixed else 1)))
    row = [battery.name]
    for band in range(1, len(BANDS)):
        need = skill + (RANGE_MODIFIERS[band] if battery.beam else speed_modifier(ONE_MPS))
        row.append("-" if band > mode.reach else f"{need}*" if band > mode.full else str(need))
    return row
