"""Prints a digest of the log and the odds of every stock scenario. Compiled and plain builds must print the same."""

import hashlib
import json
import os
import tempfile

from hullbreach.battle.history import History
from hullbreach.files.scenarios import Scenario
from hullbreach.games import all_games
from hullbreach.odds.run import Setup, simulate

SEED = 7


def digest(document):
    return hashlib.sha256(json.dumps(document).encode()).hexdigest()[:16]


def lines(trials=100):
    for game in all_games():
        for path in sorted((game.folder / "scenarios").glob("*.toml")):
            history = History.play(Scenario.find(path.stem, None), seed=SEED)
            odds = simulate(Setup.of(history), trials=trials, seed=SEED, workers=1)
            if not history.board.over:
                history.act({"do": "auto", "roll_all": True})
            logs = [[entry.json() for entry in battle.entries()] for battle in (history, odds.replay())]
            yield f"{path.stem}: log {digest(logs[0])}, odds {digest(odds.report())}, trial {digest(logs[1])}"


if __name__ == "__main__":
    # The user's own ships and house rules must not count.
    with tempfile.TemporaryDirectory() as os.environ["HULLBREACH_HOME"]:
        print(*lines(), sep="\n")
