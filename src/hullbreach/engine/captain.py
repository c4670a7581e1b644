"""The tactics of a fight on the track or with goals: whom to fire at and where, when to hail, board and jump."""

# mypyc

from hullbreach.engine import flying, targets
from hullbreach.engine.crew import Actor
from hullbreach.engine.fight import Fight
from hullbreach.engine.goals import CAPTURE, ESCAPE
from hullbreach.engine.jobs.job import CREW_JOB
from hullbreach.engine.jobs.work import plot_jump
from hullbreach.engine.movement import endings
from hullbreach.engine.movement.course import ALONGSIDE, FLEE, SURRENDERED
from hullbreach.engine.movement.orders import is_afloat, screen
from hullbreach.engine.ship import ENGINES, FANATIC, WEAPONS, Ship
from hullbreach.engine.weapon import Weapon


def fire(actor: Actor, fight: Fight) -> None:
    """Each weapon fires at the ship's target or, if it cannot hurt that, at another that it can."""
    ship = actor.ship
    if ship.course.rammed:
        return
    gap = 0 if ship.tactics.spread else targets.least_gap(ship, fight)
    usual = _usual_target(ship, fight)
    for weapon in actor.weapons:
        attacks = weapon.ready(fight) if gap <= weapon.reach else 0
        if not attacks:
            continue
        dealt, done = weapon.dealt, 0
        if usual is not None and usual.fighting:
            ship.aim = aim_at(usual, ship, fight) if fight.goals else ship.tactics.system
            done = fight.tactician.fire(ship, weapon, usual, attacks, True, fight)
        if done:
            ship.target = usual
            if fight.log is not None:
                fight.log.close_attack()
        if done < attacks and _fire_the_rest(ship, weapon, usual if done else None, attacks - done, fight):
            usual = _usual_target(ship, fight)
        if weapon.dealt != dealt:
            fight.stir()
    ship.aim = ""


def _usual_target(ship: Ship, fight: Fight) -> Ship | None:
    """A short cut: the ship that `_target_for` will give every weapon that can hurt it, where that is plain."""
    if ship.tactics.spread or ship.tactics.target or ship.course.order == ALONGSIDE:
        return None
    target = (targets.quarry_of(ship, fight) if fight.goals else None) or ship.target
    return target if target is None or fight.track is None or fight.track.escorts(target) is None else None


def _fire_the_rest(ship: Ship, weapon: Weapon, target: Ship | None, attacks: int, fight: Fight) -> bool:
    """`target` is the one that the weapon has begun on. Returns whether it had to look for another."""
    spread, looked = ship.tactics.spread, False
    while attacks > 0:
        if target is None or spread or not target.fighting:
            target, looked = _target_for(ship, weapon, fight), True
            if target is None:
                break
            if fight.track is not None:
                target = screen(ship, target, fight.track, fight)
            ship.aim = aim_at(target, ship, fight) if fight.goals else ship.tactics.system
        attacks -= fight.tactician.fire(ship, weapon, target, 1 if spread else attacks, False, fight)
        if fight.log is not None:
            fight.log.close_attack()
    return looked


def _target_for(ship: Ship, weapon: Weapon, fight: Fight) -> Ship | None:
    if ship.tactics.spread:
        target = targets.choose_target(ship, weapon, fight)
    else:
        target = targets.ordered_target(ship, fight) if ship.tactics.target else None
        if target is None and fight.goals:
            target = targets.quarry_of(ship, fight)
        if target is None:
            target = ship.target
    if target is None or not target.fighting or not targets.weapon_can_hurt(ship, weapon, target, fight):
        if fight.track is None:
            target = targets.choose_target(ship, weapon, fight)
        elif target is not None and target.fighting and len(fight.enemies_of(ship)) == 1:
            return None
        else:
            target = targets.nearest_in_reach(ship, weapon, fight)
    if target is None:
        return None
    ship.target = target
    return None if spares(ship, target) else target


def spares(ship: Ship, target: Ship) -> bool:
    """A ship that is about to be boarded is worth more whole."""
    course = ship.course
    return course.order == ALONGSIDE and course.mark is target and not course.repelled and target.drifting()


def aims_at_systems(ship: Ship, fight: Fight) -> bool:
    return bool(ship.tactics.system) or any(goal.kind == CAPTURE and goal.side == ship.side for goal in fight.goals)


def aim_at(target: Ship, ship: Ship, fight: Fight) -> str:
    """A ship that is to be captured loses first its engines and then its weapons."""
    if ship.tactics.system or not flying.has_goal(ship.side, CAPTURE, target, fight):
        return ship.tactics.system
    return WEAPONS if target.drifting() else ENGINES


def command(ship: Ship, fight: Fight) -> None:
    """What a captain decides as the ship's round ends: one hail, boarding or jump check, and the next helm order."""
    if not _board(ship, fight) and not _hail(ship, fight):
        _plot(ship, fight)
    if fight.track is not None and ship.fighting:
        flying.steer(ship, fight.track, fight)


def _board(ship: Ship, fight: Fight) -> bool:
    """On the track a ship boards whom it has come alongside. Without it, any quarry that it could come alongside."""
    if fight.track is not None:
        prey = ship.course.alongside if ship.course.order == ALONGSIDE else None
    else:
        prey = flying.prey_of(ship, fight)
    if prey is None or prey.team == ship.team or not is_afloat(prey) or ship.course.repelled:
        return False
    if _would_listen(prey, fight) and endings.hail(ship, prey, 0, fight):
        return True
    endings.enter(ship, prey, fight)
    endings.end_boarding(ship, prey, endings.roll_boarding(ship, prey, fight), fight)
    return True


def _hail(ship: Ship, fight: Fight) -> bool:
    """It hails a disabled ship that it is to capture, or else its target, if it is getting the better of that."""
    enemy = flying.hulk_to_take(ship, fight) if fight.goals else None
    if enemy is None:
        enemy = ship.target
        # A freighter that never had a gun is not beaten until it has been hurt.
        if enemy is None or not enemy.fighting or not (enemy.weapons or enemy.drifting() or enemy.damage_share()):
            return False
        if ship.course.order == FLEE or not _would_listen(enemy, fight) or ship.damage_share() > enemy.damage_share():
            return False
    elif not _would_listen(enemy, fight):
        return False
    endings.hail(ship, enemy, 0, fight)
    return True


def _would_listen(enemy: Ship, fight: Fight) -> bool:
    if enemy.morale == FANATIC or enemy.course.fate == SURRENDERED:
        return False
    if enemy.fighting and not endings.troubles(enemy, fight) & ~enemy.course.tested:
        return False
    return not fight.is_players(enemy)


def is_leaving(ship: Ship, fight: Fight) -> bool:
    if ship.course.order == FLEE or ship.course.run_down:
        return True
    return bool(fight.goals) and flying.has_goal(ship.side, ESCAPE, ship, fight)


def wants_to_jump(ship: Ship, fight: Fight) -> bool:
    return is_leaving(ship, fight) and not endings.jump_fault(ship, fight)


def _plot(ship: Ship, fight: Fight) -> None:
    if wants_to_jump(ship, fight) and endings.may_plot(ship, fight):
        plot_jump(ship, CREW_JOB, [], fight)
