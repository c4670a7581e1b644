"""The games. Each is one folder, whose `game` module has a `GAME`, and one line here."""

from importlib import import_module
from typing import Any

from hullbreach.engine.game import Game
from hullbreach.names import find

GAMES = {
    "palladium": "hullbreach.games.palladium",
    "alternity": "hullbreach.games.alternity",
    "gurps": "hullbreach.games.gurps",
}


def game_named(name: str) -> Game[Any]:
    game: Game[Any] = import_module(find("game", name, GAMES) + ".game").GAME
    return game


def all_games() -> list[Game[Any]]:
    return [game_named(name) for name in GAMES]
