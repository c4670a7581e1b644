"""A board as plain values, and the changes between two of those. This is the saved format."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from hullbreach.battle import courses
from hullbreach.battle.board import Board, Papers
from hullbreach.battle.events import Scheduled, scheduled
from hullbreach.dice.standing import StandingOrders
from hullbreach.engine.blueprint import Blueprint
from hullbreach.engine.design import ShipDesign
from hullbreach.engine.fight import MAX_BEATS
from hullbreach.engine.game import Game
from hullbreach.engine.house import House
from hullbreach.engine.jobs import effects
from hullbreach.engine.jobs.effects import Effect
from hullbreach.engine.schema import check
from hullbreach.engine.ship import SIDE, Ship, Tactics
from hullbreach.engine.situation import MODIFIER, Condition
from hullbreach.engine.standing import written_orders
from hullbreach.files.house_rules import HouseRules
from hullbreach.games import game_named
from hullbreach.names import label

# Parts, each a flat table: `battle`, `fight`, `turns`, and `ship:ID`, `tracks:ID` and `course:ID` for each ship.
State = dict[str, dict[str, Any]]
# By part and key, the values before and after. None stands for no value.
Changes = dict[str, dict[str, list[Any]]]

_CONDITION = ("kind", "scope", "who", "against", "value", "amount", "until")
_TACTICS = ("spread", "weakest", "withdraw", "target")
_EFFECT = ("job", "bears_on", "amount", "until", "who", "once")
_FIGHT = ("round", "beat", "beats", "surprise", "surprise_round")


def design_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@lru_cache(maxsize=32)
def _design(game: Game, house: House, text: str) -> ShipDesign:
    """A design keeps what its game has worked out from it under those house rules, which the next battle can use."""
    return check(game.design, json.loads(text))


class Designs:
    """Each ship design of a battle, kept once under a digest of its keys."""

    def __init__(self, fetch: Callable[[str], str]) -> None:
        self._fetch = fetch
        self._blueprints: dict[tuple[str, str], Blueprint] = {}
        self._digests: dict[int, tuple[Blueprint, str]] = {}
        self.texts: dict[str, str] = {}

    def digest(self, blueprint: Blueprint) -> str:
        if id(blueprint) not in self._digests:
            text = json.dumps(blueprint.data, ensure_ascii=False, default=str)
            digest = design_digest(text)
            self.texts[digest] = text
            self._digests[id(blueprint)] = blueprint, digest
        return self._digests[id(blueprint)][1]

    def blueprint(self, digest: str, board: Board) -> Blueprint:
        key = digest, json.dumps(board.rules.data())
        if key not in self._blueprints:
            text = self.texts.get(digest) or self._fetch(digest)
            design = _design(board.game, board.house, text)
            blueprint = self._blueprints[key] = Blueprint(board.game, board.house, json.loads(text), design, [])
            self._digests[id(blueprint)] = blueprint, digest
        return self._blueprints[key]


def save(board: Board, designs: Designs) -> State:
    fight = board.fight
    state: State = {
        "battle": {
            "rules": board.game.name,
            "house_rules": board.rules.data(),
            "ships": [ship.id for ship in fight.ships],
            "ended": board.ended,
            "stalemate": board.stalemate,
            **_unless_empty(side_names=dict(board.side_names), players=list(board.players), vacated=board.vacated),
            **_unless_empty(fire=board.fire),
        },
        "fight": {
            **{key: getattr(fight, key) for key in _FIGHT},
            "conditions": [{key: getattr(one, key) for key in _CONDITION} for one in fight.conditions],
            **_unless_empty(
                **courses.save_track_and_goals(fight),
                events=[{"when": event.when, "action": event.request} for event in scheduled(board)],
            ),
        },
        "turns": {
            f"{actor.ship.id}/{actor.crew.id if actor.crew else ''}": [
                position,
                actor.initiative,
                actor.first,
                actor.turns,
                actor.taken,
            ]
            for position, actor in enumerate(fight.order)
        },
    }
    for ship, papers in board.papers.items():
        state[f"ship:{ship.id}"] = {
            "design": designs.digest(papers.blueprint),
            "name": ship.name,
            "former": list(papers.former),
            "side": ship.side,
            "squadron": ship.squadron,
            **_unless_empty(squadron_name=ship.squadron_name if ship.squadron_name != label(ship.squadron) else ""),
            "carrier": ship.carrier.id if ship.carrier else "",
            "presence": ship.presence,
            "real_dice": ship.real_dice,
            "tactics": {key: getattr(ship.tactics, key) for key in _TACTICS}
            | _unless_empty(system=ship.tactics.system, smart=ship.tactics.smart),
            "crew": {one.id: {"station": one.station, "real_dice": one.real_dice} for one in ship.crew},
            **_unless_empty(standing_orders=_standing_orders(ship), effects=[_effect(one) for one in ship.effects]),
        }
        state[f"tracks:{ship.id}"] = ship.save()
        state[f"course:{ship.id}"] = courses.save_course(ship, fight.track is not None)
    return {part: values for part, values in state.items() if values}


def _standing_orders(ship: Ship) -> dict[str, object]:
    """By the id of each crew member who has any. The ship's own are under an empty id."""
    orders = {"": ship.standing} | {one.id: one.standing for one in ship.crew}
    return {id: keys for id, each in orders.items() if (keys := written_orders(each))}


