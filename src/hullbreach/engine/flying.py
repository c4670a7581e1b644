"""The helm order that the tactics give a ship: to its goals, away when it is beaten, or to its best range."""

# mypyc

from typing import Final

from hullbreach.engine.engagement import FRONT
from hullbreach.engine.fight import Fight
from hullbreach.engine.goals import CAPTURE, ESCAPE, PROTECT, SURVIVE
from hullbreach.engine.harm import PINPRICKS, broadside, faults_of
from hullbreach.engine.movement import endings
from hullbreach.engine.movement.course import ALONGSIDE, CLOSE, ESCORT, EVADE, FLEE, HOLD, KEEP, RAM, Armament
from hullbreach.engine.movement.orders import give_order, is_afloat, would_circle
from hullbreach.engine.movement.range_track import RangeTrack, steps_between
from hullbreach.engine.ship import ABOARD, ACTIVE, DISABLED, FANATIC, SHAKY, Ship
from hullbreach.engine.shots import MOST_KEPT
from hullbreach.engine.survey import survey_of
from hullbreach.engine.targets import quarry_of

# A ship is beaten when it has lost this percentage of its points, and more of them than its enemy has.
BEATEN: Final = 60
BEATEN_IF_SHAKY: Final = 30
# The least chance, as a percentage, at which the tactics send boarders.
BOLD_ENOUGH: Final = 50

# A range at which a ship does less than this share of its best damage is too slow a way to win.
_LEAST_PUNCH: Final = 0.25
# A longer range, or another facing, must be better by this factor to be worth the bother of keeping it.
_WORTH_KEEPING: Final = 1.1


def steer(ship: Ship, track: RangeTrack, fight: Fight) -> None:
    """An order given at the table stands, unless the ship's tactics tell it to withdraw."""
    course = ship.course
    withdraws = 0 < ship.tactics.withdraw <= ship.damage_share() and not course.run_down
    if (course.ordered and not withdraws) or ship.drifting():
        return
    order, mark, steps = (FLEE, None, 1) if withdraws else _choose(ship, track, fight)
    facing = ""
    if ship.tactics.smart and mark is not None and order in (CLOSE, KEEP) and steps_between(ship, mark) == steps:
        facing = _best_facing(ship, mark, fight)
    if facing:
        order = KEEP
    if order != course.order or mark is not course.mark or steps != course.steps or facing != course.facing:
        course.ordered = False
        give_order(ship, order, mark, steps, facing, track, fight)


def _best_facing(ship: Ship, enemy: Ship, fight: Fight) -> str:
    """The facing with which it deals the most for what it takes; empty for its front, or to give chase."""
    others = fight.tactician.other_facings(ship)
    if not others or enemy.course.order == FLEE:
        return ""
    outward, inward = fight.engagement(ship, enemy), fight.engagement(enemy, ship)
    bearable = PINPRICKS * fight.tactician.endurance(ship)
    best, best_trade = FRONT, 0.0
    for facing in dict.fromkeys([FRONT, *others]):
        dealt = broadside(ship, enemy, fight, fight.turned(outward, outward.facing, own_facing=facing))
        taken = broadside(enemy, ship, fight, fight.turned(inward, facing, own_facing=inward.own_facing))
        if dealt / (taken + bearable) > best_trade * _WORTH_KEEPING:
            best, best_trade = facing, dealt / (taken + bearable)
    return "" if best == FRONT else best


def _choose(ship: Ship, track: RangeTrack, fight: Fight) -> tuple[str, Ship | None, int]:
    """An order, its mark and the range that it wants."""
    enemy = _enemy_of(ship, track, fight)
    if enemy is None:
        return HOLD, None, 1
    may_run = not ship.course.run_down
    if may_run and (ship.course.order == FLEE or (fight.goals and _is_to_get_away(ship, fight))):
        return FLEE, None, 1
    prey = prey_of(ship, fight) if fight.goals else None
    if prey is not None:
        return ALONGSIDE, prey, 1
    steps = best_range(ship, enemy, track, fight)
    if not steps and _has_craft(ship):
        return HOLD, None, 1
    if not steps or _is_beaten(ship, enemy, fight):
        if ship.morale == FANATIC:
            return RAM, enemy, 1
        if may_run:
            return FLEE, None, 1
        if not steps:
            return EVADE, None, 1
    ward = _ward_of(ship, fight) if fight.goals else None
    if ward is not None:
        return ESCORT, ward, 1
    if steps == 1 or enemy.course.order == FLEE:
        return CLOSE, enemy, 1
    return KEEP, enemy, steps


def _enemy_of(ship: Ship, track: RangeTrack, fight: Fight) -> Ship | None:
    quarry = quarry_of(ship, fight) if fight.goals else None
    if quarry is not None:
        return quarry
    target = ship.target
    return target if target is not None and target.fighting else track.nearest_enemy(ship)


