"""Whom the tactics fire at."""

# mypyc

from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight, Side
from hullbreach.engine.goals import CAPTURE, DESTROY, Goal
from hullbreach.engine.ship import Ship
from hullbreach.engine.weapon import Weapon


def choose_target(ship: Ship, weapon: Weapon, fight: Fight) -> Ship | None:
    """The next in rotation if it spreads its fire, or else the side's common target.

    Either way it passes over ships that it cannot hurt.
    """
    fight.muster()
    side = fight.sides[ship.team]
    enemies = side.enemies
    if len(enemies) < 2:
        ship.target = enemies[0] if enemies else None
    elif ship.tactics.spread:
        ship.target = _next_in_rotation(ship, side, weapon, fight)
    else:
        ship.target = _common_target(ship, side, fight)
    if fight.exposed is not None and ship.target is not None:
        fight.exposed[ship.target.number] = ship.target
    return ship.target


def can_hurt(ship: Ship, target: Ship, fight: Fight) -> bool:
    return can_hurt_in(fight.engagement(ship, target), ship, target, fight)


def can_hurt_in(engagement: Engagement, ship: Ship, target: Ship, fight: Fight) -> bool:
    if engagement.out_of_range:
        return False
    for weapon in ship.weapons:  # noqa: SIM110 (a loop compiles better than a generator)
        if fight.tactician.can_hurt(ship, weapon, target, engagement):
            return True
    return False


def weapon_can_hurt(ship: Ship, weapon: Weapon, target: Ship, fight: Fight) -> bool:
    engagement = fight.engagement(ship, target)
    return engagement.steps <= weapon.reach and fight.tactician.can_hurt(ship, weapon, target, engagement)


def quarry_of(ship: Ship, fight: Fight) -> Ship | None:
    """The first enemy still fighting that its side must destroy or capture, or that the enemy must keep safe."""
    side = fight.sides[ship.team]
    if side.quarry_at != fight.roster.changes:
        side.quarry_at = fight.roster.changes
        side.quarry = None
        for own in (True, False):
            for goal in fight.goals:
                if side.quarry is None and (goal.side == ship.side) == own and (goal.kind in (DESTROY, CAPTURE)) == own:
                    side.quarry = _first_enemy(goal, ship, fight)
    return side.quarry


def nearest_in_reach(ship: Ship, weapon: Weapon, fight: Fight) -> Ship | None:
    """On the track: of the enemies that this weapon can hurt from here, the most damaged, and then the nearest."""
    assert fight.track is not None
    enemies = fight.enemies_of(ship)
    if len(enemies) == 1:
        return enemies[0] if weapon_can_hurt(ship, weapon, enemies[0], fight) else None
    best: Ship | None = None
    best_share = best_gap = 0
    for cluster in fight.track.clusters():
        enemy = None if cluster.team == ship.team else cluster.first()
        if enemy is not None:
            share, gap = enemy.damage_share(), abs(cluster.position - ship.course.position)
            better = best is None or share > best_share or (share == best_share and gap < best_gap)
            if better and weapon_can_hurt(ship, weapon, enemy, fight):
                best, best_share, best_gap = enemy, share, gap
    return best


def least_gap(ship: Ship, fight: Fight) -> int:
    """No weapon with a shorter reach than this can fire at anyone. It is 0 where the GM may have stated a range."""
    enemy = None if fight.track is None or fight.conditions else fight.track.nearest_enemy(ship)
    return 0 if enemy is None else abs(enemy.course.position - ship.course.position)


def ordered_target(ship: Ship, fight: Fight) -> Ship | None:
    """The first enemy that its tactics name and that it can hurt."""
    ordered = ship.tactics.target
    if ordered:
        for enemy in fight.enemies_of(ship):
            if enemy.answers_to(ordered) and can_hurt(ship, enemy, fight):
                return enemy
    return None


def _first_enemy(goal: Goal, ship: Ship, fight: Fight) -> Ship | None:
    if not goal.settled:
        for other in goal.ships(fight):
            if other.fighting and other.team != ship.team:
                return other
    return None


def _next_in_rotation(ship: Ship, side: Side, weapon: Weapon, fight: Fight) -> Ship:
    target = side.enemies[0]
    for _ in range(len(side.enemies)):
        target = side.enemies[side.rotation % len(side.enemies)]
        side.rotation += 1
        if weapon_can_hurt(ship, weapon, target, fight):
            break
    return target


def _common_target(ship: Ship, side: Side, fight: Fight) -> Ship:
    ordered = ordered_target(ship, fight)
    if ordered is not None:
        return ordered
    focus = side.focus
    if focus is None or not focus.fighting:
        focus = side.focus = _most_damaged(_worth_a_look(ship.team, fight))
    if can_hurt(ship, focus, fight):
        return focus
    open_to_it = [enemy for enemy in side.enemies if can_hurt(ship, enemy, fight)]
    return _most_damaged(open_to_it) if open_to_it else focus


def _worth_a_look(team: int, fight: Fight) -> list[Ship]:
    """The first enemy, and those that may be damaged. Looking at a whole fleet after each kill would be slow."""
    exposed = fight.exposed
    if exposed is None:
        exposed = fight.exposed = {}
        for ship in fight.ships:
            if ship.fighting and ship.damage_share():
                exposed[ship.number] = ship
            if ship.target is not None:
                exposed[ship.target.number] = ship.target
    found = [fight.sides[team].enemies[0]]
    for number in sorted(exposed):
        ship = exposed[number]
        if not ship.fighting:
            del exposed[number]
        elif ship.team != team:
            found.append(ship)
    return found


def _most_damaged(ships: list[Ship]) -> Ship:
    worst = ships[0]
    most = -1
    for ship in ships:
        share = ship.damage_share()
        if share > most:
            worst, most = ship, share
    return worst
