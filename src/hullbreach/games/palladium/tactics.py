"""How `auto` and the simulator fire a Palladium ship's weapons and work its force field."""

# mypyc

from typing import Final

from hullbreach.engine.crew import ENGINEERING, Actor
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import ENGINES, Ship
from hullbreach.engine.shots import Shot
from hullbreach.engine.tactician import Tactician
from hullbreach.engine.weapon import Weapon
from hullbreach.games.palladium.reckoning import expected_harm
from hullbreach.games.palladium.rules.attack import resolve
from hullbreach.games.palladium.rules.defence import UNDODGEABLE
from hullbreach.games.palladium.rules.field import ForceField
from hullbreach.games.palladium.rules.hull import Aim
from hullbreach.games.palladium.rules.routing import ANYWHERE, Blow, can_harm, defeats
from hullbreach.games.palladium.rules.salvo import Salvo
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.games.palladium.rules.shot import GunShot
from hullbreach.games.palladium.rules.weapons import Gun, Load

# Smart tactics try each number of linked guns up to this, and all of them.
_SIZES_TRIED: Final = 8
# A heavier load, or a smaller battery, must be better by this factor to be chosen.
_WORTH_IT: Final = 1.02


class PlannedShot(GunShot):
    """A shot, with whether its best roll could hurt the target that it was planned for."""

    def __init__(
        self,
        attacker: Starship,
        gun: Gun,
        load: Load,
        target: Starship,
        engagement: Engagement,
        *,
        guns: int,
        missiles: int,
    ) -> None:
        super().__init__(attacker, gun, load, engagement, guns=guns, missiles=missiles)
        self.blow.strike = 20 + self.bonus
        self.harms = self.dice.highest > 0 and can_harm(self.blow, target)
        # Only where each gun of the row would be given this same shot, for as long as the target is unchanged.
        repeats = not (gun.linked or gun.launcher or gun.ammo)
        self.salvo = Salvo(self, target) if repeats and self.dice.lowest > 0 else None


