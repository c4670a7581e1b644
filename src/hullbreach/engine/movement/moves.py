"""The move with which each round after the first begins."""

# mypyc

from operator import attrgetter
from typing import TYPE_CHECKING, Final

from hullbreach.engine.movement import endings
from hullbreach.engine.movement.contests import Contests, is_adrift, pick_facing, tell_contest
from hullbreach.engine.movement.course import ALONGSIDE, CLOSE, ESCORT, EVADE, FLEE, HOLD, KEEP, RAM, Course
from hullbreach.engine.movement.flights import Flight, form_flights
from hullbreach.engine.movement.helm import TIE, WIDE_LOSS, WIDE_WIN, WIN
from hullbreach.engine.movement.orders import begin_evading, burn, is_afloat, mark_of
from hullbreach.engine.movement.range_track import RangeTrack, home_end, steps_between, towards
from hullbreach.engine.ship import Ship

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# At the end of a long chase, a fleeing ship gets away unless an enemy is this near.
RUN_DOWN_STEPS: Final = 3

_RATING: Final = attrgetter("rating")


def begin_round(track: RangeTrack, fight: "Fight") -> None:
    for ship in fight.ships:
        _start_afresh(ship, track)
    if fight.round > 1 and not _all_are_settled(track, fight):
        Move(track, fight).make()
    for ship in fight.ships:
        if ship.course.order in (EVADE, ESCORT):
            # Engines that were mended since the last round let it evade again.
            track.revision += 1
            begin_evading(ship, track, fight)


def _start_afresh(ship: Ship, track: RangeTrack) -> None:
    """Drop what held only for the last round, and any order or grapple that has lost its other ship."""
    course = ship.course
    course.drew = None
    course.rammed = course.evaded = course.burned = False
    if course.shown_to:
        course.shown_to.clear()
        track.revision += 1
    mark = course.mark
    if mark is not None and course.order in (ESCORT, ALONGSIDE, RAM) and mark_of(ship, track) is not mark:
        course.lapse()
        track.revision += 1
    held = course.alongside
    if held is not None:
        stays = course.order in (HOLD, EVADE) or (course.order == ALONGSIDE and course.mark in (None, held))
        if not stays or not is_afloat(held) or towards(ship, held):
            course.alongside = None
            track.revision += 1


def _all_are_settled(track: RangeTrack, fight: "Fight") -> bool:
    """A short cut: whether every ship stands and heads as its order wants, so that the move would do nothing."""
    for ship in fight.ships:
        course = ship.course
        if not ship.fighting:
            continue
        mark = mark_of(ship, track)
        if mark is None or course.shown != course.facing or towards(ship, mark) == -course.heading:
            return False
        if course.order == CLOSE or course.order == KEEP:
            if steps_between(ship, mark) != course.steps:
                return False
        elif course.order != HOLD and course.order != EVADE:
            return False
    return True


