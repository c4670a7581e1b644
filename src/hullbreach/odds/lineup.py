"""Who is in a simulated fight, and on what terms. A result keeps this, which is far smaller than the board."""

from dataclasses import dataclass
from typing import NamedTuple

from hullbreach.battle.actions.situation import condition_words, surprise_words
from hullbreach.battle.actions.tactics import tactics_words
from hullbreach.battle.board import Board
from hullbreach.battle.events import to_come
from hullbreach.battle.goals import goal_words
from hullbreach.battle.plot import order_text
from hullbreach.engine.movement.orders import named_mark
from hullbreach.engine.movement.range_track import RangeTrack
from hullbreach.engine.movement.wording import band_words
from hullbreach.engine.ship import Ship
from hullbreach.names import listing
from hullbreach.odds.staging import muster_reinforcements


class Entrant(NamedTuple):
    id: str
    name: str
    side: str
    full_hull: int
    # The id and name of each.
    weapons: list[tuple[str, str]]


@dataclass(frozen=True)
class Lineup:
    sides: list[str]
    ships: list[Entrant]
    unit: str
    assumptions: list[str]
    # The side and the words of each.
    goals: list[tuple[str, str]]
    on_track: bool

    @classmethod
    def of(cls, board: Board) -> "Lineup":
        """It changes the board, by bringing in the reinforcements."""
        assumptions = _assumptions(board)
        muster_reinforcements(board)
        goals = [(goal.side, goal_words(board, goal)) for goal in board.fight.goals]
        ships = [
            Entrant(ship.id, ship.name, ship.side, ship.hull()[1], [(one.id, one.name) for one in ship.weapons])
            for ship in board.fight.ships
        ]
        return cls(board.sides, ships, board.game.unit, assumptions, goals, board.fight.track is not None)


def _assumptions(board: Board) -> list[str]:
    fight = board.fight
    by_tactics: dict[str, list[Ship]] = {}
    for ship in fight.ships:
        by_tactics.setdefault(tactics_words(board, ship.tactics), []).append(ship)
    said = [f"{_who(group, fight.ships)}: {words}." for words, group in by_tactics.items()]
    said.append("Ships fire as often as they may, and the program rolls all dice, the players' too.")
    if any(ship.craft for ship in fight.ships):
        said.append("Carriers launch their armed craft as fast as they can.")
    if fight.track is not None:
        said += _helms(board, fight.track)
    said += [f"As round {event.when} begins: {event.words().rstrip('.')}." for event in to_come(board)]
    if fight.round:
        said.append(f"The fight goes on from round {fight.round}.")
    if damaged := [ship.name for ship in fight.ships if ship.damage_share()]:
        said.append(f"Damaged already: {listing(damaged)}.")
    if surprise := surprise_words(board):
        said.append(f"{surprise}.")
    said += [f"{condition_words(board, condition)}." for condition in fight.conditions]
    changed = [f"{key} = {str(value).lower()}" for key, value in board.rules.options.items()]
    if changed := changed + [f"table {name}" for name in board.rules.tables]:
        said.append(f"House rules: {listing(changed)}.")
    return said


def _helms(board: Board, track: RangeTrack) -> list[str]:
    ships = board.fight.ships
    by_order: dict[str, list[Ship]] = {}
    for ship in ships:
        if ship.fighting and ship.course.ordered:
            by_order.setdefault(order_text(ship, track, mark.name if (mark := named_mark(ship)) else ""), []).append(
                ship
            )
    start = "" if board.fight.round else f", from {band_words(track.band(track.start).name)}"
    return [
        f"The fight is on the range track{start}. The tactics steer each ship that has no helm order.",
        *(f"{_who(group, ships)} will {words}." for words, group in by_order.items()),
        *filter(None, [board.game.track_advice(ships, board.house)]),
    ]


def _who(group: list[Ship], ships: list[Ship]) -> str:
    if len(group) == len(ships):
        return "All ships"
    sides = dict.fromkeys(ship.side for ship in group)
    if len(group) == sum(ship.side in sides for ship in ships):
        return f"Side {listing(sides)}"
    return listing(ship.name for ship in group)
