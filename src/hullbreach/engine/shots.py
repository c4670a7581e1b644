"""Attacks that have been chosen but not rolled, and the one cache of them."""

# mypyc

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.engine.tracks import Track

if TYPE_CHECKING:
    from hullbreach.engine.engagement import Engagement

# A weapon that has met this many different cases starts again, which bounds a great fleet's memory.
MOST_KEPT: Final = 1_024
# In place of a number of guns, when a weapon has no page open.
_CLOSED: Final = -1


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


class Outline:
    """Stands for a design with one `Ship.profile`: all that bears on the best shot at a ship."""


# The shots for one state of a weapon, by the engagement and then by the target. None is no shot at all.
Page = dict["Engagement", dict[Outline, Shot | None]]


class ShotBook:
    """The shots that have been planned for a weapon, and for its twins on ships of the same likeness."""

    def __init__(self) -> None:
        self.readers: list[Plans] = []
        self._pages: dict[object, Page] = {}
        self._shots = 0

    def page(self, state: object) -> Page:
        page = self._pages.get(state)
        if page is None:
            page = self._pages[state] = {}
        return page

    def count_shot(self) -> None:
        self._shots += 1
        if self._shots > MOST_KEPT:
            self.erase()

    def erase(self) -> None:
        self._pages, self._shots = {}, 0
        for reader in self.readers:
            reader.guns = _CLOSED


class Plans:
    """One weapon's place in its book: the page for that many guns and those tactics, at a revision of its ship."""

    def __init__(self) -> None:
        self.book = ShotBook()
        self.page: Page = {}
        self.guns = _CLOSED
        self.smart = False
        self.profile: tuple[int, ...] = ()
        self.revision = -1
        self.book.readers.append(self)

    def share(self, twin: "Plans") -> None:
        if self.book is not twin.book:
            self.book, self.guns = twin.book, _CLOSED
            self.book.readers.append(self)

    def turn_to(self, guns: int, smart: bool, profile: tuple[int, ...]) -> None:
        """Most changes to a ship leave a weapon's profile as it was, and then its page stays open."""
        if guns != self.guns or smart is not self.smart or profile != self.profile:
            self.guns, self.smart, self.profile = guns, smart, profile
            state: object = (guns, smart, profile)
            self.page = self.book.page(state)

    def keep(self, shot: Shot | None, engagement: "Engagement", target: Outline) -> None:
        self.page.setdefault(engagement, {})[target] = shot
        self.book.count_shot()
