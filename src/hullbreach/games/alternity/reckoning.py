"""What an Alternity attack can be expected to do, for the smart tactics. Harm is in points of `Ship.hull`."""

# mypyc

from functools import lru_cache
from math import sqrt
from typing import Final

from hullbreach.dice.averages import mean, mean_past, variance
from hullbreach.dice.dice import Dice
from hullbreach.games.alternity.rules.checks import ORDINARY, degree_of, situation_die
from hullbreach.games.alternity.rules.loads import Blow, Load, secondary
from hullbreach.games.alternity.rules.parts import MORTAL, STUN, WOUND
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.weapons import Gun

# A place falls when its mortal points are gone, and lesser damage gets there only by overflowing at 2 for 1.
_WORTH: Final = {STUN: 0.4, WOUND: 1.25, MORTAL: 4.0}
# The share of missiles that get past a ship with point defence.
_PAST_DEFENCES: Final = 0.6

_chances: Final[dict[tuple[int, int], list[float]]] = {}


def expected_harm(gun: Gun, load: Load, guns: int, score: int, step: int, target: Starship) -> float:
    """A battery's hits all land on one place, so what they do beyond its points is wasted."""
    most = target.size / len(target.compartments)
    chances = hit_chances(score, step)
    harm = 0.0
    for degree, worth in enumerate(worths(load, target)):
        harm += chances[degree] * min(most, guns * worth)
    return harm * _PAST_DEFENCES if gun.missile and target.point_defense else harm


def worths(load: Load, target: Starship) -> list[float]:
    """The harm of one Ordinary, Good and Amazing hit. It is empty if the load could never destroy the target."""
    found = load.worths.get(target.kind)
    if found is None:
        found = load.worths[target.kind] = []
        if any(_can_kill(blow, target) for blow in load.blows):
            found += [_worth(blow.dice, blow.grade, target.armor.get(blow.type)) for blow in load.blows]
    return found


def hit_chances(score: int, step: int) -> list[float]:
    """The chances of an Ordinary, a Good and an Amazing result."""
    chances = _chances.get((score, step))
    if chances is None:
        chances = _chances[score, step] = [0.0, 0.0, 0.0]
        for added, chance in _situation(step).items():
            for natural in range(1, 21):
                degree = degree_of(total=natural + added, natural=natural, score=score, step=step)
                if degree >= ORDINARY:
                    chances[degree - ORDINARY] += chance / 20
    return chances


@lru_cache(maxsize=64)
def _situation(step: int) -> dict[int, float]:
    """The chance of each figure that the situation die adds. Past five dice, more make no difference that matters."""
    chances = {0: 1.0}
    if step:
        dice = situation_die(step)
        for _ in range(min(dice.count, 5)):
            after: dict[int, float] = {}
            for so_far, chance in chances.items():
                for face in range(1, dice.sides + 1):
                    total = so_far + face if step > 0 else so_far - face
                    after[total] = after.get(total, 0.0) + chance / dice.sides
            chances = after
    return chances


def _worth(dice: Dice, grade: int, armor: Dice | None) -> float:
    if grade < STUN:
        return 0.0
    rolled, scatter, stopped = mean(dice), variance(dice), 0.0
    if armor is not None:
        scatter, stopped = scatter + variance(armor), max(0.0, mean(armor))
    worth = mean_past(rolled, sqrt(scatter), stopped) * _WORTH[grade]
    for lesser in range(STUN, grade):
        worth += max(0.0, rolled) / 2 * _WORTH[lesser]
    return worth


def _can_kill(blow: Blow, target: Starship) -> bool:
    """Whether the blow's best roll costs a mortal point once the target's stun and wound points are gone."""
    if blow.grade < STUN:
        return False
    armor = target.armor.get(blow.type)
    primary = max(0, blow.dice.highest - (0 if armor is None else max(0, armor.lowest)))
    if blow.grade == MORTAL and primary:
        return True
    stun, wound = secondary(blow.dice.highest, blow.grade)
    if blow.grade == STUN:
        stun = primary
    elif blow.grade == WOUND:
        wound = primary
    return wound + stun // 2 >= 2
