"""Bringing ships onto the board: their ids, squadrons and carried craft."""

from collections import Counter
from collections.abc import Sequence

from hullbreach.battle.board import Board, Papers
from hullbreach.engine.blueprint import Blueprint
from hullbreach.engine.ship import ABOARD, SIDE, SMART, SPREAD, Ship, Tactics
from hullbreach.errors import MAX_SHIPS, HullbreachError
from hullbreach.files.scenarios import Arrival
from hullbreach.names import slug


def muster(board: Board, arrivals: Sequence[Arrival]) -> list[Ship]:
    """Add the ships and their craft, and return them all."""
    blueprints = _check(board, arrivals)
    total = len(board.fight.ships) + sum(
        arrival.count * (1 + sum(count for _, count in blueprint.craft))
        for arrival, blueprint in zip(arrivals, blueprints, strict=True)
    )
    if total > MAX_SHIPS:
        raise HullbreachError(f"{total:,} ships and craft are past the limit of {MAX_SHIPS:,} ships in a battle.")
    built: list[tuple[Ship, Blueprint]] = []
    for arrival, blueprint in zip(arrivals, blueprints, strict=True):
        for _ in range(arrival.count):
            ship = blueprint.build()
            ship.name, ship.side = arrival.name or ship.name, board.name_side(arrival.side_name or arrival.side)
            built += [(ship, blueprint), *_stow(ship, blueprint)]
    ships = [ship for ship, _ in built]
    squadrons: dict[tuple[str, str, Ship | None], list[Ship]] = {}
    for ship in ships:
        if ship.small or ship.carrier:
            squadrons.setdefault((ship.name, ship.side, ship.carrier), []).append(ship)
    _number(board, ships)
    for ship, blueprint in built:
        board.add(ship, Papers(blueprint))
        ship.tactics = Tactics(spread=board.fire == SPREAD, smart=board.fire == SMART)
        if board.players and ship.side not in board.players:
            _leave_dice_to_the_program(ship)
    for (name, side, _), members in squadrons.items():
        if len(members) > 1:
            _form(board, members, f"{name} Squadron", side)
    return ships


def seat_players(board: Board) -> None:
    """Give real dice to each of the players' sides, unless its ships' files say who aboard rolls them."""
    for side in board.players:
        ships = [ship for ship in board.fight.ships if ship.side == side]
        if not any(roller.real_dice for ship in ships for roller in (ship, *ship.crew)):
            for ship in ships:
                ship.real_dice = True


def _leave_dice_to_the_program(ship: Ship) -> None:
    """A stock ship's file marks its crew as players, which they are not when it flies for the enemy."""
    for roller in (ship, *ship.crew):
        roller.real_dice = False


def names_taken(board: Board) -> set[str]:
    return {*board.current_ids(), *(ship.squadron for ship in board.fight.ships)}


def _check(board: Board, arrivals: Sequence[Arrival]) -> list[Blueprint]:
    checked: dict[int, Blueprint] = {}
    for file in (arrival.file for arrival in arrivals):
        if file.game is not board.game:
            raise HullbreachError(
                f"{file.keys.get('name', file.source)} is a ship for {file.game.title}, and this battle is fought by "
                f"{board.game.title}. The games measure damage differently, so their ships cannot share a battle."
            )
        if id(file) not in checked:
            # A latecomer brings its own table rows, but changes no rule under the ships that are already fighting.
            if (rules := file.rules.additions(board.game) | board.rules) != board.rules:
                board.rules, board.house = rules, rules.house(board.game)
            checked[id(file)] = file.blueprint(board.house)
    return [checked[id(arrival.file)] for arrival in arrivals]


def _stow(carrier: Ship, blueprint: Blueprint) -> list[tuple[Ship, Blueprint]]:
    stowed = [(kind.build(), kind) for kind, count in blueprint.craft for _ in range(count)]
    for craft, _ in stowed:
        craft.side, craft.carrier, craft.presence = carrier.side, carrier, ABOARD
        craft.update()
        carrier.craft.append(craft)
    return stowed


def _number(board: Board, ships: list[Ship]) -> None:
    taken = names_taken(board)
    sisters = Counter(slug(ship.name) for ship in ships)
    last: dict[str, int] = {}
    for ship in ships:
        base = ship.id = slug(ship.name)
        if sisters[base] > 1 or base in taken or f"{base}-1" in taken:
            number = last.get(base, 1 if base in taken else 0) + 1
            while f"{base}-{number}" in taken or f"{base}-{number}" in sisters:
                number += 1
            last[base] = number
            ship.id, ship.name = f"{base}-{number}", f"{ship.name} {number}"
        taken.add(ship.id)


def _form(board: Board, members: list[Ship], name: str, side: str) -> None:
    taken = names_taken(board)
    choices = [name, f"{board.title(SIDE + side)} {name}", *(f"{name} {number}" for number in range(2, MAX_SHIPS))]
    squadron = next(choice for choice in choices if slug(choice) not in taken)
    for ship in members:
        ship.fly_with(squadron)
