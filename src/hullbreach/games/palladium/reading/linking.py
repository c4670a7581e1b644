"""What one mount does, where an entry also gives the damage of several guns fired together."""

import re
from typing import NamedTuple

from hullbreach.dice.dice import Dice
from hullbreach.dice.notation import parse_dice
from hullbreach.engine.posts import COUNT, number
from hullbreach.games.palladium.reading.phrases import Damage

_I = re.IGNORECASE
_ALL = re.compile(rf"\b(?:both|all (?:({COUNT})|guns|cannons|lasers|turrets))\b", _I)
_JOINED = re.compile(r"\b(?:simultaneous\w*|linked|combined|together|in unison|in tandem)\b", _I)
_PAIRED = re.compile(r"\b(?:dual|double|twin|paired)\b", _I)
_ONE_GUN = re.compile(r"\b(?:each|per|one|single) (?:gun|cannon|laser)\b", _I)
_WITHIN_MOUNT = re.compile(r"barrel|\b(?:per|each|an?|one) (?:turret|mount|battery)", _I)
_MOUNTS = re.compile(r"turret|batter[yi]|mounts\b|barrel", _I)


class Share(NamedTuple):
    modes: list[Damage]
    # 1 if the damage cannot be shared out, so that the guns count as one weapon.
    mounts: int
    linked: bool = False
    # What was assumed.
    why: str = ""


def _is_joint(mode: Damage, found: list[Damage], count: int, about: str) -> bool:
    if _WITHIN_MOUNT.search(mode.clause):
        return False
    # A turret may hold several guns, and then "both" and "twin" are of those.
    barrels = bool(_MOUNTS.search(about))
    twinned = barrels and bool(_PAIRED.search(about)) and "turrets" not in mode.clause.lower()
    if every := _ALL.search(mode.clause):
        meant = number(every[1]) if every[1] else 2 if every[0].lower() == "both" else count
        return meant == count and not (twinned and meant == 2)
    if _JOINED.search(mode.clause):
        return not twinned and (len(found) > 1 or count == 2)
    by_gun = any(_ONE_GUN.search(other.clause) for other in found)
    return count == 2 and bool(_PAIRED.search(mode.clause)) and not twinned and (by_gun or not barrels)


def one_mount(found: list[Damage], count: int, about: str) -> Share:
    """A figure for all the guns together would be counted once for each. `about` is their title and description."""
    if count == 1 or not found:
        return Share(found, count)
    joint = [mode for mode in found if _is_joint(mode, found, count, about)]
    if len(joint) < len(found):
        weakest = min(found, key=lambda mode: parse_dice(mode.dice).highest)
        joint = [mode for mode in joint if mode is not weakest]
    alone = [mode for mode in found if mode not in joint]
    if joint and alone:
        return Share(alone, count, why=f'"{joint[0].clause}" is what they do when you link them in an attack')
    if joint:
        dice, why = parse_dice(joint[0].dice), f"{joint[0].dice} is for all {count} together, so"
        if dice.count % count or dice.plus % count:
            return Share(joint[:1], 1, why=f"{why} they count as one weapon")
        share = Dice(dice.count // count, dice.sides, dice.times, dice.plus // count).text
        return Share([joint[0]._replace(dice=share)], count, True, f"{why} each does {share}, linked")
    several = next((mode for mode in found if any(one.search(mode.clause) for one in (_ALL, _JOINED, _PAIRED))), None)
    return Share(found, count, why=f'"{several.clause}" is what each of the {count:,} does' if several else "")
