"""An attack worked out up to the roll: its steps, each with its reason."""

# mypyc

from typing import Final

from hullbreach.engine.crew import Crew
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.shots import Shot
from hullbreach.engine.steps import Modifier, total
from hullbreach.games.alternity.rules.loads import Load
from hullbreach.games.alternity.rules.location import Aim
from hullbreach.games.alternity.rules.parts import any_working
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.weapons import Gun, link_steps

# A sensors result takes off as many steps as its position here.
SENSOR_RESULTS: Final = ("none", "ordinary", "good", "amazing")
MANEUVERS: Final = ("none", "moderate", "extreme")
MODERATE: Final = 1
EXTREME: Final = 3
_MANEUVER_STEPS: Final = (0, MODERATE, EXTREME)


class GunShot(Shot):
    """One attack roll, for one gun or a battery of `guns`. It holds nothing of one ship, so sisters share it."""

    def __init__(self, gun: Gun, load: Load, guns: int, target: Starship, engagement: Engagement) -> None:
        super().__init__(engagement)
        # The position of what it fires among the gun's `loads`.
        self.load_number = gun.loads.index(load)
        self.guns = guns
        self.blows = load.blows_of(guns)
        self._crew_score = gun.crew_score
        self._gunners_score = gun.skill(gun.gunner)
        # Whether the tactics spend Last Resort points, which they never do in an attack that the GM enters.
        self.automatic = False
        # Whether some load of the gun could in time destroy the target, as the tactics found when they planned this.
        self.gun_can_kill = False

        # What the GM states of sensors and maneuvers overrides the results of the crews' own checks.
        self.aim = Aim()
        self.aim.reach = engagement.levels.get("sensors", gun.fix.count)
        stated = engagement.levels.get("maneuver")
        maneuver = target.evasion.count if stated is None else _MANEUVER_STEPS[stated]
        self.maneuver_denied = maneuver > 0 and target.drifting()
        distance = load.range_steps(engagement.range)
        defenses = [
            defense.modifier
            for defense in target.defenses
            if (gun.missile or not defense.missiles_only) and any_working(defense.systems)
        ]

        self.modifiers: list[Modifier] = []
        self._add(load.accuracy, "accuracy")
        self._add(link_steps(guns), "linked guns")
        self._add(gun.penalty(guns), "damage")
        self._add(distance, "medium range" if distance == 1 else "long range")
        self.modifiers += defenses
        if not self.maneuver_denied:
            self._add(maneuver, "Moderate maneuver" if maneuver == MODERATE else "Extreme maneuver")
        self._add(-self.aim.reach, "sensors")
        self.modifiers += engagement.modifiers
        self.step = total(self.modifiers)
        # The steps for range and defences, the rounding of an odd linked gun and the dice past +7 are rulings.
        self.ruled = distance > 0 or len(defenses) > 0 or guns % 2 == 0 or self.step > 7

    def score(self, gunner: Crew | None) -> int:
        """The score that it is rolled against by that named gunner, or with None by the unnamed crew."""
        return self._crew_score if gunner is None else self._gunners_score

    def state_skill(self, score: int, gun: Gun) -> None:
        """A score that the GM gives is the named gunner's, if the weapon has one."""
        if gun.gunner is None:
            self._crew_score = score
        else:
            self._gunners_score = score

    def _add(self, steps: int, reason: str) -> None:
        if steps:
            self.modifiers.append(Modifier(steps, reason))
