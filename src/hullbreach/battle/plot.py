"""The range track as plain values, for any screen to draw."""

from dataclasses import dataclass

from hullbreach.battle.board import Board
from hullbreach.battle.sight import EXACT, Sight
from hullbreach.engine.movement.course import CLOSE, HOLD, KEEP
from hullbreach.engine.movement.orders import is_afloat, named_mark
from hullbreach.engine.movement.range_track import RangeTrack
from hullbreach.engine.movement.wording import order_words
from hullbreach.engine.ship import SIDE, Ship


@dataclass(frozen=True)
class Reach:
    weapon: str
    # The most steps at which it can fire.
    steps: int


@dataclass(frozen=True)
class Token:
    """One ship, or those of a squadron that share a position and an order."""

    # Its first ship's, and unique in the plot.
    id: str
    # What `helm` and `place` call it: a whole squadron's id, or else its first ship's.
    who: str
    name: str
    side: str
    ships: list[str]
    position: int
    # -1 for left and 1 for right.
    heading: int
    # `fighting`, `drifting`, `disabled` or `surrendered`.
    state: str
    # One of the helm orders, and the same in words with its mark and range. Both are empty unless it is `fighting`.
    order: str
    order_text: str
    # The ids of the tokens that its order names, that it has come alongside and that it last fired at; or empty.
    mark: str
    alongside: str
    firing_at: str
    small: bool
    # The percentage of its points that is left. The players have it, and `reach`, only for ships shown exactly.
    health: int | None
    # The weapons that can fire, the shortest reach first.
    reach: list[Reach]


@dataclass(frozen=True)
class Plot:
    # The name of each range, from 0 steps up. Nothing can fire past the last.
    bands: list[str]
    # The lowest and highest position of any token.
    left: int
    right: int
    tokens: list[Token]
    # The name of each side that has a token, by its id.
    sides: dict[str, str]


def plot_of(board: Board, sight: Sight | None = None) -> Plot | None:
    """None without the track. With the players' `sight`, it holds nothing about ships that they do not see."""
    track = board.fight.track
    if track is None:
        return None
    groups: dict[object, list[Ship]] = {}
    for ship in filter(is_afloat, board.fight.ships if sight is None else sight.seen):
        course = ship.course
        together = (ship.squadron, course.position, course.order, _state(ship)) if ship.squadron else ship
        groups.setdefault(together, []).append(ship)
    plotter = _Plotter(track, board, sight, list(groups.values()))
    tokens = [plotter.token(ships) for ships in groups.values()]
    positions = [token.position for token in tokens] or [0]
    sides = {token.side: board.title(SIDE + token.side) for token in tokens}
    return Plot([band.name for band in track.helm.bands], min(positions), max(positions), tokens, sides)


def order_text(ship: Ship, track: RangeTrack, mark: str) -> str:
    """`keep long range from Pirate`. `mark` is the name to give its mark, if any."""
    course = ship.course
    band = track.band(course.steps).name if course.order == KEEP or (course.order == CLOSE and course.steps > 1) else ""
    return order_words(course.order, mark, band, course.facing if course.order in (HOLD, KEEP) else "")


def _state(ship: Ship) -> str:
    if ship.fighting:
        return "drifting" if ship.drifting() else "fighting"
    return ship.course.fate or ship.status


class _Plotter:
    def __init__(self, track: RangeTrack, board: Board, sight: Sight | None, groups: list[list[Ship]]) -> None:
        self.track = track
        self.board = board
        self.sight = sight
        self.token_of: dict[Ship | None, str] = {ship: self.id(ships[0]) for ships in groups for ship in ships}
        self.tokens_in_squadron: dict[str, int] = {}
        for ships in groups:
            self.tokens_in_squadron[ships[0].squadron] = self.tokens_in_squadron.get(ships[0].squadron, 0) + 1

    def id(self, ship: Ship) -> str:
        return ship.id if self.sight is None else self.sight.id(ship)

    def name(self, ship: Ship) -> str:
        return ship.name if self.sight is None else self.sight.name(ship)

    def token(self, ships: list[Ship]) -> Token:
        first, state = ships[0], _state(ships[0])
        course = first.course
        exact = self.sight is None or self.sight.level(first) == EXACT
        named = named_mark(first)
        mark = named if state == "fighting" and named in self.token_of else None
        targets = [ship.course.fired_at for ship in ships if ship.fighting]
        hulls = [ship.hull() for ship in ships]
        whole_squadron = len(ships) > 1 and self.tokens_in_squadron[first.squadron] == 1
        return Token(
            id=self.id(first),
            who=first.squadron if whole_squadron else self.id(first),
            name=first.squadron_name if len(ships) > 1 else self.name(first),
            side=first.side,
            ships=[self.id(ship) for ship in ships],
            position=course.position,
            heading=course.heading,
            state=state,
            order=course.order if state == "fighting" else "",
            order_text=order_text(first, self.track, self.name(mark) if mark else "") if state == "fighting" else "",
            mark=self.token_of.get(mark, ""),
            alongside=self.token_of.get(course.alongside, ""),
            firing_at=next((self.token_of[target] for target in targets if target in self.token_of), ""),
            small=first.small,
            health=sum(max(0, left) for left, _ in hulls) * 100 // sum(full for _, full in hulls) if exact else None,
            reach=self.reach(first) if exact and first.fighting else [],
        )

    def reach(self, ship: Ship) -> list[Reach]:
        working = (weapon for weapon in ship.weapons if not weapon.fault(self.board.fight))
        reaches = (Reach(weapon.name, self.track.helm.reach(weapon)) for weapon in working)
        return sorted((reach for reach in reaches if reach.steps >= 0), key=lambda reach: reach.steps)
