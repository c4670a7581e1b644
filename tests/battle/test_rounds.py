"""The rulings that all games share: turn order, tactics, carriers, what lasts, and upkeep."""

import pytest

from hullbreach import Battle, HullbreachError, show

GUN = {"name": "Gun", "damage": 1}


def boat(name, **keys):
    return {"rules": "palladium", "name": name, "main_body": 100, "weapons": [GUN], **keys}


def carrier(*craft, **keys):
    ships = [{"ship": one} for one in craft]
    return boat("Hive", main_body=9_000, doctrine="military", craft=ships, launch_rate=2, **keys)


def order(battle):
    return [turn["name"] for turn in battle.status()["turns"]]


def shots(action):
    return [(step["ship"], step["values"]["target"]) for step in action["steps"] if step["rule"] == "attack"]


def bonus(battle, attacker="ant", target="bee"):
    return battle.preview(attacker, target)[0]["modifier_total"]


def flying(battle):
    return [id for id, ship in battle.status()["ships"].items() if ship["carrier"] and ship["presence"] == "present"]


@pytest.fixture
def pair():
    return Battle.start({"red": [boat("Ant")], "blue": [boat("Bee")]}, seed=1)


@pytest.fixture
def trio():
    return Battle.start({"red": [boat("Ant")], "blue": [boat("Bee"), boat("Cat")]}, seed=1)


def test_higher_initiative_acts_sooner(trio):
    trio.act("next", rolls={"initiative": [5, 15, 10]})
    assert order(trio) == ["Bee", "Cat", "Ant"]


def test_a_tie_goes_to_the_higher_d20_and_is_rolled_again_if_need_be(trio):
    trio.act("next", rolls={"initiative": [9, 9, 9], "tie": [4, 12, 4, 1, 2]})
    assert order(trio) == ["Bee", "Cat", "Ant"]


def test_a_surprised_side_cannot_dodge_until_the_surprise_round_is_over():
    battle = Battle.start({"red": [boat("Ant")], "blue": [boat("Bee", dodge=0)]}, seed=1)
    battle.act("surprise", side="red")
    battle.act("next")
    assert order(battle) == ["Ant"]
    with pytest.raises(HullbreachError, match="dodge=20 was never used"):
        battle.attack("ant", "bee", rolls={"strike": 10, "dodge": 20})
    battle.act("next", round=True)
    battle.attack("ant", "bee", rolls={"strike": 10, "dodge": 20})
    assert battle.status()["ships"]["bee"]["left"] == 100


def test_a_side_concentrates_on_its_most_damaged_enemy_or_else_the_first(trio):
    trio.hit("bee", 10)
    trio.hit("cat", 10)
    assert shots(trio.auto(side="red")) == [("ant", "bee")]
    trio.hit("cat", 10)
    assert shots(trio.auto(side="red")) == [("ant", "cat")]


def test_a_skill_check_takes_one_of_a_gunners_actions():
    crew = [{"name": "Jun", "station": "Gun", "skill": 3, "actions": 2}]
    ant = boat("Ant", weapons=[{**GUN, "rate": "gunner"}], named_crew=crew)
    battle = Battle.start({"red": [ant], "blue": [boat("Bee")]}, seed=1)
    assert len(shots(battle.auto(side="red"))) == 2
    battle.act("next", round=True)
    battle.act("check", crew="jun", skill="repair", score=50)
    assert len(shots(battle.auto(side="red"))) == 1


def test_a_checks_defense_modifies_attacks_on_the_ship_and_not_by_it():
    crew = [{"name": "Ode", "station": "engineering", "skill": 70}]
    battle = Battle.start({"red": [boat("Ant", named_crew=crew)], "blue": [boat("Bee")]})
    battle.act("check", crew="ode", defense="-3 chaff", rolls={"skill": 1})
    assert (bonus(battle), bonus(battle, "bee", "ant")) == (0, -3)


def test_auto_launches_only_armed_craft_that_work():
    craft = boat("Tug", weapons=[]), boat("Wreck", state={"main-body": 100}), boat("Wasp")
    battle = Battle.start({"red": [carrier(*craft)], "blue": [boat("Bee")]}, seed=1)
    battle.auto(side="red")
    assert flying(battle) == ["wasp"]


def test_the_launch_rate_is_whole_again_each_round():
    battle = Battle.start({"red": [carrier(*map(boat, "ABCDE"))], "blue": [boat("Bee")]}, seed=1)
    for expected in (2, 4, 5):
        battle.auto(side="red")
        assert len(flying(battle)) == expected


def test_range_holds_both_ways(pair):
    pair.act("situation", range="distant", who="red", against="blue")
    for attacker, target in (("ant", "bee"), ("bee", "ant")):
        with pytest.raises(HullbreachError, match="out of range"):
            pair.preview(attacker, target)


def test_a_modifier_set_before_the_fight_counts_its_rounds_from_the_first(pair):
    pair.act("modifier", modifier="+2 sun", rounds=2)
    for expected in (2, 2, 0):
        pair.act("next", round=True)
        assert bonus(pair) == expected


def test_a_modifier_replaces_one_of_the_same_reason(pair):
    for modifier in ("+2 sun", "-1 dust", "+3 Sun"):
        pair.act("modifier", modifier=modifier)
    assert bonus(pair) == 3 - 1


def test_a_percentage_is_of_full_and_a_sides_repair_leaves_its_wrecks(trio):
    trio.hit("bee", 60)
    trio.hit("cat", 100)
    trio.act("repair", target="blue", percent=25)
    assert [trio.status()["ships"][id]["left"] for id in ("bee", "cat")] == [65, 0]


def test_a_reload_adds_no_more_than_its_count():
    battle = Battle.start({"red": [boat("Ant", weapons=[{**GUN, "payload": 9}])]})
    battle.act("set", target="ant", at="gun", ammo=2)
    battle.act("reload", target="ant", count=3)
    assert [load["left"] for load in battle.status()["ships"]["ant"]["weapons"][0]["ammo"].values()] == [5]


def test_a_carrier_is_saved_without_its_lost_craft(tmp_path):
    battle = Battle.start({"red": [carrier(boat("Wasp"), boat("Gnat"))]})
    battle.act("launch", carrier="hive")
    battle.hit("wasp", 100)
    (saved,) = battle.save_ships(tmp_path)
    assert show(saved)["craft"] == [{"name": "Gnat", "count": 1}]


def test_craft_that_were_out_outlive_their_carrier_and_those_aboard_do_not(tmp_path):
    battle = Battle.start({"red": [carrier(boat("Wasp"), boat("Gnat"))]})
    battle.act("launch", carrier="hive", craft="wasp")
    battle.act("set", target="hive", status="destroyed")
    assert [show(saved)["name"] for saved in battle.save_ships(tmp_path)] == ["Wasp"]
