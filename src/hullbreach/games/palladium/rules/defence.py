"""What a ship can do about an attack that is going to hit: shoot the missiles down, and dodge."""

# mypyc

from typing import Final

from hullbreach.dice.dice import D4, D20, D100
from hullbreach.dice.rolls import DECLINED, Roller, Rolls
from hullbreach.dice.standing import NEVER, NO_ORDERS, defends, is_heavy, manner
from hullbreach.engine.fight import Fight
from hullbreach.games.palladium.rules.rolls import dodges, strikes
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.games.palladium.rules.shot import GunShot
from hullbreach.games.palladium.rules.weapons import Gun

# A volley of this many cannot be dodged.
UNDODGEABLE: Final = 4


# Dodging.


def why_no_dodge(missiles: int, ship: Starship, fight: Fight) -> str:
    """What stops a ship that has a dodge bonus from using it; empty if nothing."""
    if not ship.fighting:
        return "it is out of the fight"
    if fight.surprise and fight.surprised(ship):
        return "it is surprised"
    if ship.drifting():
        return "it has lost its engines and is drifting"
    if missiles >= UNDODGEABLE:
        return "the volley is too large to dodge"
    return "" if _dodges_left(ship) > 0 else "the pilot has no action left this round"


def _dodges_left(ship: Starship) -> int:
    pilot = ship.pilot
    used = ship.dodges.count if pilot is None else ship.actions_used(pilot)
    actions = ship.actions(pilot)
    gun = _pilots_gun(ship)
    if gun is None:
        return actions - used
    # The pilot also fires this gun, and each dodge has already cost one of its shots.
    times_fired = (gun.fired.count + gun.working - 1) // gun.working
    return max(actions, gun.rate) - max(used, times_fired)


def _pilots_gun(ship: Starship) -> Gun | None:
    gun = ship.main_gun
    return gun if gun is not None and gun.gunner is None and gun.working else None


def bonus_to_dodge(shot: GunShot, ship: Starship) -> int:
    """Some heavy weapons are easier for a small craft to dodge."""
    return ship.dodge_bonus + (shot.gun.small_craft_dodge if ship.small else 0)


def dodge(shot: GunShot, strike_natural: int, strike: int, missiles: int, ship: Starship, fight: Fight) -> bool:
    """Whether the ship dodges the attack. A pilot who is not asked tries whenever a dodge could succeed."""
    log = fight.log
    why = why_no_dodge(missiles, ship, fight)
    if why:
        if log is not None:
            log.add("no-dodge", ship.id, why=why)
        return False
    bonus = bonus_to_dodge(shot, ship)
    pilot = ship.pilot
    who: Roller = ship if pilot is None else pilot
    need = 20 + bonus if strike_natural == 20 else strike
    # No player is asked for a hopeless dodge, but one that was rolled all the same counts.
    hope = need <= 20 + bonus
    wanted = hope
    if hope and (log is not None or who.standing is not NO_ORDERS):
        wanted = _offer_dodge(who, _is_heavy(shot, missiles, ship), ship, fight)
    total = fight.rolls.may_roll_over("dodge", D20, bonus, need, who if hope else None, wanted)
    if total == DECLINED:
        if log is not None and not hope:
            log.add("no-dodge", ship.id, why="even a 20 would fall short")
        return False
    if pilot is None:
        ship.dodges.count += 1
    else:
        pilot.spent.count += 1
    gun = _pilots_gun(ship)
    if gun is not None:
        gun.fired.count += gun.working
    dodged = dodges(fight.rolls.natural, total, strike_natural, strike)
    if log is not None:
        added = 0 if fight.rolls.marked else bonus
        log.add("dodge", ship.id, total=total, bonus=added, strike=strike, critical=strike_natural == 20, dodged=dodged)
    return dodged


def _is_heavy(shot: GunShot, missiles: int, ship: Starship) -> bool:
    return is_heavy((shot.dice.lowest + shot.dice.highest) * max(1, missiles) / 2, ship.hull()[1])


def _offer_dodge(pilot: Roller, heavy: bool, ship: Starship, fight: Fight) -> bool:
    """Apply the pilot's standing orders. Returns whether they dodge if they are not asked."""
    left = _dodges_left(ship) - pilot.standing.keep_back
    order = pilot.standing.dodge if left > 0 else NEVER
    if fight.log is not None:
        cost = "an action" if _pilots_gun(ship) is None else "an action and a shot"
        fight.rolls.offer(manner(order, heavy=heavy), f"costs {cost}; {left} left")
    return defends(order, heavy=heavy, worthwhile=True, free=False)


# Shooting missiles down.


def can_intercept(gun: Gun, attacker: Starship, fight: Fight) -> bool:
    ship = gun.ship
    if gun.shots_left() <= 0 or gun.stocked() is None or not ship.fighting or fight.surprised(ship):
        return False
    return gun.bears(fight.engagement(ship, attacker).own_facing)


def _worth_intercepting(gun: Gun, shot: GunShot) -> bool:
    """A gunner who is not asked gives up a shot that does less than the volley would, but never splits linked guns."""
    load = gun.stocked()
    if load is None or (gun.linked and gun.count > 1):
        return False
    return load.average * gun.volley < shot.load.average * shot.missiles


def intercept(shot: GunShot, ship: Starship, fight: Fight) -> int:
    """One of the ship's weapons may shoot at the volley. Returns the missiles that remain."""
    declined: list[Roller] = []
    will_dodge = ship.can_dodge and not why_no_dodge(shot.missiles, ship, fight)
    for gun in ship.defences:
        if gun.roller in declined or not can_intercept(gun, shot.attacker, fight):
            continue
        wanted = not will_dodge and _worth_intercepting(gun, shot)
        if gun.roller.standing is not NO_ORDERS:
            order, heavy = gun.roller.standing.intercept, _is_heavy(shot, shot.missiles, ship)
            fight.rolls.offer(manner(order, heavy=heavy), "costs a shot")
            wanted = defends(order, heavy=heavy, worthwhile=wanted, free=False)
        bonus = gun.own_bonus()
        # A natural 1 misses whatever the bonus.
        need = max(ship.settings.hit_on, 2 + bonus)
        total = fight.rolls.may_roll_over("intercept", D20, bonus, need, gun.roller, wanted)
        if total != DECLINED:
            return _shoot_down(ship, gun, total, shot.missiles, fight)
        declined.append(gun.roller)
    return shot.missiles


def _shoot_down(ship: Starship, gun: Gun, total: int, missiles: int, fight: Fight) -> int:
    log = fight.log
    gun.fired.count += 1
    if gun.gunner is not None:
        gun.gunner.attacks.count += 1
    load = gun.stocked()
    if load is not None and load.magazine is not None:
        gun.spend(load.magazine, load.uses)
    hit = strikes(fight.rolls.natural, total, ship.settings.hit_on)
    if log is not None:
        log.add("intercept", ship.id, weapon=gun.name, total=total, need=ship.settings.hit_on, hit=hit)
    if not hit:
        return missiles
    downed = 1 if missiles == 1 else min(missiles, _blast(gun, missiles, fight.rolls))
    if log is not None:
        log.add("shot-down", ship.id, downed=downed, left=missiles - downed)
    return missiles - downed


def _blast(gun: Gun, missiles: int, rolls: Rolls) -> int:
    """How many missiles go up with the one that was hit, itself included."""
    roll = rolls.roll("blast", D100, gun.roller)
    if gun.launcher:
        return missiles if roll <= 75 else 1
    if roll <= 30:
        return 1 + rolls.roll("missiles", D4, gun.roller)
    return (missiles + 1) // 2 if roll <= 60 else missiles
