"""The simulator's short cut for a row of guns that all fire one plain shot at one target.

It rolls the same dice as `attack.resolve` would for each gun. What cannot change between guns, it asks the rules once.
"""

# mypyc

from hullbreach.engine.fight import Fight
from hullbreach.games.palladium.rules.damage import apply_hit, hit_main_body, hit_region
from hullbreach.games.palladium.rules.defence import dodge
from hullbreach.games.palladium.rules.hull import Section
from hullbreach.games.palladium.rules.regions import wear
from hullbreach.games.palladium.rules.rolls import strikes
from hullbreach.games.palladium.rules.routing import defeats, draw_region, route
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.games.palladium.rules.shot import GunShot


class Salvo:
    """Only for direct fire that always does damage, by single guns that need no ammunition.

    It serves for any target with the same profile as this one.
    """

    def __init__(self, shot: GunShot, target: Starship) -> None:
        self.shot = shot
        settings, section = target.settings, target.sections[0]
        self.least_natural = 1
        while not strikes(self.least_natural, self.least_natural + shot.bonus, shot.attacker.settings.hit_on):
            self.least_natural += 1
        # Whether every hit that passes the field lands on one section, with regions whose wear spares their locations.
        plain = settings.hull_regions and not settings.any_collateral
        self.one_section = plain and not target.divided and bool(section.standing)
        self.reaches_main_body = bool(route(shot.blow, section, settings))
        # Whether it defeats all of that section's armour, whatever the strike roll.
        thickest = max([section.armor] + [kind.armor for kind in section.kinds])
        self.pierces = not settings.strike_test and defeats(shot.blow, thickest, settings)

    def fire(self, most: int, target: Starship, fight: Fight) -> int:
        """Fire up to that many times, until the target falls or changes. Returns how many times.

        There must be no log, and no job's effect on either ship.
        """
        shot, rolls = self.shot, fight.rolls
        gun, blow, dice = shot.gun, shot.blow, shot.dice
        revision, section = target.revision, target.sections[0]
        blow.weakest = shot.attacker.tactics.weakest
        bare = self.one_section and (target.field is None or not target.field.struck(blow.facing).left)
        fired = hits = dealt = 0
        while fired < most and target.revision == revision:
            fired += 1
            natural = rolls.d20()
            if natural < self.least_natural:
                continue
            blow.strike = natural + shot.bonus
            if target.can_dodge and dodge(shot, natural, blow.strike, 0, target, fight):
                continue
            hits += 1
            damage = rolls.throw(dice) * dice.times + dice.plus
            if natural == 20:
                damage *= 2
            if not bare:
                dealt += apply_hit(blow, damage, target, rolls, None)
            elif self.reaches_main_body:
                dealt += _hit_main_body(damage, target, section)
            else:
                kind, number = draw_region(blow, target, section, rolls)
                if self.pierces and kind.unhit > 1 and kind.sound.left > 0 and number not in kind.locations:
                    # No armour stops the blow, and the loss of this region could change nothing else.
                    had = kind.take(number, damage)
                    dealt += damage if damage < had else had
                    if damage - had > 1:
                        dealt += _hit_main_body((damage - had) // 2, target, section)
                else:
                    dealt += hit_region(blow, damage, target, section, kind, number, None)
        gun.fired.count += fired
        gun.attacks += fired
        gun.hits += hits
        gun.dealt += dealt
        if gun.gunner is not None:
            gun.gunner.attacks.count += fired
        return fired


def _hit_main_body(damage: int, ship: Starship, section: Section) -> int:
    """`hit_main_body` for a ship of one section, where wear that leaves an unhit region standing is one subtraction."""
    main_body = section.main_body
    if damage >= main_body.left:
        return hit_main_body(damage, ship, section, None)
    main_body.left -= damage
    if damage >= section.least_wearing:
        full = main_body.full
        for kind in section.standing:
            share, sound = damage * kind.full // full, kind.sound
            if share < sound.left and kind.unhit:
                sound.left -= share
            elif share:
                wear(share, ship, section, kind, None)
    return damage
