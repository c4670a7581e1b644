"""The ways that a fight ends short of a wreck: escape, jumping, surrender, boarding and ramming."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.dice.dice import D100
from hullbreach.engine.engagement import FRONT
from hullbreach.engine.harm import is_armed
from hullbreach.engine.movement.course import CAPTURED, ESCAPED, ESCORT, RAM, SURRENDERED
from hullbreach.engine.movement.range_track import towards
from hullbreach.engine.ship import ACTIVE, FANATIC, SHAKY, WITHDRAWN, Ship

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# The troubles that make a crew think of surrender, as bits of one number.
DRIFTING: Final = 1
DISARMED: Final = 2
BATTERED: Final = 4

_TROUBLES: Final = ((DRIFTING, "drifting"), (DISARMED, "no weapon can fire"), (BATTERED, "half its points lost"))
_PER_TROUBLE: Final = 25
_IF_SHAKY: Final = 25
_PER_EDGE: Final = 5


def meet_fate(ship: Ship, fate: str) -> None:
    ship.course.fate = fate
    ship.course.alongside = None
    ship.course.lapse()
    ship.presence = WITHDRAWN
    ship.update()
    ship.roster.note_change(ship)


# Escaping.


def escape(ships: list[Ship], how: str, fight: "Fight") -> None:
    """`how` is `range`, `chase` or `jump`."""
    for ship in ships:
        meet_fate(ship, ESCAPED)
    if fight.log is not None:
        fight.log.add("escape", "", ships=[ship.id for ship in ships], how=how)


def jump_fault(ship: Ship, fight: "Fight") -> str:
    """Why it can neither plot a jump nor make one, as the end of a sentence; empty if it can."""
    fault = fight.helm.drive_fault(ship)
    if fault:
        return fault
    if ship.job_rules is None or ship.job_rules.plotting is None:
        return "the house rules have no job that plots a jump"
    if ship.drifting():
        return "it is drifting"
    for other in fight.ships:
        grappled = other.course.alongside is ship or ship.course.alongside is other
        if grappled and other.fighting and other.team != ship.team:
            return "it has an enemy alongside"
    return ""


def may_plot(ship: Ship, fight: "Fight") -> bool:
    """A navigator has one try a round."""
    return fight.round >= ship.course.next_plot


def plot(ship: Ship, gained: int, fight: "Fight") -> None:
    """Count the successes of a navigator's check towards a jump, and jump if that is enough."""
    course = ship.course
    needed = fight.helm.jump_checks
    course.plotted = min(needed, max(0, course.plotted + gained))
    course.next_plot = fight.round + 1
    if fight.log is not None:
        fight.log.add("plot", ship.id, gained=gained, plotted=course.plotted, needed=needed)
    if course.plotted == needed:
        jump(ship, fight)


def jump(ship: Ship, fight: "Fight") -> None:
    """The escorts that are with it jump too, if they can."""
    going = [ship]
    for leader in going:
        for other in fight.ships:
            follows = other.course.order == ESCORT and other.course.mark is leader and other.fighting
            if follows and not towards(other, leader) and not jump_fault(other, fight):
                going.append(other)
    escape(going, "jump", fight)


# Surrender.


def troubles(ship: Ship, fight: "Fight") -> int:
    found = 0 if is_armed(ship, fight) else DISARMED
    if ship.drifting():
        found |= DRIFTING
    left, full = ship.hull()
    if left * 2 <= full:
        found |= BATTERED
    return found


def hail(hailer: Ship, target: Ship, edges: int, fight: "Fight") -> bool:
    """Call on an enemy to surrender, with that many edges against it. Returns whether it did."""
    log = fight.log
    if log is not None:
        log.add("hail", "", ships=[hailer.id], target=target.id)
    why = _why_no_test(target, fight)
    if why:
        if log is not None:
            log.add("no-morale", target.id, why=why)
        gives_up = False
    else:
        gives_up = target.status != ACTIVE or _fails_morale(target, edges, fight)
    if gives_up:
        surrender(target, fight)
    elif log is not None:
        log.add("defiance", "", ships=[target.id])
    return gives_up


def _why_no_test(ship: Ship, fight: "Fight") -> str:
    if fight.is_players(ship):
        return "a players' ship surrenders only by choice"
    if ship.morale == FANATIC:
        return "it is fanatic"
    if ship.status != ACTIVE:
        return ""
    now = troubles(ship, fight)
    if not now:
        return "it can still move and fire, and has over half its points"
    return "" if now & ~ship.course.tested else "nothing more has gone wrong since its last test"


