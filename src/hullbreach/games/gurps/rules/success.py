"""The success roll: 3d6, at or under a skill."""

# mypyc

from functools import cache, lru_cache
from typing import Final

CRITICAL_FAILURE: Final = 0
FAILURE: Final = 1
SUCCESS: Final = 2
CRITICAL_SUCCESS: Final = 3
OUTCOMES: Final = ("critical failure", "failure", "success", "critical success")
# How many of the 216 throws of 3d6 show each total.
WAYS: Final = (0, 0, 0, 1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1)


def outcome(roll: int, skill: int) -> int:
    if roll <= 4 or (roll == 5 and skill >= 15) or (roll == 6 and skill >= 16):
        return CRITICAL_SUCCESS
    if roll <= skill and roll < 17:
        return SUCCESS
    if roll == 18 or (roll == 17 and skill <= 15) or roll - skill >= 10:
        return CRITICAL_FAILURE
    return FAILURE


@cache
def outcomes(skill: int) -> list[int]:
    return [outcome(roll, skill) for roll in range(19)]


def highest_success(skill: int) -> int:
    """3 and 4 always succeed, and 17 and 18 never do."""
    return 4 if skill < 4 else 16 if skill > 16 else skill


def hits(roll: int, skill: int, rcl: int, shots: int) -> int:
    """The hits that a roll scores: one for a success, and one more for each full Rcl of its margin."""
    if roll > highest_success(skill):
        return 0
    scored = 1 + (skill - roll) // rcl if skill > roll else 1
    return scored if scored < shots else shots


@lru_cache(maxsize=1024)
def hits_by_roll(skill: int, rcl: int, shots: int) -> list[int]:
    return [hits(roll, skill, rcl, shots) for roll in range(19)]
