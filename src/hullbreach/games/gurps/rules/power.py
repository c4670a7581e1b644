"""Sharing a ship's Power Points among the systems that need them."""

# mypyc

from typing import Final

from hullbreach.engine.tracks import Counter
from hullbreach.games.gurps.rules.framed import FramedShip
from hullbreach.games.gurps.rules.hull import DISABLED, SCREEN, Part

# Values of `GurpsShip.rank`. From 1 up, it is a place at the head of the queue.
SWITCHED_OFF: Final = -1
UNRANKED: Final = 0

_AFTER_THE_RANKED: Final = 1_000


def share_power(ship: FramedShip, ranks: tuple[Counter, ...], supply: int) -> int:
    """Down the queue, each system that can use power takes what it needs, if that much is left.

    Returns the `power_bit`s of those that get none.
    """
    screen_up, unpowered = False, 0
    for part in _queue(ship.frame.consumers, ranks):
        usable = not ship.harmed & part.bits or (part.survivors > 0 and ship.condition(part) == DISABLED)
        if part.kind == SCREEN:
            usable = usable and not screen_up
        elif part.boosts is not None:
            usable = usable and not unpowered & part.boosts.power_bit
        if usable and ranks[part.number].count != SWITCHED_OFF and supply + part.power >= 0:
            supply += part.power
            screen_up = screen_up or part.kind == SCREEN
        else:
            unpowered |= part.power_bit
    return unpowered


def _queue(consumers: tuple[Part, ...], ranks: tuple[Counter, ...]) -> tuple[Part, ...]:
    for part in consumers:
        if ranks[part.number].count > UNRANKED:
            return _as_the_crew_ranked(consumers, ranks)
    return consumers


def _as_the_crew_ranked(consumers: tuple[Part, ...], ranks: tuple[Counter, ...]) -> tuple[Part, ...]:
    """A heavy screen's second point is no use without its first, so a screen is never behind its boost."""
    places = {part: max(UNRANKED, ranks[part.number].count) or _AFTER_THE_RANKED for part in consumers}
    for part in consumers:
        if part.boosts is not None:
            places[part.boosts] = min(places[part.boosts], places[part])
    return tuple(sorted(consumers, key=lambda part: places[part]))
