"""The simulator's short cut for a row of guns that all fire one plain shot at one target.

It rolls the same dice as `attack.resolve` would for each gun, and counts the shots once at the end.
"""

# mypyc

from hullbreach.dice.dice import D20
from hullbreach.engine.fight import Fight
from hullbreach.games.palladium.rules.damage import apply_hit
from hullbreach.games.palladium.rules.defence import dodge
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.games.palladium.rules.shot import GunShot


def fire_salvo(shot: GunShot, most: int, target: Starship, fight: Fight) -> int:
    """Fire up to that many times, until the target falls or changes. Returns how many times.

    Only for one gun's direct fire, with no log, no ammunition and no job's effect on either ship.
    """
    gun, blow, rolls = shot.gun, shot.blow, fight.rolls
    blow.weakest = shot.attacker.tactics.weakest
    revision = target.revision
    fired = hits = dealt = 0
    while fired < most:
        fired += 1
        natural = rolls.roll("strike", D20, None)
        if natural < shot.least_natural:
            continue
        blow.strike = natural + shot.bonus
        if target.can_dodge and dodge(shot, natural, blow.strike, 0, target, fight):
            continue
        hits += 1
        damage = rolls.roll("damage", shot.dice, None)
        if damage > 0:
            dealt += apply_hit(blow, damage * 2 if natural == 20 else damage, target, rolls, None)
            if target.revision != revision or not target.fighting:
                break
    gun.fired.count += fired
    gun.attacks += fired
    gun.hits += hits
    gun.dealt += dealt
    if gun.gunner is not None:
        gun.gunner.attacks.count += fired
    return fired
