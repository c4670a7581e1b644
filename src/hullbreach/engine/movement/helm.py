"""What a game supplies so that its ships can move: its bands, its helm check and its figures."""

# mypyc

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.dice.dice import D20
from hullbreach.dice.rolls import Roller
from hullbreach.engine.crew import PILOT
from hullbreach.engine.engagement import FRONT, Engagement
from hullbreach.engine.jobs.effects import on_helm
from hullbreach.engine.ship import Ship
from hullbreach.engine.situation import Range
from hullbreach.engine.steps import Modifier, total
from hullbreach.engine.weapon import Weapon

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# How a helm contest ends for the ship that began it. The other's result is the negative.
WIDE_LOSS: Final = -2
LOSS: Final = -1
TIE: Final = 0
WIN: Final = 1
WIDE_WIN: Final = 2
WIDE_MARGIN: Final = 10

# The grades of a job's check.
BOTCH: Final = -1
FAILURE: Final = 0
SUCCESS: Final = 1
GOOD: Final = 2
AMAZING: Final = 3


def outcome_by(margin: int) -> int:
    """The end of a contest in which the higher total wins."""
    if margin >= WIDE_MARGIN:
        return WIDE_WIN
    if margin <= -WIDE_MARGIN:
        return WIDE_LOSS
    return WIN if margin > 0 else LOSS if margin < 0 else TIE


def pilot_of(ship: Ship) -> Roller:
    pilot = ship.at_station(PILOT) if ship.crew else None
    return ship if pilot is None else pilot


@mypyc_attr(allow_interpreted_subclasses=True)
class Helm:
    """One serves a whole fight. As it stands it flies every ship on a bare d20; a game changes what differs.

    `bands` are the ranges from 0 steps up. With none, the game has no track.
    """

    def __init__(self, bands: list[Range], facings: list[str] | None = None, rear: str = "rear") -> None:
        self.bands = bands
        self.facings = [FRONT, rear] if facings is None else facings
        self.rear = rear
        # The house rules of these names.
        self.chase_rounds = 6
        self.jump_checks = 3

    def edges(self, count: int, reason: str) -> Modifier:
        """That many small advantages on an attack or a check, in the game's own terms."""
        return Modifier(count, reason)

    # Helm checks.

    def rating(self, ship: Ship) -> int:
        """Its helm bonus, for ranking ships: the higher is the better."""
        return 0

    def check(self, ship: Ship, fight: "Fight") -> int:
        """Roll a helm check. The result means something only to `compare`."""
        pilot = pilot_of(ship)
        bonus = self.rating(ship) + (total(self.job_edges(ship)) if ship.effects else 0)
        result = fight.rolls.roll_high("helm", D20, bonus, pilot)
        if fight.log is not None:
            shown = [] if fight.rolls.marked else self.modifiers(ship) + self.job_edges(ship)
            fight.log.add("helm-check", ship.id, who=pilot.name, modifiers=shown, total=result)
        return result

    def job_edges(self, ship: Ship) -> list[Modifier]:
        """What the crews' jobs do to its next helm check."""
        return [self.edges(effect.amount, effect.job) for effect in on_helm(ship)] if ship.effects else []

    def modifiers(self, ship: Ship) -> list[Modifier]:
        """What makes up the `rating` that is added to a d20."""
        return []

    def compare(self, ship: Ship, result: int, other: Ship, other_result: int, fight: "Fight") -> int:
        """From WIDE_LOSS to WIDE_WIN, for `ship`."""
        return outcome_by(result - other_result)

    # Evading and fuel.

    def evasion(self, engagement: Engagement, attacker_evades: bool, target_evades: bool) -> None:
        """Add what the `evade` order does to an engagement that is being made."""
        if attacker_evades:
            engagement.modifiers.append(self.edges(-1, "firing while evading"))
        if target_evades:
            engagement.modifiers.append(self.edges(-1, "target evading"))

    def evade(self, ship: Ship, fight: "Fight") -> None:
        """Whatever a ship rolls once in each round that it evades."""

    def burn(self, ship: Ship, fight: "Fight") -> None:
        """Spend the fuel for a round in which it moves or evades."""

    # Reach.

    def reach(self, weapon: Weapon) -> int:
        """The most steps at which it can fire, whatever it is loaded with; -1 if it never fires at ships."""
        return len(self.bands) - 1

    def profile(self, ship: Ship) -> object:
        """Whatever about the ship can change in a fight and bears on a `punch`, its own or an enemy's.

        The best ranges are remembered by this, so anything left out lets one trial sway the next. It is asked again
        only when the ship's revision has risen.
        """
        if ship.cased_at != ship.revision:
            ship.find_case()
        return ship.case

    def punch(self, weapon: Weapon, target: Ship, steps: int) -> float:
        """Roughly the points that it costs the target in a round, from which the tactics choose a range.

        The answer is cached, so it may depend only on the two ships' designs and what `profile` reports.
        """
        return float(weapon.count) if steps <= self.reach(weapon) else 0.0

    # Endings.

    def drive_fault(self, ship: Ship) -> str:
        """Why its drive cannot make a jump, as the end of a sentence; empty if it can."""
        return "it has no drive that can jump"

    def usual_complement(self, ship: Ship) -> int:
        """How many are aboard a ship whose file does not say."""
        return 1

    def way_in(self, ship: Ship) -> str:
        """A destroyed place through which boarders can enter; empty if there is only the airlock."""
        return ""

    def ram_damage(self, rammer: Ship, target: Ship, fight: "Fight") -> int:
        """Roll the damage that both ships take."""
        return 0

    def suffer_ram(self, ship: Ship, damage: int, facing: str, fight: "Fight") -> int:
        """Apply that damage to one of the two. Returns the points that it cost."""
        return 0
