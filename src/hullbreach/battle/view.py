"""What the players may see. What is hidden is left out here, so it never reaches their screens."""

from dataclasses import dataclass, field
from typing import Any

from hullbreach.battle.actions.situation import condition_words, surprise_words
from hullbreach.battle.board import Board
from hullbreach.battle.entry import Entry
from hullbreach.battle.fates import fate_or_status
from hullbreach.battle.goals import GoalStanding, goal_standings
from hullbreach.battle.history import History, hidden_ships
from hullbreach.battle.plot import Plot, plot_of
from hullbreach.battle.reports import crew_report, weapon_report
from hullbreach.battle.sight import CONDITION, EXACT, LEVELS, Line, Sight
from hullbreach.battle.turns import Turn, beat_name, turns
from hullbreach.engine.drawing import Drawing
from hullbreach.engine.jobs.effects import SHOWS_FIGURES
from hullbreach.engine.jobs.work import scan_readings
from hullbreach.engine.ship import ACTIVE, SIDE, Ship
from hullbreach.errors import HullbreachError
from hullbreach.names import unknown

_CONDITIONS = ((75, "crippled"), (50, "badly damaged"), (25, "damaged"), (0, "lightly damaged"))
_RECENT_ACTIONS = 40
_RECENT_LINES = 150


@dataclass
class SeenShip:
    id: str
    name: str
    side: str
    condition: str
    # Its squadron's name, if another of them is seen.
    squadron: str = ""
    # What a scan shows of it, under `Weapons` and perhaps `Places`.
    scan: dict[str, list[str]] = field(default_factory=dict)
    # The rest is there only for a side shown exactly. The best scan gives all of it but the crew.
    hull: tuple[int, int] | None = None
    drawing: Drawing | None = None
    weapons: list[dict[str, Any]] | None = None
    crew: list[dict[str, Any]] | None = None


@dataclass
class PlayersView:
    round: int
    ships: list[SeenShip]
    # Who has a turn left, soonest first.
    turns: list[str]
    # Oldest first.
    log: list[Line]
    # Empty unless the battle has been won by a side that they can see.
    winner: str
    # Like `Good phase`, in a game that has them.
    phase: str
    # The ids of the ships that were hit, the latest first.
    struck: list[str]
    # How the battle ended, as a heading; empty while it goes on.
    outcome: str
    # Surprise, and the conditions and modifiers that concern only ships that they see.
    situation: list[str]
    # The name of each side that they see, by its id.
    sides: dict[str, str]
    # None without the range track.
    plot: Plot | None
    goals: list[GoalStanding]


def condition(ship: Ship) -> str:
    if (word := fate_or_status(ship)) != ACTIVE:
        return word
    left, full = ship.hull()
    if left >= full:
        return "unharmed"
    return next(words for share, words in _CONDITIONS if ship.damage_share() >= share)


def side_levels(history: History) -> dict[str, str]:
    """Until the GM says otherwise, sides are shown by condition, but the players' exactly."""
    board, chosen = history.board, history.setting("view", {})
    players = players_sides(board)
    return {side: chosen.get(side, EXACT if side in players else CONDITION) for side in board.sides}


def players_sides(board: Board) -> list[str]:
    """Those that the GM named at the start, or else the only side whose ships' files have players aboard."""
    # Real dice taken up in the battle tell nothing, as a GM may roll them for the enemy.
    crews = ((ship.side, papers.blueprint.design.named_crew) for ship, papers in board.papers.items())
    crewed = {side for side, crew in crews if any(member.real_dice for member in crew)}
    return board.players or (list(crewed) if len(crewed) == 1 else [])


def show_side(history: History, side: str, level: str) -> None:
    if level not in LEVELS:
        raise HullbreachError(unknown("level", level, LEVELS))
    with history.store.transaction(write=True):
        history.configure(view={**history.setting("view", {}), history.board.side(side): level})


def fix_levels(history: History) -> None:
    """Keep what the GM was shown, so that a ship that joins or changes sides cannot reveal a side later."""
    with history.store.transaction(write=True):
        history.configure(view=history.setting("view", {}) | side_levels(history))


