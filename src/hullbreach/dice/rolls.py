"""The one source of dice and choices. This one rolls everything; `table.TableRolls` takes real dice too."""

# mypyc

from collections.abc import Callable
from math import floor
from random import Random
from typing import Final

from mypy_extensions import mypyc_attr

from hullbreach.dice.dice import Dice

DECLINED: Final = -1_000_000


@mypyc_attr(allow_interpreted_subclasses=True)
class Roller:
    """Somebody who may be asked for a roll: a ship or one of its crew."""

    def __init__(self, name: str, real_dice: bool = False) -> None:
        self.name = name
        self.real_dice = real_dice

    def rolls_real_dice(self) -> bool:
        return self.real_dice


@mypyc_attr(allow_interpreted_subclasses=True)
class Rolls:
    """Seeded dice. Every method takes the roll's name and who makes it (None for the GM)."""

    def __init__(self, seed: int) -> None:
        self._generator = Random(seed)
        self.random: Callable[[], float] = self._generator.random
        # What the dice of the last `check` showed; 0 if only a total is known.
        self.natural = 0
        # Whether the last `check` came as a total that the player worked out.
        self.marked = False

    def reseed(self, seed: int) -> None:
        self._generator.seed(seed)

    def roll(self, name: str, dice: Dice, who: Roller | None) -> int:
        """The dice's result, multiplied and added to."""
        # This and `check` spell out the usual case of `throw`, which saves the simulator a call on every roll.
        random = self.random
        shown = dice.handful[floor(random() * dice.ways)] if dice.single else dice.throw(random)
        return shown * dice.times + dice.plus

    def pick(self, name: str, sides: int, who: Roller | None) -> int:
        """A number from 1 to `sides`."""
        return floor(self.random() * sides) + 1

    def check(self, name: str, dice: Dice, bonus: int, need: int, who: Roller | None) -> int:
        """Bare dice plus `bonus`. `need` is for the prompt: at least that total, or at most `-need`."""
        random = self.random
        self.natural = shown = dice.handful[floor(random() * dice.ways)] if dice.single else dice.throw(random)
        return shown + bonus

    def attempt(self, name: str, dice: Dice, bonus: int, need: int, who: Roller | None, wanted: bool) -> int:
        """A `check` that may be passed up, giving DECLINED. `wanted` is what the tactics would do."""
        return self.check(name, dice, bonus, need, who) if wanted else DECLINED

    def choose(self, name: str, prompt: str, choices: list[str], default: str, who: Roller | None) -> str:
        """A choice made after seeing a roll. `default` is what the tactics would do."""
        return default

    def drain(self) -> list[dict[str, object]]:
        """The rolls made since this was last called, for the step that used them."""
        return []
