"""The keys of a GURPS ship file."""

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, PrivateAttr, model_validator

from hullbreach.engine.design import ShipDesign
from hullbreach.engine.schema import (
    Amount,
    Bonus,
    Choices,
    DiceText,
    Flag,
    Model,
    Name,
    Points,
    Slug,
    Whole,
    choice,
    listed,
)
from hullbreach.errors import MAX_DICE_TEXT, MAX_POINTS
from hullbreach.games.gurps.design.cells import amount, exact
from hullbreach.games.gurps.design.systems import read_section
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.names import plain, slug, unknown, whole

DENSITY_CLASSES = ("light", "medium", "heavy", "lead", "gold", "collapsed", "ordinary", "roomy", "extremely roomy")
RANGES = ("zero", "point-blank", "close", "short", "long", "extreme")
RANGE_SPELLINGS = {"pointblank": "point-blank"} | dict(zip("pcslx", RANGES[1:], strict=True))
RATES = ("standard", "rapid", "very rapid")
DAMAGE_TYPES = ("crushing", "burn", "corrosion")
IGNORES = "ignores"

_MOST_ENTRIES = 50
_DAMAGE_TYPE = Choices(DAMAGE_TYPES, {"cr": "crushing", "burning": "burn", "cor": "corrosion"})
_SIDE_EFFECTS = ("ex", "exp", "explosive", "rad", "radiation", "sur", "surge")


def _density(value: object) -> str:
    classes = {slug(name): name for name in DENSITY_CLASSES} | {"osmium": "gold", "collapsed-matter": "collapsed"}
    if (named := classes.get(slug(str(value)).removesuffix("-armor"))) is not None:
        return named
    if slug(str(value)).replace("-", "") == "superheavy":
        raise ValueError("Say how heavy: lead (9.5), gold (10) or collapsed (10.5).")
    try:
        return str(exact(value))
    except ValueError:
        raise ValueError(f"{unknown('density', str(value), DENSITY_CLASSES)} A number will do too.") from None


def _divisor(value: object) -> str:
    text = plain(str(value)).strip("()")
    if slug(text) in ("ignores", "ignore", "ignores-dr", "ignores-ddr", "inf", "infinite") or text == "∞":
        return IGNORES
    if slug(text) == "none":
        return "1"
    try:
        number = exact(text)
    except ValueError:
        number = Fraction(0)
    if not Fraction(1, 100) <= number <= 1_000_000:
        raise ValueError(f'An armour divisor is a number from 0.01 to 1,000,000, or "ignores", not "{text[:40]}".')
    return str(number)


def _main_type(value: object) -> object:
    """`burn, radiation, surge` is `burn`: the side effects are the GM's to play."""
    words = slug(str(value)).split("-")
    main = [word for word in words if word not in _SIDE_EFFECTS]
    return "crushing" if not main else main[0] if len(main) == 1 else value


def split_damage(written: str) -> tuple[str, dict[str, str]]:
    """`4dx5(2) burn` is the dice `4dx5`, with the keys `divisor` and `type`."""
    text, keys = plain(written), {}
    if len(text) > MAX_DICE_TEXT:
        return text, {}
    if found := re.search(r"\(([^()]+)\)", text):
        text, keys["divisor"] = plain(text.replace(found[0], " ", 1)), _divisor(found[1])
    if found := re.search(r" (cr|crushing|burn|burning|cor|corrosion)\b[a-z, ]*$", text, re.IGNORECASE):
        text, keys["type"] = text[: found.start()], _DAMAGE_TYPE(_main_type(found[0].strip()))
    return text, keys


def _prefixed(prefix: str) -> BeforeValidator:
    """`SM +8` and `TL10^` are numbers."""
    pattern = re.compile(rf"^{prefix} ?|\^$", re.IGNORECASE)
    return BeforeValidator(lambda value: whole(pattern.sub("", plain(value)) if isinstance(value, str) else value))