def _fails_morale(ship: Ship, edges: int, fight: "Fight") -> bool:
    now = troubles(ship, fight)
    ship.course.tested |= now
    need = _PER_TROUBLE * now.bit_count() + _PER_EDGE * edges + (_IF_SHAKY if ship.morale == SHAKY else 0)
    roll = fight.rolls.roll_under("morale", D100, need, ship)
    if fight.log is not None:
        reasons = [reason for trouble, reason in _TROUBLES if now & trouble]
        fight.log.add(
            "morale", ship.id, troubles=reasons, shaky=ship.morale == SHAKY, edges=edges, need=need, roll=roll
        )
    return roll <= need


def surrender(ship: Ship, fight: "Fight") -> None:
    meet_fate(ship, SURRENDERED)
    if fight.log is not None:
        fight.log.add("surrender", "", ships=[ship.id])


# Boarding.


def come_alongside(ship: Ship, other: Ship, fight: "Fight") -> None:
    ship.course.alongside = other
    ship.course.mark = other
    if fight.track is not None:
        fight.track.revision += 1
    if fight.log is not None:
        fight.log.add("alongside", "", ships=[ship.id], target=other.id)


def complement(ship: Ship, fight: "Fight") -> int:
    return fight.helm.usual_complement(ship) if ship.complement is None else ship.complement


def boarding_strengths(boarder: Ship, target: Ship, fight: "Fight") -> tuple[float, float]:
    """The attack and the defence. Nobody defends a ship that has surrendered."""
    attack = 2.0 * boarder.troops if boarder.troops else complement(boarder, fight) / 2
    if target.course.fate == SURRENDERED:
        return attack, 0.0
    left, full = target.hull()
    defence = (complement(target, fight) + 2 * target.troops) * max(0, left) / full
    return attack, defence / 2 if target.drifting() else defence


def boarding_chance(boarder: Ship, target: Ship, fight: "Fight") -> int:
    """The boarders' chance as a whole percentage, so that a D100 settles it."""
    attack, defence = boarding_strengths(boarder, target, fight)
    return round(100 * attack / (attack + defence)) if defence else 100


def enter(boarder: Ship, target: Ship, fight: "Fight") -> None:
    """Name the way in. What follows is the GM's scene, or `roll_boarding`."""
    if fight.log is not None:
        place = fight.helm.way_in(target)
        way = target.place_name(place) if place else ""
        fight.log.add("board", "", ships=[boarder.id], target=target.id, way=way)


def roll_boarding(boarder: Ship, target: Ship, fight: "Fight") -> bool:
    chance = boarding_chance(boarder, target, fight)
    if chance == 100:
        return True
    roll = fight.rolls.roll_under("boarding", D100, chance, boarder)
    if fight.log is not None:
        attack, defence = boarding_strengths(boarder, target, fight)
        fight.log.add("boarding", "", attack=round(attack, 1), defence=round(defence, 1), need=chance, roll=roll)
    return roll <= chance


def end_boarding(boarder: Ship, target: Ship, won: bool, fight: "Fight") -> None:
    if won:
        meet_fate(target, CAPTURED)
        target.course.captor = boarder.side
        boarder.course.alongside = None
        if boarder.course.mark is target:
            boarder.course.lapse()
    else:
        boarder.course.repelled = True
    if fight.log is not None:
        fight.log.add("capture" if won else "repelled", "", ships=[boarder.id], target=target.id)


# Ramming.


def ram(rammer: Ship, target: Ship, facing: str, fight: "Fight") -> None:
    """The collision, on that facing of the target and the rammer's front. It replaces the rammer's attacks."""
    log = fight.log
    rammer.course.rammed = True
    if rammer.course.order == RAM:
        rammer.course.lapse()
    if log is not None:
        log.add("ram", "", ships=[rammer.id], target=target.id)
    damage = fight.helm.ram_damage(rammer, target, fight)
    for ship, other, struck in ((target, rammer, facing), (rammer, target, FRONT)):
        if log is not None:
            log.open_attack(other.id, "", ship.id)
        dealt = fight.helm.suffer_ram(ship, damage, struck, fight)
        if log is not None:
            log.score(dealt)
            log.close_attack()
    fight.stir()
