"""Attacks that have been chosen but not rolled, and the one cache of them."""

# mypyc

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.engine.tracks import Track

if TYPE_CHECKING:
    from hullbreach.engine.engagement import Engagement

# A cache starts again when it has grown to this many entries.
MOST_KEPT: Final = 4_096
# The weapons of a great fleet share this many between them, which bounds its memory.
_FLEET_KEEPS: Final = 64 * MOST_KEPT
_LEAST_KEPT: Final = 32


@mypyc_attr(allow_interpreted_subclasses=True)
class Shot:
    """An attack with everything chosen and nothing rolled. Each game adds what its dice need.

    Where it belongs to one ship, it may name the `magazine` from which firing takes `uses`.
    """

    def __init__(self, engagement: "Engagement", magazine: Track | None = None, uses: int = 0) -> None:
        self.engagement = engagement
        self.magazine = magazine
        self.uses = uses
        # The points that it can expect to take from its target, for each gun; below 0 until the tactics ask.
        self.harm = -1.0


class Plans:
    """The shots that the tactics have chosen for one battery of a weapon in one case."""

    def __init__(self, guns: int, smart: bool) -> None:
        self.guns = guns
        self.smart = smart
        self._shots: dict[Engagement, dict[Case, Shot | None]] = {}
        # The one that was wanted last, with what it was for. Most attacks repeat it.
        self.shot: Shot | None = None
        self.engagement: Engagement | None = None
        self.target: Case | None = None
        self._by_target: dict[Case, Shot | None] | None = None

    def recall(self, engagement: "Engagement", target: "Case") -> bool:
        """Set `shot` to the one that was kept for these. False if none was."""
        shots = self._by_target if engagement is self.engagement else self._shots.get(engagement)
        if shots is None:
            return False
        shot = shots.get(target)
        if shot is None and target not in shots:
            return False
        self.engagement, self._by_target, self.target, self.shot = engagement, shots, target, shot
        return True

    def keep(self, shot: Shot | None, engagement: "Engagement", target: "Case") -> None:
        self._by_target = self._shots.setdefault(engagement, {})
        self._by_target[target] = shot
        self.engagement, self.target, self.shot = engagement, target, shot


class Case:
    """The one object that stands for a profile of a ship or a weapon. It is far quicker to compare than the profile."""

    def __init__(self, profile: tuple[int, ...] | None = None) -> None:
        self.profile = profile
        self._plans: dict[int, Plans] = {}
        self._smart_plans: dict[int, Plans] = {}

    def plans(self, guns: int, smart: bool) -> Plans:
        """A weapon's, for a battery of that many guns."""
        by_guns = self._smart_plans if smart else self._plans
        plans = by_guns.get(guns)
        if plans is None:
            plans = by_guns[guns] = Plans(guns, smart)
        return plans


class Cases:
    """Those of one kind of ship, or of one weapon."""

    def __init__(self) -> None:
        self._by_profile: dict[tuple[int, ...], Case] = {}
        # How many cases and shots it holds, and may hold.
        self.size = 0
        self.most = MOST_KEPT

    def find(self, profile: tuple[int, ...]) -> Case:
        if self.size > self.most:
            self._by_profile, self.size = {}, 0
        case = self._by_profile.get(profile)
        if case is None:
            case = self._by_profile[profile] = Case(profile)
            self.size += 1
        return case


def ration(caches: set[Cases]) -> None:
    """Call before a long run of trials, with those of all the fight's weapons."""
    for cases in caches:
        cases.most = max(_LEAST_KEPT, min(MOST_KEPT, _FLEET_KEEPS // len(caches)))