def _measured(unit: str) -> PlainValidator:
    """An exact number of 0 or more, which may be followed by its unit: `0.5`, `"1.5G"`, `"75 mps"`."""

    def read(value: object) -> Fraction:
        number = exact(re.sub(rf" ?(?:{unit})$", "", plain(value).lower()) if isinstance(value, str) else value)
        if not 0 <= number <= MAX_POINTS:
            raise ValueError(f"{value} is out of range: it must be from 0 to {MAX_POINTS:,}.")
        return number

    return PlainValidator(read)


def _dollars(value: object) -> object:
    """`"$42.5M"` is a price."""
    return round(amount(value)) if isinstance(value, str) and re.search(r"[$a-zA-Z]", value) else value


def _by_section(value: object) -> tuple[int, ...]:
    """`"60/40/30"`, or one figure for all three sections."""
    figures = [whole(one) for one in (value if isinstance(value, list) else plain(str(value)).split("/"))]
    if len(figures) not in (1, len(SECTIONS)) or min(figures) < 0:
        raise ValueError('Write one dDR for the whole ship, or front, central and rear like "60/40/30".')
    return tuple(figures * (len(SECTIONS) // len(figures)))


def _names(value: object) -> object:
    """`"winged, stealth"` is a list of two."""
    return [name for name in value.split(",") if name.strip()] if isinstance(value, str) else value


Gravities = Annotated[Fraction, _measured("g")]
DeltaV = Annotated[Fraction, _measured("mps")]
Dollars = Annotated[Amount, BeforeValidator(_dollars)]
# A class, or an exact number as text.
Density = Annotated[str, BeforeValidator(_density)]
# An exact number as text, or IGNORES.
Divisor = Annotated[str, BeforeValidator(_divisor)]
Range = Annotated[str, choice(*RANGES, **RANGE_SPELLINGS)]
Rate = Annotated[
    str,
    choice(*RATES, normal="standard", rf="rapid", vrf="very rapid", rapid_fire="rapid", very_rapid_fire="very rapid"),
]
Mount = Annotated[str, choice("turret", "fixed", turrets="turret", fixed_mount="fixed", spinal="fixed")]
DamageType = Annotated[str, BeforeValidator(_DAMAGE_TYPE), BeforeValidator(_main_type)]
Recoil = Annotated[Whole, Field(ge=1, le=100)]
Skill = Annotated[Whole, Field(ge=1, le=100)]


class _Damaging(Model):
    """Its `damage` may carry a divisor and a type, as the book prints them."""

    @model_validator(mode="before")
    @classmethod
    def _book_damage(cls, data: object) -> object:
        if not isinstance(data, dict) or not isinstance(data.get("damage"), str):
            return data
        dice, keys = split_damage(data["damage"])
        if "divisor" in keys and "divisor" in data and _divisor(data["divisor"]) != keys["divisor"]:
            raise ValueError("The damage has one armour divisor and the divisor key another. Keep one.")
        return keys | data | {"damage": dice}


class ModeDesign(_Damaging):
    """Another way to fire a weapon. What it leaves out is as the weapon has it."""

    name: Name
    rate: Rate | None = Field(default=None, description="Rapid fire is 10 times the shots at 1/10 the output")
    damage: DiceText | None = Field(default=None, description="Damage of one hit, like 4dx5")
    divisor: Divisor | None = Field(default=None, description='Armour divisor: a number, or "ignores"')
    type: DamageType | None = Field(default=None, description="Damage type")
    sacc: Bonus | None = Field(default=None, description="Space accuracy")
    rcl: Recoil | None = Field(default=None, description="Recoil")
    shots: Annotated[Whole, Field(ge=1, le=1_000)] | None = Field(default=None, description="Shots in 20 seconds")


class WarheadDesign(_Damaging):
    name: Name = Field(description="conventional, 25 kt, 100 kt, 2.5 Mt, 10 Mt, or your own with its damage")
    count: Amount = Field(description="How many the whole battery carries")
    damage: DiceText | None = Field(default=None, description="Its own damage, whatever the closing speed")
    divisor: Divisor | None = Field(default=None, description='Its own armour divisor: a number, or "ignores"')
    type: DamageType | None = Field(default=None, description="Its own damage type")


class ArmamentDesign(_Damaging):
    """Alike weapons in one battery. The tables give whatever is left out."""

    weapon: Name | None = Field(
        default=None, description="A beam (laser), a gun (electromagnetic gun) or missile launcher"
    )
    name: Name | None = Field(default=None, description="What the weapon is called in a battle")
    mount: Mount | None = Field(default=None, description="Turrets fire one by one; fixed mounts fire together")
    count: Annotated[Whole, Field(ge=1, le=1_000)] | None = Field(
        default=None, description="How many, if not a full battery"
    )
    rate: Rate | None = Field(default=None, description="Rapid fire is 10 times the shots at 1/10 the output")
    improved: Flag = Field(default=False, description="Twice the shots")
    damage: DiceText | None = Field(default=None, description="Its own damage, like 4dx5")
    divisor: Divisor | None = Field(default=None, description='Its own armour divisor: a number, or "ignores"')
    type: DamageType | None = Field(default=None, description="Its own damage type")
    sacc: Bonus | None = Field(default=None, description="Its own space accuracy")
    rcl: Recoil | None = Field(default=None, description="Its own recoil")
    range: Range | None = Field(default=None, description="Its own reach, at full damage")
    point_defense: Flag = Field(default=False, description="A beam that starts a battle held for point defence")
    arcs: Annotated[list[Slug], BeforeValidator(listed)] = Field(default=[], description="Facings that it fires from")
    modes: Annotated[list[ModeDesign], Field(max_length=20)] = Field(default=[], description="Other ways to fire it")
    warheads: Annotated[list[WarheadDesign], Field(max_length=20)] = Field(
        default=[], description="A gun's or launcher's load, if not a full one of conventional shots"
    )


class SystemDesign(ArmamentDesign):
    """What a slot holds. A bare name stands for `{ system = name }`."""

    system: Name = Field(description='Such as steel armor, habitat or major battery; "unknown" if not known')
    density: Density | None = Field(default=None, description="Its own class (heavy, gold, roomy...) or weight")
    hardened: Flag = Field(default=False, description="Hardened armour lowers an armour divisor one step")
    ddr: Amount | None = Field(default=None, description="A whole system's own dDR, for armour or a force screen")
    volatile: Flag | None = Field(default=None, description="It may blow the ship up when it is knocked out")
    power: Annotated[Whole, Field(ge=-100, le=100)] | None = Field(
        default=None, description="Power Points that a whole system gives (2) or needs (-1), if not the usual"
    )
    tons: Amount | None = Field(default=None, description="Tons of craft that a hangar bay holds")
    price: Dollars | None = Field(default=None, description='A whole system\'s own price, like "1.5M"')
    acceleration: Gravities | None = Field(default=None, description="A whole engine's own thrust, in G")
    delta_v: DeltaV | None = Field(default=None, description="An engine's own miles a second for each tank")
    high_thrust: Flag = Field(default=False, description="Twice the G and half the delta-V")
    water: Flag = Field(default=False, description="It runs on water: three times the G and a third of the delta-V")
    ram_rocket: Flag = Field(default=False, description="It needs no fuel in air, and costs five times as much")
    cargo: Annotated[str, choice("plain", "refrigerated", "shielded", "rock")] = Field(
        default="plain", description="A shielded hold takes half the tons; rock is a mass driver's fuel"
    )
    stations_removed: Annotated[Amount, Field(le=1_000)] = Field(default=0, description="Each saves $50K")
    rooms: Annotated[dict[Name, Amount], Field(max_length=_MOST_ENTRIES)] = Field(
        default={}, description="How many of each; the rest of the habitat is cabins"
    )
    weapons: Annotated[list[ArmamentDesign], Field(max_length=30)] = Field(
        default=[], description="For a battery that mixes weapons: each kind, with its count"
    )

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, data: object) -> object:
        return {"system": data} if isinstance(data, str) else data


def _slots(section: object) -> object:
    """Far too many are refused before each is checked."""
    if not isinstance(section, dict):
        raise ValueError('This should be a table of slots, with lines like 1 = "steel armor".')
    if len(section) > _MOST_ENTRIES:
        raise ValueError(f"There are {len(section):,} entries, and a section has slots 1 to 6 and perhaps a core.")
    return section


def _systems(slot: object) -> object:
    if not 1 <= len(systems := listed(slot)) <= 3:
        raise ValueError(f"A slot holds one system, two half-size ones or three smaller ones, not {len(systems):,}.")
    return systems


# Keys are slots (`1`, `2-4`, `core`). A list of two is two half-size systems, and of three, thirds.
Section = Annotated[dict[str, Annotated[list[SystemDesign], BeforeValidator(_systems)]], BeforeValidator(_slots)]


class GurpsDesign(ShipDesign):
    sm: Annotated[int, _prefixed("sm"), Field(ge=-100, le=100)] = Field(description="Size Modifier, +4 to +15")
    tl: Annotated[int, _prefixed("tl"), Field(ge=0, le=20)] = Field(10, description="Tech level")
    streamlined: Flag = Field(False, description="A streamlined hull has thinner armour and is harder to hit end on")
    derive: Flag = Field(False, description="A fight takes acceleration and power needs from the catalogue")
    features: Annotated[list[Name], BeforeValidator(_names), Field(max_length=_MOST_ENTRIES)] = Field(
        [], description="Design features, which take no slot"
    )
    skill: Skill = Field(12, description="The unnamed crew's skill")
    piloting: Skill | None = Field(None, description="The unnamed pilot's skill, if different")
    front: Section = Field({}, description="Front hull: slots 1-6 and perhaps a core")
    central: Section = Field({}, description="Central hull: slots 1-6 and perhaps a core")
    rear: Section = Field({}, description="Rear hull: slots 1-6 and perhaps a core")

    # Each of these stands in for the figure that would be worked out.
    acceleration: Gravities | None = Field(None, description="In G; sets Hnd")
    delta_v: DeltaV | None = Field(None, description="In miles a second")
    dhp: Points | None = Field(None, description="Hit points, and dST")
    ht: Skill | None = Field(None, description="For rolls to survive damage")
    hnd: Bonus | None = Field(None, description="Handling")
    sr: Bonus | None = Field(None, description="Stability Rating")
    ddr: Annotated[tuple[int, ...], PlainValidator(_by_section)] | None = Field(
        None, description='The book\'s dDR, before Armor Density, like "60/40/30"'
    )
    combat_sm: Annotated[int, _prefixed("sm"), Field(ge=-100, le=100)] | None = Field(None, description="As a target")
    tons: Points | None = Field(None, description="Loaded weight")
    load: Annotated[Fraction, _measured("tons?")] | None = Field(None, description="Tons of cargo, craft and people")
    occupancy: Amount | None = Field(None, description="People that it has room for")
    ftl: Annotated[Fraction, _measured("x|×")] | None = Field(None, description="FTL rating, the stat line's Range")
    workspaces: Amount | None = Field(None, description="Workspaces to be manned")
    sensors: Bonus | None = Field(None, description="Comm/sensor level")
    complexity: Bonus | None = Field(None, description="The computer's Complexity")
    air_speed: Amount | None = Field(None, description="In miles an hour")
    price: Dollars | None = Field(None, description='What it costs new, like "42.5M"')

    _layout: Any = PrivateAttr(None)

    @model_validator(mode="before")
    @classmethod
    def _section_names(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        renamed = {read_section(str(key)) or key: value for key, value in data.items()}
        if len(renamed) < len(data):
            raise ValueError("A hull section is given twice, under two names. Keep one.")
        return renamed
