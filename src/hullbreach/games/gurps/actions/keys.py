"""The keys of hits, attacks and orders, and the situations that attacks read."""

import re
from math import ceil
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from hullbreach.dice.notation import parse_dice
from hullbreach.engine import situation
from hullbreach.engine.game import AttackKeys, HitKeys, Situation
from hullbreach.engine.schema import Amount, Choices, Flag, Model, Name, Points, Whole, listed
from hullbreach.engine.situation import BETWEEN, DEFENDING, FACING, RANGE, SPEED
from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.design.cells import exact
from hullbreach.games.gurps.design.schema import (
    RANGE_SPELLINGS,
    RANGES,
    DamageType,
    Divisor,
    Range,
    Skill,
    split_damage,
)
from hullbreach.games.gurps.design.systems import SECTION_SPELLINGS
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.games.gurps.rules.loads import BANDS, ONE_MPS
from hullbreach.games.gurps.rules.shot import CLOAK, EVASION
from hullbreach.names import plain

_LIGHT_SPEED = 186_282
_FACINGS = Choices(SECTIONS, {**SECTION_SPELLINGS, "side": "central", "flank": "central", "broadside": "central"})
_EVASION = Choices(("no", "yes"), {"false": "no", "off": "no", "true": "yes", "on": "yes", "evading": "yes"})
_CLOAK = Choices(("off", "hidden", "detected"), {"no": "off", "false": "off", "yes": "hidden", "on": "hidden"})
_RANGES = Choices(RANGES, RANGE_SPELLINGS)


def read_speed(written: Any) -> str:
    """A closing speed in miles a second, rounded up to the thousandth."""
    try:
        speed = exact(re.sub(r" ?mps$", "", plain(written).lower()) if isinstance(written, str) else written)
    except ValueError as error:
        raise HullbreachError(str(error)) from None
    if not 0 <= speed <= _LIGHT_SPEED:
        raise HullbreachError(f"A closing speed is from 0 to {_LIGHT_SPEED:,} miles a second.")
    return f"{ceil(speed * ONE_MPS) / ONE_MPS:.3f}".rstrip("0").rstrip(".")


def _damages(written: Any) -> list[str]:
    """A command line splits `4dx5 (2) burn` into words, which belong together."""
    damages: list[str] = []
    for word in map(str, listed(written)):
        if damages and re.match(r"\(|(?!d(\d|\b|x))[a-z]", word.lower()):
            damages[-1] += f" {word}"
        else:
            damages.append(word)
    for damage in damages:
        parse_dice(split_damage(damage)[0])
    return damages


Facing = Annotated[str, BeforeValidator(_FACINGS)]
Names = Annotated[list[Name], BeforeValidator(listed), Field(max_length=100)]


class Hit(HitKeys):
    damage: Annotated[list[str], BeforeValidator(_damages), Field(min_length=1, max_length=1_000)] = Field(
        description="A number or dice, like 100 or 4dx5(2) burn; a list for several hits"
    )
    at: Name | None = Field(None, description="A section, or a slot in place of the location roll")
    divisor: Divisor | None = Field(None, description='Armour divisor: a number, or "ignores"')
    type: DamageType | None = Field(None, description="Organic armour is halved against burn and corrosion")
    half: Flag = Field(False, description="From the half-damage range band")


class Attack(AttackKeys):
    at: Name | None = Field(None, description="A section, or a slot for a precision attack at -5")
    mode: Name | None = Field(None, description="Firing mode")
    warhead: Name | None = Field(None, description="Which warhead to fire")
    volley: Annotated[Points, Field(le=10**7)] | None = Field(None, description="Shots to fire; all, if left out")
    link: Points | None = Field(None, description="How many fixed mounts fire together; all, if left out")
    facing: Facing | None = Field(None, description="The target's section towards the attacker")
    range: Range | None = Field(None, description="Range band, for this attack")
    speed: Annotated[str, BeforeValidator(read_speed)] | None = Field(None, description="Closing miles a second")
    proximity: Flag = Field(False, description="Proximity burst: +4 to hit, and no armour divisor")
    targets: Annotated[Whole, Field(ge=1, le=100)] = Field(1, description="Targets that the shots are spread over")


class Power(Model):
    to: Names = Field([], description="Slots, weapons or systems that get power first, in order")
    off: Names = Field([], description="Slots, weapons or systems that get none")


class Halt(Model):
    skill: Skill | None = Field(None, description="Skill to roll against; their engineering, if left out")


class Hold(Model):
    weapon: Name | None = Field(None, description="The beam to hold")
    count: Amount | None = Field(None, description="How many of it; all if left out, and 0 to release it")


SITUATIONS = {
    RANGE: Situation(
        "The range band",
        BETWEEN,
        ("short", *(band for band in RANGES if band != "short")),
        _RANGES,
        lambda band: situation.Range(band, steps=BANDS.index(band)),
    ),
    SPEED: Situation(
        "Closing speed in miles a second, for guns and missiles; 1 unless set",
        BETWEEN,
        (),
        read_speed,
        lambda mps: round(float(mps) * ONE_MPS),
    ),
    FACING: Situation("The hull section turned towards the attacker", DEFENDING, SECTIONS, _FACINGS),
    EVASION: Situation("Evading gives +1 to dodge", DEFENDING, _EVASION.choices, _EVASION),
    CLOAK: Situation("A cloaked ship is -10 to hit, or -4 once detected", DEFENDING, _CLOAK.choices, _CLOAK),
}
