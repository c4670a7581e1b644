"""A turn's firing under the smart tactics, and breaking off from a stalemate."""

# mypyc

from typing import Final

from hullbreach.engine import captain, targets
from hullbreach.engine.choices import best_target
from hullbreach.engine.crew import Actor
from hullbreach.engine.fight import Fight
from hullbreach.engine.movement.course import FLEE
from hullbreach.engine.movement.orders import give_order, screen
from hullbreach.engine.ship import WITHDRAWN, Ship
from hullbreach.engine.survey import survey_of
from hullbreach.engine.weapon import Weapon

# Nobody breaks off until this many rounds have been fought.
PATIENCE: Final = 10
# It is a stalemate if no side can expect to win in this many more.
SLOG: Final = 30
# A side stays in a stalemate if it would win this many times as fast as any other, and in at most _HOPELESS rounds.
_UPPER_HAND: Final = 1.5
_HOPELESS: Final = 100


def fire(actor: Actor, fight: Fight) -> None:
    """Each weapon fires at its own best target, in as many attacks as suit it."""
    ship = actor.ship
    if ship.course.rammed:
        return
    tactician, track, log = fight.tactician, fight.track, fight.log
    for weapon in actor.weapons:
        dealt = weapon.dealt
        guns = weapon.guns_ready(fight)
        chosen: Ship | None = None
        target = ship
        while guns > 0:
            if chosen is None or not target.fighting:
                chosen = _target_for(ship, weapon, fight)
                if chosen is None or (track is not None and captain.spares(ship, chosen)):
                    break
                target = chosen if track is None else screen(ship, chosen, track, fight)
                ship.aim = captain.aim_at(target, ship, fight) if fight.goals else ship.tactics.system
            guns -= tactician.fire_some(ship, weapon, target, guns, fight)
            if log is not None:
                log.close_attack()
        if track is not None and weapon.dealt != dealt:
            fight.stir()
    ship.aim = ""


def _target_for(ship: Ship, weapon: Weapon, fight: Fight) -> Ship | None:
    """An order comes first, and then the side's goals. With only one enemy there is nothing to weigh."""
    enemies = fight.enemies_of(ship)
    if len(enemies) == 1 and fight.track is None:
        ship.target = enemies[0]
        return enemies[0]
    target = targets.ordered_target(ship, fight) if ship.tactics.target else None
    if target is None and fight.goals:
        target = targets.quarry_of(ship, fight)
    if target is None and len(enemies) == 1:
        target = enemies[0]
    if target is None or not targets.weapon_can_hurt(ship, weapon, target, fight):
        target = best_target(ship, weapon, fight) if len(enemies) > 1 else None
    if target is not None:
        ship.target = target
    return target


def gives_up(ship: Ship, fight: Fight) -> bool:
    """Whether the fight is a stalemate that its side has no good reason to sit out."""
    if ship.drifting() or ship.course.ordered or ship.course.order == FLEE or ship.course.run_down:
        return False
    survey = survey_of(fight)
    teams = survey.teams()
    for team in teams:
        if survey.rounds_to_win(team) <= SLOG:
            return False
    own = survey.rounds_to_win(ship.team)
    others = [survey.rounds_to_win(team) for team in teams if team != ship.team]
    return bool(others) and (own > _HOPELESS or own * _UPPER_HAND > min(others))


def break_off(ship: Ship, fight: Fight) -> None:
    if fight.log is not None:
        fight.log.add("break-off", ship.id, rounds=SLOG)
    if fight.track is None:
        ship.presence = WITHDRAWN
        ship.update()
    else:
        give_order(ship, FLEE, None, 1, "", fight.track, fight)
