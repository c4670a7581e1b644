"""The GURPS form: twenty slots laid out as a hull, and one of them open for editing."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from nicegui import ui

from hullbreach.engine.schema import check, key_of
from hullbreach.errors import Fault, FieldPath, HullbreachError
from hullbreach.games.gurps.design.catalogue import ENGINE_OPTIONS, Entry, entry_for
from hullbreach.games.gurps.design.density import mixed
from hullbreach.games.gurps.design.layout import OWN_KEYS, Layout, lay_out, layout_of
from hullbreach.games.gurps.design.options import GurpsHouse, GurpsOptions, GurpsTables
from hullbreach.games.gurps.design.schema import DENSITY_CLASSES, GurpsDesign, SystemDesign
from hullbreach.games.gurps.design.systems import (
    LAUNCHER,
    SLOTS,
    read_section,
    read_slots,
    recognise,
    says_hardened,
)
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.games.gurps.telling.working import system_facts
from hullbreach.web.bits import button, fold, heading
from hullbreach.web.forms import named, picker
from hullbreach.web.shipyard.draft import Draft, Keys, Outcome, read, write
from hullbreach.web.shipyard.form import ShipForm, Tab
from hullbreach.web.shipyard.gurps.density_chart import density_chart
from hullbreach.web.shipyard.gurps.slots import fill, section_key, slot_key, systems_in
from hullbreach.web.shipyard.gurps.stat_block import forum_post, stat_block

_SHARES = {1: "Whole", 2: "Halves", 3: "Thirds"}
_FRACTIONS = {2: "½ ", 3: "⅓ "}
# The keys that each kind of system mostly needs. An engine's depend on its row of the catalogue.
_USUAL = {
    "armor": ("hardened",),
    "battery": ("weapon", "mount", "rate"),
    "hold": ("cargo",),
    "control": ("stations_removed",),
}
_STATED = (
    *("acceleration", "delta_v", "dhp", "ht", "hnd", "sr", "ddr", "combat_sm", "tons", "load", "occupancy", "ftl"),
    *("workspaces", "sensors", "complexity", "air_speed"),
)
# The keys that the figures beside the form are made from, besides the sections.
_OF_THE_HULL = ("sm", "tl", "streamlined", "derive", "features", "price", *_STATED)
_HARDENED = re.compile(r"[,(]? ?\(?\bhardened\b\)?", re.IGNORECASE)
_COMMON = ("density", "volatile", "power", "price")


class GurpsForm(ShipForm):
    layout = {
        "Hull": ("sm", "tl", "streamlined", "features", *SECTIONS),
        "Overrides": ("derive", *_STATED),
        "Crew": ("skill", "piloting"),
    }

    def __init__(self, draft: Draft, changed: Callable[[], object]) -> None:
        super().__init__(draft, changed)
        self._chosen = (SECTIONS[0], SLOTS[0])
        self._tiles: dict[tuple[str, str], tuple[ui.element, ui.label, ui.label]] = {}
        self._layout: Layout | None = None
        self._facts: list[ui.label] = []

    def tabs(self) -> list[Tab]:
        hull, stated, *others = super().tabs()
        return [
            Tab(hull.title, (*hull.keys, *stated.keys), partial(self._hull, hull.keys, stated.keys)),
            *others,
            Tab("Forum", (), lambda: forum_post(self.outcome.ship and layout_of(self.outcome.ship))),
        ]

    def limits(self, trail: str) -> Sequence[str] | None:
        return self.table_rows("gurps_features") if trail == "features" else super().limits(trail)

    def offers(self, trail: str) -> Iterable[str]:
        if trail.endswith(".weapon"):
            return [*self.table_rows("gurps_beams"), *self.table_rows("gurps_guns"), LAUNCHER]
        if trail.endswith(".rooms"):
            return self.table_rows("gurps_rooms")
        if trail.endswith(".warheads.name"):
            return ["conventional", *self.table_rows("gurps_warheads")]
        return DENSITY_CLASSES if trail.endswith(".density") else super().offers(trail)

    def main_keys(self, trail: str) -> Sequence[str] | None:
        return {"weapons": ("weapon", "count", "mount"), "modes": ("name", "rate")}.get(trail.rpartition(".")[2])

    def is_stray(self, fault: Fault) -> bool:
        if len(fault.path) == 2 and read_section(str(fault.path[0])):
            return read_slots(str(fault.path[1])) is None or "filled twice" in fault.message
        return super().is_stray(fault)

    @property
    def _house(self) -> GurpsHouse | None:
        return self.outcome.house.of(GurpsOptions, GurpsTables) if self.outcome.house else None

    @property
    def _weighs(self) -> bool:
        """Whether the table plays by Armor Density."""
        return bool(self._house and self._house.options.armor_density)

    def headline(self, stats: Mapping[str, Any]) -> dict[str, str]:
        return {
            **({"Secret number": mixed(Fraction(stats["secret_number"]))} if self._weighs else {}),
            "dDR": "/".join(f"{stats['ddr'][section]:,}" for section in SECTIONS),
            "dHP": f"{stats['dhp']:,}",
            "Combat SM": f"{stats['combat_sm']:+}",
            "HT": str(stats["ht"]),
        }

    def show(self, outcome: Outcome) -> None:
        super().show(outcome)
        self._layout = None
        # Only the hull is checked here, so that a fault in the crew or the name does not blank the chart.
        hull = {
            key: value for key, value in self.draft.keys.items() if read_section(key) or key_of(key) in _OF_THE_HULL
        }
        with suppress(HullbreachError):
            if self._house:
                design = check(GurpsDesign, {"rules": "gurps", "name": "hull", **hull})
                self._layout = lay_out(design, self._house)
        self._label_tiles()
        self._tell_facts()

    def gauges(self) -> None:
        if self._layout:
            stat_block(self._layout)
            density_chart(self._layout)

    def _overrides(self, keys: Sequence[str]) -> None:
        ui.label("A figure that you state here wins. Leave a box empty to have it worked out.").classes("dim")
        self.fields.keys(GurpsDesign, self.draft.keys, (), keys)

    def _hull(self, keys: Sequence[str], stated: Sequence[str]) -> None:
        with ui.element().classes("y-entry-keys"):
            for key in (key for key in keys if key not in SECTIONS):
                self.fields.control(GurpsDesign, self.draft.keys, (key,), hint=False).classes(f"key-{key}")
        with ui.element().classes("y-slots"):
            for section in SECTIONS:
                with ui.element().classes("y-slot-column"):
                    heading(f"{section.title()} hull", 2)
                    for slot in SLOTS:
                        with ui.element("button").props("type=button").classes("y-slot") as tile:
                            ui.label("C" if slot == "core" else slot).classes("y-slot-number")
                            name, weight = ui.label().classes("y-slot-name"), ui.label().classes("y-slot-weight")
                        tile.on("click", partial(self._choose, section, slot))
                        self._tiles[section, slot] = tile, name, weight
                    self.fields.fault_note((section,))
        self._bench = ui.element().classes("y-stack y-entry y-slot-bench").props("role=group")
        self._choose(*self._chosen)
        used = any(read(self.draft.keys, key) is not None for key in _STATED)
        wrong = any(fault.path and fault.path[0] in stated for fault in self.outcome.faults)
        fold("Overrides", partial(self._overrides, stated), is_open=used or wrong)

    def _label_tiles(self) -> None:
        faulty = {
            (read_section(str(fault.path[0])), slot)
            for fault in self.outcome.faults
            if len(fault.path) > 1
            for slot in read_slots(str(fault.path[1])) or ()
        }
        for (section, slot), (tile, name, weight) in self._tiles.items():
            if tile.is_deleted:
                continue
            systems = systems_in(self.draft.keys, section, slot)
            fitted = [one for one in (self._layout.systems if self._layout else ()) if one.place == f"{section}/{slot}"]
            share = _FRACTIONS.get(len(systems), "")
            name.text = ", ".join(share + _title(system) for system in systems) or "Empty"
            total = sum((one.weight * one.share for one in fitted if self._weighs), Fraction(0))
            weight.text = "⚠" if (section, slot) in faulty else f"{'+' * (total > 0)}{mixed(total)}" if total else ""
            states = {
                "armor": any(one.armor for one in fitted),
                "empty": not systems,
                "faulty": (section, slot) in faulty,
            }
            tile.classes(replace=" ".join(["y-slot", *(state for state, holds in states.items() if holds)]))
            tile.props["aria-pressed"] = str((section, slot) == self._chosen).lower()
            tile.props["title"] = name.text
            named(tile, f"{section.title()} {slot}: {name.text}")

    def _choose(self, section: str, slot: str) -> None:
        self._chosen = section, slot
        self._label_tiles()
        systems = systems_in(self.draft.keys, section, slot)
        named(self._bench, f"Slot {section} {slot}")
        with self._bench.clear():
            with ui.element().classes("y-line"):
                heading(f"{section.title()} {slot}", 3).classes("col-grow")
                shares = (
                    ui.toggle(_SHARES, value=min(3, len(systems) or 1)).props("no-caps unelevated").classes("y-toggle")
                )
                shares.on_value_change(lambda: self._divide(shares.value))
                if systems and slot in SLOTS[:5]:
                    button("Repeat below", self._repeat, "south", kind="quiet")
                if slot == "core" and systems:
                    button("Leave empty", lambda: self._put([]), "close", kind="quiet")
            systems, self._facts = systems or [{}], []
            for number in range(len(systems)):
                self._system(systems, number)
        self._tell_facts()
        self.fields.show_faults(self.outcome.faults)

    def _tell_facts(self) -> None:
        """Under each system of the open slot: its TL, its price and what it gives."""
        if layout := self._layout:
            held = [one for one in layout.systems if (one.section, one.slot) == self._chosen]
            for label, fitted in zip(self._facts, held, strict=False):
                label.text = system_facts(layout, fitted)

    def _put(self, systems: list[Keys]) -> None:
        if not any(map(read_section, self.draft.keys)):
            # A design that starts from an empty hull has no earlier figures to keep.
            write(self.draft.keys, "derive", True)
        fill(self.draft.keys, *self._chosen, systems)
        self.fields.changed()
        self._choose(*self._chosen)

    def _divide(self, parts: int) -> None:
        systems = systems_in(self.draft.keys, *self._chosen) or [{"system": "cargo hold"}]
        self._put((systems + systems[-1:] * parts)[:parts])

    def _repeat(self) -> None:
        section, slot = self._chosen
        self._chosen = section, SLOTS[SLOTS.index(slot) + 1]
        self._put(systems_in(self.draft.keys, section, slot))

    def _kind(self, name: str) -> str | None:
        if known := recognise(name, self.table_rows("gurps_armor")):
            return known.kind
        return "engine" if (entry := self._entry(name)) and entry.engine else None

    def _entry(self, name: str) -> Entry | None:
        house = self._house
        return entry_for(name, recognise(name, house.tables.gurps_armor), house.tables) if house else None

    def _system(self, systems: list[Keys], number: int) -> None:
        section, slot = self._chosen
        system = systems[number]
        name = str(read(system, "system") or "")
        kind = self._kind(name)
        if kind == "armor" and says_hardened(name) and self._kind(plain := _HARDENED.sub("", name).strip()) == kind:
            # The word "hardened" moves from the name to the tick box, where it can be taken off.
            name = plain
            write(system, "system", name)
            write(system, "hardened", True)
        fields = self.fields.after(lambda: fill(self.draft.keys, section, slot, systems))
        # Any edit gives the slot a key of its own, which is the one that faults will name.
        key = slot_key(self.draft.keys, section, slot)
        path: FieldPath = (section_key(self.draft.keys, section), key if read_slots(key) == [slot] else slot)
        path += (number,) if len(systems) > 1 else ()

        def replace(chosen: str | None) -> None:
            if chosen and chosen != name:
                # An engine's options seldom suit another engine.
                if self._kind(chosen) not in (kind, None) or kind == "engine":
                    system.clear()
                write(system, "system", chosen)
                self._put(systems)

        armors = [row if "armor" in row.lower() else f"{row} armor" for row in self.table_rows("gurps_armor")]
        names = {*armors, *self.table_rows("gurps_systems"), *self.table_rows("gurps_engines"), "unknown", name}
        options = {one: one for one in sorted(names - {""}, key=str.lower)}
        entry = self._entry(name)
        traits = entry.engine.traits if entry and entry.engine else frozenset()
        usual = [*_USUAL.get(kind or "", ()), *(key for key, option in ENGINE_OPTIONS.items() if option in traits)]
        own = {*OWN_KEYS.get(kind or "", ()), *(("tons",) if kind == "hangar" else ())} - {*ENGINE_OPTIONS}
        possible = {*_COMMON, *own, *map(key_of, system)} if kind else SystemDesign.model_fields
        shown = (*usual, "system", *(("rooms",) if kind == "habitat" else ()))
        rest = [key for key in SystemDesign.model_fields if key in possible and key not in shown]
        with ui.element().classes("y-entry-keys"):
            label = "System" if len(systems) == 1 else f"System {number + 1}"
            choice = picker(
                label, options, name or None, with_input=True, new_value_mode="add-unique", key_generator=str
            )
            choice.classes("key-name").on_value_change(lambda: replace(choice.value))
            for key in usual:
                fields.control(SystemDesign, system, (*path, key), hint=False)
        self._facts.append(ui.label().classes("dim y-small"))
        if kind == "habitat":
            fields.pairs(system, (*path, "rooms"), "The rest of it is cabins", figure="How many")
        fields.fault_note(path)
        if name:
            fold("More", partial(fields.keys, SystemDesign, system, path, rest))


def _title(system: Keys) -> str:
    name, weapon = str(read(system, "system") or "?"), read(system, "name") or read(system, "weapon")
    if read(system, "hardened") is True and not says_hardened(name):
        name = f"hardened {name}"
    return f"{name} ({weapon})" if weapon else name
