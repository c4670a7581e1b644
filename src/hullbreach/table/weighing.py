"""Advice in the fight: the odds from here for each thing that a ship could do. It counts hidden ships."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import hypot
from threading import Event
from typing import Any, NamedTuple

from hullbreach.battle.actions.helm import AUTO, fighting, group_title
from hullbreach.battle.board import Board
from hullbreach.battle.entry import Request
from hullbreach.battle.turns import moment, turns_to_come
from hullbreach.engine.movement import course
from hullbreach.engine.movement.range_track import RangeTrack, steps_between
from hullbreach.engine.movement.wording import order_words
from hullbreach.engine.ship import SIDE, Ship
from hullbreach.errors import MAX_TRIALS, HullbreachError
from hullbreach.names import counted, rough_percent
from hullbreach.odds.run import Plan, Setup
from hullbreach.odds.sampling import Sample, StoppedError, effort
from hullbreach.odds.tally import Tally, wilson
from hullbreach.table.forecast import undecided

AS_NOW, TARGET, HELM, RUN = "as-now", "target", "helm", "run"
USUAL_TRIALS = 400

_MOST_TARGETS = 6
_FIRST_TRIALS = 25
# Unless a number of trials was asked for, a large battle gets fewer, so that the table is not kept waiting.
_MOST_EFFORT = 600_000


class Move(NamedTuple):
    """One thing that the ship could do, and keep to."""

    kind: str
    words: str
    # Empty for carrying on.
    action: Request


class Weighed(NamedTuple):
    move: Move
    # Its side's chance to win, with the 95% interval.
    win: float
    low: float
    high: float
    # The share of the ship, or of the squadron's ships, that ends disabled, destroyed, surrendered or captured.
    lost: float
    # The same for those that leave the battle.
    away: float


@dataclass(frozen=True)
class Advice:
    """The moves so far, likeliest to win first. Each has had the same `trials`."""

    who: str
    side: str
    ships: int
    weighed: list[Weighed]
    trials: int
    seed: int
    progress: float
    finished: bool = False

    def ties_with_best(self, one: Weighed) -> bool:
        """Whether the difference has 0 in its 95% interval, by Newcombe's method."""
        best = self.weighed[0]
        return best.win - one.win <= hypot(best.win - best.low, one.high - one.win)

    def loss_heading(self) -> str:
        """A bare "Lost" beside the chance to win would read as losing the fight."""
        return "Ship lost" if self.ships == 1 else "Ships lost"

    def verdict(self) -> str:
        if not self.weighed:
            return "It was stopped before there was anything to tell."
        best, safest = self.weighed[0], min(self.weighed, key=lambda one: one.lost)
        rivals = sum(map(self.ties_with_best, self.weighed[1:]))
        if not best.win:
            said = f"{self.side} won none of these fights."
        elif rivals == len(self.weighed) - 1:
            said = "No choice is clearly likelier to win than another."
        else:
            close = f", with {counted(rivals, 'other')} too close to call" if rivals else ""
            said = f"Likeliest to win: {best.move.words} ({rough_percent(best.win)}){close}."
        if safest.lost + 0.1 < best.lost:
            said += f" Safest: {safest.move.words} (lost {rough_percent(safest.lost)})."
        return said

    def report(self) -> dict[str, Any]:
        """The JSON of `hullbreach weigh`."""
        choices = [
            {**one.move._asdict(), "win": one.win, "low": one.low, "high": one.high, "lost": one.lost, "away": one.away}
            | {"best": self.ties_with_best(one)}
            for one in self.weighed
        ]
        run = {"trials": self.trials, "seed": self.seed, "finished": self.finished}
        return {"who": self.who, "side": self.side, **run, "verdict": self.verdict(), "choices": choices}


def ship_to_act(board: Board) -> str:
    """The id of the ship or squadron whose turn it is; empty if it is nobody's."""
    if not (waiting := turns_to_come(board)):
        return ""
    ship = waiting[0].actors[0].ship
    return ship.squadron if len(waiting[0].actors) > 1 else ship.id


