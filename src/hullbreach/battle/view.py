"""What the players may see. What is hidden is left out here, so it never reaches their screens."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hullbreach.battle.board import Board
from hullbreach.battle.history import History
from hullbreach.battle.reports import crew_report, weapon_report
from hullbreach.battle.store import Entry
from hullbreach.battle.turns import Turn, beat_name, turns
from hullbreach.engine.drawing import Drawing
from hullbreach.engine.ship import ABOARD, ACTIVE, PRESENT, Ship
from hullbreach.engine.steps import Step
from hullbreach.engine.wording import HEADINGS, asides, tell
from hullbreach.errors import HullbreachError
from hullbreach.names import unknown

EXACT, CONDITION, NOTHING = LEVELS = ("exact", "condition", "nothing")

_CONDITIONS = ((75, "crippled"), (50, "badly damaged"), (25, "damaged"), (0, "lightly damaged"))
# A note may name anyone, and a tie tells of the other ship in it.
_UNTOLD = ("note", "tie")
_FLIGHTS = ("launch", "recover")
_RECENT_ACTIONS = 40
_RECENT_LINES = 150


@dataclass
class SeenShip:
    id: str
    name: str
    side: str
    condition: str
    squadron: str = ""
    # The rest is there only for a side shown exactly.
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
    # Depth and text, oldest first.
    log: list[tuple[int, str]]
    # Empty unless the battle has been won by a side that they can see.
    winner: str
    # Like `Good phase`, in a game that has them.
    phase: str
    # The ids of the ships that were hit, the latest first.
    struck: list[str]


def condition(ship: Ship) -> str:
    if ship.status != ACTIVE:
        return ship.status
    if ship.presence != PRESENT:
        return ship.presence
    left, full = ship.hull()
    if left >= full:
        return "unharmed"
    return next(words for share, words in _CONDITIONS if ship.damage_share() >= share)


def side_levels(history: History) -> dict[str, str]:
    """Until the GM says otherwise, sides are shown by condition, but the only one with players aboard exactly."""
    board, chosen = history.board, history.setting("view", {})
    # Only a ship's file tells of players: in the battle, a GM may take up real dice for the enemy.
    crews = ((ship.side, papers.blueprint.design.named_crew) for ship, papers in board.papers.items())
    players = {side for side, crew in crews if any(member.real_dice for member in crew)}
    return {side: chosen.get(side, EXACT if players == {side} else CONDITION) for side in board.sides}


def show_side(history: History, side: str, level: str) -> None:
    if level not in LEVELS:
        raise HullbreachError(unknown("level", level, LEVELS))
    with history.store.transaction(write=True):
        history.configure(view={**history.setting("view", {}), history.board.side(side): level})


def fix_levels(history: History) -> None:
    """Keep what the GM was shown, so that a ship that joins or changes sides cannot reveal a side later."""
    with history.store.transaction(write=True):
        history.configure(view=history.setting("view", {}) | side_levels(history))


def hidden_ships(history: History) -> set[str]:
    ids = history.board.current_ids()
    return {ids[id] for id in history.setting("hidden", []) if id in ids}


def hide_ship(history: History, name: str, hidden: bool) -> None:
    """A ship or a squadron. This is no action, so that undoing an attack cannot give a ship away."""
    with history.store.transaction(write=True):
        board = history.board
        own = [id for ship in board.group(name) for id in (*board.papers[ship].former, ship.id)]
        others = [id for id in history.setting("hidden", []) if id not in own]
        history.configure(hidden=others + own if hidden else others)


def players_view(history: History) -> PlayersView:
    with history.store.transaction():
        board, entries = history.board, history.entries(_RECENT_ACTIONS)
        sides, hidden = side_levels(history), hidden_ships(history)
    level = {ship.id: _level(ship, sides, hidden) for ship in board.fight.ships}
    ships = [_seen(board, ship, level[ship.id]) for ship in board.fight.ships if level[ship.id] != NOTHING]
    seen_turns = (Turn([a for a in turn.actors if level[a.ship.id] != NOTHING], turn.beat) for turn in turns(board))
    waiting = [] if board.over or board.ended else [turn for turn in seen_turns if turn.actors]
    crews = sum(bool(ship.crew) for ship in ships)
    order = [_turn_name(turn, level[turn.actors[0].ship.id], crews) for turn in waiting]
    phase = beat_name(board, waiting[0].beat) if waiting and board.game.phases else ""
    veil = _veil(board, level)
    log = [(depth, veil(text)) for entry in entries for depth, text in _lines(board, entry.steps, level)]
    winner = board.winner if any(ship.side == board.winner for ship in ships) else ""
    struck = [id for id in _struck(board, entries) if level[id] == EXACT]
    return PlayersView(
        board.fight.round, ships, list(dict.fromkeys(order)), log[-_RECENT_LINES:], winner, phase, struck
    )


def _struck(board: Board, entries: list[Entry]) -> list[str]:
    ids = board.current_ids()
    blows = [step for entry in entries for step in entry.steps if step["rule"] in ("attack", "hit")]
    landed = (step for step in reversed(blows) if step["rule"] == "hit" or step["values"]["hit"])
    return list(dict.fromkeys(ids[step["values"]["target"]] for step in landed))


def _veil(board: Board, level: Mapping[str, str]) -> Callable[[str], str]:
    """The GM's own words, such as a modifier's reason, may name a ship that the players cannot see."""
    seen = "\n".join(ship.name.casefold() for ship in board.fight.ships if level[ship.id] != NOTHING)
    unseen = (ship for ship in board.fight.ships if level[ship.id] == NOTHING)
    # A name that is part of a seen ship's is no secret, and blanking it there would tell that it is one.
    names = {name for ship in unseen for name in (ship.name, ship.id) if ship.name.casefold() not in seen}
    if not names:
        return lambda text: text
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)", re.I)
    return lambda text: pattern.sub("something", text)


def _level(ship: Ship, sides: Mapping[str, str], hidden: set[str]) -> str:
    if ship.id in hidden:
        return NOTHING
    if ship.presence == ABOARD and ship.carrier and _level(ship.carrier, sides, hidden) != EXACT:
        return NOTHING
    return sides[ship.side]


def _turn_name(turn: Turn, level: str, crews: int) -> str:
    """Crew are named only on a ship shown exactly, and with their ship only if several crews are seen."""
    actor = turn.actors[0]
    if actor.crew and level != EXACT:
        return actor.ship.name
    return actor.crew.name if actor.crew and crews == 1 else turn.name


def _seen(board: Board, ship: Ship, level: str) -> SeenShip:
    seen = SeenShip(ship.id, ship.name, ship.side, condition(ship), ship.squadron)
    if level == EXACT:
        seen.hull, seen.drawing = ship.hull(), board.game.draw(ship)
        seen.weapons = [weapon_report(board.game, one) | {"fault": one.fault(board.fight)} for one in ship.weapons]
        seen.crew = [crew_report(member) for member in ship.crew]
    return seen


def _lines(board: Board, steps: list[dict[str, Any]], level: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    ids, ships = board.current_ids(), board.ships

    def sight(id: str) -> str:
        return level.get(ids.get(id, ""), NOTHING)

    depth, muted = 0, False
    by = at = EXACT
    for step in steps:
        values = step["values"]
        if step["rule"] == "round":
            depth, muted, by, at = 1, False, EXACT, EXACT
            yield 0, step["text"]
        elif step["rule"] in HEADINGS:
            by, at = sight(step["ship"]), sight(values["target"])
            # An unseen attacker's miss tells nothing; a shot at an unseen ship would tell its modifiers.
            depth, muted = 1, at == NOTHING or (by == NOTHING and not values["hit"])
            if muted:
                continue
            target = ships[ids[values["target"]]].name
            if by == NOTHING or step["rule"] == "hit":
                yield 0, f"{target} is hit"
            else:
                weapon = f" {values['weapon']}" if by == EXACT else ""
                result = "a hit" if values["hit"] else "no hit"
                yield 0, f"{ships[ids[step['ship']]].name} fires{weapon} at {target}: {result}"
        elif step["rule"] in _FLIGHTS:
            # Told afresh, because the stored sentence counts unseen craft and has the names of that time.
            craft = [ids[id] for id in values["craft"] if sight(id) != NOTHING]
            if craft and sight(step["ship"]) != NOTHING:
                names = {id: ship.name for id, ship in ships.items()}
                yield 0, tell(Step(step["rule"], ids[step["ship"]], "", {"craft": craft}, []), {}, names)["text"]
        elif not muted and sight(step["ship"]) == EXACT and not _tells_of_others(step, by, at):
            yield depth, f"{step['text']} {asides(step)}".strip()


def _tells_of_others(step: Mapping[str, Any], attacker: str, target: str) -> bool:
    """An attack's modifiers hold the target's size and defences, and its damage roll the attacker's weapon."""
    if step["rule"] in _UNTOLD:
        return True
    if target != EXACT and "modifiers" in step["values"]:
        return True
    return attacker != EXACT and any(roll["name"] == "damage" for roll in step["rolls"])