def hide_ship(history: History, name: str, hidden: bool) -> None:
    """A ship or a squadron. This is no action, so that undoing an attack cannot give a ship away."""
    with history.store.transaction(write=True):
        board = history.board
        own = [id for ship in board.group(name) for id in (*board.papers[ship].former, ship.id)]
        others = [id for id in history.setting("hidden", []) if id not in own]
        history.configure(hidden=others + own if hidden else others)


def sight_of(history: History) -> Sight:
    with history.store.transaction():
        return Sight(history.board, side_levels(history), hidden_ships(history))


def players_view(history: History) -> PlayersView:
    with history.store.transaction():
        board, entries, sight = history.board, history.entries(_RECENT_ACTIONS), sight_of(history)
    seen = set(sight.seen)
    seen_turns = (Turn([actor for actor in turn.actors if actor.ship in seen], turn.beat) for turn in turns(board))
    waiting = [] if board.finished else [turn for turn in seen_turns if turn.actors]
    ships = [_seen(board, ship, sight) for ship in sight.seen]
    crews = sum(bool(ship.crew) for ship in ships)
    winner = board.winner if board.winner and sight.sees_side(board.winner) else ""
    return PlayersView(
        round=board.fight.round,
        ships=ships,
        turns=list(dict.fromkeys(_turn_name(turn, sight, crews) for turn in waiting)),
        log=[line for entry in entries for line in sight.lines(entry.steps)][-_RECENT_LINES:],
        winner=winner,
        phase=beat_name(board, waiting[0].beat) if waiting and board.game.phases else "",
        struck=[sight.id(ship) for ship in _struck(board, entries) if sight.level(ship) == EXACT],
        outcome=_outcome(board, winner),
        situation=_situation(board, sight),
        sides={ship.side: board.title(SIDE + ship.side) for ship in sight.seen},
        plot=plot_of(board, sight),
        goals=goal_standings(board, sight),
    )


def _outcome(board: Board, winner: str) -> str:
    if winner:
        return f"Victory to {board.title(SIDE + winner)}"
    if board.over and not board.winner:
        return "The battle is a draw"
    return "The battle is over" if board.finished else ""


def _situation(board: Board, sight: Sight) -> list[str]:
    known = [one for one in board.fight.conditions if sight.sees(one.who) and sight.sees(one.against)]
    lines = [sight.veil(condition_words(board, one)) for one in known]
    surprise = surprise_words(board)
    return [surprise, *lines] if surprise and sight.sees_side(board.fight.surprise) else lines


def _struck(board: Board, entries: list[Entry]) -> list[Ship]:
    ships = board.ships_by_any_id()
    blows = [step for entry in entries for step in entry.steps if step["rule"] in ("attack", "hit")]
    landed = (step for step in reversed(blows) if step["rule"] == "hit" or step["values"]["hit"])
    return list(dict.fromkeys(ships[step["values"]["target"]] for step in landed))


def _turn_name(turn: Turn, sight: Sight, crews: int) -> str:
    """Crew are named only on a ship shown exactly, and with their ship only if several crews are seen."""
    actor = turn.actors[0]
    if actor.crew and sight.level(actor.ship) != EXACT:
        return sight.name(actor.ship)
    return actor.crew.name if actor.crew and crews == 1 else sight.veil(turn.name)


def _seen(board: Board, ship: Ship, sight: Sight) -> SeenShip:
    squadron = ship.squadron_name if ship.squadron and sight.squadrons[ship.squadron] > 1 else ""
    seen = SeenShip(sight.id(ship), sight.name(ship), ship.side, condition(ship), squadron)
    exact, depth = sight.level(ship) == EXACT, sight.scanned(ship)
    if depth and ship.job_rules:
        weapons, places = scan_readings(ship, depth, ship.job_rules, board.fight)
        seen.scan = {"Weapons": weapons or ["none"]} | ({"Places": places} if places else {})
    if exact or depth >= SHOWS_FIGURES:
        seen.hull, seen.drawing = ship.hull(), board.game.draw(ship)
        faults = [sight.veil(one.fault(board.fight)) for one in ship.weapons]
        seen.weapons = [
            weapon_report(board.game, one) | {"fault": fault} for one, fault in zip(ship.weapons, faults, strict=True)
        ]
    if exact:
        seen.crew = [crew_report(member) for member in ship.crew]
    return seen
