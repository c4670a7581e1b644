"""From a checked ship file to a hull with its locations and field, or all that is wrong with it."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from hullbreach.errors import MAX_REGIONS, Fault, FaultsError, FieldPath, HullbreachError
from hullbreach.games.palladium.design import layout
from hullbreach.games.palladium.design.arming import arm
from hullbreach.games.palladium.design.housing import fit_engines, housed_in
from hullbreach.games.palladium.design.places import FIELD, MAIN_BODY, aim_at, find_place
from hullbreach.games.palladium.design.schema import (
    FACINGS,
    MAX_LOCATIONS,
    MAX_LOOKUPS,
    LocationDesign,
    Options,
    PalladiumDesign,
    RegionDesign,
    SectionDesign,
)
from hullbreach.games.palladium.design.source import PalladiumHouse, Source
from hullbreach.games.palladium.rules.field import ForceField
from hullbreach.games.palladium.rules.hull import Aim, Group, Kind, Location, Loss, Section
from hullbreach.games.palladium.rules.settings import Settings
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.names import slug, unknown

UNSTATED_ARMOR = 10
UNSTATED_HULL_ARMOR = 0

# Addresses and saved keys that no part may be named after.
_RESERVED = (MAIN_BODY, FIELD, "status", "launched", "fell-at")


class _Row(NamedTuple):
    """Locations to be made, from `locations` or from a weapon that has M.D.C."""

    path: FieldPath
    design: LocationDesign


def build(design: PalladiumDesign, house: PalladiumHouse) -> Starship:
    ship = Starship(
        design.name,
        _settings(house.options),
        explodes_at=design.explodes_at,
        dodge=design.dodge,
        initiative=design.initiative,
        attacks=design.attacks,
    )
    ship.source = Source(design, house)
    faults: list[Fault] = []
    plans = _section_plans(design, faults)
    regions = _regions(design, plans, house, faults) if plans else []
    ship.small = not (design.doctrine or design.sections or design.regions)
    # If the hull cannot be built, no location is placed: each `on` would only repeat that fault.
    sound = bool(plans) and (ship.small or all(regions)) and not _too_many(regions)
    if sound:
        for plan, rows in zip(plans, regions, strict=True):
            _add_section(ship, design, plan, rows)
        ship.divided = len(ship.sections) > 1
        _add_locations(ship, design, faults)
        fit_engines(ship, design)
    if design.force_field is not None:
        each = design.force_field.mdc
        facings = FACINGS if design.force_field.variable else ("",)
        ship.field = ForceField({name: ship.track(f"{FIELD}/{name}".rstrip("/"), each) for name in facings}, each)
    arm(ship, design, house, faults, placed=sound)
    if faults:
        raise FaultsError(faults)
    _name_places(ship)
    ship.seat_crew()
    return ship


def _name_places(ship: Starship) -> None:
    names = ship.place_names
    for section in ship.sections:
        if section.id:
            names[section.id] = _capitalised(section.name)
            names[section.place] = f"{names[section.id]} Main Body"
    for group in ship.groups.values():
        names[group.id] = f"{names.get(group.section.id, '')} {_capitalised(group.name)}".strip()
    for row, sisters in ship.rows.items():
        names[row] = _capitalised(sisters[0].name)
        if len(sisters) > 1:
            names |= {location.id: f"{names[row]} {number}" for number, location in enumerate(sisters, 1)}


def _capitalised(name: str) -> str:
    """A name that was typed all in lower case may have to begin a sentence."""
    return name.capitalize() if name.islower() else name


def _settings(options: Options) -> Settings:
    return Settings(
        hull_regions=options.hull_regions,
        strike_test=options.armor_test == "strike",
        any_collateral=options.collateral == "any",
        heavy_missile=options.heavy_missile_rating or 0,
        hit_on=options.hit_on,
        roll_each_missile=options.volley_damage == "each",
        field_recharge=options.field_recharge,
        range_scale=float(options.range_scale),
    )


def _section_plans(design: PalladiumDesign, faults: list[Fault]) -> list[SectionDesign]:
    if not design.sections:
        if design.main_body is None:
            faults.append(Fault(("main_body",), "This is missing. Give the Main Body's M.D.C., or list sections."))
            return []
        return [SectionDesign.model_construct(name="", main_body=design.main_body, regions=design.regions)]
    total = sum(section.main_body for section in design.sections)
    if design.main_body not in (None, total):
        message = f"The sections add up to {total:,}, not {design.main_body:,}. Leave main_body out."
        faults.append(Fault(("main_body",), message))
    if design.regions:
        faults.append(Fault(("regions",), "A ship with sections lists its regions inside each section."))
    taken = set(_RESERVED)
    for number, section in enumerate(design.sections):
        if slug(section.name) in taken:
            faults.append(Fault(("sections", number, "name"), f'The name "{section.name}" is taken. Choose another.'))
        taken.add(slug(section.name))
    return design.sections


def _too_many(regions: list[list[RegionDesign]]) -> bool:
    return sum(row.count for rows in regions for row in rows) > MAX_REGIONS


def _regions(
    design: PalladiumDesign, plans: list[SectionDesign], house: PalladiumHouse, faults: list[Fault]
) -> list[list[RegionDesign]]:
    """Each section's rows of regions, as listed or as the doctrine makes them."""
    made = _by_doctrine(design, plans, house, faults)
    regions = []
    for number, plan in enumerate(plans):
        path: FieldPath = ("sections", number, "regions") if design.sections else ("regions",)
        regions.append(plan.regions or made[number])
        total = sum(row.count * row.mdc for row in plan.regions)
        if plan.regions and total != plan.main_body:
            gap = f"{abs(total - plan.main_body):,} {'more' if total > plan.main_body else 'less'}"
            message = f"The regions add up to {total:,}, which is {gap} than the Main Body's {plan.main_body:,}."
            faults.append(Fault(path, f"{message} Change a count or an mdc so that they match."))
        if design.sections and not plan.regions and not design.doctrine:
            faults.append(Fault(path, "A section needs regions. List them here, or give the ship a doctrine."))
        for position, row in enumerate(plan.regions):
            if slug(row.name) in _RESERVED:
                faults.append(Fault((*path, position, "name"), f'The name "{row.name}" is taken. Choose another.'))
    where = ("doctrine",) if design.doctrine else ("sections",) if design.sections else ("regions",)
    count = sum(row.count for rows in regions for row in rows)
    if count > MAX_REGIONS:
        faults.append(Fault(where, f"This makes {count:,} regions, past the limit of {MAX_REGIONS:,} on one ship."))
    elif count == 1 and all(regions):
        message = "This makes one region, and a ship has at least 2. Anything less is a fighter or shuttle"
        faults.append(Fault(where, f"{message}: for one of those, give no regions and no doctrine."))
    return regions


