"""Fed every random number once, the table's dice and the simulator's fall each way as often as real ones."""

from collections import Counter
from contextlib import suppress
from itertools import product

import icepool
import pytest

from hullbreach.dice.dice import Dice
from hullbreach.dice.rolls import Rolls
from hullbreach.dice.seeded import SeededDice


class Fed(Rolls):
    """Has only the bytes that it is given, and raises StopIteration if it throws some away and wants more."""

    def __init__(self):
        super().__init__(0)
        self.given = iter(())

    def refill(self):
        self.block = bytes([next(self.given)])
        return 1


def from_every(bytes_taken, roll):
    rolls, results = Fed(), Counter()
    for given in product(range(256), repeat=bytes_taken):
        rolls.given = iter(given)
        with suppress(StopIteration):
            results[roll(rolls)] += 1
    return results


def in_proportion(results, die):
    return {result: times * die.denominator() for result, times in results.items()} == {
        result: ways * results.total() for result, ways in die.items()
    }


@pytest.mark.parametrize(
    ("count", "sides", "draws"), [(1, 20, [20]), (3, 6, [216]), (6, 6, [7776, 6]), (4, 10, [1000, 10])]
)
def test_the_tables_dice_are_fair(count, sides, draws):
    dice, seeded, thrown = Dice(count, sides), SeededDice(0), Counter()
    for points in product(*map(range, draws)):
        seeded.random = iter((point + 0.5) / size for point, size in zip(points, draws, strict=True)).__next__
        thrown[seeded.throw(dice)] += 1
    assert thrown == dict((count @ icepool.d(sides)).items())


@pytest.mark.parametrize(
    ("count", "sides", "taken"), [(1, 20, 1), (1, 100, 1), (3, 6, 1), (4, 6, 2), (1, 255, 1), (1, 256, 1), (1, 1000, 2)]
)
def test_the_simulators_dice_are_fair(count, sides, taken):
    dice = Dice(count, sides)
    assert in_proportion(from_every(taken, lambda rolls: rolls.roll("", dice, None)), count @ icepool.d(sides))


@pytest.mark.parametrize(("sides", "taken"), [(1, 1), (80, 1), (256, 1), (257, 2)])
def test_the_simulators_picks_are_fair(sides, taken):
    assert in_proportion(from_every(taken, lambda rolls: rolls.pick("", sides, None)), icepool.d(sides))


def test_no_block_of_bytes_comes_twice():
    blocks = [rolls.block for rolls in map(Rolls, range(120)) for _ in range(12) if rolls.refill()]
    assert len(set(blocks)) == len(blocks)


def test_dice_whose_sum_passes_a_byte_are_thrown():
    assert Rolls(0).roll("", Dice(300, 1), None) == 300
