"""Putting those who have rolled initiative in order, and breaking their ties."""

# mypyc

from operator import attrgetter
from typing import TYPE_CHECKING, Final

from hullbreach.dice.dice import D20
from hullbreach.engine.crew import Actor
from hullbreach.engine.ship import Ship

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

_RANK: Final = attrgetter("rank")


def ranked(actors: list[Actor], fight: "Fight") -> list[Actor]:
    if len(actors) == 2 and (fight.phases or actors[0].initiative != actors[1].initiative):
        # A duel's rounds are short enough for a sort to show in its time.
        return actors if actors[0].initiative >= actors[1].initiative else [actors[1], actors[0]]
    for actor in actors:
        actor.rank = actor.initiative
    actors.sort(key=_RANK, reverse=True)
    return actors if fight.phases else _with_ties_broken(actors, fight)


def _with_ties_broken(actors: list[Actor], fight: "Fight") -> list[Actor]:
    """They come sorted by `rank`. The crew of one ship are listed together, and keep their order."""
    start = 0
    for end in range(1, len(actors) + 1):
        if end == len(actors) or actors[end].rank != actors[start].rank:
            if end - start > 1 and actors[start].ship is not actors[end - 1].ship:
                actors[start:end] = _roll_off(actors[start:end], fight)
            start = end
    return actors


def _roll_off(tied: list[Actor], fight: "Fight") -> list[Actor]:
    """Each ship rolls a d20, and again if need be."""
    last: Ship | None = None
    roll = 0
    for actor in tied:
        if actor.ship is not last:
            last = actor.ship
            roll = fight.rolls.roll_high("tie", D20, 0, actor.roller)
            if fight.log is not None:
                fight.log.add("tie", last.id, who=actor.title(), roll=roll)
        actor.rank = roll
    tied.sort(key=_RANK, reverse=True)
    return _with_ties_broken(tied, fight)
