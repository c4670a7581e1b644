"""Whose skill goes into an attack, and what the named crew's actions are spent on."""

import pytest
from alternity_table import GAME, HOUSE, Table, section, ship

from hullbreach import Battle
from hullbreach.engine.schema import check

GUNS = {"name": "Gun", "count": 8, "damage": "1s/1s/1s"}
KIT = {"name": "Kit", "station": "gun", "skill": 18}
ASH = {"name": "Ash", "station": "pilot", "skill": 16, "skills": {"gunner": 15}}
# The unnamed crew score 10. An action check against 100 all but always gives two phases.
QUICK = {"initiative": 100}


def battle(*crew, guns=GUNS, begun=True):
    hull = {"rules": "alternity", "hull": "frigate", "crew": "green"}
    red = hull | {"name": "Red", "weapons": [guns], "named_crew": [one | QUICK for one in crew]}
    blue = hull | {"name": "Blue", "weapons": [{"name": "Popgun", "damage": "1w/1w/2w"}]}
    played = Battle.start({"a": [red], "b": [blue]}, seed=1)
    if begun:
        played.act("next", rolls={"initiative": [19, *[1] * len(crew), 19]})
    return played


def attack(played, who, **keys):
    return played.act("attack", attacker=who, target="blue", **keys)


def rolled(result, *rules):
    told = [step for step in result["steps"] if step["rule"] in (rules or ("aim", "battery")) and step["ship"] == "red"]
    return [(step["values"]["who"], step["values"]["score"]) for step in told]


def notes(result):
    return [step["values"]["text"] for step in result["steps"] if step["rule"] == "note"]


ONE_ACTION = [("Kit", 18)] + [("Red", 10)] * 7


def test_a_gunner_rolls_for_one_unlinked_gun_an_action_and_the_crew_for_the_rest():
    assert rolled(battle(KIT).auto(rounds=1)) == ONE_ACTION * 2
    assert rolled(attack(battle(KIT), "kit", all=True)) == ONE_ACTION
    assert rolled(attack(battle(KIT), "kit", times=9)) == [*ONE_ACTION, ("Kit", 18)]


def test_a_gunner_rolls_for_a_whole_battery():
    assert rolled(battle(KIT, guns=GUNS | {"linked": True}).auto(rounds=1)) == [("Kit", 18)] * 2


def test_the_gunner_has_a_new_roll_in_the_next_action():
    played = battle(KIT)
    assert rolled(attack(played, "kit", link=4)) + rolled(attack(played, "kit")) == ONE_ACTION[:2]
    played.act("next")
    assert rolled(attack(played, "kit")) == [("Kit", 18)]


def test_the_tactics_finish_the_row_that_a_gunner_began():
    played = battle(KIT)
    attack(played, "kit")
    assert rolled(played.auto(turn=True)) == ONE_ACTION[1:]


def test_before_the_first_round_each_entry_is_one_action():
    played = battle(KIT, begun=False)
    assert rolled(attack(played, "kit")) + rolled(attack(played, "kit", all=True)) == [("Kit", 18), *ONE_ACTION]


def test_whoever_is_named_at_a_gun_rolls_at_their_own_score_and_spends_an_action():
    played = battle(KIT, ASH)
    attack(played, "kit")
    assert rolled(attack(played, "ash", weapon="gun")) == [("Ash", 15)]
    assert rolled(played.auto(rounds=1), "skill") == [("Ash", 16)]


def test_a_check_costs_only_the_turn_in_which_it_is_made():
    played = battle(KIT)
    played.act("check", crew="kit")
    played.act("next")
    assert rolled(played.auto(rounds=1)) == ONE_ACTION


def test_attacks_checks_and_orders_share_a_crew_members_actions():
    played = battle(KIT, guns=GUNS | {"count": 1})
    assert notes(attack(played, "kit")) + notes(played.act("order", who="kit", order="sensors")) == []
    assert notes(played.act("check", crew="kit")) == ["Kit has no action left this round"]
    assert notes(attack(played, "kit")) == ["Kit has no action left this round"]


def test_a_point_defence_gunner_has_one_roll_an_action():
    red = ship("Red", weapons=[GUNS | {"name": "Missile rack", "count": 4, "linked": True}])
    blue = ship("Blue", weapons=[{"name": "Gun", "count": 2, "point_defense": True}], named_crew=[KIT])
    play = Table(red, blue)
    play.attack(red, blue, {"control": 1, "situation": 1})
    assert play.values("point-defense", "score") == [18, 18, 12, 12]


@pytest.mark.parametrize(("keys", "crew"), [({"skill": 18}, []), ({}, [KIT])])
def test_advice_counts_the_guns_that_are_left_to_the_crew(keys, crew):
    one = ship(weapons=[GUNS | {"count": 4}], crew="green", named_crew=crew)
    (table,) = GAME.advise(one, HOUSE, check(GAME.advice_keys, keys))
    # A hit does 1 point. The gunner hits on 18 in 20, or 15.5 in 20 at +1 step, and the crew on 10 in 20.
    totals = [0.9 + 3 * 0.5, 2 * 0.9 + 2 * 0.5, 3 * 0.775 + 0.5, 4 * 0.775]
    assert [float(row[-1]) for row in table.rows] == pytest.approx(totals, abs=0.0051)
    assert "Linking 4 does the most" in table.note


def test_the_steps_of_a_defence_are_a_ruling():
    red, blue = ship("Red", weapons=[GUNS]), ship("Blue", systems=[{"name": "Displacer"}])
    play = Table(red, blue)
    play.attack(red, blue, {"control": 20})
    assert [step["origin"] for step in play.told if step["rule"] == "aim"] == ["ruling"]


def test_places_are_told_as_their_file_spells_them():
    one = ship(sections=[section("CCW Deck", **{"EVA bay": 2, "CIC": 20, "McCoy's lab": 20}), {"name": "Aft"}])
    play = Table(one)
    play.hit(one, "9m", at="eva bay")
    assert "the remainder to EVA bay" in play.text
    assert "CIC and McCoy's lab each lose" in play.text
    play.hit(one, "1s", at="eva bay")
    assert "CCW Deck EVA bay is already destroyed" in play.text


def test_sisters_share_planned_shots_but_not_magazines_or_gunners():
    tubes = {"name": "Gun", "damage": "1m/1m/1m", "ammo": 30}
    red = {"rules": "alternity", "hull": "frigate", "crew": "green", "name": "Red", "weapons": [tubes]}
    blue = {"rules": "alternity", "hull": "frigate", "name": "Blue"}
    played = Battle.start({"a": [{"ship": red | {"named_crew": [KIT | QUICK]}, "count": 2}], "b": [blue]}, seed=1)
    played.act("station", crew="red-2/kit", station="none")
    steps = played.auto(rounds=3)["steps"]
    for sister, score in (("red-1", 18), ("red-2", 10)):
        told = [step for step in steps if step["ship"] == sister]
        assert {step["values"]["score"] for step in told if step["rule"] == "aim"} == {score}
        left = [step["values"]["left"] for step in told if step["rule"] == "ammunition"]
        assert left == list(range(29, 29 - len(left), -1))
        assert len(left) >= 3
