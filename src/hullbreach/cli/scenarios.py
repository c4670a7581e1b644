"""`play` and `demo`."""

from pathlib import Path
from typing import Annotated

import typer

from hullbreach.battle.history import History, hidden_ships
from hullbreach.cli.acting import Rolls, Steps
from hullbreach.cli.common import HouseRulesFile, Json, Options, Seed, given_rules, say
from hullbreach.cli.display import say_entry, say_status, say_status_json
from hullbreach.cli.words import pairs
from hullbreach.dice.answers import Answer
from hullbreach.files.catalogue import stock_scenario
from hullbreach.files.scenarios import Scenario


def play(
    scenario: Annotated[str, typer.Argument(help="A scenario's file, or a name from `ships`.")],
    seed: Seed = None,
    roll: Rolls = None,
    option: Options = None,
    house_rules: HouseRulesFile = None,
    steps: Steps = False,
    as_json: Json = False,
) -> None:
    """Play a scenario's actions, and show the steps and the final state."""
    found = Scenario.find(scenario, Path())
    answers = [Answer.read(name, value) for name, value in pairs(roll or [], "--roll")]
    history = History.play(found, given_rules(option, house_rules), seed, answers)
    _tell(found, history, as_json, steps)


def demo(as_json: Json = False) -> None:
    """Play the Hull Regions article's first round, blow by blow."""
    found = Scenario.find(str(stock_scenario("palladium", "first-round")), Path())
    _tell(found, History.play(found, own_rules=False), as_json, steps=True)


def _tell(scenario: Scenario, history: History, as_json: bool, steps: bool) -> None:
    board, entries = history.board, history.entries()
    if as_json:
        say_status_json(board, actions=[entry.json() for entry in entries])
        return
    if scenario.name:
        say(scenario.name, "bold")
        say(f"{scenario.notes}\n" if scenario.notes else "")
    for entry in entries:
        say_entry(board, entry, steps)
        say()
    say_status(board, hidden_ships(history), with_turn=board.over or board.fight.round > 0)
