"""`weigh`: advice in the fight."""

from threading import Event
from typing import Annotated

import typer

from hullbreach.battle.history import History, find_battle
from hullbreach.cli.common import BattleName, Json, Seed, say, say_json, say_table
from hullbreach.cli.following import follow
from hullbreach.cli.odds import Workers
from hullbreach.engine.drawing import Table
from hullbreach.names import percent, percent_range
from hullbreach.odds.setup import Setup
from hullbreach.table.weighing import USUAL_TRIALS, watch_advice


def weigh(
    battle: BattleName,
    who: Annotated[str, typer.Argument(help="A ship, squadron or side; by default, the ship to act.")] = "",
    trials: Annotated[
        int | None, typer.Option(metavar="N", help=f"Fights to play for each choice; by default, up to {USUAL_TRIALS}.")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Give the odds from here for each target, each helm order and running away. The battle is not changed."""
    setup, stop = Setup.of(History.open(find_battle(battle))), Event()
    advice = follow(watch_advice(setup, who, trials=trials, seed=seed, workers=workers, stop=stop), stop)
    if as_json:
        say_json(advice.report())
        return
    say(f"What {advice.who} could do: {advice.trials:,} trials of each, seed {advice.seed}", "bold")
    rows = [
        [one.move.words, percent(one.win), percent_range(one.low, one.high), percent(one.lost), percent(one.away)]
        for one in advice.weighed
    ]
    say_table(Table("", ["Choice", f"{advice.side} wins", "95% interval", advice.loss_heading(), "Gets away"], rows))
    say(f"\n{advice.verdict()}")
    say("It keeps to each choice for the rest of the fight, and the tactics play everything else.", "dim")