def _by_doctrine(
    design: PalladiumDesign, plans: list[SectionDesign], house: PalladiumHouse, faults: list[Fault]
) -> list[list[RegionDesign]]:
    nothing: list[list[RegionDesign]] = [[] for _ in plans]
    if design.doctrine is None:
        return nothing
    if design.doctrine not in house.tables.doctrines:
        faults.append(Fault(("doctrine",), unknown("doctrine", design.doctrine, house.tables.doctrines)))
        return nothing
    if all(plan.regions for plan in plans):
        faults.append(Fault(("doctrine",), "The regions are listed, so the doctrine has none to make. Keep one."))
        return nothing
    fixes, figure = house.tables.doctrines[design.doctrine]
    sizes = [plan.main_body for plan in plans]
    if fixes == "mdc":
        made = [layout.of_size(size, figure) for size in sizes]
    else:
        made = list(map(layout.of_count, sizes, layout.shares(figure, sizes)))
    if any(mdc < 1 for rows in made for _, mdc in rows):
        message = f"{sum(sizes):,} M.D.C. is too little for {figure:,} regions. Choose another doctrine, or none."
        faults.append(Fault(("doctrine",), message))
        return nothing
    return [[RegionDesign.model_construct(count=count, mdc=mdc) for count, mdc in rows] for rows in made]


def _first(*ratings: int | None) -> int:
    return next(rating for rating in ratings if rating is not None)


def _merged(rows: list[RegionDesign]) -> list[RegionDesign]:
    """Alike regions that are listed one by one are still worn, and told, together."""
    runs = (list(run) for _, run in groupby(rows, lambda row: (slug(row.name), row.mdc, row.armor_rating)))
    return [run[0].model_copy(update={"count": sum(row.count for row in run)}) if run[1:] else run[0] for run in runs]


