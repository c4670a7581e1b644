"""One whole attack: the roll, Last Resort points, point defence, the location and each weapon's damage."""

# mypyc

from typing import Final

from hullbreach.dice.dice import D20
from hullbreach.dice.rolls import DECLINED, Roller
from hullbreach.dice.standing import ASK, NEVER, NO_ORDERS, defends, is_heavy, manner, offers_last_resort
from hullbreach.engine.crew import PILOT, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.effects import DAMAGE, amount_of
from hullbreach.engine.steps import Log, total
from hullbreach.games.alternity.rules.checks import (
    AMAZING,
    CRITICAL,
    FAILURE,
    GOOD,
    NO,
    ORDINARY,
    YES,
    last_resort,
    roll_check,
    spend_last_resort,
)
from hullbreach.games.alternity.rules.damage import land
from hullbreach.games.alternity.rules.loads import Load
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.shot import GunShot
from hullbreach.games.alternity.rules.weapons import Gun

_AMAZING_ONLY: Final = "amazing-only"
_DEFENDERS_PROMPTS: Final = {
    ORDINARY: "spend a Last Resort point to make an Ordinary hit miss?",
    GOOD: "spend a Last Resort point to make a Good hit Ordinary?",
    AMAZING: "spend a Last Resort point to make an Amazing hit Good?",
}


def resolve(gun: Gun, shot: GunShot, target: Starship, fight: Fight) -> None:
    load, guns, log = gun.loads[shot.load_number], shot.guns, fight.log
    attacker = gun.ship
    gunner = None if gun.gunner is None else gun.next_gunner()
    roller: Roller = attacker if gunner is None else gunner
    score = shot.score(gunner)

    gun.declare(attacker, target, log)
    if gunner is not None:
        gun.spend_action(gunner)
    gun.fired.count += guns
    if load.magazine is not None:
        gun.spend(load.magazine, guns)
    if log is not None:
        _tell_shot(gun, load, shot, target, roller, score, log)

    degree = roll_check(attacker.id, score, shot.step, roller, fight)
    # Raising a Critical Failure would still be a miss.
    if gunner is not None and degree != CRITICAL:
        degree = last_resort(gunner, degree, fight, wanted=shot.automatic and degree == GOOD, attack=True)
    if degree >= ORDINARY and gun.missile and target.point_defense:
        guns -= _intercept(shot, degree, target, guns, fight)
    if degree >= ORDINARY and guns and target.crew:
        degree = _defenders_last_resort(shot, load, target, guns, degree, fight)
    if degree < ORDINARY or not guns:
        if log is not None:
            log.add("miss", attacker.id, stopped=not guns)
        return
    blows = shot.blows[degree - ORDINARY]
    overload = amount_of(attacker, DAMAGE, gun.id) if attacker.effects else 0
    gun.score(land(target, blows if guns == shot.guns else blows[:guns], shot.aim, roller, fight, overload), log)


def _tell_shot(gun: Gun, load: Load, shot: GunShot, target: Starship, roller: Roller, score: int, log: Log) -> None:
    guns, magazine = shot.guns, load.magazine
    attacker = gun.ship.id
    if gun.harmed_this_phase():
        log.add("simultaneous", attacker)
    if shot.maneuver_denied:
        log.add("no-evasion", target.id)
    if gun.gunner is not None and roller is not gun.gunner:
        log.add("other-guns", attacker, crew=gun.gunner.name)
    if magazine is not None:
        log.add("ammunition", attacker, used=guns, left=magazine.left, shot=load.name, missile=gun.missile)
    log.add(
        "battery" if guns > 1 else "aim",
        attacker,
        who=roller.name,
        guns=guns,
        shot=load.name,
        score=score,
        step=shot.step,
        modifiers=shot.modifiers,
        origin="ruling" if shot.ruled else "article" if guns > 1 else "book",
    )


def _intercept(shot: GunShot, hit: int, ship: Starship, missiles: int, fight: Fight) -> int:
    """How many of a hit's missiles point defence shoots down. Each missile draws one shot, while shots last."""
    stopped = 0
    log = fight.log
    for gun in ship.point_defense:
        gunners = gun.interceptors(missiles, fight)
        if not gunners:
            continue
        modifiers = gun.intercept_modifiers()
        step = total(modifiers)
        for gunner in gunners:
            roller: Roller = ship if gunner is None else gunner
            score = gun.skill(gunner)
            if log is not None:
                log.add("point-defense", ship.id, weapon=gun.name, score=score, step=step, modifiers=modifiers)
            wanted = roller.standing is NO_ORDERS or _offer_intercept(roller, shot, hit, ship, fight)
            control = fight.rolls.may_roll_under("point-defense", D20, score, roller, wanted)
            if control == DECLINED:
                if log is not None:
                    log.add("held-fire", ship.id, weapon=gun.name)
                break
            gun.fired.count += 1
            missiles -= 1
            degree = roll_check(ship.id, score, step, roller, fight, control=control)
            if degree == FAILURE:
                degree = last_resort(gunner, degree, fight)
            if degree >= ORDINARY:
                stopped += 1
                if log is not None:
                    log.add("intercepted", ship.id)
    return stopped


def _offer_intercept(gunner: Roller, shot: GunShot, hit: int, ship: Starship, fight: Fight) -> bool:
    """Apply the gunner's standing order. Returns whether they shoot if they are not asked."""
    dice = shot.blows[hit - ORDINARY][0].dice
    heavy = is_heavy((dice.lowest + dice.highest) * shot.guns / 2, ship.hull()[1])
    fight.rolls.offer(manner(gunner.standing.intercept, heavy=heavy))
    return defends(gunner.standing.intercept, heavy=heavy, worthwhile=True, free=True)


def _defenders_last_resort(shot: GunShot, load: Load, ship: Starship, guns: int, degree: int, fight: Fight) -> int:
    """The degree of a hit after the defenders' chance to lower it.

    Anyone aboard may spend the point. `yes` means the pilot, or else the first who has one.
    """
    if ship.amazing_only.on and degree < AMAZING:
        return degree
    able: list[Crew] = []
    for member in ship.crew:
        if member.last_resorts.left > 0 and not member.out.on:
            able.insert(0 if member.station == PILOT else len(able), member)
    if not able:
        return degree
    willing = [member for member in able if offers_last_resort(member.standing, amazing=degree == AMAZING)]
    able = willing or able
    choices = [NO, YES] + [member.id for member in able[1:]]
    if fight.round and degree < AMAZING:
        # A squadron's round is a dozen small hits, and nobody wants a question for each.
        choices.append(_AMAZING_ONLY)
    stakes = "" if fight.log is None else _stakes(load, guns, degree)
    default = YES if willing and shot.automatic and degree == AMAZING else NO
    fight.rolls.offer(ASK if willing else NEVER)
    chosen = fight.rolls.choose(
        "defender-last-resort", _DEFENDERS_PROMPTS[degree], choices, default, able[0], secret=stakes
    )
    if chosen == _AMAZING_ONLY:
        ship.amazing_only.on = True
        return degree
    if chosen == NO:
        return degree
    return spend_last_resort(able[choices.index(chosen) - 1], fight, before=degree, after=degree - 1)


def _stakes(load: Load, guns: int, degree: int) -> str:
    each = f"{guns} x " if guns > 1 else ""
    results = ["a miss"] + [each + code for code in load.text.split("/")]
    return f"That turns {results[degree]} into {results[degree - 1]}."
