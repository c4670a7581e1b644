"""Attacks that have been chosen but not rolled, and the one cache of them."""

# mypyc

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.engine.tracks import Track

if TYPE_CHECKING:
    from hullbreach.engine.engagement import Engagement

# A cache starts again when it has grown to this many entries, which bounds a great fleet's memory.
MOST_KEPT: Final = 4_096


@mypyc_attr(allow_interpreted_subclasses=True)
class Shot:
    """An attack with everything chosen and nothing rolled. Each game adds what its dice need.

    Firing it takes `uses` from `magazine`, with `Weapon.spend`.
    """

    def __init__(self, engagement: "Engagement", magazine: Track | None = None, uses: int = 0) -> None:
        self.engagement = engagement
        self.magazine = magazine
        self.uses = uses
        # The points that it can expect to take from its target, for each gun; below 0 until the tactics ask.
        self.harm = -1.0


class Case:
    """The one object that stands for a row of figures, such as a ship's profile or a weapon's."""

    def __init__(self) -> None:
        # The cases that have one more figure, and the one of them that was wanted last.
        self.branches: dict[int, Case] = {}
        self.last_figure = 0
        self.last_branch: Case | None = None
        # For a weapon: its shots by the engagement and the target's case, and the one that was wanted last.
        self._shots: dict[Engagement, dict[Case, Shot | None]] = {}
        self.engagement: Engagement | None = None
        self.target: Case | None = None
        self.shot: Shot | None = None

    def recall(self, engagement: "Engagement", target: "Case") -> bool:
        """Set `shot` to the one that was kept for these. False if none was."""
        shots = self._shots.get(engagement)
        if shots is None or target not in shots:
            return False
        self.engagement, self.target, self.shot = engagement, target, shots[target]
        return True

    def keep(self, shot: Shot | None, engagement: "Engagement", target: "Case") -> None:
        self._shots.setdefault(engagement, {})[target] = shot
        self.engagement, self.target, self.shot = engagement, target, shot


class Cases:
    """A tree with a branch for each figure.

    Most figures are as they were the last time, so following the branches is far quicker than hashing the row.
    """

    def __init__(self) -> None:
        self.root = Case()
        # How many cases and shots it holds.
        self.size = 0

    def find(self, figures: tuple[int, ...]) -> Case:
        if self.size > MOST_KEPT:
            self.root, self.size = Case(), 0
        case = self.root
        for figure in figures:
            # This repeats the usual end of `after`, as a call is slow in plain Python.
            last = case.last_branch
            case = last if last is not None and figure == case.last_figure else self.after(case, figure)
        return case

    def after(self, case: Case, figure: int) -> Case:
        """The case with that one figure more."""
        branch = case.last_branch
        if branch is None or figure != case.last_figure:
            branch = case.branches.get(figure)
            if branch is None:
                branch = case.branches[figure] = Case()
                self.size += 1
            case.last_figure, case.last_branch = figure, branch
        return branch
