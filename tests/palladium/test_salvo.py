"""The simulator fires a row of guns by a short cut, which must do just what the rules do with a log."""

import pytest

from hullbreach.battle.history import History
from hullbreach.dice.rolls import Rolls
from hullbreach.engine.steps import Log
from hullbreach.engine.tactics import play_out
from hullbreach.files.scenarios import Scenario

GUNS = [
    {"name": "Heavy", "kind": "capital", "count": 3, "damage": "1D4x100"},
    {"name": "Light", "count": 8, "damage": "4D6x10", "rating": 14, "strike": 3},
    {"name": "Feeble", "count": 4, "damage": "1D6-2", "rating": 30, "strike": -9},
]
REGIONS = [{"name": "hull", "count": 12, "mdc": 150}, {"name": "cargo", "count": 4, "mdc": 50, "armor_rating": 16}]
SOFT = [{"name": "hull", "count": 16, "mdc": 100}, {"name": "fins", "count": 2, "mdc": 200}]
MASTS = [{"name": "Mast", "count": 12, "mdc": 200}]
TARGETS = {
    "bare": {"main_body": 2000, "regions": REGIONS},
    "soft": {
        "main_body": 2000,
        "regions": SOFT,
    },
    "masted": {"main_body": 2000, "regions": [{"name": "hull", "count": 20, "mdc": 100}], "locations": MASTS},
    "shielded": {"main_body": 2000, "regions": REGIONS, "force_field": {"mdc": 600, "variable": True}},
    "nimble": {"main_body": 2000, "regions": REGIONS, "dodge": 4},
    "divided": {"doctrine": "civilian", "sections": [{"name": name, "main_body": 1500} for name in ("bow", "stern")]},
    "small": {"main_body": 2500},
}
OPTIONS = [{}, {"armor_test": "strike"}, {"collateral": "any"}, {"hull_regions": False}, {"hit_on": 15}]


def played(battle, seed, logged):
    fight = battle.copy().fight
    fight.rolls = Rolls(seed)
    fight.log = Log(fight.rolls) if logged else None
    play_out(fight, 8)
    tallies = [(gun.attacks, gun.hits, gun.dealt) for ship in fight.ships for gun in ship.weapons]
    return tallies, [(ship.status, ship.save()) for ship in fight.ships]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("target", TARGETS)
def test_a_salvo_does_what_its_guns_would_do_one_by_one(target, options):
    red, blue = ({"rules": "palladium", "name": name, "weapons": GUNS, **TARGETS[target]} for name in ("Red", "Blue"))
    keys = {"sides": {"left": [{"ship": red}], "right": [{"ship": blue}]}, "options": options}
    battle = History.play(Scenario.read(keys, None), seed=1, own_rules=False)
    battle.act({"do": "tactics", "who": "red", "aim": "weakest"})
    for seed in range(5):
        quick = played(battle, seed, logged=False)
        assert quick == played(battle, seed, logged=True)
        assert any(dealt for _, _, dealt in quick[0])


# Round damage and few regions reach the salvo's limits exactly. A repaired Main Body outlasts its regions.
EVEN_GUNS = [
    {"name": "Light", "count": 4, "damage": "1D2x50", "rating": 14},
    {"name": "Heavy", "kind": "capital", "count": 2, "damage": "1D2x100"},
]
FEW = [{"name": "hull", "count": 4, "mdc": 250}]
EDGES = {
    "few regions": {"regions": FEW},
    "many regions": {"regions": [{"name": "hull", "count": 20, "mdc": 50}]},
    "masts": {"regions": [{"name": "hull", "count": 8, "mdc": 125}], "locations": MASTS},
    "armoured core": {"regions": [{"name": "hull", "count": 20, "mdc": 50, "armor_rating": 5}], "armor_rating": 16},
}


@pytest.mark.parametrize("repaired", [False, True])
@pytest.mark.parametrize("collateral", ["direct", "any"])
@pytest.mark.parametrize("target", EDGES)
def test_a_salvo_keeps_to_the_rules_as_regions_and_the_main_body_run_out(target, collateral, repaired):
    red = {"rules": "palladium", "name": "Red", "main_body": 1000, "weapons": EVEN_GUNS}
    blue = {"rules": "palladium", "name": "Blue", "main_body": 1000, **EDGES[target]}
    keys = {"sides": {"left": [{"ship": red}], "right": [{"ship": blue}]}, "options": {"collateral": collateral}}
    battle = History.play(Scenario.read(keys, None), seed=1, own_rules=False)
    battle.act({"do": "hit", "target": "blue", "damage": 400, "capital": True})
    if repaired:
        battle.act({"do": "set", "target": "blue", "at": "main-body", "mdc": 1000})
    for seed in range(40):
        assert played(battle, seed, logged=False) == played(battle, seed, logged=True)
