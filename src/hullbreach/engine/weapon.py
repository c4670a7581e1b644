"""A row of a ship's weapons: what every game's guns and launchers build on."""

# mypyc

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.dice.rolls import Roller
from hullbreach.engine.crew import Crew
from hullbreach.engine.jobs import effects
from hullbreach.engine.shots import Case, Cases, Plans
from hullbreach.engine.steps import Log
from hullbreach.engine.tracks import Track
from hullbreach.slots import attributes_set_by

if TYPE_CHECKING:
    from hullbreach.engine.choices import Choice
    from hullbreach.engine.engagement import Engagement
    from hullbreach.engine.fight import Fight
    from hullbreach.engine.ship import Ship

_NO_CASE: Final = Case()
_NO_PLANS: Final = Plans(guns=-1, smart=False)


@mypyc_attr(allow_interpreted_subclasses=True)
class Weapon:
    """One row of a ship's weapons: `count` alike guns or launchers."""

    def __init__(self, ship: "Ship", id: str, name: str, count: int, damage: str, place: str = "") -> None:
        # What every attack reads comes first, as in `Ship`.
        self.ship = ship
        # Its `profile`, as found at a revision of its ship, and those of that case's plans that it used last.
        self.case = _NO_CASE
        self.cased_at = -1
        self.plans = _NO_PLANS
        # Who rolls for it: its gunner, or the ship.
        self.roller: Roller = ship
        self.attacks = 0
        self.hits = 0
        self.dealt = 0

        self.id = id
        self.name = name
        self.count = count
        self.damage = damage
        self.place = place
        # Which of its own ship's facings it fires from; empty for all.
        self.arcs: list[str] = []
        # Magazines by kind of ammunition; empty if it needs none.
        self.ammo: dict[str, Track] = {}
        self.gunner: Crew | None = None
        # The shots that the tactics have planned. See `Ship.shares_shots`.
        self.cases = Cases()
        # Where the smart tactics last sent its fire.
        self.choice: Choice | None = None
        # `Helm.reach`, once its fight has a range track.
        self.reach = 0

    __slots__ = attributes_set_by(__init__)

    def ready(self, fight: "Fight") -> int:
        """How many attacks it makes if its gunner's turn is now; 0 if it cannot or may not fire."""
        raise NotImplementedError

    def guns_ready(self, fight: "Fight") -> int:
        """The same in guns, for a game whose smart tactics may split linked ones among several attacks."""
        return self.ready(fight)

    def profile(self) -> tuple[int, ...]:
        """Whatever can change in a fight, about it or its ship, and bears on its best shot. Magazines are left out."""
        return ()

    def find_case(self) -> None:
        self.cased_at = self.ship.revision
        profile = self.profile()
        if self.ammo:
            for magazine in self.ammo.values():
                profile += (min(magazine.left, self.largest_volley()),)
        if profile != self.case.profile:
            self.case, self.plans = self.cases.find(profile), _NO_PLANS

    def reassess(self) -> None:
        """In place of raising its ship's revision, where only this weapon has changed. The others keep their cases."""
        self.reaim()
        self.ship.faults_at = self.ship.course.armed_at = -1

    def reaim(self) -> None:
        """In place of `reassess`, where only its chance to hit has changed."""
        self.cased_at = self.ship.broadsides_at = -1

    def forget_plans(self) -> None:
        self.case, self.cased_at = _NO_CASE, -1

    def largest_volley(self) -> int:
        """The most that one attack could take from a magazine. Any more in it makes no difference to a shot."""
        return self.count

    def spend(self, magazine: Track, rounds: int) -> None:
        magazine.left -= rounds
        if magazine.left < self.largest_volley():
            # It may no longer fill a volley, so the tactics must plan again.
            self.ship.revision += 1

    def fault(self, fight: "Fight") -> str:
        """Why it cannot fire at all (wrecked, off-line, empty), as a sentence; empty if it can."""
        raise NotImplementedError

    def can_fire(self, fight: "Fight") -> bool:
        """Whether it has no `fault`. A game can tell that without making the sentence."""
        return not self.fault(fight)

    def out_of_reach(self, target: "Ship", engagement: "Engagement") -> str:
        """Why it cannot fire at this target (arc, range), as a sentence; empty if it can."""
        raise NotImplementedError

    def can_be_stopped(self) -> bool:
        """Whether an enemy could hold weapons back to shoot down what it fires."""
        return False

    def bears(self, facing: str) -> bool:
        """Whether it can fire while that facing of its own ship is towards the target."""
        return not self.arcs or facing in self.arcs

    def declare(self, attacker: "Ship", target: "Ship", log: Log | None) -> None:
        """Call before each attack roll."""
        self.attacks += 1
        if attacker.effects:
            effects.spend(attacker, effects.on_own_attack(attacker, self, target))
        if log is not None:
            log.open_attack(attacker.id, self.name, target.id)
            attacker.course.fired_at = target

    def score(self, dealt: int, log: Log | None) -> None:
        """Call once for an attack that hit, with the points that it cost the target."""
        self.hits += 1
        self.dealt += dealt
        if log is not None:
            log.score(dealt)
