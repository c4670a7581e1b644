"""A design's twenty slots: what each holds, what it weighs, and what is wrong with them."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from hullbreach.errors import Fault, FieldPath
from hullbreach.games.gurps.design.asides import count_in, keys_of_kind, says_derated, says_smaller, system_keys
from hullbreach.games.gurps.design.catalogue import ENGINE_OPTIONS, SAIL, EngineRow, Entry, entry_for, row_named
from hullbreach.games.gurps.design.cells import SMALLEST_SM, BySize
from hullbreach.games.gurps.design.density import Density, mixed, rounded
from hullbreach.games.gurps.design.options import GurpsHouse, GurpsOptions, GurpsTables, HullRow, row_near
from hullbreach.games.gurps.design.schema import DENSITY_CLASSES, ArmamentDesign, GurpsDesign, SystemDesign
from hullbreach.games.gurps.design.systems import (
    KNOWN_NAMES,
    SLOTS,
    System,
    read_slots,
    recognise,
    recognise_weapon,
    says_armor,
    says_hardened,
)
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.names import counted, label, listing, nearest, slug

THIRD = Fraction(1, 3)

_LIGHTEST = -30
_HEAVIEST = Fraction(21, 2)
_CORES = 2
# The keys that only some kinds of system can have.
OWN_KEYS = {
    "armor": ("hardened", "ddr"),
    "screen": ("ddr",),
    "battery": (*ArmamentDesign.model_fields, "weapons"),
    "engine": (*ENGINE_OPTIONS, "acceleration", "delta_v"),
    "hold": ("cargo",),
    "control": ("stations_removed",),
    "habitat": ("rooms",),
}
_KIND_NAMES = {
    "armor": "armour",
    "screen": "a force screen",
    "battery": "a battery",
    "engine": "an engine",
    "hold": "a cargo hold",
    "control": "a control room",
    "habitat": "a habitat",
}


@dataclass(eq=False)
class Fitted:
    """One system in its slot. `share` is 1, 1/2 or 1/3, and the other figures are a whole system's."""

    design: SystemDesign
    system: System
    section: str
    slot: str
    share: Fraction
    path: FieldPath
    # None if the catalogue does not list it.
    entry: Entry | None
    # Its class, or "own" if it states a weight.
    density: str = "ordinary"
    weight: Fraction = Fraction(0)
    ddr: int = 0
    trait: str = "none"

    @property
    def place(self) -> str:
        return f"{self.section}/{self.slot}"

    @property
    def armor(self) -> bool:
        return self.system.kind == "armor"

    @property
    def engine(self) -> EngineRow | None:
        return self.entry.engine if self.entry else None

    @property
    def unknown(self) -> bool:
        """Whether neither its name nor its keys say what it is."""
        return self.entry is None and self.system.kind in ("unknown", "other")

    @property
    def listed_as(self) -> str:
        """Its name in the catalogue, or else its own."""
        return self.entry.name if self.entry and not self.armor else self.name

    def told(self, message: str) -> str:
        """The message after its slots, as the file has them."""
        return f"{label(self.section)} {self.path[1]}: {message}"

    @property
    def hardened(self) -> bool:
        return self.armor and (self.system.hardened or self.design.hardened)

    @property
    def name(self) -> str:
        # There are many engines and arrays, alike to these rules but not to their owners.
        if self.system.kind in ("engine", "array", "factory"):
            return self.design.system
        return (
            f"hardened {self.system.name}"
            if self.hardened and not says_hardened(self.system.name)
            else self.system.name
        )


