"""Bonuses, ammunition, called shots and what a preview says of them."""

import pytest
from palladium_table import Table, build, example, gunboat, hit, hulk, mdc, override, rules, texts

from hullbreach.games.palladium.game import GAME

MAST = {"name": "Mast", "mdc": 120, "on": "hull/2"}


def test_a_natural_20_doubles_a_whole_volley():
    target = hulk()
    Table(gunboat(kind="missile", size="cruise", volley=3), target).attack({"strike": 20, "damage": 5})
    assert mdc(target, "main-body") == 4700


def test_each_gun_brings_its_payload_and_each_linked_gun_uses_a_shot():
    ship = gunboat(count=3, payload=5, linked=True)
    Table(ship, hulk()).attack()
    assert ship.weapons[0].ammo["shots"].left == 12


@pytest.mark.parametrize(("skill", "bonus"), [(20, [20]), (21, [])])
def test_a_skill_is_a_bonus_up_to_20(skill, bonus):
    ship = gunboat(crew=[{"name": "Ash", "station": "gun", "skill": skill}])
    assert [modifier.amount for modifier in Table(ship, hulk()).preview().modifiers] == bonus


def test_a_crew_members_initiative_adds_to_the_ships():
    ship = hulk(initiative=2, named_crew=[{"name": "Ash", "initiative": 3}])
    table = Table(ship)
    table.run(table.fight.begin_round, {"initiative": [10, 10]})
    assert [actor.initiative for actor in table.fight.order] == [15, 12]


@pytest.mark.parametrize(("die", "passed"), [(11, False), (12, True)])
def test_a_check_with_no_percentage_needs_12(die, passed):
    ship = hulk(named_crew=[{"name": "Ash"}])
    table = Table(ship)
    table.run(lambda: GAME.skill_check(table.fight, ship, ship.crew[0], "repair", None, [], None), {"skill": die})
    assert table.result is passed


@pytest.mark.parametrize(("at", "rating", "reaches"), [("fore", 26, False), ("fore", 27, True), ("aft", 25, True)])
def test_the_sections_own_armor_routes_direct_fire(at, rating, reaches):
    ship = example("carrier-in-thirds", force_field=None)
    assert ("main-body" in rules(hit(ship, 10, at=at, rating=rating))) is reaches


def test_a_volley_tests_armor_with_one_missiles_rating():
    ship = hulk(hull_armor_rating=13)
    hit(ship, 50, missiles=4, size="long", rating=12)
    assert ship.save() == {}


def test_with_the_heavy_missile_ruling_off_one_missile_hits_a_region():
    ship = hulk(options={"heavy_missile_rating": False})
    hit(ship, 50, size="long", rating=40, at="hull/1")
    assert ship.save() == {"hull/1": 50}


def test_aiming_at_the_weakest_picks_the_section_with_least_left():
    ship, target = gunboat(kind="capital", damage=10), example("carrier-in-thirds", force_field=None)
    ship.tactics.weakest = True
    override(target, "amidships", 500)
    Table(ship, target).attack({"strike": 9})
    assert mdc(target, "amidships/main-body") == 490


def test_collateral_rounds_down():
    ship = build(main_body=202, regions=[{"count": 2, "mdc": 101}], locations=[MAST])
    hit(ship, 101, at="hull/2")
    assert mdc(ship, "mast") == 70


def test_a_small_crafts_locations_take_no_armor_test():
    craft = build(main_body=300, locations=[{"name": "Wing", "mdc": 50, "armor_rating": 20}])
    hit(craft, 30, at="wing", called=True)
    assert craft.save() == {"wing": 30}


def test_a_ship_runs_while_any_section_does():
    ship = build(doctrine="civilian", sections=[{"name": name, "main_body": 200} for name in ("Fore", "Aft")])
    hit(ship, 900, capital=True, at="fore")
    assert ship.status == "active"
    hit(ship, 200, capital=True, at="aft")
    assert ship.status == "disabled"


@pytest.mark.parametrize(("strike", "left"), [(8, 120), (9, 90)])
def test_a_hit_entered_as_called_has_succeeded_and_its_total_meets_the_armor(strike, left):
    ship = hulk(locations=[MAST], hull_armor_rating=8, options={"armor_test": "strike"})
    steps = hit(ship, 30, at="mast", called=True, capital=True, strike=strike)
    assert mdc(ship, "mast", "main-body") == [left, 5000]
    assert "Note: a called shot usually needs a total over 14" in texts(steps)


@pytest.mark.parametrize(
    ("at", "armor", "outcome"),
    [("mast", 10, "hits only Mast"), ("mast", 11, "cannot defeat the armour of Mast"), ("hull/7", 0, "hits Hull 7")],
)
def test_a_preview_tells_both_ends_of_a_called_shot(at, armor, outcome):
    target = hulk(locations=[MAST | {"armor_rating": armor}])
    assert Table(gunboat(kind="capital", strike=2), target).preview(at=at, called=True).notes == [
        "The called shot needs a total over 14, a 40% chance",
        f"If the call succeeds, it {outcome}",
        "If the call fails, it hits the Main Body",
    ]


def test_a_preview_tells_of_the_field_and_that_missiles_cannot_be_called():
    target = hulk(force_field={"mdc": 1200, "variable": True})
    shown = Table(gunboat(kind="missile", size="long"), target).preview(called=True, facing="port")
    assert shown.notes[:2] == ["The left field absorbs the first 1,200", "Missiles cannot make a called shot"]


def test_a_range_given_with_a_broadside_holds_for_its_guns(cli):
    cli("start b pirate.toml vs destroyer.toml")
    cli("situation b range=distant")
    steps = cli("attack b pirate destroyer --all --range normal --json").json["action"]["steps"]
    assert rules(steps).count("attack") == 3


@pytest.mark.parametrize(
    ("warhead", "rating"),
    [("nuclear", 20), ("Heavy nuke", 20), ("proton torpedo", 20), ("Anti-matter, heavy", 25), ("heavy plasma", 10)],
)
def test_one_nuclear_proton_or_antimatter_missile_reaches_the_main_body(warhead, rating):
    ship = gunboat(kind="missile", size="long", warhead=warhead)
    assert GAME.describe(ship.weapons[0])["rating"] == rating
    assert ("heavy-missile" in rules(Table(ship, hulk()).attack({"strike": 9}))) is (rating >= 20)


def test_the_tactics_change_mode_once_the_heavier_one_can_do_no_more():
    modes = [{"name": "Wide", "damage": 100, "rating": 5}, {"name": "Narrow", "damage": 10, "rating": 10}]
    ship = gunboat(damage=None, modes=modes)
    target = build(main_body=200, regions=[{"mdc": 100}, {"name": "belt", "mdc": 100, "armor_rating": 10}])
    table = Table(ship, target)
    for mode in ("Wide", "Narrow"):
        steps = table.run(
            lambda: GAME.tactician.fire(ship, ship.weapons[0], target, 1, False, table.fight),
            {"strike": 9, "region": 1},
        )
        assert steps[1]["values"]["load"] == mode
