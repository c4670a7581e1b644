"""Moving the fight on, by hand or by the tactics."""

from typing import Annotated

from pydantic import Field

from hullbreach.battle.actions.attacks import outcome
from hullbreach.battle.actions.keys import Keys
from hullbreach.battle.actions.tactics import TacticsKeys
from hullbreach.battle.board import Board
from hullbreach.battle.turns import Turn, actors_of, begin_next_round, moment, settle_beat, turn_of, turns
from hullbreach.engine import tactics
from hullbreach.engine.crew import Actor
from hullbreach.engine.schema import Flag, Name, Whole, choice
from hullbreach.engine.ship import Ship
from hullbreach.errors import MAX_STEPS, Code, HullbreachError


class Next(Keys):
    round: Flag = False
    # Whose turn to end, where several act in one phase.
    who: Name | None = None
    # Then play everyone else by the tactics, until it is a player's turn.
    play_on: Flag = False


class Reorder(Keys):
    who: Name
    before: Name | None = None
    after: Name | None = None
    to: Annotated[str, choice("first", "last")] | None = None


class Auto(Keys, TacticsKeys):
    ship: Name | None = None
    side: Name | None = None
    rounds: Annotated[Whole, Field(ge=1)] | None = None
    turn: Flag = False
    in_order: Flag = False


def next_turn(board: Board, keys: Next) -> str:
    board.ended = False
    vacated, board.vacated = board.vacated, ""
    if not keys.round and (keys.who or not vacated) and (waiting := turns(board)):
        if not (ending := turn_of(board, keys.who) if keys.who else waiting[0]):
            raise HullbreachError(f"It is not the turn of {_whose(board, keys.who or '')}.", Code.STALE)
        for actor in ending.actors:
            board.fight.end_turn(actor)
    if keys.round or not turns(board):
        begin_next_round(board)
    if keys.play_on:
        _play_on(board)
    settle_beat(board)
    played = outcome(board, board.log.steps) if any(step.rule == "attack" for step in board.log.steps) else ""
    return f"Played on: {played.removesuffix('.')}. {moment(board)}" if played else moment(board)


def _play_on(board: Board) -> None:
    """Play the rest of this round and the start of the next. With no player left to act, stop when a round ends."""
    everyone = [actor for ship in board.fight.ships for actor in ship.actors]
    others = {actor for actor in everyone if not actor.roller.rolls_real_dice()}
    spared = _hold_back(others)
    if not board.over:
        _play_in_order(board, others, just_one=False)
    if not board.over and not turns(board) and any(one.ship.fighting for one in everyone if one not in others):
        _play_in_order(board, others, just_one=False)
    _hand_back(spared)


def reorder(board: Board, keys: Reorder) -> str:
    """For the rest of this round. Where a round has phases, it also moves them to the other's phase."""
    if sum(place is not None for place in (keys.before, keys.after, keys.to)) != 1:
        raise HullbreachError("Say where they go: before someone, after someone, first or last.")
    fight, moved = board.fight, _next_turn_of(board, keys.who)
    others = [turn for turn in turns(board) if turn != moved]
    if other := keys.before or keys.after:
        beside = _next_turn_of(board, other)
    else:
        now = [turn for turn in others if turn.beat == moved.beat] if keys.to == "last" else others
        beside = (now[-1] if keys.to == "last" else now[0]) if now else moved
    if beside == moved:
        raise HullbreachError(f"There is nobody else for {moved.name} to change places with.")
    earlier = bool(keys.before) or keys.to == "first"
    order = [actor for actor in fight.order if actor not in moved.actors]
    places = [order.index(actor) for actor in beside.actors]
    at = min(places) if earlier else max(places) + 1
    fight.order = order[:at] + moved.actors + order[at:]
    if fight.phases:
        for actor in moved.actors:
            actor.first += beside.beat - moved.beat
            actor.turns = min(actor.turns, fight.phases - actor.first)
            fight.beats = max(fight.beats, actor.first + actor.turns)
    board.vacated = ""
    settle_beat(board)
    return board.say(f"{moved.name} now acts {'before' if earlier else 'after'} {beside.name}")


def _next_turn_of(board: Board, who: str) -> Turn:
    actors = set(actors_of(board, who))
    if not (found := [turn for turn in turns(board) if actors.intersection(turn.actors)]):
        raise HullbreachError(f"{_whose(board, who)} has no turn left in this round.")
    return found[0]


def _whose(board: Board, who: str) -> str:
    crew = board.ships_or_crew(who)[1]
    return crew.name if crew else board.called(who)


def end(board: Board, keys: Keys) -> str:
    board.ended = True
    return board.say("The GM ends the battle")