@dataclass(eq=False)
class Layout:
    design: GurpsDesign
    house: GurpsHouse
    systems: list[Fitted] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def tables(self) -> GurpsTables:
        return self.house.tables

    @property
    def options(self) -> GurpsOptions:
        return self.house.options

    def of_kind(self, kind: str) -> list[Fitted]:
        return [fitted for fitted in self.systems if fitted.system.kind == kind]

    @cached_property
    def has_engine_room(self) -> bool:
        return bool(self.of_kind("engine room"))

    @cached_property
    def features(self) -> list[str]:
        """Those of its features that the catalogue lists, under their names there."""
        rows = (row_named(written, self.tables.gurps_features) for written in self.design.features)
        return list(dict.fromkeys(filter(None, rows)))

    @property
    def unknown_features(self) -> list[str]:
        return [written for written in self.design.features if not row_named(written, self.tables.gurps_features)]

    def sm_of(self, fitted: Fitted) -> int:
        """A third-size system is a whole one from a hull one SM smaller."""
        return self.design.sm - 1 if fitted.share == THIRD else self.design.sm

    def sized(self, figure: BySize, fitted: Fitted) -> Fraction | None:
        """A price or capacity for this system. A half-size one has half, and so on for a figure that has no SM."""
        whole = figure.at(self.sm_of(fitted))
        return whole if whole is None or (fitted.share == THIRD and not figure.flat) else whole * fitted.share

    def gives(self, fitted: Fitted) -> Fraction:
        """Its capacity in the catalogue: cabins, seats or tons."""
        return (self.sized(fitted.entry.gives, fitted) if fitted.entry else None) or Fraction(0)

    def armor_of(self, section: str) -> list[Fitted]:
        return [fitted for fitted in self.of_kind("armor") if fitted.section == section]

    def density(self) -> Density:
        """The design's density by the article, even where Armor Density is off."""
        return self._density

    @cached_property
    def _density(self) -> Density:
        return Density.of(sum((fitted.weight * fitted.share for fitted in self.systems), Fraction(0)), self.tables)

    def in_play(self) -> Density:
        density = self.density()
        return density if self.options.armor_density else Density(density.number, Fraction(1), 0)

    def combat_sm(self, density: Density) -> int:
        return self.design.sm + density.sm_change if self.design.combat_sm is None else self.design.combat_sm

    def book_ddr(self, section: str) -> int:
        return self.ddr(section, Fraction(1))

    def ddr(self, section: str, multiplier: Fraction, *, without: str = "", scorched: bool = False) -> int:
        """A section's dDR: summed, multiplied, and only then rounded.

        The armour at the place `without` is left out, and organic armour is halved if `scorched`.
        """
        armor = self.armor_of(section)
        lost = armor_sum(armor) - armor_sum([fitted for fitted in armor if fitted.place != without], scorched)
        return rounded(max(Fraction(0), self.plating(section) - lost) * multiplier, self.options.ddr_rounding)

    def plating(self, section: str) -> Fraction:
        """A section's dDR by the book, before any rounding."""
        stated = self.design.ddr
        return Fraction(stated[SECTIONS.index(section)]) if stated else armor_sum(self.armor_of(section))

    def fault(self, path: FieldPath, message: str) -> None:
        # A key such as 1-4 would otherwise report its fault once for each slot.
        if Fault(path, message) not in self.faults[-20:]:
            self.faults.append(Fault(path, message))

    def warn(self, fitted: Fitted | None, message: str) -> None:
        warning = fitted.told(message) if fitted else message
        if warning not in self.warnings:
            self.warnings.append(warning)


def layout_of(ship: GurpsShip) -> Layout:
    assert isinstance(ship.layout, Layout)
    return ship.layout


def hull_row(layout: Layout) -> HullRow:
    """The nearest hull stands in for a missing one, so that the design's other faults are found too."""
    design = layout.design
    row = row_near(layout.tables.gurps_hulls, design.sm)
    return row._replace(tons=design.tons or row.tons, dhp=design.dhp or row.dhp)


def armor_sum(armor: list[Fitted], scorched: bool = False) -> Fraction:
    shares = (one.ddr * one.share / (2 if scorched and one.trait == "organic" else 1) for one in armor)
    return sum(shares, Fraction(0))


def lay_out(design: GurpsDesign, house: GurpsHouse) -> Layout:
    """Sister ships share one layout, which is most of the work of building them."""
    if design._layout is None or design._layout.house is not house:
        design._layout = _lay_out(design, house)
    layout: Layout = design._layout
    return layout