class PalladiumTactician(Tactician):
    def fire(self, attacker: Ship, weapon: Weapon, target: Ship, attacks: int, careful: bool, fight: Fight) -> int:
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        guns = max(1, min(weapon.working, weapon.shots_left())) if weapon.linked else 1
        shot = self.best_shot(attacker, weapon, target, fight.engagement(attacker, target), guns)
        if not isinstance(shot, PlannedShot) or (careful and not shot.harms):
            return 0 if careful else attacks
        return _fire(shot, attacks, target, fight)

    def fire_some(self, attacker: Ship, weapon: Weapon, target: Ship, guns: int, fight: Fight) -> int:
        """Linked guns may be split, and launchers linked. Ammunition is not spent where it can do nothing."""
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        engagement = fight.engagement(attacker, target)
        shot = self.best_shot(attacker, weapon, target, engagement, guns if weapon.linked or weapon.launcher else 1)
        if not isinstance(shot, PlannedShot) or (shot.magazine is not None and not shot.harms):
            return guns
        return _fire(shot, guns, target, fight) * shot.guns

    def harm(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> float:
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        guns = weapon.working
        if not guns:
            return 0.0
        shot = self.best_shot(attacker, weapon, target, engagement, guns if weapon.linked or weapon.launcher else 1)
        return _harm_a_gun(shot, target) * guns * weapon.rate if isinstance(shot, PlannedShot) else 0.0

    def endurance(self, ship: Ship) -> float:
        assert isinstance(ship, Starship)
        return float(max(1, ship.hull()[0] + (0 if ship.field is None else min(ship.field.each, ship.field.total()))))

    def can_hurt(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> bool:
        assert isinstance(weapon, Gun)
        if not weapon.working:
            return False
        shot = self.best_shot(attacker, weapon, target, engagement, weapon.working if weapon.linked else 1)
        return isinstance(shot, PlannedShot) and shot.harms

    def plan(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement, guns: int) -> Shot | None:
        """The hardest-hitting load that can hurt the target, or else the weakest that is left."""
        assert isinstance(attacker, Starship) and isinstance(weapon, Gun) and isinstance(target, Starship)
        if not weapon.bears(engagement.own_facing) or not weapon.reaches(engagement):
            return None
        if attacker.tactics.smart:
            return _smart_shot(attacker, weapon, target, engagement, guns)
        weakest: PlannedShot | None = None
        for load in sorted(weapon.loads, key=_average, reverse=True):
            shot = _fullest_shot(attacker, weapon, load, target, engagement, guns)
            if shot is not None and shot.harms:
                return shot
            weakest = shot or weakest
        return weakest

    def work(self, actor: Actor, fight: Fight) -> bool:
        """On its first turn of a round, the engineer or else the unnamed crew sees to a variable field."""
        if actor.taken:
            return False
        ship = actor.ship
        assert isinstance(ship, Starship)
        field = ship.field
        if field is not None and field.variable and actor.crew is ship.at_station(ENGINEERING):
            refill_facing_to_enemy(ship, field, fight)
        return False


def _fire(shot: PlannedShot, most: int, target: Starship, fight: Fight) -> int:
    """Fire the shot once or, where the simulator can, up to that many times. Returns how many times."""
    attacker = shot.attacker
    if attacker.aim and not shot.missiles:
        _call_shot(shot, attacker.aim, target, fight)
    elif most > 1 and shot.salvo is not None and fight.log is None and not attacker.effects and not target.effects:
        return shot.salvo.fire(most, target, fight)
    else:
        resolve(shot, target, fight)
    return 1


def _smart_shot(attacker: Starship, gun: Gun, target: Starship, engagement: Engagement, guns: int) -> Shot | None:
    """The load and the number of guns that do most for each gun. Of equals, the lightest load and the usual number."""
    sizes = list(range(1, min(guns, _SIZES_TRIED) + 1))
    sizes.insert(0 if gun.linked else len(sizes), guns)
    best: PlannedShot | None = None
    for size in dict.fromkeys(sizes):
        for load in sorted(gun.loads, key=_average):
            shot = _fullest_shot(attacker, gun, load, target, engagement, size)
            if shot is not None and (best is None or _harm_a_gun(shot, target) > _harm_a_gun(best, target) * _WORTH_IT):
                best = shot
    return best


def _harm_a_gun(shot: PlannedShot, target: Starship) -> float:
    if shot.harm < 0:
        # Firing leaves its own figures in the blow.
        shot.blow.strike, shot.blow.missiles = 20 + shot.bonus, shot.missiles
        shot.harm = expected_harm(shot, target) / shot.guns if shot.harms else 0.0
    return shot.harm


def _call_shot(shot: PlannedShot, system: str, target: Starship, fight: Fight) -> None:
    """Fire at the target's engines or weapons, if it has one that this shot can hurt."""
    blow = shot.blow
    blow.strike = 20 + shot.bonus
    aim = _aim_at(system, blow, target)
    if aim is not None:
        blow.aim, blow.called, blow.aim_needs_call = aim, True, True
    resolve(shot, target, fight)
    blow.aim, blow.called, blow.aim_needs_call = ANYWHERE, False, False


def _aim_at(system: str, blow: Blow, target: Starship) -> Aim | None:
    if system == ENGINES:
        locations = target.engines.locations
    else:
        locations = [mount.location for gun in target.guns for mount in gun.mounts if mount.location is not None]
    aim = Aim()
    for location in locations:
        if location.works() and (target.small or defeats(blow, location.armor, target.settings)):
            aim.location = location
            return aim
    for group in target.engines.groups if system == ENGINES else []:
        for kind in group.kinds:
            if kind.stands() and defeats(blow, kind.armor, target.settings):
                aim.section, aim.kind, aim.number = group.section, kind, kind.weakest(standing=True)
                return aim
    return None


def _average(load: Load) -> int:
    return load.average


def _fullest_shot(
    attacker: Starship, gun: Gun, load: Load, target: Starship, engagement: Engagement, guns: int
) -> PlannedShot | None:
    """As much as the magazine can feed, or None if it is empty. A small craft gets just too many missiles to dodge."""
    missiles = 0
    if gun.launcher:
        volley = gun.volley * guns
        missiles = load.supply(min(volley, UNDODGEABLE) if target.small else volley)
        guns = min(guns, missiles)
    else:
        guns = load.supply(guns)
    return PlannedShot(attacker, gun, load, target, engagement, guns=guns, missiles=missiles) if guns else None


def refill_facing_to_enemy(ship: Starship, field: ForceField, fight: Fight) -> None:
    enemies = fight.enemies_of(ship)
    if not enemies:
        return
    enemy = ship.target if ship.target is not None and ship.target.fighting else enemies[0]
    facing = fight.engagement(ship, enemy).own_facing
    track = field.facings[facing]
    moved = field.draw(facing, field.each - track.left)
    if moved and fight.log is not None:
        fight.log.add("move-field", ship.id, field.place(facing), moved=moved, source="", left=track.left)
