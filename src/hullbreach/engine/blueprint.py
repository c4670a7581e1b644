"""A checked design, from which any number of ships can be built."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hullbreach.engine.crew import STATIONS, Actor, Crew
from hullbreach.engine.design import CrewDesign, ShipDesign, skill_name
from hullbreach.engine.game import Game
from hullbreach.engine.house import House
from hullbreach.engine.jobs.job import JobRules
from hullbreach.engine.schema import check_and
from hullbreach.engine.ship import Ship
from hullbreach.engine.situation import FACING
from hullbreach.errors import MAX_SHIPS, Fault, FaultsError, HullbreachError
from hullbreach.names import address, slug, unknown


@dataclass
class Blueprint:
    game: Game
    house: House
    # The keys as the file had them, with each craft's keys in place of its name.
    data: dict[str, Any]
    design: ShipDesign
    craft: list[tuple["Blueprint", int]]

    @classmethod
    def check(cls, game: Game, house: House, data: dict[str, Any], source: str = "") -> "Blueprint":
        """Raises FaultsError with all that is wrong."""

        def prove(design: ShipDesign) -> Blueprint:
            faults: list[Fault] = []
            blueprint = cls(game, house, data, design, _craft(game, house, design, faults))
            try:
                ship = blueprint.build()
            except FaultsError as error:
                raise FaultsError(error.faults + faults) from None
            carried = [craft for kind, count in blueprint.craft for craft in [kind.build()] * count]
            if faults := faults + (game.hangar_faults(ship, carried) if carried else []):
                raise FaultsError(faults)
            return blueprint

        return check_and(game.design, data, prove, source)

    @cached_property
    def kind(self) -> str:
        """Equal for blueprints that differ only in their damage."""
        return json.dumps({key: value for key, value in self.data.items() if key != "state"}, default=str)

    @cached_property
    def job_rules(self) -> JobRules | None:
        return self.game.job_rules(self.house)

    def build(self) -> Ship:
        """A ship as the file describes it, with its crew and saved state but without its craft."""
        ship = self.game.build(self.design, self.house)
        ship.id = slug(ship.name)
        ship.launch_rate = self.design.launch_rate
        ship.job_rules = self.job_rules
        ship.real_dice = self.design.real_dice
        if self.design.standing_orders:
            ship.standing = self.design.standing_orders.over(ship.standing)
        ship.kind, ship.size = self.kind, ship.hull()[1]
        ship.complement, ship.troops, ship.morale = self.design.complement, self.design.troops, self.design.morale
        faults = self._arc_faults(ship)
        for number, member in enumerate(self.design.named_crew):
            try:
                _board(ship, member)
            except HullbreachError as error:
                faults.append(Fault(("named_crew", number), error))
        ship.seat_crew()
        state = {":".join(map(address, key.split(":"))): lost for key, lost in self.design.state.items()}
        faults += [Fault(("state", key), why) for key in state if (why := ship.state_fault(key, state[key]))]
        if faults:
            raise FaultsError(faults)
        ship.load(state)
        return ship

    def _arc_faults(self, ship: Ship) -> list[Fault]:
        facings = self.game.situations[FACING].choices if FACING in self.game.situations else ()
        return [
            Fault(("weapons",), f"{weapon.name}, arcs: {unknown('facing', arc, facings)}")
            for weapon in ship.weapons
            for arc in weapon.arcs
            if arc not in facings
        ]


def find_station(ship: Ship, written: str) -> str:
    """One of STATIONS or a weapon's id."""
    stations = [*STATIONS, *(weapon.id for weapon in ship.weapons)]
    for station in (slug(written), skill_name(written), slug(written).removesuffix("s")):
        if station in stations:
            return station
    raise HullbreachError(unknown("station", written, stations))


def _board(ship: Ship, design: CrewDesign) -> None:
    station = find_station(ship, design.station)
    if any(member.id == slug(design.name) for member in ship.crew):
        raise HullbreachError(f"Two of the crew are called {design.name}. Rename one.")
    if station not in STATIONS and (gunner := ship.at_station(station)):
        raise HullbreachError(f"{gunner.name} already mans {station}. List each gunner's guns as a weapon of its own.")
    member = Crew(ship, slug(design.name), design.name, station, design.last_resorts)
    member.real_dice = design.real_dice
    member.standing = design.standing_orders.over(ship.standing) if design.standing_orders else ship.standing
    member.skill = design.skill
    member.skills = design.skills
    member.initiative = design.initiative
    member.actions = design.actions
    ship.crew += (member,)
    ship.actors += (Actor(ship, member),)


def _craft(game: Game, house: House, design: ShipDesign, faults: list[Fault]) -> list[tuple[Blueprint, int]]:
    if sum(entry.count for entry in design.craft) >= MAX_SHIPS:
        faults.append(
            Fault(("craft",), f"With its carrier, this is past the limit of {MAX_SHIPS:,} ships in a battle.")
        )
        return []
    carried = []
    for number, entry in enumerate(design.craft):
        try:
            carried.append((_carried(game, house, entry.ship), entry.count))
        except HullbreachError as error:
            faults.append(Fault(("craft", number, "ship"), error))
    return carried


def _carried(game: Game, house: House, keys: object) -> Blueprint:
    # Loading leaves the error in place of a craft that it could not read.
    if isinstance(keys, HullbreachError):
        raise keys
    if not isinstance(keys, dict):
        raise HullbreachError("This should be a ship's name or file, in quotes.")
    return Blueprint.check(game, house, keys)