def _is_beaten(ship: Ship, enemy: Ship, fight: Fight) -> bool:
    """Carried craft have nowhere to run to, so they fight on. So does a smart ship whose side is winning."""
    share = ship.damage_share()
    if share < (BEATEN_IF_SHAKY if ship.morale == SHAKY else BEATEN) or ship.carrier is not None:
        return False
    return share > enemy.damage_share() and not (ship.tactics.smart and survey_of(fight).is_winning(ship.team))


def _has_craft(carrier: Ship) -> bool:
    return any(craft.fighting or (craft.presence == ABOARD and craft.status == ACTIVE) for craft in carrier.craft)


# Playing to goals.


def has_goal(side: str, kind: str, ship: Ship, fight: Fight) -> bool:
    """Whether the side has such a goal that concerns the ship."""
    for goal in fight.goals:
        if goal.kind == kind and goal.side == side and not goal.settled and goal.covers(ship, fight):
            return True
    return False


def _is_to_get_away(ship: Ship, fight: Fight) -> bool:
    """Flight is the surest way to survive, and to be protected, for a side that has nothing else to do."""
    if has_goal(ship.side, ESCAPE, ship, fight):
        return True
    for goal in fight.goals:
        if goal.side == ship.side and goal.kind not in (ESCAPE, PROTECT, SURVIVE):
            return False
    return has_goal(ship.side, PROTECT, ship, fight) or has_goal(ship.side, SURVIVE, ship, fight)


def _ward_of(ship: Ship, fight: Fight) -> Ship | None:
    """The friend to screen. The escorts of a convoy share its ships out among them."""
    present = ship.course.mark
    if ship.course.order == ESCORT and present is not None and present.fighting:
        return present
    for goal in fight.goals:
        if goal.side == ship.side and goal.kind in (ESCAPE, PROTECT, SURVIVE) and not goal.covers(ship, fight):
            wards = [ward for ward in goal.ships(fight) if ward.fighting and ward.team == ship.team]
            if wards and not would_circle(ship, wards[ship.number % len(wards)]):
                return wards[ship.number % len(wards)]
    return None


def hulk_to_take(ship: Ship, fight: Fight) -> Ship | None:
    """A disabled ship that its side is to capture, and that has not yet been taken."""
    for goal in fight.goals:
        if goal.kind == CAPTURE and goal.side == ship.side:
            for other in goal.ships(fight):
                if other.status == DISABLED and not other.course.fate and is_afloat(other):
                    return other
    return None


def prey_of(ship: Ship, fight: Fight) -> Ship | None:
    """A ship that it is to capture, that cannot get away, and that its boarders would likely take."""
    if ship.course.repelled or ship.small:
        return None
    prey = hulk_to_take(ship, fight)
    if prey is None:
        prey = quarry_of(ship, fight)
        if prey is None or not prey.drifting() or not has_goal(ship.side, CAPTURE, prey, fight):
            return None
    return prey if endings.boarding_chance(ship, prey, fight) >= BOLD_ENOUGH else None


# The best range.


def best_range(ship: Ship, enemy: Ship, track: RangeTrack, fight: Fight) -> int:
    """The steps at which it deals the most for what it takes, or 0 if it can hurt that enemy at none."""
    own, theirs = armament_of(ship, track, fight), armament_of(enemy, track, fight)
    steps = own.best_ranges.get(theirs)
    if steps is None:
        steps = own.best_ranges[theirs] = _weigh_ranges(ship, enemy, fight)
    return steps


def armament_of(ship: Ship, track: RangeTrack, fight: Fight) -> Armament:
    course = ship.course
    armament = course.armament
    if armament is None or course.armed_at != ship.revision:
        case: object = (ship.kind, faults_of(ship, fight), fight.helm.profile(ship))
        armament = track.armaments.get(case)
        if armament is None:
            if len(track.armaments) > MOST_KEPT:
                track.armaments.clear()
            armament = track.armaments[case] = Armament()
        course.armament, course.armed_at = armament, ship.revision
    return armament


def _weigh_ranges(ship: Ship, enemy: Ship, fight: Fight) -> int:
    bands = range(1, len(fight.helm.bands))
    dealt = [_punch(ship, enemy, steps, fight) for steps in bands]
    taken = [_punch(enemy, ship, steps, fight) for steps in bands]
    least = max(dealt) * _LEAST_PUNCH
    # Without this floor, every range that the enemy cannot reach would look endlessly good.
    floor = max(taken) * 0.05 or 1.0
    best, best_trade = 0, 0.0
    for steps, own, theirs in zip(bands, dealt, taken, strict=True):
        trade = own / (theirs + floor)
        if own >= least and trade > best_trade * _WORTH_KEEPING:
            best, best_trade = steps, trade
    return best


def _punch(ship: Ship, target: Ship, steps: int, fight: Fight) -> float:
    return sum([fight.helm.punch(weapon, target, steps) for weapon in ship.weapons if weapon.can_fire(fight)], 0.0)
