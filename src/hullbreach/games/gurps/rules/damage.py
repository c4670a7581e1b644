"""One hit, from the force screen to the last HT roll."""

# mypyc

from hullbreach.dice.dice import THREE_D6
from hullbreach.engine.crew import Crew
from hullbreach.engine.fight import Fight
from hullbreach.games.gurps.rules.hull import (
    ABLATES_PER,
    BREAKS_UP,
    DESTROYED,
    DISABLED,
    ROLLED,
    WORKING,
    Aim,
    Divisor,
    Section,
    Slot,
)
from hullbreach.games.gurps.rules.loads import Blow
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.success import CRITICAL_FAILURE, OUTCOMES, SUCCESS, highest_success, outcome


def land(ship: GurpsShip, aim: Aim, blow: Blow, damage: int, fight: Fight) -> int:
    """Apply a blow whose dice came to `damage`. Returns the dHP lost."""
    log, divisor = fight.log, blow.divisor
    section = ship.frame.sections[aim.section_number]
    position = fight.rolls.pick("slot", 6, ship) - 1 if aim.position == ROLLED else aim.position
    struck = section.slots[position]
    if log is not None:
        log.add("struck", ship.id, struck.place, damage=damage, system=struck.name)
    if blow.half:
        damage //= 2
        if log is not None:
            log.add("half-damage", ship.id, struck.place, damage=damage)
    if ship.screen:
        damage = _through_screen(ship, damage, divisor, fight)
        if not damage:
            return 0

    ddr = ship.armor(section, struck, blow.scorching)
    met = divisor.lowered() if section.hardened else divisor
    stops = met.stops(ddr)
    penetration = damage - stops if damage > stops else 0
    before = ship.dhp.left
    ship.dhp.left = before - penetration
    if log is not None:
        if struck.armor and ship.condition(struck) == DESTROYED:
            log.add("armor-gap", ship.id, struck.place, ddr=ddr)
        if blow.scorching and section.scorched_ddr != section.ddr:
            log.add("organic", ship.id, section.name, ddr=ddr)
        if met is not divisor:
            log.add("hardened", ship.id, section.name, divisor=divisor.text, lowered=met.text)
        log.add(
            "armor", ship.id, section.name, damage=damage, ddr=ddr, divisor=met.text, stops=stops, through=penetration
        )
        if penetration:
            log.add("hull", ship.id, "hull", lost=penetration, left=ship.dhp.left, full=ship.dhp.full)
    if section.ablative_ddr and damage >= ABLATES_PER:
        _ablate(ship, section, damage, fight)
    if penetration:
        if penetration * 10 >= ship.dhp.full:
            _wreck_systems(ship, section, position, penetration, fight)
        elif log is not None and ship.condition(struck) != DESTROYED:
            ship.flag_crew(struck.place, log)
        if ship.dhp.left <= 0:
            _strain(ship, before, fight)
    return penetration


