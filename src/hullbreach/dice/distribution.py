"""Exact chances of dice results. This imports numpy, so import it only where it is used."""

import numpy as np

from hullbreach.dice.dice import Dice

_DIRECT = 5_000


def chances(dice: Dice) -> dict[int, float]:
    """The chance of each result, multiplied and added to."""
    outcomes = dice.count * (dice.sides - 1) + 1
    die = np.full(dice.sides, 1 / dice.sides)
    if outcomes <= _DIRECT:
        spread = np.ones(1)
        for _ in range(dice.count):
            spread = np.convolve(spread, die)
    else:
        spread = np.fft.irfft(np.fft.rfft(die, outcomes) ** dice.count, outcomes).clip(0)
    return {dice.lowest + i * dice.times: chance for i, chance in enumerate(spread.tolist())}
