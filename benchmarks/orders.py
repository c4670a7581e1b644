"""Whether each helm order is ever the right one: `python benchmarks/orders.py [TRIALS]`.

One side keeps to an order for the whole fight, against smart tactics. No range is named, so `keep` keeps the first.
"""

import sys
from math import sqrt

from hullbreach.battle.history import History
from hullbreach.engine.ship import SIDE
from hullbreach.files.scenarios import Scenario
from hullbreach.odds.setup import Setup
from hullbreach.odds.staging import player

ORDERS = ("close", "keep", "flee", "hold")
LEAD = 0.05


def stock(name, side):
    return f"{name}, the {side}", Scenario.find(name, None), side


def meeting(red, blue, band):
    keys = {"fire": "smart", "range": band, "sides": {"red": [red], "blue": [blue]}}
    return f"{red} vs {blue}, at {band}", Scenario.read(keys, None), "red"


# For each game, the fights that the four orders should win, in turn.
FIGHTS = [
    stock("palladium-chase", "blockade"),
    meeting("palladium-corvette", "palladium-escort-carrier", "long"),
    stock("palladium-chase", "courier"),
    meeting("palladium-privateer:2", "palladium-bomber:6", "close"),
    stock("alternity-chase", "hunters"),
    meeting("alternity-frigate", "alternity-destroyer", "24 Mm"),
    stock("alternity-chase", "scouts"),
    meeting("alternity-super-freighter:2", "alternity-mega-freighter", "2 Mm"),
    stock("gurps-boarding", "pirates"),
    meeting("gurps-missile-boat", "gurps-habitat:2", "long"),
    meeting("gurps-habitat", "gurps-corvette:2", "long"),
    stock("gurps-chase", "courier"),
]


def chance(setup, side, order, trials):
    steered = setup.after({"do": "helm", "who": SIDE + side, "order": order})
    return player(steered, 1).play(1, trials).wins().get(setup.sides.index(side), 0) / trials


def main(trials):
    print(f"| Fight | {' | '.join(ORDERS)} | Lead |\n|---|{'--:|' * (len(ORDERS) + 1)}")
    short = False
    for number, (name, scenario, side) in enumerate(FIGHTS):
        setup = Setup.of(History.play(scenario, seed=1))
        chances = [chance(setup, side, order, trials) for order in ORDERS]
        cells = " | ".join(f"{one:.0%}" for one in chances)
        own, rival = chances.pop(number % len(ORDERS)), max(chances)
        margin = 1.96 * sqrt((own * (1 - own) + rival * (1 - rival)) / trials)
        print(f"| {name} | {cells} | {100 * (own - rival):.0f} ± {100 * margin:.0f} |", flush=True)
        short |= own - rival < LEAD
    return int(short)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2_000))