def auto(board: Board, keys: Auto) -> str:
    fight = board.fight
    if not board.contested or fight.over():
        raise HullbreachError(f"There is nothing to play. {moment(board) if board.over else 'There is one side'}.")
    board.ended = False
    actors = _played(board, keys)
    first_round = fight.round + (not turns(board))
    kept = {actor.ship: actor.ship.tactics for actor in actors}
    for ship, own in kept.items():
        ship.tactics = keys.over(board, own)
    lent = {ship: ship.tactics for ship in kept}
    everyone = len(actors) == sum(len(ship.actors) for ship in fight.ships)
    spared = [] if keys.ship or keys.side or keys.roll_all else _hold_back(actors)
    if keys.turn or keys.in_order:
        _play_in_order(board, actors, keys.turn)
    elif everyone and not (keys.ship or keys.side):
        play_to_the_end(board, keys.rounds or tactics.MAX_ROUNDS)
    else:
        _play_some(board, actors, min(keys.rounds or 1, tactics.MAX_ROUNDS))
    for ship, own in kept.items():
        # An event may have given it new tactics, which last.
        if ship.tactics is lent[ship]:
            ship.tactics = own
    _hand_back(spared)
    settle_beat(board)
    who = f" for {_whose(board, keys.ship or keys.side or '')}" if keys.ship or keys.side else ""
    when = f"rounds {first_round} to {fight.round}" if fight.round > first_round else f"round {fight.round}"
    return f"Auto{who}, {when}: {outcome(board, board.log.steps)}"


def play_to_the_end(board: Board, rounds: int = tactics.MAX_ROUNDS) -> None:
    can_hurt = tactics.play_out(board.fight, min(rounds, tactics.MAX_ROUNDS))
    if not can_hurt:
        quiet = f"Nobody has been hurt for {tactics.QUIET_ROUNDS} rounds"
        board.say(f"{'Nobody can be hurt' if board.fight.track is None else quiet}, so the battle is a draw")
    elif tactics.log_is_full(board.fight) and not board.over:
        board.note(f"One action tells about {MAX_STEPS // 2:,} steps at most. Play on with auto")
        return
    elif rounds >= tactics.MAX_ROUNDS and not board.over and not board.ended:
        board.say(f"Nobody has won in {tactics.MAX_ROUNDS} rounds, so the battle is a draw")
    else:
        return
    board.stalemate = True


def _played(board: Board, keys: Auto) -> set[Actor]:
    """Whom the GM named, or else everyone but the players."""
    ships: list[Ship] = board.fight.ships
    if keys.ship and keys.side:
        raise HullbreachError("Name a ship or a side, not both.")
    if keys.ship:
        ships, crew = board.ships_or_crew(keys.ship)
        if crew:
            return {actor for actor in crew.ship.actors if actor.crew is crew}
    elif keys.side:
        side = board.side(keys.side)
        ships = [ship for ship in ships if ship.side == side]
    actors = {actor for ship in ships for actor in ship.actors}
    if keys.ship or keys.side or keys.turn or keys.roll_all:
        return actors
    if not (others := {actor for actor in actors if not actor.roller.rolls_real_dice()}):
        raise HullbreachError("Everyone here rolls real dice.", Code.ALL_PLAYERS)
    return others


def _hold_back(actors: set[Actor]) -> list[Ship]:
    """Keep the unnamed crew of a players' ship from steering or spending ammunition, until `_hand_back`."""
    hands = [one for one in actors if one.crew is None and any(member.real_dice for member in one.ship.crew)]
    for actor in hands:
        actor.weapons = tuple(weapon for weapon in actor.weapons if not weapon.ammo)
        actor.ship.tactics.commands = False
    return [actor.ship for actor in hands]


def _hand_back(ships: list[Ship]) -> None:
    for ship in ships:
        ship.seat_crew()
        ship.tactics.commands = True


def _play_some(board: Board, actors: set[Actor], rounds: int) -> None:
    fight = board.fight
    for _ in range(rounds):
        if fight.over() or fight.ended or tactics.log_is_full(fight):
            return
        if not actors.intersection(fight.upcoming()):
            begin_next_round(board)
        tactics.play_round(fight, actors)


def _play_in_order(board: Board, actors: set[Actor], just_one: bool) -> None:
    if not turns(board):
        begin_next_round(board)
    if turns(board):
        # One turn alone settles nothing for the ships that act later.
        tactics.prepare(board.fight, actors.intersection(turns(board)[0].actors) if just_one else actors)
    while (waiting := turns(board)) and (waiting[0].used_up or actors.issuperset(waiting[0].actors)):
        board.fight.enter(waiting[0].beat)
        for actor in waiting[0].actors:
            if actor in actors:
                tactics.play_turn(actor, board.fight)
            else:
                board.fight.end_turn(actor)
        if just_one or (board.over and not board.game.phases):
            return
