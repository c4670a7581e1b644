"""What jobs leave behind on a ship: edges on rolls to come, and systems that are running hot."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.engine.steps import Log

if TYPE_CHECKING:
    from hullbreach.engine.crew import Crew
    from hullbreach.engine.ship import Ship
    from hullbreach.engine.weapon import Weapon

# What an effect bears on. Its amount is in edges, unless it says otherwise.
ATTACKS: Final = "attacks"  # the ship's attacks
ATTACKED: Final = "attacked"  # attacks on the ship
MISSILES: Final = "missiles"  # missiles fired at the ship
PERSON: Final = "person"  # the attacks and checks of one of its crew
HELM: Final = "helm"  # its helm checks
MOVES: Final = "moves"  # its attacks and its helm checks
DAMAGE: Final = "damage"  # one weapon's damage, in tenths
POWER: Final = "power"  # its power supply, in Power Points
SCANNED: Final = "scanned"  # what its crew see of one enemy, as one of the depths below

SHOWS_WEAPONS: Final = 1
SHOWS_PLACES: Final = 2
SHOWS_FIGURES: Final = 3


class Effect:
    """Never changed once made. It holds to the end of round `until` or, if `once`, until it has been used."""

    def __init__(
        self,
        job: str,
        bears_on: str,
        amount: int,
        until: int,
        who: str = "",
        against: "Ship | None" = None,
        once: bool = False,
    ) -> None:
        self.job = job
        self.bears_on = bears_on
        self.amount = amount
        self.until = until
        # The id of a weapon or, for PERSON, of a crew member. Empty is every weapon, or the unnamed crew.
        self.who = who
        # The only enemy that it holds against.
        self.against = against
        self.once = once


# A list of effects is never changed in place, so all ships can start with this one.
NO_EFFECTS: Final[list[Effect]] = []


def put(ship: "Ship", job: str, effects: list[Effect], only_for: str = "") -> None:
    """The later result of a job replaces the earlier: all of it, or the part `only_for` one person or weapon."""
    ship.effects = [old for old in ship.effects if old.job != job or (only_for and old.who != only_for)]
    add(ship, effects)


def add(ship: "Ship", effects: list[Effect]) -> None:
    ship.effects = ship.effects + [effect for effect in effects if effect.amount]
    ship.roster.effects_left = True
    ship.effects_changed()


def lapse(ship: "Ship", round: int) -> None:
    """Drop the effects that do not reach that round."""
    if ship.effects:
        _drop(ship, [effect for effect in ship.effects if effect.until < round])


def spend(ship: "Ship", used: list[Effect]) -> None:
    _drop(ship, [effect for effect in used if effect.once])


def _drop(ship: "Ship", gone: list[Effect]) -> None:
    if gone:
        ship.effects = [effect for effect in ship.effects if effect not in gone]
        ship.effects_changed()


def lasts_into(ship: "Ship", job: str, round: int) -> bool:
    """Whether a helpful result of that job will still hold in that round."""
    return any(effect.job == job and effect.until >= round for effect in ship.effects)


def on_own_attack(ship: "Ship", weapon: "Weapon", target: "Ship") -> list[Effect]:
    gunner = "" if weapon.gunner is None else weapon.gunner.id
    found: list[Effect] = []
    for effect in ship.effects:
        kind = effect.bears_on
        if kind == ATTACKS:
            if effect.who in ("", weapon.id) and (effect.against is None or effect.against is target):
                found.append(effect)
        elif kind == MOVES or (kind == PERSON and effect.who == gunner):
            found.append(effect)
    return found


def on_enemy_attack(ship: "Ship", missile: bool) -> list[Effect]:
    return [one for one in ship.effects if one.bears_on == ATTACKED or (missile and one.bears_on == MISSILES)]


def is_guarded(ship: "Ship") -> bool:
    """Whether any effect bears on attacks that are made on it."""
    for effect in ship.effects:  # noqa: SIM110 (a loop compiles better than a generator)
        if effect.bears_on in (ATTACKED, MISSILES):
            return True
    return False


def on_check(ship: "Ship", crew: "Crew | None") -> list[Effect]:
    who = "" if crew is None else crew.id
    return [effect for effect in ship.effects if effect.bears_on == PERSON and effect.who == who]


def on_helm(ship: "Ship") -> list[Effect]:
    return on_check(ship, ship.at_station("pilot")) + [one for one in ship.effects if one.bears_on in (HELM, MOVES)]


def amount_of(ship: "Ship", bears_on: str, who: str = "") -> int:
    amount = 0
    for effect in ship.effects:
        if effect.bears_on == bears_on and effect.who == who:
            amount += effect.amount
    return amount


def overloaded(points: int, tenths: int, target: str, log: Log | None) -> int:
    """Damage to the ship with that id, with that many tenths more, to the nearest point."""
    more = (points * tenths + 5) // 10
    if more > 0 and log is not None:
        log.add("overloaded", target, rolled=points, more=more)
    return points + max(0, more)