def _lay_out(design: GurpsDesign, house: GurpsHouse) -> Layout:
    layout = Layout(design, house)
    hulls = layout.tables.gurps_hulls
    if design.sm not in hulls:
        sizes = f"{min(hulls):+} to {max(hulls):+}"
        layout.fault(("sm",), f"There is no hull of SM {design.sm:+}. Hulls run from SM {sizes}.")
    for section in SECTIONS:
        _fill(layout, section)
    layout.systems.sort(key=lambda fitted: (SECTIONS.index(fitted.section), SLOTS.index(fitted.slot)))
    _check_placement(layout)
    return layout


def _fill(layout: Layout, section: str) -> None:
    filled: dict[str, str] = {}
    for key, designs in getattr(layout.design, section).items():
        slots = read_slots(key)
        if slots is None:
            layout.fault((section, key), 'This is no slot. Write 1 to 6, a range such as 2-4, or "core".')
            continue
        for slot in dict.fromkeys(slots):
            if slot in filled:
                layout.fault((section, key), f'Slot {slot} is filled twice, here and by "{filled[slot]}". Keep one.')
                continue
            filled[slot] = key
            for number, design in enumerate(designs):
                path: FieldPath = (section, key, number) if len(designs) > 1 else (section, key)
                layout.systems.append(fit(layout, design, section, slot, Fraction(1, len(designs)), path))
    if missing := [slot for slot in SLOTS[:6] if slot not in filled]:
        which = f"Slots {listing(missing)} are" if len(missing) > 1 else f"Slot {missing[0]} is"
        layout.fault((section,), f'{which} missing. Give each a system, or "unknown".')


def fit(layout: Layout, design: SystemDesign, section: str, slot: str, share: Fraction, path: FieldPath) -> Fitted:
    design = system_keys(design)
    known = recognise(design.system, layout.tables.gurps_armor)
    entry = entry_for(design.system, known, layout.tables)
    system = _engine(entry.engine, known, design) if entry and entry.engine else known or _invented(design)
    design = keys_of_kind(design, system, derive=layout.design.derive)
    fitted = Fitted(design, system, section, slot, share, path, entry)
    unpriced = " It is left out of the price." if design.price is None and layout.design.price is None else ""
    if fitted.system.kind == "unknown":
        layout.warn(fitted, f"the system is unknown, and counts as an ordinary one.{unpriced}")
    elif fitted.unknown:
        close = nearest(design.system, [*KNOWN_NAMES, *layout.tables.gurps_engines])
        hint = f" Did you mean {listing(close, 'or')}?" if close else ""
        if recognise_weapon(design.system):
            hint = f' A weapon goes in a battery: {{ system = "major battery", weapon = "{design.system}" }}.'
        kept = "an ordinary one" if design.density is None else "written"
        layout.warn(fitted, f'"{design.system}" is not a known system, and is kept as {kept}.{unpriced}{hint}')
    fitted.density = fitted.system.density
    if fitted.armor:
        _plate(layout, fitted)
    _weigh(layout, fitted)
    _check_keys(layout, fitted)
    _check_name(layout, fitted)
    return fitted


def _engine(row: EngineRow, known: System | None, design: SystemDesign) -> System:
    """An engine's row says whether it needs fuel, whatever its name suggests."""
    variety = "reaction" if row.mps and SAIL not in row.traits else ""
    return known._replace(variety=variety) if known else System(design.system, "engine", variety)


def _invented(design: SystemDesign) -> System:
    """A system of unknown name is what its keys make it."""
    if design.ddr is not None or (says_armor(design.system) and design.density is not None):
        return System(design.system, "armor", density="medium", hardened=says_hardened(design.system))
    if design.weapon or design.damage or design.weapons:
        return System(design.system, "battery", "major")
    if design.acceleration is not None:
        return System(design.system, "engine", "" if design.delta_v is None else "reaction")
    return System(design.system, "other")


