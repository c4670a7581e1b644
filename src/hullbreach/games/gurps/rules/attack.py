"""One attack: the strike, point defence, the dodge, and each hit that is left."""

# mypyc

from hullbreach.dice.dice import THREE_D6
from hullbreach.dice.rolls import DECLINED
from hullbreach.dice.standing import ASK, defends, is_heavy, manner
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.effects import DAMAGE, amount_of, overloaded
from hullbreach.engine.steps import Log, total
from hullbreach.games.gurps.rules.cloak import detect
from hullbreach.games.gurps.rules.damage import knock_out, land
from hullbreach.games.gurps.rules.loads import ONE_MPS, Warhead, impact_speed
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.shot import Shot, weapon_modifiers
from hullbreach.games.gurps.rules.success import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    OUTCOMES,
    highest_success,
    hits,
    outcome,
)
from hullbreach.games.gurps.rules.weapons import Battery


def attack(ship: GurpsShip, battery: Battery, target: GurpsShip, shot: Shot, fight: Fight) -> None:
    log, volley = fight.log, shot.volley
    battery.declare(ship, target, log)
    if fight.conditions:
        detect(ship, fight)
    battery.fired.count += volley.guns
    warhead = volley.warhead
    if warhead is not None:
        _spend(battery, warhead, volley.shots, log)

    roll = fight.rolls.roll_under("strike", THREE_D6, shot.hits_on, battery.roller)
    result = shot.outcomes[roll]
    scored = shot.hits[roll]
    if log is not None:
        _tell_strike(battery, shot, roll, log)
    if scored and target.fighting and not (fight.surprise and fight.surprised(target)):
        if warhead is not None:
            scored = _point_defense(target, shot, scored, fight)
        if scored and result != CRITICAL_SUCCESS and target.fighting:
            scored = _dodge(target, shot, scored, fight)
    if scored:
        battery.score(_land_hits(battery, target, shot, scored, fight), log)
    elif result == CRITICAL_FAILURE:
        _malfunction(ship, battery, fight)
    if warhead is not None and not battery.ammo[warhead.id].left:
        ship.take_stock(log)


def _spend(battery: Battery, warhead: Warhead, shots: int, log: Log | None) -> None:
    magazine = battery.ammo[warhead.id]
    battery.spend(magazine, shots)
    if log is not None:
        log.add("ammunition", battery.ship.id, battery.place, warhead=warhead.name, spent=shots, left=magazine.left)


def _tell_strike(battery: Battery, shot: Shot, roll: int, log: Log) -> None:
    mode = shot.volley.mode
    log.add(
        "strike",
        battery.ship.id,
        skill=battery.skill,
        modifiers=shot.modifiers,
        need=shot.need,
        roll=roll,
        outcome=OUTCOMES[shot.outcomes[roll]],
        mode=mode.name if len(battery.modes) > 1 else "",
        shots=shot.volley.shots,
        hits=shot.hits[roll],
    )
    if battery.estimated:
        log.add("small-weapon", battery.ship.id, battery.place, size=mode.size)


def _land_hits(battery: Battery, target: GurpsShip, shot: Shot, scored: int, fight: Fight) -> int:
    """Returns the dHP that the target loses."""
    log, blow = fight.log, shot.blow
    if log is not None:
        _tell_speed(battery, shot, log)
    if not blow.dice.highest:
        if log is not None:
            log.add("harmless", target.id)
        return 0
    dealt = 0
    for _ in range(scored):
        roll = fight.rolls.roll("damage", blow.dice, battery.roller)
        damage = roll * blow.times // blow.over if roll > 0 else 0
        if log is not None:
            log.add("damage", target.id, dice=blow.dice.text, times=blow.times, over=blow.over, damage=damage)
        if battery.ship.effects:
            damage = overloaded(damage, amount_of(battery.ship, DAMAGE, battery.id), target.id, log)
        dealt += land(target, shot.aim, blow, damage, fight)
        if not target.fighting and target.broken_up():
            break
    return dealt


def _tell_speed(battery: Battery, shot: Shot, log: Log) -> None:
    mode, warhead = shot.volley.mode, shot.volley.warhead
    speed = impact_speed(mode, shot.engagement)
    if warhead is not None and warhead.dice is None and speed != ONE_MPS:
        log.add("closing-speed", battery.ship.id, dice=mode.dice.text, mps=speed / ONE_MPS)


def _malfunction(ship: GurpsShip, battery: Battery, fight: Fight) -> None:
    if fight.log is not None:
        fight.log.add("malfunction", ship.id, battery.place, weapon=battery.name)
    knock_out(ship, battery.part.slot, fight, destroy=False)


def _offer(order: str, shot: Shot, incoming: int, ship: GurpsShip, fight: Fight) -> bool:
    """Apply a standing order to a defence, which costs nothing. Returns whether it is made if nobody is asked."""
    heavy = is_heavy((shot.blow.lowest + shot.blow.highest) * incoming / 2, ship.dhp.full)
    fight.rolls.offer(manner(order, heavy=heavy))
    return defends(order, heavy=heavy, worthwhile=True, free=True)


def _point_defense(ship: GurpsShip, shot: Shot, incoming: int, fight: Fight) -> int:
    """The ship's held beams fire in turn at the incoming hits. Returns how many get past."""
    aim = shot.aim
    for battery in ship.beams:
        while incoming and battery.held.left and ship.fighting and battery.bears_from(aim.section, stated=aim.stated):
            guns = battery.on_guard()
            if not guns:
                break
            mode = battery.fastest
            shots = guns * mode.shots
            modifiers = weapon_modifiers(battery, mode, shots)
            need = battery.skill + total(modifiers)
            gunner = battery.roller
            wanted = _offer(gunner.standing.intercept, shot, incoming, ship, fight)
            roll = fight.rolls.may_roll_under("point-defense", THREE_D6, highest_success(need), gunner, wanted)
            if roll == DECLINED:
                break
            battery.guarded.count += guns
            stopped = min(incoming, hits(roll, need, mode.rcl, shots))
            incoming -= stopped
            if fight.log is not None:
                fight.log.add(
                    "point-defense",
                    ship.id,
                    battery.place,
                    weapon=battery.name,
                    skill=battery.skill,
                    modifiers=modifiers,
                    need=need,
                    roll=roll,
                    stopped=stopped,
                    left=incoming,
                )
            if outcome(roll, need) == CRITICAL_FAILURE:
                _malfunction(ship, battery, fight)
    return incoming


def _dodge(ship: GurpsShip, shot: Shot, incoming: int, fight: Fight) -> int:
    """A dodge cancels one hit, and one more for each point of its margin. Returns how many are left."""
    if not ship.engines_working:
        if fight.log is not None:
            fight.log.add("no-dodge", ship.id)
        return incoming
    need = ship.dodge + shot.dodge_bonus
    order = ship.pilot.standing.dodge
    wanted = order == ASK or _offer(order, shot, incoming, ship, fight)
    roll = fight.rolls.may_roll_under("dodge", THREE_D6, highest_success(need), ship.pilot, wanted)
    if roll == DECLINED:
        return incoming
    dodged = hits(roll, need, rcl=1, shots=incoming)
    if fight.log is not None:
        fight.log.add(
            "dodge",
            ship.id,
            skill=ship.dodge,
            modifiers=shot.dodge_modifiers,
            need=need,
            roll=roll,
            dodged=dodged,
            left=incoming - dodged,
        )
    return incoming - dodged
