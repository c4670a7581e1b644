"""Sharing a ship's Power Points among the systems that need them."""

# mypyc

from typing import Final

from hullbreach.games.gurps.rules.hull import DISABLED, SCREEN, WORKING, Part

# Values of `Part.rank`. From 1 up, it is a place at the head of the queue.
SWITCHED_OFF: Final = -1
UNRANKED: Final = 0

_AFTER_THE_RANKED: Final = 1_000


def share_power(consumers: tuple[Part, ...], supply: int) -> bool:
    """Down the queue, each system that can use power takes what it needs, if that much is left.

    Returns whether every working system has got some.
    """
    screen_up, all_powered = False, True
    for part in _queue(consumers):
        usable = part.condition == WORKING or (part.condition == DISABLED and part.survivors > 0)
        if part.kind == SCREEN:
            usable = usable and not screen_up
        elif part.boosts is not None:
            usable = usable and part.boosts.powered
        part.powered = usable and part.rank.count != SWITCHED_OFF and supply + part.power >= 0
        if part.powered:
            supply += part.power
            screen_up = screen_up or part.kind == SCREEN
        elif part.condition == WORKING:
            all_powered = False
    return all_powered


def _queue(consumers: tuple[Part, ...]) -> tuple[Part, ...]:
    for part in consumers:
        if part.rank.count > UNRANKED:
            return _as_the_crew_ranked(consumers)
    return consumers


def _as_the_crew_ranked(consumers: tuple[Part, ...]) -> tuple[Part, ...]:
    """A heavy screen's second point is no use without its first, so a screen is never behind its boost."""
    places = {part: part.rank.count if part.rank.count > UNRANKED else _AFTER_THE_RANKED for part in consumers}
    for part in consumers:
        if part.boosts is not None:
            places[part.boosts] = min(places[part.boosts], places[part])
    return tuple(sorted(consumers, key=lambda part: places[part]))
