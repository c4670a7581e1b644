"""The control die, the situation die, degrees of success and Last Resort points."""

# mypyc

from typing import Final

from hullbreach.dice.dice import D20, Dice
from hullbreach.dice.rolls import Roller
from hullbreach.dice.standing import ASK, NEVER, offers_last_resort
from hullbreach.engine.crew import Crew
from hullbreach.engine.fight import Fight

CRITICAL: Final = -1
FAILURE: Final = 0
ORDINARY: Final = 1
GOOD: Final = 2
AMAZING: Final = 3

YES: Final = "yes"
NO: Final = "no"

_NO_OR_YES: Final = [NO, YES]
_STEPS_LISTED: Final = 40
# The situation dice by their steps, from 1. The fifth step is a d20, and each further step of penalty is another.
_D20S: Final = [Dice(step - 4, 20) for step in range(5, _STEPS_LISTED)]
_SITUATION_DICE: Final = [Dice(1, sides) for sides in (4, 6, 8, 12)] + _D20S


def situation_die(step: int) -> Dice:
    """The die of any step but 0: added for a penalty, taken off for a bonus."""
    if step < 0:
        step = -step if step > -5 else 5
    return _SITUATION_DICE[step - 1] if step < _STEPS_LISTED else Dice(step - 4, 20)


def degree_of(total: int, natural: int, score: int, step: int) -> int:
    if natural == 20:
        return CRITICAL
    if total > score:
        return ORDINARY if natural == 1 and step < 5 else FAILURE
    if total > score // 2:
        return ORDINARY
    return GOOD if total > score // 4 else AMAZING


def roll_check(ship: str, score: int, step: int, who: Roller, fight: Fight, control: int | None = None) -> int:
    """The degree of one check, made for the ship with that id. Give `control` if that die has just been rolled."""
    rolls = fight.rolls
    if control is None:
        control = rolls.roll_under("control", D20, score, who)
    natural = rolls.natural
    total = control
    # A total that the player worked out already holds the situation die.
    if step and not rolls.marked:
        shown = rolls.roll("situation", situation_die(step), who)
        total += shown if step > 0 else -shown
    degree = degree_of(total, natural, score, step)
    if fight.log is not None:
        fight.log.add("check", ship, control=control, natural=natural, total=total, score=score, degree=degree)
    return degree


def last_resort(crew: Crew | None, degree: int, fight: Fight, wanted: bool = False, attack: bool = False) -> int:
    """The degree of one's own check, after the chance to raise it. `wanted` is what the tactics would do."""
    if crew is None or crew.last_resorts.left <= 0 or degree == AMAZING:
        return degree
    prompt = "spend a Last Resort point to raise the result one degree?"
    offered = offers_last_resort(crew.standing, amazing=attack and degree == GOOD)
    fight.rolls.offer(ASK if offered else NEVER)
    if fight.rolls.choose("last-resort", prompt, _NO_OR_YES, YES if wanted and offered else NO, crew) == NO:
        return degree
    return spend_last_resort(crew, fight, before=degree, after=degree + 1)


def spend_last_resort(crew: Crew, fight: Fight, before: int, after: int) -> int:
    crew.last_resorts.left -= 1
    if fight.log is not None:
        fight.log.add(
            "last-resort", crew.ship.id, crew=crew.name, before=before, degree=after, left=crew.last_resorts.left
        )
    return after
