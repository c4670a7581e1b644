"""An attack with everything chosen and nothing rolled."""

# mypyc

from hullbreach.engine.engagement import Engagement
from hullbreach.engine.shots import Shot
from hullbreach.engine.steps import total
from hullbreach.games.palladium.rules.ranges import CLOSE, band
from hullbreach.games.palladium.rules.routing import Blow
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.games.palladium.rules.weapons import Gun, Load


class GunShot(Shot):
    """`guns` of a row fire one load together. `missiles` is 0 for direct fire."""

    def __init__(
        self, attacker: Starship, gun: Gun, load: Load, engagement: Engagement, *, guns: int, missiles: int
    ) -> None:
        super().__init__(engagement, load.magazine, (missiles or guns) * load.uses)
        self.attacker = attacker
        self.gun = gun
        self.load = load
        self.guns = guns
        self.missiles = missiles
        self.modifiers = gun.own_modifiers() + engagement.modifiers
        self.bonus = total(self.modifiers)
        # One missile's dice, or those of all the guns.
        self.dice = load.dice if missiles else load.dice.repeated(guns)
        self.can_be_shot_down = missiles > 0 and band(engagement) > CLOSE
        self.blow = Blow(load.rating, capital=gun.capital, size=gun.size, missiles=missiles, facing=engagement.facing)