def _effect(effect: Effect) -> dict[str, object]:
    return {key: getattr(effect, key) for key in _EFFECT} | {"against": effect.against.id if effect.against else ""}


def _unless_empty(**values: object) -> dict[str, object]:
    """For keys that format 1 lacked, so that a battle which does not use them is saved as it always was."""
    return {key: value for key, value in values.items() if value}


def restore(state: State, designs: Designs) -> Board:
    battle = state["battle"]
    board = Board(game_named(battle["rules"]), HouseRules(**battle["house_rules"]))
    board.ended, board.stalemate = battle["ended"], battle["stalemate"]
    board.side_names, board.players = dict(battle.get("side_names", {})), list(battle.get("players", []))
    board.vacated, board.fire = battle.get("vacated", ""), battle.get("fire", "")
    for id in battle["ships"]:
        saved = state[f"ship:{id}"]
        blueprint = designs.blueprint(saved["design"], board)
        board.add(_ship(id, blueprint, saved, state.get(f"tracks:{id}", {})), Papers(blueprint, list(saved["former"])))
    ships = board.ships
    for ship in ships.values():
        if carrier := ships.get(state[f"ship:{ship.id}"]["carrier"]):
            ship.carrier = carrier
            carrier.craft.append(ship)
        for one in state[f"ship:{ship.id}"].get("effects", []):
            effects.add(ship, [Effect(**one | {"against": ships.get(one["against"])})])
    fight = board.fight
    for key in _FIGHT:
        setattr(fight, key, state["fight"][key])
    fight.roster.clock = fight.round * MAX_BEATS + fight.beat
    fight.set_conditions([_condition(board, **saved) for saved in state["fight"]["conditions"]])
    for ship in ships.values():
        ship.tactics.target = _group(board, ship.tactics.target)
        ship.course = courses.restore_course(state.get(f"course:{ship.id}", {}), ships)
    courses.restore_track_and_goals(state["fight"], fight)
    fight.events = [Scheduled(board, one["when"], one["action"]) for one in state["fight"].get("events", [])]
    for key, turn in sorted(state.get("turns", {}).items(), key=lambda entry: entry[1]):
        id, crew = key.split("/")
        actor = next(actor for actor in ships[id].actors if (actor.crew.id if actor.crew else "") == crew)
        _, actor.initiative, actor.first, actor.turns, actor.taken = turn
        fight.order.append(actor)
    return board


def _condition(
    board: Board, kind: str, scope: str, who: str, against: str, value: str, amount: int, until: int
) -> Condition:
    who, against = _group(board, who), _group(board, against)
    if kind == MODIFIER:
        return Condition(kind, scope, who, against, value, amount, until)
    return board.game.situations[kind].condition(kind, value, who, against, until)


def _group(board: Board, saved: str) -> str:
    """Format 1 did not mark the name of a side."""
    is_side = saved and saved in board.sides and not any(ship.answers_to(saved) for ship in board.fight.ships)
    return SIDE + saved if is_side else saved


def _ship(id: str, blueprint: Blueprint, saved: Mapping[str, Any], tracks: dict[str, int]) -> Ship:
    ship: Ship = blueprint.build()
    ship.id = id
    for key in ("name", "side", "squadron", "presence", "real_dice"):
        setattr(ship, key, saved[key])
    ship.squadron_name = saved.get("squadron_name") or label(ship.squadron)
    ship.tactics = Tactics(**saved["tactics"])
    for who, keys in saved.get("standing_orders", {}).items():
        next((one for one in ship.crew if one.id == who), ship).standing = StandingOrders(**keys)
    if ship.crew:
        for member in ship.crew:
            member.station = saved["crew"][member.id]["station"]
            member.real_dice = saved["crew"][member.id]["real_dice"]
        ship.seat_crew()
    ship.load(tracks)
    if any(member.out.on for member in ship.crew):
        ship.seat_crew()
    return ship


def progress(state: State) -> tuple[int, int]:
    return state["fight"]["round"], sum(taken for *_, taken in state.get("turns", {}).values())


def changes(before: State, after: State) -> Changes:
    found: Changes = {}
    for part in before | after:
        old, new = before.get(part, {}), after.get(part, {})
        if old != new:
            found[part] = {key: [old.get(key), new.get(key)] for key in old | new if old.get(key) != new.get(key)}
    return found


def applied(state: State, changed: Changes, undo: bool = False) -> State:
    """The state with the values after the change, or with those before it."""
    result = dict(state)
    for part, values in changed.items():
        merged = result.get(part, {}) | {key: pair[0 if undo else 1] for key, pair in values.items()}
        result[part] = {key: value for key, value in merged.items() if value is not None}
    return {part: values for part, values in result.items() if values}


def rewound(state: State, changes: Sequence[Changes]) -> State:
    """The state as it was before those changes, which are the latest, oldest first."""
    for changed in reversed(changes):
        state = applied(state, changed, undo=True)
    return state
