"""Files saved by each release open whole. A `.json` beside a battle records what that release showed of it."""

import json
import shutil
from pathlib import Path

import pytest

from hullbreach import Battle, show

HERE = Path(__file__).parent
BATTLES = sorted(HERE.glob("format-*/*.battle"))
each_battle = pytest.mark.parametrize("saved", BATTLES, ids=lambda path: f"{path.parent.name}/{path.stem}")


def damage(places):
    """A line for each place that is not whole, without any key that a later release may add."""
    found = {}
    for place, values in places.items():
        worn = [key for key in ("mdc", "stun", "wound", "mortal", "dhp") if values.get(key) != values.get(f"{key}_max")]
        words = [f"{key} {values[key]}" for key in worn]
        if values.get("condition", "working") != "working":
            words.append(values["condition"])
        if words:
            found[place] = ", ".join(words)
    return found


def ammunition(ship):
    return {f"{gun['id']}/{kind}": load["left"] for gun in ship["weapons"] for kind, load in gun["ammo"].items()}


def essentials(battle):
    status = battle.status()
    return {
        "round": status["round"],
        "turns": [turn["ships"][0] + f"/{turn['crew'] or ''}" for turn in status["turns"]],
        "conditions": len(status["situation"]),
        "log": [f"{action['summary']} ({len(action['steps'])} steps)" for action in battle.log()],
        "ships": {
            id: {
                "is": ", ".join(ship[key] for key in ("name", "side", "status", "presence")),
                "damage": damage(ship["places"]),
                "ammunition": ammunition(ship),
                "crew": [f"{one['id']} {one['station']} {one['last_resorts']}" for one in ship["named_crew"]],
            }
            for id, ship in status["ships"].items()
        },
    }


def recorded(saved):
    return json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))


def test_each_game_has_a_battle():
    assert {path.stem for path in BATTLES} == {"palladium", "alternity", "gurps"}


@each_battle
def test_a_battle_opens_as_it_was_left(saved, tmp_path):
    assert essentials(Battle.open(shutil.copy(saved, tmp_path))) == recorded(saved)


@each_battle
def test_its_history_undoes_redoes_and_plays_on(saved, tmp_path):
    battle = Battle.open(shutil.copy(saved, tmp_path))
    actions = len(battle.log())
    for _ in range(actions):
        battle.undo()
    assert not any(damage(ship["places"]) for ship in battle.status()["ships"].values())
    for _ in range(actions):
        battle.redo()
    assert essentials(battle) == recorded(saved)
    assert battle.redo()["do"] == "leave"
    battle.auto(roll_all=True)
    assert battle.status()["over"]


@each_battle
@pytest.mark.parametrize("side", ["players", "enemy"])
def test_a_survivor_opens_with_its_damage(saved, side):
    ship = show(saved.with_name(f"{saved.stem}-{side}.toml"), house_rules=saved.with_name("house-rules.toml"))
    (was,) = (one for one in recorded(saved)["ships"].values() if one["is"].startswith(f"{ship['name']}, {side}"))
    assert was["damage"]
    assert (damage(ship["places"]), ammunition(ship)) == (was["damage"], was["ammunition"])


@pytest.mark.parametrize("scenario", sorted(HERE.glob("format-*/scenario.toml")), ids=lambda path: path.parent.name)
def test_a_scenario_plays_with_its_house_rules(scenario):
    status = Battle.start(scenario).status()
    assert status["options"]["hit_on"] == 7
    assert status["ships"]["wayfarer"]["places"]["main-body"]["mdc"] == 4_000 - 500
