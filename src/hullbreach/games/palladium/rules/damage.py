"""What a hit does to a ship, in the article's order.

Each function returns the M.D.C. that the blow itself took from the field, a region, a location and
the Main Body. Wear and collateral damage follow from those losses, and are not counted again.
"""

# mypyc

from hullbreach.dice.rolls import Rolls
from hullbreach.engine.ship import ACTIVE, DESTROYED, DISABLED
from hullbreach.engine.steps import Log
from hullbreach.games.palladium.rules.field import ForceField
from hullbreach.games.palladium.rules.hull import Kind, Location, Loss, Section
from hullbreach.games.palladium.rules.regions import collateral, spread_wear, survey_hull
from hullbreach.games.palladium.rules.routing import (
    ANYWHERE,
    Blow,
    call_succeeds,
    defeats,
    draw_region,
    draw_section,
    route,
    tell_route,
)
from hullbreach.games.palladium.rules.ship import Starship


def land(blow: Blow, damage: int, ship: Starship, rolls: Rolls, log: Log | None) -> int:
    """Apply an attack that has hit, and tell what the ship can no longer do."""
    if log is None:
        return apply_hit(blow, damage, ship, rolls, None)
    speed, ftl, losses = ship.engines.speed(), ship.engines.ftl_works(), ship.losses
    dealt = apply_hit(blow, damage, ship, rolls, log)
    if ship.status == ACTIVE:
        _tell_losses(ship, log, speed_before=speed, had_ftl=ftl, losses_before=losses)
    return dealt


def _tell_losses(ship: Starship, log: Log, speed_before: float, had_ftl: bool, losses_before: list[Loss]) -> None:
    engines = ship.engines
    if engines.speed() < speed_before:
        rule = "drifting" if ship.drifting() else "slowed"
        log.add(rule, ship.id, working=engines.working(), engines=engines.count, speed=engines.speed())
    if had_ftl and not engines.ftl_works():
        log.add("ftl-lost", ship.id)
    for loss in ship.losses:
        if loss not in losses_before:
            log.add("location-lost", ship.id, loss.locations[0].row, strike=loss.strike, dodge=loss.dodge)


def apply_hit(blow: Blow, damage: int, ship: Starship, rolls: Rolls, log: Log | None) -> int:
    absorbed = 0
    if ship.field is not None:
        absorbed = _hit_field(ship.field, blow.facing, damage, ship, log)
        damage -= absorbed
    if damage <= 0:
        return absorbed

    settings = ship.settings
    aim = blow.aim
    called = blow.called and settings.hull_regions and call_succeeds(blow, ship, log)
    if blow.aim_needs_call and not called:
        aim = ANYWHERE
    if called and aim.location is not None:
        return absorbed + _hit_location(blow, damage, ship, aim.location, log)

    section = aim.section
    if section is None:
        section = draw_section(blow, ship, rolls, log) if ship.divided else ship.sections[0]
    if ship.small or not settings.hull_regions:
        if log is not None and not ship.small:
            log.add("no-regions", ship.id)
        return absorbed + hit_main_body(damage, ship, section, log)

    if not called:
        rule = route(blow, section, settings)
        if log is not None:
            tell_route(rule, blow, ship, section, log)
        if rule:
            if section.stripped:
                damage = _doubled(damage, ship, section, log)
            return absorbed + hit_main_body(damage, ship, section, log)
    if section.stripped:
        return absorbed + _hit_stripped_hull(blow, damage, ship, section, log)

    kind = aim.kind
    number = aim.number
    if kind is None:
        kind, number = draw_region(blow, ship, section, rolls)
        if log is not None:
            log.add("region", ship.id, kind.place(number), weakest=blow.weakest and aim.group is None)
    return absorbed + hit_region(blow, damage, ship, section, kind, number, log)


def _hit_field(field: ForceField, facing: str, damage: int, ship: Starship, log: Log | None) -> int:
    track = field.struck(facing)
    lost = damage if damage < track.left else track.left
    track.left -= lost
    if lost and log is not None:
        log.add("field", ship.id, field.place(facing), lost=lost, left=track.left, through=damage - lost)
    return lost


