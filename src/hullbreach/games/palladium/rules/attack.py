"""One whole attack: the strike, the target's defences and the damage."""

# mypyc

from hullbreach.dice.dice import D20
from hullbreach.dice.rolls import Rolls
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.effects import DAMAGE, amount_of, overloaded
from hullbreach.engine.steps import Log
from hullbreach.games.palladium.rules.damage import apply_hit, land
from hullbreach.games.palladium.rules.defence import dodge, intercept
from hullbreach.games.palladium.rules.rolls import strikes
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.games.palladium.rules.shot import GunShot


def resolve(shot: GunShot, target: Starship, fight: Fight) -> None:
    attacker = shot.attacker
    gun = shot.gun
    rolls = fight.rolls
    log = fight.log
    gun.declare(attacker, target, log)
    gun.fired.count += shot.guns
    if gun.gunner is not None:
        gun.gunner.attacks.count += 1
    if shot.magazine is not None:
        gun.spend(shot.magazine, shot.uses)
    if log is not None:
        _tell_shot(shot, log)

    hit_on = attacker.settings.hit_on
    strike = rolls.roll_over("strike", D20, shot.bonus, hit_on, gun.roller)
    natural = rolls.natural
    hit = strikes(natural, strike, hit_on)
    if log is not None:
        modifiers = [] if rolls.marked else shot.modifiers
        log.add("strike", attacker.id, natural=natural, modifiers=modifiers, total=strike, need=hit_on, hit=hit)
    if not hit:
        return

    missiles = shot.missiles
    if shot.can_be_shot_down:
        missiles = intercept(shot, target, fight)
        if not missiles:
            return
    if target.can_dodge and dodge(shot, natural, strike, missiles, target, fight):
        return

    rolled = _roll_volley(shot, missiles, rolls) if missiles else rolls.roll("damage", shot.dice, gun.roller)
    damage = rolled * 2 if natural == 20 else rolled
    if log is not None:
        each = 0 if attacker.settings.roll_each_missile or not missiles else rolled // missiles
        origin = shot.load.origin or "book"
        log.add("damage", target.id, damage=max(0, damage), rolled=rolled, missiles=missiles, each=each, origin=origin)
    if attacker.effects:
        damage = overloaded(damage, amount_of(attacker, DAMAGE, gun.id), target.id, log)
    blow = shot.blow
    blow.strike = strike
    blow.missiles = missiles
    blow.weakest = attacker.tactics.weakest
    if damage <= 0:
        gun.score(0, log)
    elif log is None:
        gun.score(apply_hit(blow, damage, target, rolls, None), None)
    else:
        gun.score(land(blow, damage, target, rolls, log), log)


def _tell_shot(shot: GunShot, log: Log) -> None:
    """The shot is told before the strike is rolled, so that the gunner knows what a called shot needs."""
    called = shot.blow.called and not shot.missiles and shot.attacker.settings.hull_regions
    if shot.missiles or shot.guns > 1 or shot.load.id or shot.magazine is not None or called:
        log.add(
            "shot",
            shot.attacker.id,
            guns=shot.guns,
            missiles=shot.missiles,
            load=shot.load.name,
            ammo=None if shot.magazine is None else shot.magazine.left,
            called=called,
            origin="ruling" if shot.guns > 1 else "table",
        )


def _roll_volley(shot: GunShot, missiles: int, rolls: Rolls) -> int:
    if shot.attacker.settings.roll_each_missile:
        return rolls.roll("damage", shot.dice.repeated(missiles), shot.gun.roller)
    return rolls.roll("damage", shot.dice, shot.gun.roller) * missiles
