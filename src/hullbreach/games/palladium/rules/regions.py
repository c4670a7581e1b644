"""What follows from a hit for a ship's regions: wear, collateral damage and a stripped hull."""

# mypyc

from hullbreach.engine.steps import Log
from hullbreach.games.palladium.rules.hull import Kind, Location, Section
from hullbreach.games.palladium.rules.ship import Starship


def spread_wear(damage: int, ship: Starship, section: Section, log: Log | None) -> None:
    """Each region loses the same share of a Main Body hit as it is of the section's M.D.C., rounded down."""
    for kind in section.standing:
        share = damage * kind.full // section.main_body.full
        if share:
            wear(share, ship, section, kind, log)


def wear(share: int, ship: Starship, section: Section, kind: Kind, log: Log | None) -> None:
    """Every region of the kind loses its share, a destroyed one too."""
    worn_away: list[int] = []
    if ship.settings.any_collateral or log is not None:
        worn_away = [number for number in kind.locations if 0 < kind.left(number) <= share]
    if log is None:
        kind.wear(share)
    else:
        _wear_and_tell(share, ship, kind, log)
    if ship.settings.any_collateral:
        for number in worn_away:
            collateral(ship, kind, number, log, origin="house")
    elif log is not None and any(location.mdc.left for number in worn_away for location in kind.locations[number]):
        log.add("spared", ship.id, kind.group)
    if not kind.stands():
        survey_hull(ship, section, log)


def _wear_and_tell(share: int, ship: Starship, kind: Kind, log: Log) -> None:
    standing = kind.standing()
    total = kind.total()
    kind.wear(share)
    log.add(
        "wear",
        ship.id,
        kind.group,
        first=kind.first,
        last=kind.last,
        whole=kind.count == ship.groups[kind.group].regions,
        regions=standing,
        each=share,
        lost=total - kind.total(),
        destroyed=standing - kind.standing(),
        left=max(0, kind.sound.left),
        alike=kind.unhit if kind.sound.left > 0 else 0,
    )


def survey_hull(ship: Starship, section: Section, log: Log | None) -> None:
    """Call when the last region of a kind is destroyed, which may have stripped the section's hull."""
    ship.revision += 1
    section.survey()
    if section.stripped and log is not None:
        log.add("stripped", ship.id, section.id)


def collateral(ship: Starship, kind: Kind, number: int, log: Log | None, origin: str) -> None:
    """Every location on a destroyed region takes half of the region's full M.D.C."""
    damage = kind.full // 2
    struck = [location for location in kind.locations[number] if location.mdc.left > 0 and damage]
    if log is not None:
        _tell_collateral(damage, ship, kind.place(number), struck, origin, log)
    wrecked = False
    for location in struck:
        location.mdc.left = max(0, location.mdc.left - damage)
        wrecked = wrecked or not location.mdc.left
    if wrecked:
        ship.take_stock()


def _tell_collateral(damage: int, ship: Starship, region: str, struck: list[Location], origin: str, log: Log) -> None:
    """Alike locations that had the same M.D.C. left share one step."""
    alike: dict[tuple[str, int], list[str]] = {}
    for location in struck:
        alike.setdefault((location.row, location.mdc.left), []).append(location.id)
    for (row, had), places in alike.items():
        lost = min(damage, had)
        place = row if len(places) > 1 else places[0]
        log.add(
            "collateral",
            ship.id,
            place,
            region=region,
            region_name=ship.place_name(region),
            places=places,
            damage=damage,
            each=lost,
            left=had - lost,
            origin=origin,
        )
        ship.flag_crew(places[0], log)