def hit_region(
    blow: Blow, damage: int, ship: Starship, section: Section, kind: Kind, number: int, log: Log | None
) -> int:
    """The region absorbs what it can, and half of the excess may reach the Main Body."""
    if not defeats(blow, kind.armor, ship.settings):
        if log is not None:
            _tell_armor(blow, kind.armor, ship, kind.place(number), log)
        return 0
    had = kind.take(number, damage)
    lost = damage if damage < had else had
    excess = damage - lost
    passed = excess // 2 if excess and defeats(blow, section.armor, ship.settings) else 0
    if log is not None:
        place = kind.place(number)
        origin = "article" if had else "ruling"
        log.add("region-hit", ship.id, place, lost=lost, left=had - lost, excess=excess, passed=passed, origin=origin)
        if excess > 1 and not passed:
            _tell_armor(blow, section.armor, ship, section.place, log, rule="excess-stopped")
        ship.flag_crew(place, log)
    if lost and lost == had:
        if number in kind.locations:
            collateral(ship, kind, number, log, origin="article")
        if not kind.stands():
            survey_hull(ship, section, log)
    # Doubling starts with the next attack, even if this one has stripped the hull.
    return lost + hit_main_body(passed, ship, section, log) if passed else lost


def _hit_stripped_hull(blow: Blow, damage: int, ship: Starship, section: Section, log: Log | None) -> int:
    """With no region left, the attack goes on to the Main Body whole."""
    if not defeats(blow, section.hull_armor, ship.settings):
        if log is not None:
            _tell_armor(blow, section.hull_armor, ship, "", log)
        return 0
    if log is not None:
        log.add("no-region-left", ship.id, section.place)
    return hit_main_body(_doubled(damage, ship, section, log), ship, section, log)


def _doubled(damage: int, ship: Starship, section: Section, log: Log | None) -> int:
    if log is not None:
        log.add("doubled", ship.id, section.place, damage=damage, doubled=damage * 2)
    return damage * 2


def hit_main_body(damage: int, ship: Starship, section: Section, log: Log | None) -> int:
    """The section loses all of the damage, and each of its regions a share of it."""
    main_body = section.main_body
    main_body.left -= damage
    if log is not None:
        log.add("main-body", ship.id, section.place, lost=damage, left=main_body.left, full=main_body.full)
    if ship.settings.hull_regions and section.standing:
        if damage >= section.least_wearing:
            spread_wear(damage, ship, section, log)
        elif log is not None:
            log.add("no-wear", ship.id, section.place, damage=damage)
    if main_body.left <= 0 or ship.divided:
        _judge(ship, section, log, fell=main_body.left <= 0 < main_body.left + damage)
    return damage


def _hit_location(blow: Blow, damage: int, ship: Starship, location: Location, log: Log | None) -> int:
    """A called shot damages the location and nothing else."""
    if not ship.small and not defeats(blow, location.armor, ship.settings):
        if log is not None:
            _tell_armor(blow, location.armor, ship, location.id, log)
        return 0
    lost = min(damage, location.mdc.left)
    location.mdc.left -= lost
    if log is not None:
        log.add("location-hit", ship.id, location.id, lost=lost, left=location.mdc.left)
        ship.flag_crew(location.id, log)
    if not location.mdc.left:
        ship.take_stock()
    return lost


def _judge(ship: Starship, section: Section, log: Log | None, fell: bool) -> None:
    """A section at 0 loses its weapons, and the ship may shut down or explode."""
    before = ship.status
    if fell:
        ship.take_stock()
    ship.update()
    if log is None:
        return
    if fell and ship.divided:
        log.add("section-lost", ship.id, section.id, vital=section.vital)
    if ship.status == before:
        return
    if ship.status == DISABLED:
        log.add("shutdown", ship.id)
    elif ship.status == DESTROYED and ship.small:
        log.add("small-craft-lost", ship.id)
    elif ship.status == DESTROYED:
        log.add("explosion", ship.id, total=ship.hull()[0], threshold=ship.explodes_at)


def _tell_armor(blow: Blow, armor: int, ship: Starship, place: str, log: Log, rule: str = "armor") -> None:
    if ship.settings.strike_test:
        log.add(rule, ship.id, place, armor=armor, strike=blow.strike)
    else:
        log.add(rule, ship.id, place, armor=armor, rating=blow.rating)
