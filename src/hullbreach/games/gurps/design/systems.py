"""The systems and weapons that a hull may hold, recognised however they are spelt."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hullbreach.names import plain, slug

SLOTS = ("1", "2", "3", "4", "5", "6", "core")
SECTION_SPELLINGS = {
    **dict.fromkeys(("front", "forward", "fore", "bow"), "front"),
    **dict.fromkeys(("central", "center", "centre", "middle", "midships", "amidships", "mid"), "central"),
    **dict.fromkeys(("rear", "aft", "stern", "back"), "rear"),
}

MATERIALS = (
    *("ice", "stone", "wood", "etherwood", "iron", "steel", "orichalcum", "light alloy", "metallic laminate"),
    *("advanced metallic laminate", "nanocomposite", "organic", "diamondoid", "exotic laminate"),
)
BEAMS = (
    *("heat ray", "laser", "uv laser", "particle", "plasma", "x-ray laser", "antiparticle", "ghost particle"),
    *("graviton", "tractor", "graser", "conversion", "disintegrator"),
)
GUNS = ("conventional gun", "electromagnetic gun", "grav gun")
LAUNCHER = "missile launcher"
WEAPONS = (*BEAMS, *GUNS, LAUNCHER)


class System(NamedTuple):
    """`name` is the regular spelling, and `kind` is what the rules go by.

    `variety` is the row of its table: an armour's material, a battery's size or a plant's type.
    An engine that needs fuel has the variety `reaction`.
    """

    name: str
    kind: str
    variety: str = ""
    density: str = "ordinary"
    high_energy: bool = False
    hardened: bool = False


def _plant(variety: str, noun: str) -> System:
    return System(f"{variety} {noun}", "plant", variety)


# Each system with the sets of words that name it.
_CATALOGUE: dict[System, str] = {
    System("unknown", "unknown"): "unknown",
    System("control room", "control"): "control room|bridge|cockpit",
    System("engine room", "engine room"): "engine room",
    System("enhanced array", "array"): "enhanced array|comm array|sensor array",
    System("science array", "array"): "science array|science sensor array",
    System("tactical array", "tactical array"): "tactical array|tactical sensor array",
    System("multipurpose array", "tactical array"): "multipurpose array|multipurpose sensor array",
    System("defensive ECM", "ecm"): "ecm",
    System("force screen", "screen", "light", high_energy=True): "screen|light screen|force field",
    System("heavy force screen", "screen", "heavy", high_energy=True): "heavy screen|heavy force field",
    System("cloaking device", "cloak"): "cloaking|cloak",
    System("stasis web", "other"): "stasis web",
    System("habitat", "habitat", density="roomy"): "habitat",
    System("passenger seating", "seating", density="roomy"): "passenger seating|passenger seat|seating",
    System("open space", "open space", density="extremely roomy"): "open space",
    System("cargo hold", "hold"): "cargo|hold",
    System("fuel tank", "tank"): "fuel tank|tank",
    System("hangar bay", "hangar", density="roomy"): "hangar",
    System("reactionless engine", "engine", high_energy=True): "reactionless|subwarp|ether screw",
    System("stardrive", "stardrive", high_energy=True): "stardrive|hyperdrive|warp drive|jump drive|ftl",
    System("super stardrive", "stardrive", high_energy=True): "super stardrive",
    System("sails", "engine"): "sail|lightsail|magsail",
    System("reaction engine", "engine", "reaction"): (
        "engine|rocket|torch|drive|thruster|ramjet|mass driver|pulsed plasma|light bulb|pion"
    ),
    **{System(name, "factory"): name for name in ("fabricator", "robofac", "nanofactory", "replicator", "factory")},
    System("ramscoop", "other"): "ramscoop",
    System("contragravity lifter", "lifter"): "contragravity",
    System("robot leg", "other"): "robot leg",
    System("soft-landing system", "other"): "soft landing",
    System("upper stage", "other"): "upper stage",
    System("solar mirror", "mirror"): "solar mirror",
    System("solar boiler", "boiler"): "solar boiler",
    System("mining", "other"): "mining",
    System("refinery", "other"): "refinery",
    System("external clamp", "other"): "clamp",
    System("robot arm", "other"): "robot arm",
    System("jump gate", "other"): "jump gate",
    **{
        System(f"{size} battery", "battery", size): f"{size} battery"
        for size in ("major", "medium", "secondary", "tertiary")
    },
    System("spinal battery", "battery", "spinal"): "spinal battery|spinal",
    _plant("fuel cell", "power plant"): "fuel cell",
    _plant("fission", "reactor"): "fission",
    _plant("solar", "panel array"): "solar|solar panel|solar panel array|solar array",
    _plant("MHD", "turbine"): "mhd|mhd turbine",
    _plant("fusion", "reactor"): "fusion",
    _plant("antimatter", "reactor"): "antimatter",
    _plant("super fusion", "reactor"): "super fusion",
    _plant("total conversion", "reactor"): "total conversion",
}
KNOWN_NAMES = (*(f"{material} armor" for material in MATERIALS), *(system.name for system in _CATALOGUE))

# Beside these kinds an odd word may be a misspelt "advanced", "heavy" or "super", so it is not passed over.
_STRICT = ("armor", "plant", "screen", "unknown")
_FILLER = {
    "armor": {"armor", "hardened", "unhardened", "plate", "plating", "hull", "streamlined", "unstreamlined", "total"},
    "plant": {"power", "plant", "powerplant", "reactor", "generator", "point", "de", "rated", "derated"},
    "screen": {"force", "generator", "defensive"},
}
_ANY_FILLER = {"system", "ddr", "tl", "each", "x", "volatile"}
_SAME = {
    "adv": "advanced",
    "metal": "metallic",
    "wooden": "wood",
    "hanger": "hangar",
    "batteries": "battery",
    "factories": "factory",
    "refineries": "refinery",
    "ultraviolet": "uv",
    "em": "electromagnetic",
    "gravitic": "grav",
}
_JOINED = re.compile(r"\b(nano|anti|multi|ether|star|x|rail|coil|hyper)-(?=[a-z])")
_LONGEST_KEY = 60
_BRACKETS = re.compile(r"\([^()]*\)?")
_FIGURE = re.compile(r"(\d*x|tl|ddr)?\d+(x|[kmgtp]j|cm|mm)?")
_WEAPON_SPELLINGS = {
    "railgun": "electromagnetic gun",
    "coilgun": "electromagnetic gun",
    "gauss gun": "electromagnetic gun",
    "gun": "conventional gun",
    "missile": LAUNCHER,
    "launcher": LAUNCHER,
    "xaser": "x-ray laser",
    "gamma ray laser": "graser",
}
_WEAPON_FILLER = {
    *("beam", "cannon", "gun", "weapon", "turret", "fixed", "mount", "mounted", "battery", "spinal", "major", "medium"),
    *("secondary", "tertiary", "rapid", "very", "fire", "rf", "vrf", "improved", "launcher", "tube", "x", "with"),
    *("kj", "mj", "gj", "tj", "pj", "cm", "mm", "projector", "ray"),
}


@lru_cache(maxsize=1024)
def words_of(text: str) -> frozenset[str]:
    """Its words, in the singular and without figures."""
    words = (_SAME.get(word, word) for word in _JOINED.sub(r"\1", slug(text)).split("-"))
    singular = (word[:-1] if word.endswith("s") and not word.endswith(("ss", "is")) else word for word in words)
    return frozenset(_SAME.get(word, word) for word in singular if word and not _FIGURE.fullmatch(word))


def unbracketed_words(text: str) -> frozenset[str]:
    return words_of(_BRACKETS.sub(" ", plain(text)))


@lru_cache(maxsize=8)
def _spellings(materials: tuple[str, ...]) -> list[tuple[frozenset[str], System]]:
    """The most exact spellings come first, so that an engine room is not an engine."""
    known = [(words_of(words), system) for system, names in _CATALOGUE.items() for words in names.split("|")]
    for material in materials:
        words = words_of(material) - {"armor"}
        name = material if "armor" in words_of(material) else f"{material} armor"
        known.append((words, System(name, "armor", material, "medium")))
    return sorted((entry for entry in known if entry[0]), key=lambda entry: -len(entry[0]))


def recognise(written: str, materials: Iterable[str] = MATERIALS) -> System | None:
    """The system that a name means, or None for an invented one.

    `Armour, nanocomposite`, `Fuel Tanks (150 tons each)` and `Power Plant - Fusion Reactor` are all known.
    """
    spellings = _spellings(tuple(materials))
    whole, bare = words_of(written), unbracketed_words(written)
    for words, exactly in ((whole, True), (bare, False), (whole, False)):
        for needed, system in spellings:
            if not needed <= words:
                continue
            odd = words - needed - _ANY_FILLER - _FILLER.get(system.kind, set())
            if not odd or not (exactly or system.kind in _STRICT or odd & {"armor", "battery"}):
                return system._replace(hardened=system.kind == "armor" and says_hardened(written))
    return None


def varieties(kind: str) -> list[str]:
    return [system.variety for system in _CATALOGUE if system.kind == kind]


def says_hardened(written: str) -> bool:
    return re.search(r"(?<!not-)(?<!non-)(?<!un-)\bhardened\b", slug(written)) is not None


def says_armor(written: str) -> bool:
    return "armor" in words_of(written)


def recognise_weapon(written: str, weapons: Iterable[str] = WEAPONS) -> str | None:
    """Which of `weapons` a name means, or None: `1 GJ UV laser turret` is `uv laser`."""
    words = words_of(written)
    known = {name: name for name in weapons} | _WEAPON_SPELLINGS
    # Of two as exact, the earlier wins: a "laser gun" is a laser.
    for name in sorted(known, key=lambda name: -len(words_of(name))):
        if words_of(name) and words_of(name) <= words and not words - words_of(name) - _WEAPON_FILLER:
            return known[name]
    return None


def read_section(written: str) -> str | None:
    """`Midships hull` is `central`."""
    return SECTION_SPELLINGS.get(slug(written).removesuffix("-hull").removesuffix("-section"))


def read_slots(written: str) -> list[str] | None:
    """The slots that a key covers: `1-4`, `[3–6, core]`, `5!`. None if it is not such a key."""
    if len(written) > _LONGEST_KEY:
        return None
    text = re.sub(r"[\[\]!]", "", plain(written).lower())
    slots: list[str] = []
    for part in re.split(r",|&|\band\b", text):
        if part.strip() == "core":
            slots.append("core")
        elif found := re.fullmatch(r" ?([1-6])(?: ?(?:-+|_|to|\.\.) ?([1-6]))? ?", part):
            if found[2] and found[2] < found[1]:
                return None
            slots += map(str, range(int(found[1]), int(found[2] or found[1]) + 1))
        else:
            return None
    return slots
