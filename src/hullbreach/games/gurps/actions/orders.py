"""What a GURPS crew does besides firing: power, point defence, halting an explosion, skill checks."""

from hullbreach.dice.dice import THREE_D6
from hullbreach.engine.crew import ENGINEERING, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.game import Order
from hullbreach.engine.steps import Modifier, total
from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.actions.firing import note
from hullbreach.games.gurps.actions.keys import Halt, Hold, Power
from hullbreach.games.gurps.readying import tell_power
from hullbreach.games.gurps.rules.damage import halt_explosion
from hullbreach.games.gurps.rules.hull import BATTERY, BOOST, ENGINE, SCREEN, Part
from hullbreach.games.gurps.rules.power import SWITCHED_OFF, UNRANKED
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.success import OUTCOMES, SUCCESS, highest_success, outcome
from hullbreach.names import find, listing, slug, unknown

_GROUPS = {
    SCREEN: ("screen", "screens"),
    BOOST: ("screen", "screens", "boost"),
    BATTERY: ("batteries", "weapons", "beams"),
    ENGINE: ("engine", "engines"),
}


def _consumers(ship: GurpsShip, names: list[str]) -> list[Part]:
    known: dict[str, list[Part]] = {}
    for part in ship.frame.consumers:
        weapons = [battery.id for battery in ship.beams if battery.part is part]
        for name in (*weapons, slug(part.slot.place), slug((part.boosts or part).name), *_GROUPS.get(part.kind, ())):
            known.setdefault(name, []).append(part)
    parts = []
    for name in names:
        for word in [name] if slug(name) in known else name.split(","):
            if slug(word) not in known:
                raise HullbreachError(unknown("system that needs power called", word.strip(), known))
            parts += known[slug(word)]
    return list(dict.fromkeys(parts))


def assign_power(fight: Fight, ship: GurpsShip, crew: Crew | None, keys: Power) -> None:
    if not ship.frame.consumers:
        raise HullbreachError(f"Nothing aboard {ship.name} needs Power Points.")
    first, off = _consumers(ship, keys.to), _consumers(ship, keys.off)
    for part in ship.frame.consumers:
        ship.rank(part).count = SWITCHED_OFF if part in off else first.index(part) + 1 if part in first else UNRANKED
    ship.refresh()
    ship.update()
    if fight.log is not None:
        tell_power(ship, fight.log)


def halt(fight: Fight, ship: GurpsShip, crew: Crew | None, keys: Halt) -> None:
    if not ship.fuse.count or ship.broken_up():
        raise HullbreachError(f"{ship.name} is not about to explode.")
    if ship.halts.count:
        note(fight, ship, "The crew had already tried once this turn")
    crew = crew or ship.at_station(ENGINEERING)
    halt_explosion(ship, crew, keys.skill or ship.engineering(crew), fight)
    if crew is not None:
        crew.spent.count += 1


def hold(fight: Fight, ship: GurpsShip, crew: Crew | None, keys: Hold) -> None:
    if not ship.beams:
        raise HullbreachError(f"{ship.name} has no beam to hold for point defence.")
    if keys.weapon:
        beams = [find("beam", keys.weapon, {battery.id: battery for battery in ship.beams})]
    else:
        beams = [battery for battery in ship.beams if crew is not None and battery.gunner is crew] or ship.beams
    if len(beams) > 1:
        raise HullbreachError(f"Name the weapon to hold: {listing((battery.name for battery in beams), 'or')}.")
    battery = beams[0]
    if keys.count != 0 and (fault := battery.fault(fight)):
        raise HullbreachError(fault)
    if (keys.count or 0) > battery.working:
        raise HullbreachError(f"{battery.name} has {battery.working} that can fire, not {keys.count}.")
    battery.held.left = battery.working if keys.count is None else keys.count
    if fight.log is not None:
        fight.log.add("hold", ship.id, battery.place, weapon=battery.name, held=battery.held.left, of=battery.count)


def skill_check(fight: Fight, ship: GurpsShip, crew: Crew, skill: str, score: int, extra: list[Modifier]) -> bool:
    need = score + total(extra)
    roll = fight.rolls.roll_under("skill", THREE_D6, highest_success(need), crew)
    result = outcome(roll, need)
    if fight.log is not None:
        values = {"crew": crew.name, "name": skill, "outcome": OUTCOMES[result]}
        fight.log.add("skill-check", ship.id, "", skill=score, modifiers=extra, need=need, roll=roll, **values)
    return result >= SUCCESS


ORDERS: dict[str, Order[GurpsShip]] = {
    "power": Order("Assign Power Points; with no keys, go back to the usual order", Power, assign_power),
    "halt": Order("Roll to halt an explosion", Halt, halt),
    "hold": Order("Hold a beam for point defence, or release it", Hold, hold),
}