def watch_advice(
    setup: Setup,
    who: str = "",
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    apart: bool = False,
    stop: Event | None = None,
) -> Generator[Advice, None, None]:
    """For a ship, squadron or side, or else the ship to act. Every move is played with one seed. See `run.watch`."""
    plan, board = Plan.check(trials, seed, workers, apart, stop), setup.board()
    if not undecided(board):
        raise HullbreachError(f"There is nothing to weigh. {moment(board)}.")
    if not (who := who or ship_to_act(board)):
        raise HullbreachError(f"{moment(board)}, so name the ship whose choices to weigh.")
    ships = fighting(board, who)
    moves = _moves(board, ships, board.group_name(who))
    most = trials or USUAL_TRIALS
    if most * len(moves) > MAX_TRIALS:
        raise HullbreachError(f"In all, these choices are past the limit of {MAX_TRIALS:,} trials in one run.")
    side = board.title(SIDE + ships[0].side)
    advice = Advice(group_title(board, ships, who), side, len(ships), [], 0, plan.seed, 0.0)
    with plan.pool() as pool, suppress(StoppedError):
        samples = [Sample(setup.after(move.action) if move.action else setup, plan, pool) for move in moves]
        while not advice.finished:
            played = min(most, max(_FIRST_TRIALS, 2 * advice.trials))
            tallies = [sample.grow_to(played) for sample in samples]
            weighed = [_weigh(move, tally, board, ships) for move, tally in zip(moves, tallies, strict=True)]
            weighed.sort(key=lambda one: (-one.win, one.lost))
            progress = min(1.0, max(played / most, 0 if trials else sum(map(effort, tallies)) / _MOST_EFFORT))
            advice = replace(advice, weighed=weighed, trials=played, progress=progress, finished=progress == 1)
            yield advice
    if not advice.weighed:
        yield advice


def _weigh(move: Move, tally: Tally, board: Board, ships: list[Ship]) -> Weighed:
    wins = tally.wins().get(board.sides.index(ships[0].side), 0)
    numbers = [board.fight.ships.index(ship) for ship in ships]
    lost = sum(tally.lost[number] for number in numbers)
    away = sum(tally.got_away(number) for number in numbers)
    ends = tally.trials * len(ships)
    return Weighed(move, wins / tally.trials, *wilson(wins, tally.trials), lost / ends, away / ends)


def _moves(board: Board, ships: list[Ship], who: str) -> list[Move]:
    ship, track = ships[0], board.fight.track
    enemies = [one for one in board.fight.ships if one.fighting and one.side != ship.side]
    moves = [Move(AS_NOW, "Carry on as now", {}), *_targets(ships, who, enemies)]
    if all(one.drifting() for one in ships):
        return moves
    if track is None:
        return [*moves, Move(RUN, "Leave the battle", {"do": "leave", "target": who})]
    return [*moves, *_helm_orders(board, ships, who, enemies, track)]


def _targets(ships: list[Ship], who: str, enemies: list[Ship]) -> Iterator[Move]:
    """A squadron is one target. Of many, the largest are taken, and of sisters that are alike only the first."""
    unlike: dict[object, Ship] = {}
    for enemy in sorted(enemies, key=lambda one: -one.size):
        unlike.setdefault(enemy.squadron or (enemy.kind, enemy.hull(), enemy.course.position), enemy)
    if len(unlike) > 1 and any(ship.weapons for ship in ships):
        # A ship that spreads its fire heeds no target.
        together = {"fire": "concentrate"} if ships[0].tactics.spread else {}
        for enemy in list(unlike.values())[:_MOST_TARGETS]:
            action = {"do": "tactics", "who": who, "target": enemy.squadron or enemy.id, **together}
            yield Move(TARGET, f"Fire on {enemy.squadron_name if enemy.squadron else enemy.name}", action)


def _helm_orders(board: Board, ships: list[Ship], who: str, enemies: list[Ship], track: RangeTrack) -> Iterator[Move]:
    """Orders are on the nearest enemy that is no small craft, if there is one, and escort is of the largest friend."""
    ship = ships[0]

    def move(order: str, mark: Ship | None = None, band: str = "") -> Move:
        words = order_words(order, mark.name if mark else "", band, "")
        action = {"do": "helm", "who": who, "order": order, "on": mark and mark.id, "to": band}
        kind = RUN if order == course.FLEE else HELM
        return Move(kind, words[0].upper() + words[1:], {key: value for key, value in action.items() if value})

    if ship.course.ordered:
        yield Move(HELM, "Let the tactics steer", {"do": "helm", "who": who, "order": AUTO})
    yield from map(move, (course.HOLD, course.EVADE, course.FLEE))
    if mark := min(enemies, key=lambda one: (one.small, steps_between(ship, one), -one.size), default=None):
        yield from (move(order, mark) for order in (course.CLOSE, course.ALONGSIDE, course.RAM))
        yield from (move(course.KEEP, mark, band.name) for band in track.helm.bands[2:])
    friends = [one for one in board.fight.ships if one.fighting and one.side == ship.side and one not in ships]
    wards = [one for one in friends if not one.small and one.course.order != course.ESCORT]
    if ward := max(wards, key=lambda one: one.size, default=None):
        yield move(course.ESCORT, ward)
