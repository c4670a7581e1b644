"""From a checked design to a ship: its hull, sections, armour and systems."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from hullbreach.dice.notation import parse_dice
from hullbreach.engine.steps import Modifier
from hullbreach.errors import Fault, FaultsError, FieldPath, HullbreachError
from hullbreach.games.alternity.design.arming import arm
from hullbreach.games.alternity.design.armor import BY_TYPE, read_armor
from hullbreach.games.alternity.design.costing import Costing
from hullbreach.games.alternity.design.drives import read_movement, read_starfall
from hullbreach.games.alternity.design.notation import band_text, read_band
from hullbreach.games.alternity.design.places import find_compartment, numbered_ids, numbered_name
from hullbreach.games.alternity.design.schema import (
    KINDS,
    MAX_COMPARTMENTS,
    MAX_SECTIONS,
    QUALITIES,
    TYPES,
    AlternityDesign,
    CompartmentDesign,
    SectionDesign,
)
from hullbreach.games.alternity.design.systems import HOLDERS, doubt, drive_named, kind_of
from hullbreach.games.alternity.design.tables import AlternityHouse
from hullbreach.games.alternity.rules.parts import Bands, Compartment, Defense, Part, Section, System
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.specs import Specs
from hullbreach.names import address, counted, listing, slug, unknown, whole

T = TypeVar("T")

SECTION_NAMES = ("Fore", "Aft", "Port", "Starboard", "Amidships", "Upper Deck", "Lower Deck", "Habitat")
# An ordinary ship up to this Durability is a fighter or shuttle.
SMALL_CRAFT = 16


def build(design: AlternityDesign, house: AlternityHouse) -> Starship:
    return _Yard(design, house).build()


def table_row(kind: str, name: str, rows: Mapping[str, T]) -> tuple[str, T]:
    """A row with its own name, however it was spelt: `Superfreighter` is `super-freighter`."""
    for key, row in rows.items():
        if slug(key).replace("-", "") == slug(name).replace("-", ""):
            return key, row
    raise HullbreachError(unknown(kind, name, rows))


class _Yard:
    """Builds as much as it can of a faulty design, so that every fault is found at once."""

    def __init__(self, design: AlternityDesign, house: AlternityHouse) -> None:
        self.design = design
        self.house = house
        self.tables = house.tables
        self.faults: list[Fault] = []
        self.specs = Specs(military=bool(design.military), complement=design.complement, troops=design.troops)
        # Places past the limits are not built, and what is mounted in them is no second fault.
        self.unbuilt = {slug(section.name) for section in design.sections[MAX_SECTIONS:]}

    @contextmanager
    def field(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except HullbreachError as error:
            self.faults.append(Fault(path, error))

    def build(self) -> Starship:
        design = self.design
        sections = self._layout()
        bands = self._bands([section.band for section in sections], ("sections",))
        ship = Starship(design.name, bands, self._crew_score(), design.actions, self.specs)
        for number, (id, section) in enumerate(zip(numbered_ids(s.name for s in sections), sections, strict=True)):
            self._add_section(ship, id, section, ("sections", number))
        self.specs.durability = sum(place.durability for place in ship.compartments)
        ship.small = len(sections) == 1 and self.specs.durability <= SMALL_CRAFT
        for kind in ("command", "engineering"):
            if alike := [place for place in ship.compartments if place.kind == kind]:
                ship.crucial.append(alike)
        with self.field("armor"):
            self._add_armor(ship)
        places = [self._place(ship, weapon.on, "weapons", number) for number, weapon in enumerate(design.weapons)]
        self.faults += arm(ship, design.weapons, places, self.house)
        self._add_systems(ship)
        if sections:
            self._add_budget(ship)
            self._add_drives(ship)
        if self.faults:
            raise FaultsError(self.faults)
        ship.place_names = _place_names(ship)
        self._set_price()
        ship.reassess()
        return ship

    def _layout(self) -> list[SectionDesign]:
        design, specs = self.design, self.specs
        count = len(design.sections)
        if count > MAX_SECTIONS:
            self.faults.append(Fault(("sections",), f"A hull has at most {MAX_SECTIONS} sections, not {count:,}."))
        if design.hull is None or slug(design.hull) == "custom":
            if not count:
                hulls = listing(self.tables.alternity_hulls, "or")
                self.faults.append(Fault(("sections",), f"List the sections, or name a hull: {hulls}."))
            return design.sections[:MAX_SECTIONS]
        # Until the hull is known, judge the sections by the looser limit.
        specs.military = design.military is not False
        with self.field("hull"):
            name = "fortress ship" if slug(design.hull) == "fortress" else design.hull
            specs.hull, hull = table_row("hull", name, self.tables.alternity_hulls)
            specs.military = hull.service == "military"
            specs.hull_origin = self.house.origin("alternity_hulls", specs.hull)
            if design.military not in (None, specs.military):
                self.faults.append(Fault(("military",), f"A {specs.hull} is {hull.service}. Leave this key out."))
            if not count:
                names = [*SECTION_NAMES, *(f"Section {n + 1}" for n in range(len(SECTION_NAMES), MAX_SECTIONS))]
                return [SectionDesign.model_validate({"name": name}) for name in names[: hull.sections]]
            if count != hull.sections and count <= MAX_SECTIONS:
                fix = "Add or remove sections, or leave out hull and set military for a custom one."
                message = f"A {specs.hull} has {counted(hull.sections, 'section')}, not {count}. {fix}"
                self.faults.append(Fault(("sections",), message))
        return design.sections[:MAX_SECTIONS]

    def _crew_score(self) -> int:
        with self.field("crew"):
            if not self.design.crew.isdecimal():
                self.specs.crew, score = table_row("crew", self.design.crew, self.tables.alternity_crews)
                return int(score)
            if not 1 <= whole(self.design.crew) <= 100:
                raise HullbreachError("A crew's score is from 1 to 100.")
            return whole(self.design.crew)
        return 0

    def _add_section(self, ship: Starship, id: str, design: SectionDesign, path: FieldPath) -> None:
        service = "military" if self.specs.military else "civilian"
        most = self.specs.section_limit = self.tables.alternity_sections[service]
        durability = sum(part.durability for part in design.compartments) or design.durability or most
        if durability > most:
            message = f"{design.name} has {durability:,} Durability, and a {service} section has at most {most}."
            fix = "" if self.specs.hull or self.specs.military else ", or set military = true"
            key = "compartments" if design.compartments else "durability"
            self.faults.append(Fault((*path, key), f"{message} Take {durability - most:,} away{fix}."))
        if design.durability not in (None, durability):
            message = f"The compartments add up to {durability:,}, not {design.durability:,}. Leave this key out."
            self.faults.append(Fault((*path, "durability"), message))
        if (count := len(design.compartments)) > MAX_COMPARTMENTS:
            message = f"{design.name} has {count:,} compartments, and a section has at most {MAX_COMPARTMENTS}."
            self.faults.append(Fault((*path, "compartments"), f"{message} Merge or remove {count - MAX_COMPARTMENTS}."))
            self.unbuilt |= {slug(part.name) for part in design.compartments[MAX_COMPARTMENTS:]}

        parts = design.compartments[:MAX_COMPARTMENTS]
        bands = self._bands([part.band for part in parts], (*path, "compartments"))
        section = Section(id, numbered_name(id, design.name), vital=design.vital, simplified=not parts, bands=bands)
        control = design.damage_control or self.design.damage_control
        if not parts:
            section.compartments.append(
                Compartment(
                    ship, section, id, section.name, kind="", durability=durability, damage_control=_steps(control)
                )
            )
            _mark_drives(ship, section.compartments[0], design)
        elif design.engine or design.stardrive:
            message = f"{design.name} has compartments. Mark one of them instead."
            self.faults.append(Fault((*path, "engine" if design.engine else "stardrive"), message))
        for own, part in zip(numbered_ids(part.name for part in parts), parts, strict=True):
            steps = _steps(part.damage_control or control)
            kind = part.kind or _kind_named(part.name)
            section.compartments.append(
                Compartment(ship, section, f"{id}/{own}", numbered_name(own, part.name), kind, part.durability, steps)
            )
            _mark_drives(ship, section.compartments[-1], part)
        ship.sections.append(section)
        ship.compartments += section.compartments

    def _bands(self, stated: Sequence[str | None], path: FieldPath) -> Bands:
        if all(band in (None, "none") for band in stated) and None in stated:
            row = str(stated.count(None))
            tops = self.tables.g50[row]
            spans = iter([(low + 1, top) if low < top else (0, 0) for low, top in zip([0, *tops], tops, strict=False)])
            return Bands([(0, 0) if band else next(spans) for band in stated], self.house.origin("g50", row))
        bands = [read_band(band or "none") for band in stated]
        owners = {roll: sum(low <= roll <= high for low, high in bands) for roll in range(1, 21)}
        gaps = [roll for roll in owners if not owners[roll]]
        overlaps = [roll for roll in owners if owners[roll] > 1]
        for rolls, wrong in ((gaps, "no band has"), (overlaps, "two bands have")):
            if rolls and len(stated) > 1:
                message = f"The bands must cover 1 to 20 once each, but {wrong} {_runs(rolls)}."
                self.faults.append(Fault(path, f"{message} Mend them, or leave them all out to use table G50."))
        return Bands(bands if len(stated) > 1 else [(1, 20)], "article")

    def _add_armor(self, ship: Starship) -> None:
        armor = self.design.armor
        if armor is None:
            return
        stated = {type: parse_dice(text) for type in TYPES if (text := getattr(armor, type)) is not None}
        if len(stated) == len(TYPES):
            self.specs.armor, ship.armor = armor.name or "", stated
        elif armor.name is None:
            raise HullbreachError(f"Give {listing(type for type in TYPES if type not in stated)} too, like {BY_TYPE}.")
        elif stated or slug(armor.name) not in ("none", "0"):
            self.specs.armor, listed = read_armor(armor.name, self.tables.alternity_armor)
            ship.armor = listed | stated

    def _place(self, ship: Starship, on: str | None, *path: str | int) -> Compartment | None:
        if on is not None and ship.sections and self.unbuilt.isdisjoint(address(on).split("/")):
            with self.field(*path, "on"):
                return find_compartment(ship, on)
        return ship.compartments[0] if len(ship.compartments) == 1 else None

    def _add_systems(self, ship: Starship) -> None:
        designs = self.design.systems
        by_kind: dict[str, list[System]] = {}
        sizes: Counter[str] = Counter()
        for number, (id, design) in enumerate(zip(numbered_ids(one.name for one in designs), designs, strict=True)):
            place = self._place(ship, design.on, "systems", number)
            kind = kind_of(design, self.tables.alternity_defenses)
            if warning := doubt(design, kind):
                self.specs.warnings.append(warning)
            system = System(ship, f"systems/{id}", design.name, kind, place, design.count or 1)
            ship.systems.append(system)
            sizes[kind] += design.durability or 0
            by_kind.setdefault(system.kind, []).append(system)
        ship.sensors = by_kind.get("sensors", [])
        ship.hangars = by_kind.get("hangar", [])
        ship.engines = _with_systems(ship.engines, by_kind.get("engine", []))
        ship.stardrives = _with_systems(ship.stardrives, by_kind.get("stardrive", []))
        ship.equipment = list(dict.fromkeys([*ship.systems, *ship.engines, *ship.stardrives]))
        for kind, row in self.tables.alternity_defenses.items():
            if kind in by_kind:
                ship.defenses.append(Defense(Modifier(row.steps, kind), row.against == "missiles", by_kind[kind]))
        rooms = [room for engine in ship.engines if (room := engine.location()) is not None]
        for part in [*ship.engines, *rooms, *(system for defense in ship.defenses for system in defense.systems)]:
            part.in_profile = True
        for cargo, kind in HOLDERS.items():
            points = sizes[kind]
            self.specs.holds[cargo] = points, self.tables.alternity_capacity[cargo]
            if self.house.origin("alternity_capacity", cargo) == "house":
                self.specs.house_cargoes.add(cargo)
            self.specs.capacity[cargo] = points * self.tables.alternity_capacity[cargo] * len(ship.sections)

    def _add_budget(self, ship: Starship) -> None:
        design, specs, budget = self.design, self.specs, self.specs.budget
        movement_stated = design.movement_points is not None or design.maneuver_rating is not None
        costing = Costing(self.house, specs.durability, movement_stated)
        guns = {mount: gun for gun in ship.guns for mount in gun.mounts}
        mounts, systems = ship.systems[: len(design.weapons)], ship.systems[len(design.weapons) :]
        armor = costing.armor(specs.armor)
        specs.armor_durability = sum(outlay.durability or 0 for outlay in armor)
        budget.outlays = [
            *(costing.weapon(row, mount, guns[mount]) for row, mount in zip(design.weapons, mounts, strict=True)),
            *map(costing.system, design.systems, systems),
            *(outlay for section in ship.sections for outlay in costing.damage_control(section)),
            *armor,
        ]
        budget.movement_points, budget.power_factors = design.movement_points, design.power_factors
        if design.movement_points is None and budget.engines():
            budget.movement_points = sum(engine.movement_points or 0 for engine in budget.engines())
        if design.power_factors is None and budget.plants():
            budget.power_factors = int(sum(plant.power_factors for plant in budget.plants()))

    def _add_drives(self, ship: Starship) -> None:
        design, specs, sections = self.design, self.specs, len(ship.sections)
        specs.maneuver_rating, specs.starfall_ly = design.maneuver_rating, design.starfall_ly or None
        if sections == 1 and (design.starfall_ly or 0) > 25:
            self.faults.append(Fault(("starfall_ly",), "A ship of one section cannot starfall beyond 25 light years."))
        if self.faults:
            # An oversized section is off the tables, which is no second fault.
            return
        points = specs.budget.movement_points
        # Power plants give a starfall only with a stardrive. Stated Power Factors imply one.
        factors = specs.budget.power_factors if ship.stardrives else design.power_factors
        if design.maneuver_rating is None and points is not None:
            with self.field("movement_points"):
                specs.movement = read_movement(self.house, points, specs.durability, sections)
                specs.maneuver_rating = specs.movement.result
        if design.starfall_ly is None and factors is not None:
            with self.field("power_factors"):
                specs.starfall = read_starfall(self.house, factors, specs.durability, sections)
                specs.starfall_ly = specs.starfall.result
        ship.maneuver_rating = specs.maneuver_rating or 0

    def _set_price(self) -> None:
        if self.design.price is not None:
            self.specs.price = self.design.price
            return
        self.specs.price = self.specs.durability * self.tables.alternity_prices["durability point"]
        self.specs.price_origin = self.house.origin("alternity_prices", "durability point")


def _place_names(ship: Starship) -> dict[str, str]:
    # A system is known by its id both with and without `weapons/` or `systems/`.
    names = {id: system.name for system in ship.systems for id in (system.id, system.id.partition("/")[2])}
    names |= {place.id: f"{place.section.name} {place.name}" for place in ship.compartments}
    return names | {section.id: section.name for section in ship.sections}


def _mark_drives(ship: Starship, place: Compartment, design: SectionDesign | CompartmentDesign) -> None:
    named = drive_named(design.name)
    if design.engine or (design.engine is None and named == "engine"):
        ship.engines.append(place)
    if design.stardrive or (design.stardrive is None and named == "stardrive"):
        ship.stardrives.append(place)


def _with_systems(places: list[Part], systems: list[System]) -> list[Part]:
    """An engine room with engines listed in it is not one more engine."""
    rooms = {system.place for system in systems}
    return [*(place for place in places if place not in rooms), *systems]


def _steps(damage_control: str) -> int:
    return ("none", *QUALITIES).index(damage_control)


def _kind_named(name: str) -> str:
    """`Command` and `Cargo 2` name their kinds."""
    word = slug(name).rstrip("0123456789").removesuffix("-")
    return next((kind for kind in KINDS if kind in (word, word + "s")), "")


def _runs(rolls: list[int]) -> str:
    starts = [roll for roll in rolls if roll - 1 not in rolls]
    ends = [roll for roll in rolls if roll + 1 not in rolls]
    return listing(map(band_text, starts, ends))
