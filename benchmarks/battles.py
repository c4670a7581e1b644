"""How commands and Main Body hits grow with the size of a ship or a battle: `python benchmarks/battles.py`."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hullbreach import Battle
from hullbreach.battle.history import History
from hullbreach.files.scenarios import Scenario
from hullbreach.files.writing import ship_toml

SHIPS, ACTIONS, REPEATS = 100, 10_000, 9


def hulk(regions, kinds=1):
    groups = [{"name": f"deck {n + 1}", "count": regions // kinds, "mdc": 200 + n} for n in range(kinds)]
    return {
        "rules": "palladium",
        "name": "Hulk",
        "main_body": sum(group["count"] * group["mdc"] for group in groups),
        "regions": groups,
        "weapons": [{"name": "Laser", "damage": "2D6"}],
    }


def seconds(words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "hullbreach", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def commands(*lines):
    """The median seconds of each whole command. They take turns, so that a busy moment slows them alike."""
    turns = [[seconds(words) for words in lines] for _ in range(REPEATS)]
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def main_body_hit(ship):
    """The least seconds that the rules take for one hit, with nobody listening."""
    board = History.begin(Scenario.read({"sides": {"red": [ship]}}, None)).copy()
    target, keys = board.fight.ships[0], board.game.hit_keys(damage=1, capital=True)
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        for _ in range(500):
            board.game.hit(board.fight, target, keys, "")
        times.append((time.perf_counter() - start) / 500)
    return min(times)


def main():
    base = main_body_hit(hulk(100))
    for regions, kinds in ((1_750, 1), (100_000, 1), (100, 50)):
        ratio = main_body_hit(hulk(regions, kinds)) / base
        print(f"Main Body hit, {regions:,} regions of {kinds} kinds, against 100 of one kind: {ratio:.2f} times")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ship, new, old, big = (folder / file for file in ("hulk.toml", "new", "old", "big"))
        ship.write_text(ship_toml(hulk(1_750)), encoding="utf-8")
        print(f"show, 1,750 regions: {commands(['show', ship])[0]:.2f} s")

        battle = Battle.start({"red": [ship]}, path=big)
        size = big.stat().st_size
        for _ in range(20):
            battle.hit("hulk", 5_000, capital=True)
        print(f"A Main Body hit on 1,750 regions adds {(big.stat().st_size - size) / 20:,.0f} bytes")

        battle = Battle.start({side: [{"ship": hulk(200), "count": SHIPS // 2}] for side in ("red", "blue")}, seed=1)
        battle.save(folder / "start")
        shutil.copy(folder / "start", new)
        history = History.open(folder / "start")
        with history.store.transaction(write=True):
            for number in range(ACTIONS):
                history.act({"do": "hit", "target": f"hulk-{number % SHIPS + 1}", "damage": 30})
        shutil.copy(folder / "start", old)
        for words in (("hit", "hulk-7", 30), ("undo",), ("attack", "hulk-1", "hulk-99"), ("status",), ("log",)):
            fresh, long = commands(*([words[0], file, *words[1:]] for file in (new, old)))
            print(
                f"{words[0]}, {SHIPS} ships, {ACTIONS:,} actions: {long:.2f} s, {long / fresh:.2f} times a new battle's"
            )


if __name__ == "__main__":
    main()