class Move:
    def __init__(self, track: RangeTrack, fight: "Fight") -> None:
        self.track = track
        self.fight = fight
        self.contests = Contests(fight)
        self.flights = form_flights(track, fight)
        # The winners and the losers of each wide win. Facings are picked once everyone has moved.
        self.wide_wins: list[tuple[list[Ship], list[Ship]]] = []

    def make(self) -> None:
        closing: list[Flight] = []
        for flight in self.flights:
            if flight.order == FLEE or (flight.order == KEEP and flight.gap < flight.lead.course.steps):
                self._move_away(flight)
            elif flight.order in (CLOSE, KEEP, ALONGSIDE, RAM):
                closing.append(flight)
        if len(closing) > 1:
            self._rank(closing)
        for flight in closing:
            self._close(flight)
        for flight in closing:
            if flight.order == KEEP:
                self._keep_off(flight)
        for flight in self.flights:
            if flight.order == ESCORT and flight.mark is not None:
                self._shift(flight, towards(flight.lead, flight.mark), "joins")
            elif not flight.moved():
                self._turn_to_mark(flight)
        for winners, losers in self.wide_wins:
            pick_facing(winners, losers, self.track, self.fight)
        self._end_chases()

    def _rank(self, flights: list[Flight]) -> None:
        """The best helm rating first."""
        for flight in flights:
            flight.rating = self.track.helm.rating(flight.checker)
        flights.sort(key=_RATING, reverse=True)

    def _move_away(self, flight: Flight) -> None:
        lead, mark = flight.lead, flight.mark
        if mark is None and flight.order == KEEP:
            return
        # The mark may have moved already, and the way to run is settled by where it stood.
        way = 0 if mark is None else _sign(flight.start - self._start_of(mark))
        way = way or home_end(lead.team)
        if self._shift(flight, way, "flees" if flight.order == FLEE else "opens"):
            flight.retreat = way

    def _close(self, flight: Flight) -> None:
        lead, mark = flight.lead, flight.mark
        if mark is None or not lead.fighting or lead.course.alongside is not None:
            return
        gap = abs(mark.course.position - lead.course.position)
        room = gap - lead.course.steps
        quarry = mark.course.flight
        pursuit = room > 0 and quarry is not None and quarry.retreat == towards(lead, mark)
        # Coming alongside and ramming are tried from 1 step, as the ships stood before the move.
        lunge = flight.order in (ALONGSIDE, RAM) and flight.gap <= 1
        steps = 1
        if pursuit and quarry is not None:
            quarry.pursued = True
        if lunge and _lies_open(mark, lead):
            self._reach(flight, mark)
            return
        if pursuit or lunge:
            outcome = self._contest(flight, mark)
            if lunge and outcome == WIDE_WIN:
                self._reach(flight, mark)
                return
            if pursuit:
                steps = 2 if outcome >= WIN else 1 if outcome == TIE else 0
        if room > 0:
            self._head(flight, towards(lead, mark))
            self._shift(flight, min(steps, room) * towards(lead, mark), "closes")

    def _keep_off(self, flight: Flight) -> None:
        """A ship at the range that it wants contests a mark that has just closed."""
        lead, mark = flight.lead, flight.mark
        wanted = lead.course.steps
        if mark is None or not lead.fighting or flight.gap != wanted or flight.moved():
            return
        if steps_between(lead, mark) >= wanted or lead.course.alongside is not None or mark.course.alongside is lead:
            return
        outcome = self._contest(flight, mark)
        way = _sign(flight.start - self._start_of(mark)) or home_end(lead.team)
        if outcome >= TIE and self._shift(flight, way, "keeps") and outcome >= WIN:
            self._turn_to_mark(flight)

    def _reach(self, flight: Flight, mark: Ship) -> None:
        """Close to 0 steps, and come alongside or ram."""
        struck = self.fight.engagement(flight.lead, mark).facing
        if not self._shift(flight, mark.course.position - flight.lead.course.position, "closes"):
            return
        for ship in flight.ships:
            if ship.course.order == ALONGSIDE:
                endings.come_alongside(ship, mark, self.fight)
            elif ship.course.order == RAM and is_afloat(mark):
                endings.ram(ship, mark, struck, self.fight)

    def _contest(self, flight: Flight, mark: Ship) -> int:
        rival = mark.course.flight
        outcome = self.contests.between(flight.checker, mark if rival is None else rival.checker)
        tell_contest(flight.ships, mark, outcome, self.fight)
        if outcome == WIDE_WIN:
            self.wide_wins.append((flight.ships, [mark]))
        elif outcome == WIDE_LOSS:
            self.wide_wins.append(([mark], flight.ships))
        return outcome

    def _shift(self, flight: Flight, steps: int, how: str) -> bool:
        """Move a flight that many positions to the right, or to the left if negative. False if it is held fast."""
        if not steps:
            return True
        if flight.holders is not None and not self._break_away(flight, flight.holders):
            return False
        ships = [ship for ship in flight.ships if ship.fighting]
        self._head(flight, _sign(steps))
        for ship in ships:
            ship.course.position += steps
        self.track.moved()
        log = self.fight.log
        if log is not None and ships:
            log.add("move", "", ships=[ship.id for ship in ships], how=how, position=ships[0].course.position)
        for ship in ships:
            burn(ship, self.track, self.fight)
        return True

    def _break_away(self, flight: Flight, holders: list[Ship]) -> bool:
        free = True
        for holder in holders:
            if self._contest(flight, holder) < WIN:
                free = False
        if self.fight.log is not None:
            self.fight.log.add("break-away", "", ships=[flight.lead.id], target=holders[0].id, free=free)
        if free:
            for holder in holders:
                holder.course.alongside = None
        return free

    def _head(self, flight: Flight, way: int) -> None:
        for ship in flight.ships:
            self._turn(ship.course, way, "")

    def _turn_to_mark(self, flight: Flight) -> None:
        """A ship that need not run heads towards its mark, and shows the facing that its order names."""
        way = 0 if flight.mark is None else towards(flight.lead, flight.mark)
        for ship in flight.ships:
            self._turn(ship.course, way or ship.course.heading, ship.course.facing)

    def _turn(self, course: Course, heading: int, shown: str) -> None:
        if heading != course.heading or shown != course.shown:
            course.heading, course.shown = heading, shown
            self.track.revision += 1

    def _start_of(self, ship: Ship) -> int:
        flight = ship.course.flight
        return ship.course.position if flight is None else flight.start

    def _end_chases(self) -> None:
        """All escapes are judged before any is made, so that two ships that flee from each other both get away."""
        track = self.track
        away: list[Flight] = []
        for flight in self.flights:
            if flight.order != FLEE or not flight.lead.fighting:
                continue
            for ship in flight.ships:
                ship.course.pursuits = ship.course.pursuits + 1 if flight.pursued else 0
            room = track.room(flight.lead)
            chase_over = flight.lead.course.pursuits >= track.helm.chase_rounds
            if room > track.last_band or (chase_over and room > RUN_DOWN_STEPS):
                away.append(flight)
            elif chase_over:
                self._run_down(flight)
        for flight in away:
            how = "range" if flight.lead.course.pursuits < track.helm.chase_rounds else "chase"
            endings.escape([ship for ship in flight.ships if ship.fighting], how, self.fight)

    def _run_down(self, flight: Flight) -> None:
        for ship in flight.ships:
            ship.course.run_down = True
            if ship.course.order == FLEE:
                ship.course.lapse()
        if self.fight.log is not None:
            self.fight.log.add("run-down", "", ships=[ship.id for ship in flight.ships])


def _lies_open(mark: Ship, ship: Ship) -> bool:
    """Whether the mark can be reached without a contest: it is adrift, or willing to have the ship alongside."""
    if is_adrift(mark):
        return True
    willing = mark.team == ship.team or (mark.course.order == ALONGSIDE and mark.course.mark in (None, ship))
    return willing and ship.course.order == ALONGSIDE


def _sign(number: int) -> int:
    return 1 if number > 0 else -1 if number < 0 else 0
