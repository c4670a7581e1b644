"""A design as plain text for a forum, laid out as the books do it.

The rows and the stat line are for people. Keys that a row cannot be trusted to carry follow under `DETAILS`, one to a
line as `key: JSON`, so that importing the text gives the same ship. Such a key is one of the ship's own, or the
place of a system (`front/4`, or `rear/5/2` for the second in a slot) with more keys for that system.
"""

import json
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import groupby

from pydantic import BaseModel

from hullbreach.games.gurps.design.armament import Mounted, mounted_in, size_of, weapon_kinds
from hullbreach.games.gurps.design.catalogue import ENGINE_OPTIONS
from hullbreach.games.gurps.design.density import mixed, times
from hullbreach.games.gurps.design.drives import thrust_of
from hullbreach.games.gurps.design.layout import Fitted, Layout, hull_row
from hullbreach.games.gurps.design.power import book_power, whole_systems
from hullbreach.games.gurps.design.schema import DENSITY_CLASSES
from hullbreach.games.gurps.design.systems import BEAMS
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.games.gurps.telling.stat_line import ddr_words, decimal, stat_line
from hullbreach.games.gurps.telling.working import gives_words

DETAILS = "Details for Hullbreach"

_IN_THE_TEXT = ("rules", "name", "sm", "tl", "streamlined", "features", *SECTIONS)
_IN_A_ROW = ("system", "hardened")
_IN_A_WEAPONS_WORDS = ("weapon", "count", "mount", "rate", "improved")
_TOLD_KINDS = ("habitat", "control", "hold", "tank", "seating")


def forum_text(layout: Layout) -> str:
    design, line = layout.design, stat_line(layout)
    shape = "A streamlined" if design.streamlined else "An unstreamlined"
    paragraphs = [
        [f"{design.name} (TL{line['TL']})"],
        [f"{shape} hull of {hull_row(layout).tons:,} tons (SM {design.sm:+})."],
        *([f"{name.title()} Hull", *_rows(layout, name)] for name in SECTIONS),
        [f"Features: {', '.join(layout.features + layout.unknown_features)}."] if design.features else [],
        _columns(line),
        _with_density(layout),
        _details(layout),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _columns(line: dict[str, str]) -> list[str]:
    widths = [max(len(heading), len(cell)) for heading, cell in line.items()]
    return ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in (line.keys(), line.values())]


def _with_density(layout: Layout) -> list[str]:
    density = layout.density()
    return [
        f"With Armor Density: secret number {mixed(density.number)}, armour {times(density.multiplier)}, "
        f"for dDR {ddr_words(layout, density.multiplier)} and SM {layout.combat_sm(density):+} as a target."
    ]


def _slots(layout: Layout, section: str) -> Iterator[list[Fitted]]:
    for _, held in groupby((one for one in layout.systems if one.section == section), lambda one: one.slot):
        yield list(held)


def _rows(layout: Layout, section: str) -> Iterator[str]:
    """Alike neighbours share a row, except cores, batteries and slots that are split."""

    def alike(held: list[Fitted]) -> object:
        alone = len(held) > 1 or held[0].slot == "core" or held[0].system.kind == "battery"
        return held[0] if alone else _system_words(layout, held[0], many=False)

    for _, group in groupby(_slots(layout, section), alike):
        held, *more = group
        slots = held[0].slot + (f"-{more[-1][0].slot}" if more else "")
        power = "!" if any(book_power(layout, fitted) < 0 for fitted in held) else ""
        words = "; ".join(_system_words(layout, fitted, many=bool(more)) for fitted in held)
        split = {1: "", 2: "Half-size systems: ", 3: "Smaller systems: "}[len(held)]
        yield f"[{slots}{power}] {split}{words}"


def _system_words(layout: Layout, fitted: Fitted, *, many: bool) -> str:
    name = " ".join(word[0].upper() + word[1:] for word in fitted.name.split())
    kind, each = fitted.system.kind, " each" if many else ""
    notes = []
    if kind == "armor":
        notes = [fitted.density] if _names_its_class(fitted) else []
        notes += [f"dDR {fitted.ddr:,}{each}"] if fitted.share == 1 else []
    elif kind == "battery" and fitted in whole_systems(layout):
        notes = [_weapon_words(layout, mounted) for mounted in mounted_in(layout, fitted)]
    elif kind == "engine" and (thrust := thrust_of(layout, fitted)):
        notes = [option for key, option in ENGINE_OPTIONS.items() if getattr(fitted.design, key)]
        notes.append(f"{decimal(thrust)}G{each}")
    elif kind in _TOLD_KINDS and (gives := gives_words(layout, fitted)):
        notes = [gives + each] + ([] if fitted.design.cargo == "plain" else [fitted.design.cargo])
    return f"{name} ({', '.join(notes)})" if notes else name


def _names_its_class(fitted: Fitted) -> bool:
    return fitted.armor and fitted.entry is not None and fitted.design.density in DENSITY_CLASSES[:6]


def _weapon_words(layout: Layout, mounted: Mounted) -> str:
    """`3 x 300 MJ rapid fire laser turrets`"""
    design = mounted.design
    kind = mounted.kind or "beam"
    words = [
        f"{mounted.count} x",
        size_of(layout, mounted),
        "improved" if design.improved else "",
        f"{design.rate} fire" if design.rate not in (None, "standard") else "",
        f"{kind} beam" if kind in BEAMS and not kind.endswith(("ser", "ray")) else kind,
        {"turret": "in turret", "fixed": "in fixed mount"}.get(design.mount or "", ""),
    ]
    return " ".join(filter(None, words)) + ("s" if design.mount and mounted.count > 1 else "")


def _details(layout: Layout) -> list[str]:
    details = _stated(layout.design, (*_IN_THE_TEXT, "state"))
    for held in (held for section in SECTIONS for held in _slots(layout, section)):
        for number, fitted in enumerate(held, 1):
            if keys := _more_keys(layout, fitted):
                details[fitted.place + (f"/{number}" if len(held) > 1 else "")] = keys
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in details.items()]
    return [DETAILS, *lines] if lines else []


def _more_keys(layout: Layout, fitted: Fitted) -> dict[str, object]:
    told: list[str] = [*_IN_A_ROW] if fitted.entry else []
    if _names_its_class(fitted):
        told.append("density")
    if fitted.system.kind == "battery" and not fitted.design.weapons and any(weapon_kinds(layout, fitted)):
        told += _IN_A_WEAPONS_WORDS
    return _stated(fitted.design, told)


def _stated(keys: BaseModel, leave_out: Collection[str] = ()) -> dict[str, object]:
    """Those of its keys that differ from their defaults."""
    fields = type(keys).model_fields
    return {key: _json(value) for key, value in keys if key not in leave_out and value != fields[key].default}


def _json(value: object) -> object:
    if isinstance(value, BaseModel):
        return _stated(value)
    if isinstance(value, list | tuple):
        return [_json(item) for item in value]
    if isinstance(value, Fraction):
        exact_as_float = Fraction(str(float(value))) == value
        return value.numerator if value.denominator == 1 else float(value) if exact_as_float else str(value)
    return value
