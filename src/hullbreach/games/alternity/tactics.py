"""How `auto` and the simulator fire an Alternity ship's weapons and keep its named crew busy."""

# mypyc

from typing import Final

from hullbreach.engine.captain import aims_at_systems
from hullbreach.engine.crew import ENGINEERING, PILOT, SENSORS, Actor, Crew
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import ENGINES, Ship
from hullbreach.engine.tactician import Tactician
from hullbreach.engine.weapon import Weapon
from hullbreach.games.alternity.reckoning import expected_harm, worths
from hullbreach.games.alternity.rules import stations
from hullbreach.games.alternity.rules.attack import resolve
from hullbreach.games.alternity.rules.loads import Load
from hullbreach.games.alternity.rules.location import Aim
from hullbreach.games.alternity.rules.parts import Part, any_working
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.shot import GunShot
from hullbreach.games.alternity.rules.weapons import Gun

# Smart tactics try each size of battery up to this, and the whole row.
_SIZES_TRIED: Final = 8
# A later load, or an unusual size of battery, must be better by this factor to be chosen.
_WORTH_IT: Final = 1.02


class AlternityTactician(Tactician):
    def fire(self, attacker: Ship, weapon: Weapon, target: Ship, attacks: int, careful: bool, fight: Fight) -> int:
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        guns = weapon.working() if weapon.linked else 1
        shot = self.best_shot(attacker, weapon, target, fight.engagement(attacker, target), guns)
        if not isinstance(shot, GunShot) or (careful and not shot.gun_can_kill):
            return 0 if careful else attacks
        if shot.aim.reach:
            _steer(shot.aim, attacker, target)
        resolve(weapon, shot, target, fight)
        return 1

    def fire_some(self, attacker: Ship, weapon: Weapon, target: Ship, guns: int, fight: Fight) -> int:
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        shot = self.best_shot(attacker, weapon, target, fight.engagement(attacker, target), _linkable(weapon, guns))
        if not isinstance(shot, GunShot) or (not shot.harm and weapon.loads[shot.load_number].magazine is not None):
            return guns
        if shot.aim.reach:
            _steer(shot.aim, attacker, target)
        resolve(weapon, shot, target, fight)
        return shot.guns

    def harm(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> float:
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        guns = weapon.working()
        if not guns or weapon.intercepts:
            return 0.0
        shot = self.best_shot(attacker, weapon, target, engagement, _linkable(weapon, guns))
        if not isinstance(shot, GunShot):
            return 0.0
        return _harm_a_gun(weapon, shot, weapon.gunner, target) * guns * weapon.actions

    def plan(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement, guns: int) -> GunShot | None:
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        if not weapon.bears(engagement.own_facing):
            return None
        harmful = _harmful_load(weapon, target, engagement)
        if attacker.tactics.smart:
            shot = _smart_shot(weapon, target, engagement, guns)
        else:
            shot = _plain_shot(weapon, harmful or weapon.first_in_stock(), target, engagement)
        if shot is not None:
            shot.automatic, shot.gun_can_kill = True, harmful is not None
        return shot

    def can_hurt(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> bool:
        assert isinstance(weapon, Gun) and isinstance(target, Starship)
        if weapon.intercepts:
            return False
        guns = weapon.working()
        if guns:
            shot = self.best_shot(attacker, weapon, target, engagement, guns if weapon.linked else 1)
            return isinstance(shot, GunShot) and shot.gun_can_kill
        # A named engineer will restart a weapon that is only off-line.
        if weapon.destroyed() or attacker.at_station(ENGINEERING) is None or not weapon.bears(engagement.own_facing):
            return False
        return _harmful_load(weapon, target, engagement) is not None

    def work(self, actor: Actor, fight: Fight) -> bool:
        """A sensor fix or a maneuver won in this round is kept, since another check could only risk it."""
        ship, crew = actor.ship, actor.crew
        if crew is None:
            return (fight.track is not None or bool(fight.goals or ship.tactics.system)) and _fix_to_aim(ship, fight)
        if crew.gunner or not ship.fighting:
            return False
        assert isinstance(ship, Starship)
        attempt = stations.Attempt(ship, crew, crew.score(ship.score), extra=[])
        if crew.station == ENGINEERING:
            return _mend(attempt, fight)
        if crew.station == SENSORS:
            if ship.fix_until.count <= fight.round and (not ship.sensors or any_working(ship.sensors)):
                stations.scan(attempt, fight)
                return True
        elif crew.station == PILOT and ship.evasion_until.count <= fight.round and not ship.drifting():
            stations.evade(attempt, fight)
            return True
        return False


def _steer(aim: Aim, attacker: Ship, target: Starship) -> None:
    """Say where the sensors are to move a hit."""
    aim.weakest = attacker.tactics.weakest
    aim.sought = _places_of(attacker.aim, target) if attacker.aim else ()


def _linkable(gun: Gun, guns: int) -> int:
    """Unnamed crew gain nothing by linking, so they do it only with a row that is built as a battery."""
    return guns if gun.linked or (gun.gunner is not None and guns == gun.working()) else 1


def _plain_shot(gun: Gun, load: Load | None, target: Starship, engagement: Engagement) -> GunShot | None:
    if load is None or not load.reaches(engagement.range):
        return None
    return GunShot(gun, load, gun.volley(load), target, engagement)


def _smart_shot(gun: Gun, target: Starship, engagement: Engagement, guns: int) -> GunShot | None:
    """The load, and the size of the first battery, that get most from all those guns.

    A named gunner rolls for the first attack of an action, and the unnamed crew for the guns that are left.
    """
    gunner = gun.gunner if guns == gun.working() else None
    sizes = [guns, *range(min(guns - 1, _SIZES_TRIED), 0, -1)]
    best: GunShot | None = None
    most, best_size = 0.0, 0
    for load in gun.loads:
        if not load.in_stock() or not load.reaches(engagement.range):
            continue
        single = GunShot(gun, load, 1, target, engagement)
        alone = expected_harm(gun, load, 1, gun.crew_score, single.step, target)
        for size in sizes:
            if load.magazine is None or size <= load.magazine.left:
                step = single.step - gun.battery_steps(1) + gun.battery_steps(size)
                harm = expected_harm(gun, load, size, gun.skill(gunner), step, target) + (guns - size) * alone
                if best is None or harm > most * _WORTH_IT:
                    best, most, best_size = single, harm, size
    if best is not None:
        if best_size > 1:
            best = GunShot(gun, gun.loads[best.load_number], best_size, target, engagement)
        _harm_a_gun(gun, best, gunner, target)
    return best


def _harm_a_gun(gun: Gun, shot: GunShot, gunner: Crew | None, target: Starship) -> float:
    if shot.harm < 0:
        load = gun.loads[shot.load_number]
        shot.harm = expected_harm(gun, load, shot.guns, shot.score(gunner), shot.step, target) / shot.guns
    return shot.harm


def _places_of(system: str, target: Starship) -> tuple[str, ...]:
    """The sections and compartments that hold its working engines or weapons."""
    parts: list[Part] = target.engines if system == ENGINES else [part for gun in target.guns for part in gun.mounts]
    places = [part.location() for part in parts if system and part.sound()]
    return tuple([id for place in places if place is not None for id in (place.id, place.section.id)])


def _fix_to_aim(ship: Ship, fight: Fight) -> bool:
    """Only sensors can steer a hit, so with no named operator the unnamed crew try for a fix once a round."""
    assert isinstance(ship, Starship)
    if ship.worked.count > fight.round or ship.fix_until.count > fight.round or not ship.fighting:
        return False
    if not aims_at_systems(ship, fight) or ship.at_station(SENSORS) or (ship.sensors and not any_working(ship.sensors)):
        return False
    ship.worked.count = fight.round + 1
    stations.scan(stations.Attempt(ship, None, ship.score, extra=[]), fight)
    return True


def _mend(attempt: stations.Attempt, fight: Fight) -> bool:
    """An engineer restarts what is off-line, weapons first, and otherwise repairs the most stunned place.

    Returns whether there was anything to do.
    """
    part = stations.first_off_line(attempt.ship.equipment)
    if part is not None:
        stations.restart(attempt, part, fight)
        return True
    place = stations.most_stunned(attempt.ship)
    if place is not None:
        stations.remote_repair(attempt, place, fight)
    return place is not None


def _harmful_load(gun: Gun, target: Starship, engagement: Engagement) -> Load | None:
    """The gun's first load that is in stock, reaches the target and could in time destroy it."""
    for load in gun.loads:
        if worths(load, target) and load.in_stock() and load.reaches(engagement.range):
            return load
    return None
