"""Advice in the fight, where the right choice is plain without any simulation."""

from pathlib import Path

import pytest

FEW = "--trials 60 --seed 1 --workers 1"


def write_ship(name, main_body, damage):
    gun = f'weapons = [{{ name = "Gun", kind = "capital", damage = "{damage}", strike = 20 }}]'
    text = f'rules = "palladium"\nname = "{name}"\nmain_body = {main_body}\ndoctrine = "civilian"\n{gun}\n'
    Path(f"{name.lower()}.toml").write_text(text, encoding="utf-8")


@pytest.fixture
def ambush(cli):
    """Hero outlasts two rounds of Lancer, which it kills in one, but not the five that Barge takes to kill."""
    write_ship("Hero", 1000, "1D4+400")
    write_ship("Lancer", 200, "1D4+300")
    write_ship("Barge", 2000, "1D4")
    cli("start b.battle hero vs barge lancer --seed 1")


def choices(cli, words):
    return {one["words"]: one for one in cli(f"weigh b.battle {words} {FEW} --json").json["choices"]}


def test_it_tells_the_right_target_from_the_wrong_and_changes_nothing(cli, ambush):
    before = cli("status b.battle --json").json
    found = choices(cli, "hero")
    assert found["Fire on Lancer"]["best"]
    assert found["Fire on Lancer"]["win"] > 0.9
    assert found["Fire on Barge"]["lost"] > 0.9
    assert not found["Fire on Barge"]["best"]
    assert [found["Leave the battle"][key] for key in ("win", "lost", "away")] == [0, 0, 1]
    assert cli("status b.battle --json").json == before


def test_a_helm_order_has_the_odds_that_the_battle_has_once_it_is_given(cli):
    cli("start b.battle pirate vs fighter:2 --range close --seed 1")
    found = {one["words"]: one for one in cli("weigh b.battle pirate --trials 10 --seed 1 --json").json["choices"]}
    assert {"Evade", "Close on Fighter 1", "Keep long range from Fighter 1"} <= set(found)
    (running,) = (one for one in found.values() if one["kind"] == "run")
    cli("helm b.battle pirate flee")
    odds = cli("odds b.battle --trials 10 --seed 1 --workers 1 --json").json
    assert (running["win"], running["away"]) == (odds["sides"]["red"]["win"], odds["ships"]["pirate"]["escaped"])


def test_losses_are_headed_as_ships_and_not_as_fights(cli):
    cli("start b.battle pirate vs fighter:2 --seed 1")
    assert "Ship lost" in cli(f"weigh b.battle pirate {FEW}").out
    assert "Ships lost" in cli(f"weigh b.battle blue {FEW}").out


def test_it_is_for_the_ship_to_act_unless_another_is_named(cli, ambush):
    assert "name the ship" in cli("weigh b.battle", code=2).err
    acting = cli("next b.battle").out.partition(" to act")[0].split()[-1]
    assert cli(f"weigh b.battle {FEW}").out.startswith(f"What {acting} could do")
    cli("leave b.battle lancer")
    assert "has left the battle" in cli("weigh b.battle lancer", code=2).err
    cli("leave b.battle barge")
    assert "nothing to weigh" in cli("weigh b.battle hero", code=2).err
