"""Dice as players write them: `2D6x10`, `1D4x1,000 M.D.`, `3d+2`, `6d+2x3`, `d6+1`, `d%`."""

import re
from functools import lru_cache

from hullbreach.dice.dice import Dice
from hullbreach.errors import MAX_DICE_TEXT, HullbreachError
from hullbreach.names import plain, whole

MAX_SIDES = 1_000

_NUMBER = r"(\d{1,3}(?:[, ]\d{3})+(?!\d)|\d+)(?: ?(thousand|million|billion|k)\b)?"
_SCALES = {None: 1, "k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_UNIT = re.compile(r" ?m\.? ?d\.?(?: ?c\.?)?$", re.IGNORECASE)
_DICE = re.compile(r"(\d{1,3}(?:,\d{3})+|\d*) ?d ?(%|\d*)")
_FLAT = re.compile(_NUMBER)
_TERM = re.compile(r" ?([x×*+-]) ?" + _NUMBER)


@lru_cache(maxsize=1024)
def parse_dice(written: str | int) -> Dice:
    """Read all of the text, left to right, or fail. A die with no size is six-sided."""
    typed = str(written)
    if len(typed) > MAX_DICE_TEXT:
        raise HullbreachError(f"These dice are past the limit of {MAX_DICE_TEXT} characters.")
    text = _UNIT.sub("", plain(typed).lower())
    count, sides, times, plus = 0, 1, 1, 0
    if found := _DICE.match(text):
        count = whole(found[1] or 1)
        sides = 100 if found[2] == "%" else whole(found[2] or 6)
        if count < 1 or not 2 <= sides <= MAX_SIDES:
            raise HullbreachError(f'"{typed}" needs at least one die, of 2 to {MAX_SIDES:,} sides.')
    elif found := _FLAT.match(text):
        plus = whole(found[1]) * _SCALES[found[2]]
    position = found.end() if found else 0
    while found and (found := _TERM.match(text, position)):
        position = found.end()
        number = whole(found[2]) * _SCALES[found[3]]
        if found[1] in "+-":
            plus += number if found[1] == "+" else -number
        elif number:
            times, plus = times * number, plus * number
        else:
            raise HullbreachError(f'"{typed}" multiplies by 0.')
    if not text or position < len(text):
        where = f' at "{text[position:].strip()}"' if position else ""
        raise HullbreachError(f'Cannot read the dice "{typed}"{where}. Write them like 2D6x10, 3d+2 or d6+1.')
    return Dice(count, sides, times, plus, _UNIT.sub("", plain(typed)) if count else "")