def _add_section(ship: Starship, design: PalladiumDesign, plan: SectionDesign, rows: list[RegionDesign]) -> None:
    prefix = f"{slug(plan.name)}/" if plan.name else ""
    section = Section(
        slug(plan.name),
        plan.name or "Main Body",
        prefix + MAIN_BODY,
        ship.track(prefix + MAIN_BODY, plan.main_body),
        _first(plan.armor_rating, design.armor_rating, UNSTATED_ARMOR),
        _first(plan.hull_armor_rating, design.hull_armor_rating, UNSTATED_HULL_ARMOR),
    )
    section.vital = plan.vital
    ship.sections.append(section)
    rows = _merged(rows)
    namesakes = Counter(slug(row.name) for row in rows)
    for row in rows:
        name = slug(row.name)
        group = ship.groups.setdefault(prefix + name, Group(prefix + name, row.name, section))
        first = group.regions + 1
        span = f"{first}-{first + row.count - 1}" if row.count > 1 else str(first)
        key = f"{group.id}:wear" if namesakes[name] == 1 else f"{group.id}/{span}:wear"
        armor = _first(row.armor_rating, section.hull_armor)
        kind = Kind(group.id, first, row.count, armor, key, ship.track(key, row.mdc))
        kind.filed_wear = design.state.get(key, 0)
        group.kinds.append(kind)
        group.regions += row.count
        section.add(kind)


def _location_rows(ship: Starship, design: PalladiumDesign, faults: list[Fault]) -> list[_Row]:
    rows = [_Row(("locations", number), row) for number, row in enumerate(design.locations)]
    for number, gun in enumerate(design.weapons):
        if gun.mdc is not None and gun.location is None:
            row = LocationDesign.model_construct(name=gun.name, count=gun.count, mdc=gun.mdc, on=gun.on, houses=[])
            rows.append(_Row(("weapons", number), row))
    count = sum(row.design.count for row in rows)
    if count > MAX_LOCATIONS:
        faults.append(Fault(("locations",), f"There are {count:,} locations, past the limit of {MAX_LOCATIONS:,}."))
        return []
    taken = {*_RESERVED, *ship.groups, *(section.id for section in ship.sections)}
    usable = []
    for path, row in rows:
        if slug(row.name) in taken:
            fix = "Rename it" + (", or replace its mdc with location = NAME." if path[0] == "weapons" else ".")
            faults.append(Fault((*path, "name"), f'Another place is already called "{row.name}". {fix}'))
        else:
            usable.append(_Row(path, row))
        taken.add(slug(row.name))
    return usable


def _add_locations(ship: Starship, design: PalladiumDesign, faults: list[Fault]) -> None:
    rows = _location_rows(ship, design, faults)
    spreads: dict[str | None, layout.Spread] = {None: layout.Spread(ship.sections, Aim())}
    for path, row in rows:
        try:
            if row.on is not None and row.on not in spreads and len(faults) < MAX_LOOKUPS:
                spreads[row.on] = layout.Spread(ship.sections, aim_at(find_place(ship, row.on)))
        except HullbreachError as error:
            faults.append(Fault((*path, "on"), error))
    unplaced = sum(row.count for _, row in rows if row.on is None)
    before = 0
    for _, row in rows:
        name = slug(row.name)
        spread = spreads.get(row.on, spreads[None])
        ship.rows[name] = []
        for i in range(row.count):
            section, kind, number = spread.seat(i, row.count) if row.on else spread.seat(before + i, unplaced)
            place = name if row.count == 1 else f"{name}/{i + 1}"
            armor = _first(row.armor_rating, section.hull_armor)
            location = Location(place, name, row.name, ship.track(place, row.mdc), armor, section)
            location.kind, location.number = kind, number
            if kind is not None:
                kind.locations.setdefault(number, []).append(location)
            ship.locations[place] = location
            ship.rows[name].append(location)
        if not row.on:
            before += row.count
        for housed in housed_in(row):
            ship.housing.setdefault(housed, []).append(name)
        if (loss := row.when_destroyed) is not None and (loss.strike or loss.dodge):
            ship.possible_losses.append(
                Loss(len(ship.possible_losses), ship.rows[name], strike=loss.strike, dodge=loss.dodge)
            )
