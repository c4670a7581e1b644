"""Helm orders: giving one, finding its mark, and the fire that an escort draws."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.engine.movement.course import ALONGSIDE, ESCORT, FLEE, HOLD, KEEP, RAM, SURRENDERED
from hullbreach.engine.movement.helm import pilot_of
from hullbreach.engine.movement.range_track import RangeTrack, is_evading, towards
from hullbreach.engine.ship import DESTROYED, PRESENT, Ship

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

_YES_OR_NO: Final = ["yes", "no"]


def is_afloat(ship: Ship) -> bool:
    """Whether it is on the track in one piece, if only as a hulk that is disabled or has surrendered."""
    return ship.status != DESTROYED and (ship.presence == PRESENT or ship.course.fate == SURRENDERED)


def give_order(
    ship: Ship, order: str, mark: Ship | None, steps: int, facing: str, track: RangeTrack, fight: "Fight"
) -> None:
    """`steps` is the range that `close` or `keep` wants, and `facing` what `hold` or `keep` shows."""
    course = ship.course
    if order != FLEE:
        course.pursuits = 0
    course.order, course.mark, course.steps, course.facing = order, mark, steps, facing
    if order == HOLD and not ship.drifting():
        course.shown = facing
    track.note_escort(ship)
    track.revision += 1
    if fight.log is not None:
        band = track.band(steps).name if order == KEEP or steps > 1 else ""
        target = "" if mark is None else mark.id
        fight.log.add("helm", "", ships=[ship.id], order=order, target=target, band=band, facing=facing)
    if fight.round:
        for one in [ship, *(track.escorts(ship) or [])]:
            begin_evading(one, track, fight)


def begin_evading(ship: Ship, track: RangeTrack, fight: "Fight") -> None:
    """If its order is to evade, it makes its check and spends its fuel: once a round, however often it is told."""
    if is_evading(ship) and not ship.course.evaded:
        ship.course.evaded = True
        track.helm.evade(ship, fight)
        burn(ship, track, fight)


def burn(ship: Ship, track: RangeTrack, fight: "Fight") -> None:
    if not ship.course.burned:
        ship.course.burned = True
        track.helm.burn(ship, fight)


def mark_of(ship: Ship, track: RangeTrack) -> Ship | None:
    """The ship that its order names, or else the nearest enemy."""
    mark = named_mark(ship)
    return track.nearest_enemy(ship) if mark is None and ship.course.order != ESCORT else mark


def named_mark(ship: Ship) -> Ship | None:
    """The ship that its order names, while that still counts. Only `alongside` and `ram` may name a hulk."""
    mark = ship.course.mark
    if mark is not None and (mark.fighting or (ship.course.order in (ALONGSIDE, RAM) and is_afloat(mark))):
        return mark
    return None


def would_circle(escort: Ship, friend: Ship) -> bool:
    """Whether the friend is already following the escort, so that neither would have an order to share."""
    followed: Ship | None = friend
    while followed is not None and followed is not escort:
        followed = followed.course.mark if followed.course.order == ESCORT else None
    return followed is escort


def screen(attacker: Ship, target: Ship, track: RangeTrack, fight: "Fight") -> Ship:
    """Who takes an attack on `target`. Each escort with it may draw one ship's or squadron's attacks a round."""
    escorts = track.escorts(target)
    if escorts is None or attacker.team == target.team:
        return target
    free: Ship | None = None
    for escort in escorts:
        if _can_screen(escort, target, fight):
            drew = escort.course.drew
            if drew is attacker or (drew is not None and drew.squadron and drew.squadron == attacker.squadron):
                return escort
            if drew is None and free is None:
                free = escort
    if free is None:
        return target
    if fight.log is not None:
        if fight.rolls.choose("screen", "draw this attacker's fire?", _YES_OR_NO, "yes", pilot_of(free)) == "no":
            return target
        fight.log.close_attack()
        fight.log.add("screen-friend", "", ships=[free.id], target=target.id)
    free.course.drew = attacker
    return free


def _can_screen(escort: Ship, friend: Ship, fight: "Fight") -> bool:
    course = escort.course
    if course.order != ESCORT or course.mark is not friend or not escort.fighting:
        return False
    return not towards(escort, friend) and not escort.drifting() and not fight.surprised(escort)
