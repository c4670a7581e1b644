"""What the range track costs, and how its stock scenarios are balanced.

`python benchmarks/movement.py [speed|TRIALS]`
"""

import os
import sys
import tempfile
import tomllib
from importlib.resources import files

from odds import GAMES, row, seconds_an_attack

from hullbreach.battle.history import History
from hullbreach.files.scenarios import Scenario
from hullbreach.odds.run import Setup, simulate
from hullbreach.odds.staging import player

# Two ships, a band within reach of their guns, and the freighter and escort of a convoy.
FIGHTS = {
    "palladium": ("palladium-corvette", "palladium-privateer", "short", "palladium-freighter"),
    "alternity": ("alternity-frigate", "alternity-destroyer", "4", "alternity-heavy-freighter"),
    "gurps": ("gurps-corvette", "gurps-raider", "short", "gurps-freighter"),
}
ALL_IN_REACH = {"palladium": "close", "alternity": "4", "gurps": "short"}
SCENARIOS = [
    *("palladium-chase", "palladium-convoy", "palladium-boarding", "second-round"),
    *("alternity-chase", "alternity-blockade", "alternity-boarding"),
    *("gurps-chase", "gurps-convoy", "gurps-boarding"),
]


def setup(red, blue, **keys):
    return Setup.of(History.play(Scenario.read({"sides": {"red": red, "blue": blue}, **keys}, None), seed=1))


def attacks(fight):
    trials = player(fight, 1)
    return lambda count: sum(trials.play(1, count).attacks)


def same_fight(game):
    """One duel, off the track and on it. Its ships hold their range and never surrender, so it has the same attacks."""
    stock = files("hullbreach.games") / game / "stock"
    designs = (tomllib.loads((stock / f"{name}.toml").read_text(encoding="utf-8")) for name in FIGHTS[game][:2])
    red, blue = ([{"ship": design | {"morale": "fanatic"}}] for design in designs)
    holding = [{"do": "helm", "who": f"side:{side}", "order": "hold"} for side in ("red", "blue")]
    band = ALL_IN_REACH[game]
    return {
        "same off": setup(red, blue, actions=[{"do": "situation", "range": band}]),
        "same on": setup(red, blue, actions=holding, range=band),
    }


def speed(game):
    red, blue, band, _ = FIGHTS[game]
    fights = {"off": setup([red], [blue]), "on": setup([red], [blue], range=band)}
    fights |= {count: setup([f"{red}:{count}"], [f"{blue}:{count}"], range=band) for count in (10, 100)}
    fights["fleets off"] = setup([f"{red}:10"], [f"{blue}:10"])
    # A range that the GM states overrides the track's, so in these two fights the same weapons are in reach.
    stated = [{"do": "situation", "range": ALL_IN_REACH[game]}]
    fights["stated off"] = setup([red], [blue], actions=stated)
    fights["stated on"] = setup([red], [blue], actions=stated, range=band)
    fights |= same_fight(game)
    each = seconds_an_attack({name: attacks(fight) for name, fight in fights.items()})
    row(
        f"Time an attack in one {game} duel, on the track over off it",
        f"{each['same on'] / each['same off']:.2f}",
        "1.3 or less",
    )
    row("The same when the tactics fly the ships", f"{each['on'] / each['off']:.2f}", "1.3 or less")
    row("The same with the range stated in both", f"{each['stated on'] / each['stated off']:.2f}", "1.3 or less")
    row("The same with 20 ships", f"{each[10] / each['fleets off']:.2f}", "1.3 or less")
    counts = (f"{attacks(fights[name])(1_000) / 1_000:.0f}" for name in ("same off", "same on", "off", "on"))
    row("Attacks in a fight: holding, off and on the track; flown, off and on", ", ".join(counts))
    row(f"Time an attack on the {game} track, 200 ships over 20", f"{each[100] / each[10]:.2f}", "under 1.5")


def escorts(game, trials):
    escort, raider, band, freighter = FIGHTS[game]
    goals = [{"side": "red", "goal": "escape", "who": "mule"}]
    convoys = ([{"ship": freighter, "name": "Mule"}, *[escort] * count] for count in (0, 1))
    reports = (simulate(setup(ships, [raider], range=band, goals=goals), trials=trials, seed=1) for ships in convoys)
    chances = " and ".join(f"{odds.report()['goals'][0]['met']:.0%}" for odds in reports)
    row(f"A {game} freighter escapes, alone and escorted", chances)


def main(trials):
    print("| Measure | Figure | Target |\n|---|---|---|")
    for game in GAMES:
        speed(game)
    if "speed" in sys.argv:
        return
    for game in GAMES:
        escorts(game, trials)
    for name in SCENARIOS:
        report = simulate(Setup.of(History.play(Scenario.find(name, None), seed=1)), trials=trials, seed=1).report()
        first = next(iter(report["sides"].values()))["win"]
        figures = f"{first:.0%}, {report['rounds']['median']}"
        row(f"{name}: the first side wins, and the median round", figures, "35 to 80%, 4 to 12")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["HULLBREACH_HOME"]:
        main(int(sys.argv[-1]) if sys.argv[-1].isdigit() else 2_000)
