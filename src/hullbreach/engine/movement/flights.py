"""Who moves together: alike ships with one position and order, and the escorts that have reached them."""

# mypyc

from typing import TYPE_CHECKING

from hullbreach.engine.movement.course import ESCORT
from hullbreach.engine.movement.helm import Helm, pilot_of
from hullbreach.engine.movement.orders import mark_of
from hullbreach.engine.movement.range_track import RangeTrack, leader_of, steps_between
from hullbreach.engine.ship import Ship

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight


class Flight:
    """Ships that make one move. `lead` has the order, and `checker` makes the helm check."""

    def __init__(self, lead: Ship, mark: Ship | None) -> None:
        self.lead = lead
        self.ships = [lead]
        self.order = lead.course.order
        self.mark = mark
        self.checker = lead
        # The checker's helm rating, once the flights have been ranked.
        self.rating = 0
        # The enemies alongside it, whom it must beat to move at all.
        self.holders: list[Ship] | None = None
        # Where it began the move, and how many steps from its mark.
        self.start = lead.course.position
        self.gap = 0 if mark is None else steps_between(lead, mark)
        # The way that it has just moved away, or 0.
        self.retreat = 0
        self.pursued = False

    def moved(self) -> int:
        return self.lead.course.position - self.start


def form_flights(track: RangeTrack, fight: "Fight") -> list[Flight]:
    """In the fight's order of their leads. Each ship's `course.flight` is set, to None if it cannot move."""
    fight.muster()
    holders = _holders(fight)
    flights: list[Flight] = []
    alike: dict[object, list[Flight]] = {}
    escorts: list[Ship] = []
    for ship in fight.ships:
        course = ship.course
        course.flight = None
        if not ship.fighting or ship.drifting():
            continue
        held_by = None if holders is None else holders.get(ship)
        if course.order == ESCORT and held_by is None and leader_of(ship) is not ship:
            escorts.append(ship)
            continue
        mark = mark_of(ship, track)
        alone = fight.sides[ship.team].strength == 1
        if alone or held_by is not None or course.alongside is not None or pilot_of(ship) is not ship:
            flight = Flight(ship, mark)
            flight.holders = held_by
        else:
            key: object = (ship.team, ship.kind, course.position, course.order, track.helm.rating(ship), ship.real_dice)
            flight = _join(alike.setdefault(key, []), ship, mark)
        course.flight = flight
        if flight.lead is ship:
            flights.append(flight)
    for escort in escorts:
        _add_escort(escort, track.helm)
    return flights


def _join(alike: list[Flight], ship: Ship, mark: Ship | None) -> Flight:
    """Alike ships with different marks or ranges move apart, but still share the first one's roll."""
    course = ship.course
    for flight in alike:
        if flight.mark is mark and flight.lead.course.steps == course.steps:
            flight.ships.append(ship)
            return flight
    flight = Flight(ship, mark)
    if alike:
        flight.checker = alike[0].lead
    alike.append(flight)
    return flight


def _add_escort(escort: Ship, helm: Helm) -> None:
    """A convoy makes its helm check at the worst bonus among it."""
    flight = escort.course.flight = leader_of(escort).course.flight
    if flight is not None:
        flight.ships.append(escort)
        if helm.rating(escort) < helm.rating(flight.checker):
            flight.checker = escort


def _holders(fight: "Fight") -> dict[Ship, list[Ship]] | None:
    """By ship, the enemies that have come alongside it; None if nobody is held."""
    holders: dict[Ship, list[Ship]] | None = None
    for ship in fight.ships:
        held = ship.course.alongside
        if held is not None and ship.fighting and held.team != ship.team:
            holders = holders or {}
            holders.setdefault(held, []).append(ship)
    return holders