def _through_screen(ship: GurpsShip, damage: int, divisor: Divisor, fight: Fight) -> int:
    ddr = ship.screen_left()
    if not ddr:
        return damage
    stops = divisor.stops(ddr)
    through = damage - stops if damage > stops else 0
    loss = min(ddr, damage // ABLATES_PER)
    ship.screen_loss.count += loss
    if fight.log is not None:
        fight.log.add(
            "screen", ship.id, damage=damage, ddr=ddr, divisor=divisor.text, stops=stops, through=through, worn=loss
        )
    return through


def _ablate(ship: GurpsShip, section: Section, damage: int, fight: Fight) -> None:
    armor = ship.ablative[section]
    loss = min(armor.left, damage // ABLATES_PER)
    armor.left -= loss
    if loss and fight.log is not None:
        fight.log.add("ablation", ship.id, section.name, worn=loss, ddr=ship.present_ddr(section))


def _wreck_systems(ship: GurpsShip, section: Section, position: int, penetration: int, fight: Fight) -> None:
    major = penetration * 2 >= ship.dhp.full
    if fight.log is not None:
        fight.log.add("major-damage" if major else "system-damage", ship.id, through=penetration, full=ship.dhp.full)
    _damage_system(ship, section, position, fight, destroy=major)
    if major:
        position = fight.rolls.pick("slot", 6, ship) - 1
        _damage_system(ship, section, position, fight, destroy=False)


def _damage_system(ship: GurpsShip, section: Section, position: int, fight: Fight, destroy: bool) -> None:
    rolled = section.slots[position]
    slot = _next_standing(ship, section, position) if ship.destroyed & rolled.bits else rolled
    if slot is None:
        if fight.log is not None:
            fight.log.add("gutted", ship.id, rolled.place)
        return
    if slot is not rolled and fight.log is not None:
        fight.log.add("passes-on" if slot in section.slots else "next-section", ship.id, rolled.place, to=slot.place)
    if fight.log is not None and slot.split:
        fight.log.add("split-slot", ship.id, slot.place)
    knock_out(ship, slot, fight, destroy=destroy)
    if fight.log is not None:
        ship.flag_crew(slot.place, fight.log)


def _next_standing(ship: GurpsShip, section: Section, position: int) -> Slot | None:
    """Damage to a destroyed slot passes to the next one standing: higher numbers, the core, then slot 1 onwards.

    If the whole section is destroyed, the next section is searched from the same number.
    """
    slot = section.first_standing(position, ship.destroyed)
    if slot is None:
        for other in section.behind:
            slot = slot or other.first_standing(position, ship.destroyed)
    return slot


def knock_out(ship: GurpsShip, slot: Slot, fight: Fight, destroy: bool) -> None:
    """Disable a system, or destroy it. Disabling a disabled system destroys it."""
    log = fight.log
    before = ship.condition(slot)
    again = not destroy and (before != WORKING or ship.patched.count & slot.bits != 0)
    after = DESTROYED if destroy or again else DISABLED
    ship.set_condition(slot, after)
    if log is not None:
        rule = "destroy" if destroy or again else "disable"
        log.add(rule, ship.id, slot.place, system=slot.name, again=again, lost=before - after)
    if slot.vital or (slot.bits & ship.frame.tanks and not ship.fuelled()):
        ship.take_stock(log)
    if slot.volatile and not ship.broken_up():
        _volatile(ship, slot, fight)


def _volatile(ship: GurpsShip, slot: Slot, fight: Fight) -> None:
    need = ship.ht - 5 if ship.condition(slot) == DESTROYED else ship.ht
    roll = fight.rolls.roll_under("ht", THREE_D6, highest_success(need), ship)
    result = outcome(roll, need)
    if fight.log is not None:
        fight.log.add("volatile", ship.id, slot.place, ht=ship.ht, need=need, roll=roll, outcome=OUTCOMES[result])
    if result == CRITICAL_FAILURE:
        ship.explode(fight.log)
    elif result < SUCCESS and not ship.fuse.count:
        # It explodes at the end of its next turn. If this is its own turn, that is the second to end.
        waiting = fight.upcoming()
        ship.fuse.count = 2 if waiting and waiting[0].ship is ship else 1


def halt_explosion(ship: GurpsShip, engineer: Crew | None, skill: int, fight: Fight) -> None:
    ship.halts.count += 1
    roll = fight.rolls.roll_under("halt", THREE_D6, highest_success(skill), ship if engineer is None else engineer)
    halted = outcome(roll, skill) >= SUCCESS
    if halted:
        ship.fuse.count = 0
    if fight.log is not None:
        crew = "" if engineer is None else engineer.name
        fight.log.add("halt", ship.id, crew=crew, need=skill, roll=roll, halted=halted)


def _strain(ship: GurpsShip, before: int, fight: Fight) -> None:
    """At 0 dHP a ship is crippled. It rolls HT at each multiple of its dHP below that, until it breaks up."""
    log = fight.log
    full, left = ship.dhp.full, ship.dhp.left
    if before > 0:
        ship.cripple()
        if log is not None and not ship.broken_up():
            log.add("crippled", ship.id, "hull")
    limit = -(BREAKS_UP * full)
    if ship.lost.on or before <= limit:
        return
    if left <= limit:
        ship.update()
        if log is not None:
            log.add("breaks-up", ship.id, "hull", limit=limit)
        return
    passed_before, passed = -before // full if before < 0 else 0, -left // full
    if passed == passed_before:
        return
    for multiple in range(passed_before + 1, passed + 1):
        roll = fight.rolls.roll_under("ht", THREE_D6, highest_success(ship.ht), ship)
        holds = outcome(roll, ship.ht) >= SUCCESS
        if log is not None:
            log.add("survival", ship.id, "hull", limit=-multiple * full, need=ship.ht, roll=roll, holds=holds)
        if not holds:
            ship.lost.on = True
            ship.update()
            return
