"""The one source of dice and choices. This one rolls everything; `table.TableRolls` takes real dice too."""

# mypyc

from hashlib import shake_128
from typing import Final, NotRequired, TypedDict

from mypy_extensions import mypyc_attr

from hullbreach.dice.dice import BYTE_VALUES, D20, Dice
from hullbreach.dice.standing import NO_ORDERS, StandingOrders
from hullbreach.slots import attributes_set_by

DECLINED: Final = -1_000_000
# Enough for most duels, and just what two rounds of the hash give. Changing it changes every seed's odds.
_BLOCK_BYTES: Final = 336
_D20_FACES: Final = D20.table


class ToldRoll(TypedDict):
    """A roll as a step shows it: with what its `dice` showed, a `total` that was worked out, or what was `chosen`."""

    name: str
    dice: NotRequired[str]
    shown: NotRequired[int]
    total: NotRequired[int]
    chosen: NotRequired[str]
    real: bool


@mypyc_attr(allow_interpreted_subclasses=True)
class Roller:
    """Somebody who may be asked for a roll: a ship or one of its crew."""

    def __init__(self, name: str, real_dice: bool = False) -> None:
        self.name = name
        self.real_dice = real_dice
        # Tells their rolls from others' in a saved battle. It stays the same if they are renamed.
        self.tag = name
        self.standing: StandingOrders = NO_ORDERS

    __slots__ = attributes_set_by(__init__)

    def rolls_real_dice(self) -> bool:
        return self.real_dice


@mypyc_attr(allow_interpreted_subclasses=True)
class Rolls:
    """The simulator's seeded dice. Every roll takes its name and who makes it (None for the GM).

    They are read from the bytes of a hash of the seed, which is far quicker to start for each trial than `random` is.
    """

    def __init__(self, seed: int) -> None:
        self._hashed_seed = seed
        self._blocks = 0
        # The bytes are used from the last to the first, and this many are still unused.
        self.block = b""
        self._unused = 0
        # What the dice of the last roll over, under or high showed; 0 if only a total is known.
        self.natural = 0
        # Whether that roll came as a total that the player worked out.
        self.marked = False

    def reseed(self, seed: int) -> None:
        self._hashed_seed = seed
        self._blocks = self._unused = 0

    def refill(self) -> int:
        """Make the next `block`, and return its length."""
        self._blocks += 1
        self.block = shake_128(b"%d/%d" % (self._hashed_seed, self._blocks)).digest(_BLOCK_BYTES)
        return _BLOCK_BYTES

    def _byte(self) -> int:
        """The next random byte. The busiest methods repeat these two lines, as a call is slow in plain Python."""
        self._unused = at = (self._unused or self.refill()) - 1
        return self.block[at]

    def throw(self, dice: Dice) -> int:
        """What the dice show, before multiplying and adding."""
        if dice.single:
            self._unused = at = (self._unused or self.refill()) - 1
            return dice.table[self.block[at]] or self._throw_again(dice.table)
        shown = 0
        for table in dice.tables:
            self._unused = at = (self._unused or self.refill()) - 1
            shown += table[self.block[at]] or self._throw_again(table)
        return shown or self._throw_singly(dice)

    def _throw_again(self, table: bytes) -> int:
        """The last byte was one of those that would load the dice."""
        self._unused = at = (self._unused or self.refill()) - 1
        return table[self.block[at]] or self._throw_again(table)

    def _throw_singly(self, dice: Dice) -> int:
        shown = 0
        for _ in range(dice.count):
            shown += self.pick("", dice.sides, None)
        return shown

    def d20(self) -> int:
        """What `throw` would give for a d20, more quickly. Only for the simulator, as nobody could be asked for it."""
        self._unused = at = (self._unused or self.refill()) - 1
        return _D20_FACES[self.block[at]] or self._throw_again(_D20_FACES)

    def pick(self, name: str, sides: int, who: Roller | None) -> int:
        """A number from 1 to `sides`. Bytes that would favour the low numbers are thrown away."""
        self._unused = at = (self._unused or self.refill()) - 1
        number, values = self.block[at], BYTE_VALUES
        while number >= values - values % sides:
            if values < sides:
                number, values = number * BYTE_VALUES + self._byte(), values * BYTE_VALUES
            else:
                number, values = self._byte(), BYTE_VALUES
        return number % sides + 1

    # Each of these four begins with the usual case of `throw`, which saves the simulator a call on most rolls.

    def roll(self, name: str, dice: Dice, who: Roller | None) -> int:
        """The dice's result, multiplied and added to."""
        shown = 0
        if dice.single:
            self._unused = at = (self._unused or self.refill()) - 1
            shown = dice.table[self.block[at]]
        return (shown or self.throw(dice)) * dice.times + dice.plus

    def roll_over(self, name: str, dice: Dice, bonus: int, need: int, who: Roller | None) -> int:
        """Bare dice plus `bonus`, where the roller hopes for `need` or more."""
        shown = 0
        if dice.single:
            self._unused = at = (self._unused or self.refill()) - 1
            shown = dice.table[self.block[at]]
        self.natural = shown = shown or self.throw(dice)
        return shown + bonus

    def roll_under(self, name: str, dice: Dice, need: int, who: Roller | None) -> int:
        """Bare dice, where the roller hopes for `need` or less."""
        shown = 0
        if dice.single:
            self._unused = at = (self._unused or self.refill()) - 1
            shown = dice.table[self.block[at]]
        self.natural = shown = shown or self.throw(dice)
        return shown

    def roll_high(self, name: str, dice: Dice, bonus: int, who: Roller | None) -> int:
        """Bare dice plus `bonus`, where the highest wins, as in initiative."""
        shown = 0
        if dice.single:
            self._unused = at = (self._unused or self.refill()) - 1
            shown = dice.table[self.block[at]]
        self.natural = shown = shown or self.throw(dice)
        return shown + bonus

    def may_roll_over(self, name: str, dice: Dice, bonus: int, need: int, who: Roller | None, wanted: bool) -> int:
        """A `roll_over` that may be passed up, giving DECLINED. `wanted` is what the tactics would do."""
        return self.roll_over(name, dice, bonus, need, who) if wanted else DECLINED

    def may_roll_under(self, name: str, dice: Dice, need: int, who: Roller | None, wanted: bool) -> int:
        """A `roll_under` that may be passed up, giving DECLINED. `wanted` is what the tactics would do."""
        return self.roll_under(name, dice, need, who) if wanted else DECLINED

    def choose(
        self, name: str, prompt: str, choices: list[str], default: str, who: Roller | None, secret: str = ""
    ) -> str:
        """A choice made after seeing a roll. `default` is what the tactics would do.

        A player may be shown `prompt`, so an enemy's figures go in `secret`, which only the GM sees.
        """
        return default

    def offer(self, order: str, cost: str = "") -> None:
        """Call before a roll or choice that may be passed up, with how its roller's standing orders fall on it.

        With ASK they decide, and are told the `cost`. With ALWAYS they only throw the dice. With NEVER they are
        not troubled, and what is `wanted` is done.
        """

    def drain(self) -> list[ToldRoll]:
        """The rolls made since this was last called, for the step that used them."""
        return []