def _plate(layout: Layout, fitted: Fitted) -> None:
    design, ddr = layout.design, fitted.design.ddr
    if fitted.slot == "core":
        layout.fault(fitted.path, "Armour cannot be in a core. Move it to one of slots 1 to 6.")
    if row := layout.tables.gurps_armor.get(fitted.system.variety):
        fitted.density, fitted.trait = row.density, row.trait
        if ddr is None and 0 <= design.sm - SMALLEST_SM < len(row.ddr):
            unstreamlined, streamlined = row.ddr[design.sm - SMALLEST_SM]
            ddr = streamlined if design.streamlined else unstreamlined
    if ddr is None:
        hull = f"{'a streamlined' if design.streamlined else 'an'} SM {design.sm:+} hull"
        layout.warn(fitted, f"{fitted.system.name} is not available for {hull}, and gives no dDR unless you state ddr.")
    fitted.ddr = ddr or 0


def _weigh(layout: Layout, fitted: Fitted) -> None:
    stated = fitted.design.density
    if stated is None or stated in DENSITY_CLASSES:
        fitted.density = stated or fitted.density
        fitted.weight = layout.tables.density_weights[fitted.density]
        if stated and fitted.weight > 0 and not fitted.armor:
            message = f'Only armour can be "{stated}". Choose ordinary, roomy or extremely roomy, or state its ddr.'
            layout.fault((*fitted.path, "density"), message)
        return
    fitted.density, fitted.weight = "own", Fraction(stated)
    if not _LIGHTEST <= fitted.weight <= (_HEAVIEST if fitted.armor else 0):
        bounds = "armour weighs from -30 to 10.5" if fitted.armor else "a system other than armour weighs from -30 to 0"
        layout.fault((*fitted.path, "density"), f"{mixed(fitted.weight)} is out of range: {bounds}.")


def _check_keys(layout: Layout, fitted: Fitted) -> None:
    """A key that would do nothing is a slip, and is not passed over in silence."""
    for key, schema in SystemDesign.model_fields.items():
        if key in fitted.design.model_fields_set and getattr(fitted.design, key) != schema.default:
            kinds = [kind for kind, keys in OWN_KEYS.items() if key in keys]
            if kinds and fitted.system.kind not in kinds:
                owner = listing((_KIND_NAMES[kind] for kind in kinds), "or")
                message = f"This is a key of {owner}, and the system is {fitted.name}. Remove it."
                layout.fault((*fitted.path, key), message)


def _check_name(layout: Layout, fitted: Fitted) -> None:
    """Warn of a name that claims a number or size of systems, which only a slot's key and list can set."""
    name, slots = fitted.design.system, len(read_slots(str(fitted.path[1])) or ())
    if fitted.share == 1 and says_smaller(name):
        layout.warn(
            fitted, f'"{name}" counts as a whole system. Halves and thirds share a list: ["habitat", "cargo hold"].'
        )
    elif fitted.system.kind != "battery" and count_in(name.partition("(")[0].strip()) not in (None, slots):
        layout.warn(fitted, f'"{name}" counts as {counted(slots, "system")}, one for each slot of its key.')
    if fitted.system.kind == "plant" and fitted.design.power is None and says_derated(name):
        layout.warn(fitted, f'"{name}" gives its full Power Points unless you state its power.')


def _check_placement(layout: Layout) -> None:
    cores = len({fitted.section for fitted in layout.systems if fitted.slot == "core"})
    if cores != _CORES:
        layout.warn(None, f"A hull has {_CORES} core systems, and this one has {cores}.")
    if layout.design.streamlined and not layout.armor_of("front") and not layout.armor_of("central"):
        layout.warn(None, "A streamlined hull needs armour in its front or central section.")
    for section in SECTIONS:
        if len({fitted.hardened for fitted in layout.armor_of(section)}) > 1:
            layout.warn(None, f"The {section} hull mixes hardened and plain armour, so none of it counts as hardened.")
    spinal = [(one.section, one.slot == "core") for one in layout.of_kind("battery") if one.system.variety == "spinal"]
    stated = {slug(one.design.weapon or "") for one in layout.of_kind("battery") if one.system.variety == "spinal"}
    if len(spinal) <= 3 and len(stated - {""}) > 1:
        layout.warn(None, "A spinal battery is one weapon, and only the first that it states is used.")
    if spinal and spinal != [("front", False), ("central", True), ("rear", False)]:
        layout.warn(None, "A spinal battery takes a front slot, the central core and a rear slot.")
