"""Amending as a GM does it. The pirate has 5,000 M.D.C., and the destroyer 8,000."""

import shutil
from pathlib import Path

import pytest

from hullbreach import Battle, HullbreachError
from hullbreach.battle.history import History, hidden_ships


def main_body(status, ship):
    return status["ships"][ship]["places"]["main-body"]["mdc"]


@pytest.fixture
def battle(cli):
    cli("start b pirate vs destroyer --seed 1")
    cli("hit b pirate 500 --capital")
    cli("hit b destroyer 300 --capital")
    cli("hit b pirate 200 --capital")


def test_a_hit_on_the_wrong_ship_is_moved_in_one_action_with_one_undo(cli, battle):
    status = cli("amend b 1 target=destroyer --json").json
    assert (main_body(status, "pirate"), main_body(status, "destroyer"), status["changed"]) == (4800, 7200, [2, 3])
    assert [one["do"] for one in cli("log b --json").json["actions"]] == ["hit", "hit", "hit", "amend"]
    assert cli("log b --json").json["totals"]["destroyer"]["taken"] == 800
    assert main_body(cli("undo b --json").json, "pirate") == 4300


def test_only_the_later_actions_that_differ_are_listed(cli, battle):
    assert cli("amend b 1 damage=600 --json").json["changed"] == [3]
    assert cli("amend b 2 --remove --json").json["changed"] == []
    assert "2. Removed: Destroyer is hit for 300" in cli("log b").out


def test_a_preview_tells_what_would_differ_and_leaves_the_file_alone(cli, battle):
    before = Path("b").read_bytes()
    told = cli("amend b 1 --remove --preview").out
    assert "Pirate goes from 4,300 M.D.C. to 4,800 M.D.C." in told
    assert main_body(cli("amend b 1 --remove --preview --json").json, "pirate") == 4800
    assert Path("b").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("9 --remove", "no action 9"),
        ("1 target=nobody", "no ship"),
        ("1 colour=red", "no key"),
        ("1 damage=", "missing"),
        ("1 do=repair", "stays one"),
        ("1 damage=5 --remove", "either"),
        ("1 --roll strike=3", "never used"),
        ("1 destroyer", "KEY=VALUE"),
    ],
)
def test_a_bad_amendment_is_refused_and_changes_nothing(cli, battle, line, why):
    before = Path("b").read_bytes()
    assert why in cli(f"amend b {line}", code=2).err
    assert Path("b").read_bytes() == before


def test_a_later_action_that_makes_no_sense_now_is_told_and_comes_back_if_it_does(cli, battle):
    cli("attack b pirate destroyer --weapon heavy-laser --roll strike=15 --roll damage=3")
    dealt = 7700 - main_body(cli("status b --json").json, "destroyer")
    told = cli("amend b 3 damage=4500").out
    assert "4. No longer possible: Pirate attacks Destroyer" in told
    assert "Pirate is disabled" in told
    assert main_body(cli("status b --json").json, "destroyer") == 7700
    assert main_body(cli("amend b 3 damage=1 --json").json, "destroyer") == 7700 - dealt < 7700


def test_a_miss_that_becomes_a_hit_asks_the_player_for_damage_alone(cli):
    cli("start b pirate vs destroyer --real-dice red")
    cli("attack b pirate destroyer --weapon heavy-laser", typed="2\n")
    assert "For action 2, Pirate rolls" in cli("amend b 2 --roll strike=15 --preview").out
    assert "No answer came" in cli("amend b 2 --roll strike=15", code=2).err
    asked = cli("amend b 2 --roll strike=15", typed="99\n3\n").err
    assert "cannot be 99" in asked
    assert "for strike" not in asked
    rolls = cli("log b --json").json["actions"][1]["rolls"]
    assert [(one["name"], one["shown"], one["roller"]) for one in rolls] == [
        ("strike", 15, "pirate"),
        ("damage", 3, "pirate"),
    ]


def test_one_of_several_rolls_can_be_changed_alone():
    battle = Battle.start({"red": ["pirate"], "blue": ["destroyer"]})
    battle.attack("pirate", "destroyer", weapon="heavy-laser", times=3, rolls={"strike": [1, 2, 3]})
    battle.amend(1, rolls={"strike": ["same", 4]})
    assert [roll["shown"] for roll in battle.log()[0]["rolls"]] == [1, 4, 3]


def test_a_ship_that_joined_from_a_file_needs_no_file_to_join_again(cli, battle):
    cli("join b blue pirate.toml")
    Path("pirate.toml").unlink()
    ships = list(cli("status b --json").json["ships"])
    assert list(cli("amend b 1 --remove --json").json["ships"]) == ships


def test_a_hidden_ship_stays_hidden_under_the_id_that_an_amendment_gives_it(cli, battle):
    cli("join b blue pirate")
    cli("join b blue pirate --hidden")
    cli("amend b 4 --remove")
    assert hidden_ships(History.open(Path("b"))) == {"pirate-2"}
    assert [line.split()[0] for line in cli("status b").out.splitlines() if "hidden" in line] == ["pirate-2"]


def test_the_house_rules_of_the_time_apply_to_each_action(cli, battle):
    cli("house-rules b --option hull_regions=false")
    cli("hit b pirate 50")
    assert main_body(cli("amend b 1 --remove --json").json, "pirate") == 4750


def test_an_action_from_format_1_cannot_be_amended_but_a_new_one_can(tmp_path):
    battle = Battle.open(shutil.copy(Path(__file__).parents[1] / "saved/format-1/palladium.battle", tmp_path))
    ships = battle.status()["ships"]
    number = battle.hit(next(iter(ships)), 100, capital=True)["number"]
    with pytest.raises(HullbreachError, match="earlier Hullbreach"):
        battle.amend(number - 1, remove=True)
    assert battle.amend(number, remove=True)["ships"] == ships


def test_an_id_is_never_given_twice_and_a_request_is_kept_as_checked():
    battle = Battle.start({"red": ["pirate"]})
    first = battle.act("Hit", Target="pirate", damage=5, called=False)
    battle.undo()
    second = battle.hit("pirate", 5)
    assert (first["number"], first["author"]) == (second["number"], "gm")
    assert first["id"] != second["id"]
    assert first["request"] == {"do": "hit", "target": "pirate", "damage": 5}
