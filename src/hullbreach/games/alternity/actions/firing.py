"""Hits and attacks as the GM enters them."""

from hullbreach.engine.crew import Crew
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.errors import HullbreachError
from hullbreach.games.alternity.actions import keys as models
from hullbreach.games.alternity.actions.orders import overwork
from hullbreach.games.alternity.design.arming import blow
from hullbreach.games.alternity.design.places import aim_at
from hullbreach.games.alternity.rules.attack import resolve
from hullbreach.games.alternity.rules.damage import land
from hullbreach.games.alternity.rules.loads import Load
from hullbreach.games.alternity.rules.location import Aim
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.shot import SENSOR_RESULTS, GunShot
from hullbreach.games.alternity.rules.weapons import Gun
from hullbreach.names import counted, find, slug


def hit(fight: Fight, target: Starship, keys: models.Hit) -> int:
    aim = Aim()
    aim.reach = SENSOR_RESULTS.index(keys.sensors)
    aim_at(aim, target, keys.at)
    blows = [blow(code, keys.type, keys.firepower) for code in keys.damage]
    return land(target, blows, aim, who=None, fight=fight)


def attack(fight: Fight, gun: Gun, target: Starship, engagement: Engagement, keys: models.Attack) -> None:
    shot = choose_shot(gun, target, engagement, keys)
    if not fight.round and gun.gunner is not None and not _has_just_fired(fight, gun):
        # Before the first round there are no turns to count, so each entry of the GM's is one action.
        gun.begin_round()
    note = overuse(fight, gun, shot, gun.next_gunner())
    resolve(gun, shot, target, fight)
    if note and fight.log is not None:
        fight.log.add("note", gun.ship.id, text=note)


def choices(gun: Gun) -> dict[str, list[str] | None]:
    found: dict[str, list[str] | None] = dict.fromkeys(("at", "range", "maneuver", "sensors", "skill"))
    if gun.count > 1:
        found["volley" if gun.missile else "link"] = [str(guns + 1) for guns in range(gun.count)]
    if gun.loads and gun.loads[0].name:
        found[_load_key(gun)] = [load.name for load in gun.loads]
    return found


def choose_shot(gun: Gun, target: Starship, engagement: Engagement, keys: models.Attack) -> GunShot:
    load = _load(gun, keys, engagement)
    if not load.reaches(engagement.range):
        raise HullbreachError(gun.too_far(load, engagement))
    shot = GunShot(gun, load, _guns(gun, load, keys), target, engagement)
    if keys.skill is not None:
        shot.state_skill(keys.skill, gun)
    aim_at(shot.aim, target, keys.at)
    return shot


def _load_key(gun: Gun) -> str:
    """`warhead` if each of the gun's loads has a magazine of its own, and otherwise `mode`."""
    return "warhead" if gun.loads and slug(gun.loads[0].name) in gun.ammo else "mode"


def _load(gun: Gun, keys: models.Attack, engagement: Engagement) -> Load:
    """The load that was named, or else the first that is in stock and reaches."""
    for key, name in (("mode", keys.mode), ("warhead", keys.warhead)):
        if name is not None and (key != _load_key(gun) or not gun.loads[0].name):
            raise HullbreachError(f"{gun.name} has no choice of {key}.")
    if name := keys.mode or keys.warhead:
        return find(_load_key(gun), name, {slug(load.name): load for load in gun.loads})
    in_stock = [load for load in gun.loads if load.in_stock()] or gun.loads
    return next((load for load in in_stock if load.reaches(engagement.range)), in_stock[0])


def _guns(gun: Gun, load: Load, keys: models.Attack) -> int:
    if keys.link and keys.volley and keys.link != keys.volley:
        raise HullbreachError("A link and a volley both say how many fire. Give one of them.")
    guns = keys.link or keys.volley or max(1, gun.volley(load))
    if load.magazine is not None and guns > load.magazine.left:
        names = {slug(one.name): one.name for one in gun.loads}
        stock = ", ".join(f"{magazine.left:,} {names.get(kind, kind)}" for kind, magazine in gun.ammo.items())
        raise HullbreachError(f"{gun.name} cannot fire {guns:,}. It has left: {stock}.")
    if guns > gun.working():
        working = counted(gun.working(), "working launcher" if gun.missile else "working gun")
        raise HullbreachError(f"{gun.name} has {working}, so {guns:,} cannot fire together.")
    return guns


def _has_just_fired(fight: Fight, gun: Gun) -> bool:
    """Whether the gun has already attacked in the entry that is being carried out."""
    steps = [] if fight.log is None else fight.log.steps
    attacks = (step for step in reversed(steps) if step.rule == "attack" and step.ship == gun.ship.id)
    return any(step.values["weapon"] == gun.name for step in attacks)


def overuse(fight: Fight, gun: Gun, shot: GunShot, gunner: Crew | None) -> str:
    """A note if the shot is more than the gun or its gunner can do in this round; otherwise empty."""
    if fight.round and gun.fired.count + shot.guns > gun.shots_a_round():
        return f"{gun.name} fires once an action, and this is past its {counted(gun.actions, 'action')} this round"
    return "" if gunner is None else overwork(fight, gunner)
