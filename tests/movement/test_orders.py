"""Helm orders and helm checks, rule by rule."""

import pytest
from gurps_table import battery
from movement_table import (
    ENGINE,
    LASER,
    alternity,
    facing,
    gurps,
    modifiers,
    move,
    on_track,
    palladium,
    positions,
    set_adrift,
    ship,
    told,
)

from hullbreach import HullbreachError
from hullbreach.engine.movement.contests import pick_facing

ASH, CROW = palladium("Ash"), palladium("Crow")
WIDE_WIN, WIN, TIE, LOSS = 2, 1, 0, -1


def test_a_ship_shows_its_rear_to_those_behind_it():
    battle = on_track("short", ASH, CROW, ash="flee")
    assert facing(battle, "ash", to="crow") == "front"
    move(battle)
    assert (facing(battle, "ash", to="crow"), facing(battle, "crow", to="ash")) == ("back", "front")


def test_a_ship_closes_no_further_than_the_range_named():
    battle = on_track("long", ASH, CROW, ash={"order": "close", "to": "normal"})
    move(battle)
    move(battle)
    assert positions(battle) == [1, 4]


def test_the_better_helm_bonus_closes_first():
    battle = on_track("short", ASH, palladium("Crow", speed=9), ash="close", crow="close")
    move(battle)
    assert positions(battle) == [0, 1]


@pytest.mark.parametrize(("roll", "gap", "shown"), [(11, 3, "front"), (10, 3, "back"), (9, 2, "front")])
def test_keeping_the_range_against_a_mark_that_closes(roll, gap, shown):
    battle = on_track("normal", ASH, CROW, ash="keep", crow="close")
    move(battle, roll, 10)
    left, right = positions(battle)
    assert (right - left, facing(battle, "ash", to="crow")) == (gap, shown)


@pytest.mark.parametrize(("band", "fate"), [("long", "escaped"), ("normal", None)], ids=["4 steps", "3 steps"])
def test_six_pursuits_end_a_chase(band, fate):
    battle = on_track(band, ASH, CROW, ash="flee", crow="close")
    course = []
    for _ in range(6):
        course.append(ship(battle, "ash")["fate"])
        move(battle, 10, 10)
    assert (course, ship(battle, "ash")["fate"]) == ([None] * 6, fate)
    assert battle._history.board.ship("ash").course.order == "hold"


def test_a_pursued_ship_rolls_once_against_all_its_pursuers():
    hunters = [CROW, palladium("Dove", speed=7)]
    battle = on_track("long", ASH, hunters, ash="flee", crow="close", dove="close")
    # 27 and 25 against 26.
    assert told(move(battle, 11, 10, 11), "contest", "outcome") == [WIN, LOSS]


@pytest.mark.parametrize(("roll", "outcome"), [(14, WIN), (15, WIDE_WIN)])
def test_a_wide_win_is_by_ten(roll, outcome):
    battle = on_track("long", ASH, CROW, ash="flee", crow="close")
    assert told(move(battle, roll, 5), "contest", "outcome") == [outcome]


@pytest.mark.parametrize(("roll", "crow"), [(14, 1), (15, 0)])
def test_coming_alongside_takes_a_wide_win(roll, crow):
    battle = on_track("close", ASH, CROW, crow="alongside")
    move(battle, roll, 5)
    assert positions(battle) == [0, crow]


@pytest.mark.parametrize(("roll", "ash"), [(10, 0), (11, -1)])
def test_breaking_away_takes_a_win(roll, ash):
    battle = on_track("close", ASH, CROW, crow="alongside")
    move(battle, 20, 1)
    battle.act("helm", who="ash", order="flee")
    move(battle, roll, 10)
    assert positions(battle) == [ash, 0]


def test_a_drifting_ship_stays_and_is_reached_with_no_roll():
    battle = on_track("close", palladium("Ash", locations=ENGINE), CROW, ash="flee", crow="alongside")
    set_adrift(battle, "ash")
    assert (told(move(battle), "helm-check", "total"), positions(battle)) == ([], [0, 0])


def test_an_escort_shares_the_order_and_the_worse_helm_bonus():
    convoy = [ASH, palladium("Bee", speed=5)]
    battle = on_track("long", convoy, CROW, ash="flee", bee={"order": "escort", "on": "ash"}, crow="close")
    assert told(move(battle, 4, 10), "helm-check", "total") == [20, 20]
    assert positions(battle) == [-1, -1, 3]


def test_an_escort_draws_one_ships_fire_a_round():
    convoy, raiders = [ASH, palladium("Bee")], [CROW, palladium("Dove")]
    battle = on_track("short", convoy, raiders, bee={"order": "escort", "on": "ash"})
    for raider in ("crow", "dove", "crow"):
        battle.attack(raider, "ash", rolls={"strike": 15})
    assert [ship(battle, id)["left"] for id in ("ash", "bee")] == [990, 980]


def test_palladium_evading_costs_both_ships_two():
    battle = on_track("short", ASH, CROW, ash="evade")
    assert modifiers(battle, "ash", "crow") == {"firing while evading": -2}
    assert modifiers(battle, "crow", "ash") == {"target evading": -2}


def test_a_palladium_helm_check_adds_twice_the_mach_and_the_dodge_bonus():
    fighter = {"rules": "palladium", "name": "Crow", "main_body": 200, "dodge": 3}
    battle = on_track("long", ASH, fighter, ash="flee", crow="close")
    assert told(move(battle, 1, 1), "helm-check", "total") == [1 + 20 + 3, 1 + 16]


def test_the_range_scale_multiplies_the_bands_and_the_usual_ranges():
    battle = on_track("long", ASH, palladium("Crow", weapons=[LASER | {"range": 15}]))
    battle.act("house-rules", options={"range_scale": 10})
    assert told(battle.attack("ash", "crow"), "attack", "target") == ["crow"]
    with pytest.raises(HullbreachError, match="reaches 15 miles"):
        battle.attack("crow", "ash")


# Alternity.


def test_an_alternity_helm_check_is_at_four_steps_with_no_rating():
    battle = on_track("12", alternity("Ash"), alternity("Crow", maneuver_rating=-2), ash="flee", crow="close")
    assert told(move(battle), "skill", "step") == [-2, 4]


@pytest.mark.parametrize(("roll", "outcome"), [(13, LOSS), (12, TIE), (6, WIN), (3, WIDE_WIN)])
def test_an_alternity_contest_goes_by_degrees(roll, outcome):
    ships = (alternity(name, maneuver_rating=0) for name in ("Ash", "Crow"))
    battle = on_track("12", *ships, ash="flee", crow="close")
    assert told(move(battle, roll, 12), "contest", "outcome") == [outcome]


def test_an_alternity_ship_makes_one_evade_check_a_round():
    battle = on_track("4", alternity("Ash", maneuver_rating=0), alternity("Crow"))
    assert told(battle.act("helm", who="ash", order="evade", rolls={"helm": 13}), "evade", "steps") == [0]
    assert modifiers(battle, "ash", "crow") == {"firing while evading": 1}
    battle.act("helm", who="ash", order="hold")
    assert told(battle.act("helm", who="ash", order="evade"), "evade", "steps") == []
    assert told(move(battle, 3), "evade", "steps") == [3]


# GURPS.


@pytest.mark.parametrize(
    ("fast", "slow", "bonus"), [(1.9, 1, []), (2, 1, [2]), (0.8, 0.2, [4]), (0.4, 0.2, [2]), (64, 1, [10])]
)
def test_each_doubling_of_acceleration_adds_two_up_to_ten(fast, slow, bonus):
    ships = gurps("Ash", acceleration=fast), gurps("Crow", acceleration=slow)
    assert told(move(on_track("short", *ships, ash="flee", crow="close")), "faster", "bonus") == bonus


def rocket(name):
    """1G for 20 seconds is 0.12 mps."""
    return gurps(name, ["fuel tank"], "fusion torch", acceleration=1, delta_v=10)


def test_evading_spends_fuel_once_in_the_round_that_it_is_ordered():
    battle = on_track("short", rocket("Ash"), gurps("Crow"))
    orders = [battle.act("helm", who="ash", order=order) for order in ("evade", "hold", "evade")]
    assert [told(entry, "burn", "spent") for entry in orders] == [[0.12], [], []]


def test_an_escort_that_joins_an_evading_friend_spends_fuel_once():
    battle = on_track("short", [gurps("Ash"), rocket("Bee")], gurps("Crow"), ash="evade")
    battle.act("place", who="bee", position=-1)
    battle.act("helm", who="bee", order="escort", on="ash")
    assert told(move(battle), "burn", "spent") == [0.12]


@pytest.mark.parametrize(("size", "reaches"), [("secondary", True), ("tertiary", False)], ids=["32 cm", "28 cm"])
def test_only_a_missile_of_32_cm_reaches_extreme_range(size, reaches):
    battle = on_track("extreme", gurps("Ash", [battery(size, "missile launcher")]), gurps("Crow"))
    if not reaches:
        with pytest.raises(HullbreachError, match="reaches long range"):
            battle.attack("ash", "crow")
        battle.act("place", who="ash", position=1)
    assert told(battle.attack("ash", "crow"), "attack", "target") == ["crow"]


@pytest.mark.parametrize(("engines", "steps"), [(2, [2]), (3, [])])
def test_alternity_half_its_engines_lost_is_two_steps_at_the_helm(engines, steps):
    systems, state = [{"name": "Engine", "on": "aft"}] * engines, {"systems/engine-1:off-line": 1}
    board = on_track("8", alternity("Ash", systems=systems, state=state), alternity("Crow"))._history.board
    found = board.fight.helm.modifiers(board.ship("ash"))
    assert [one.amount for one in found if one.reason == "engines lost"] == steps


def test_ships_that_stay_put_still_turn_to_face_each_other():
    battle = on_track("long", ASH, CROW, ash="flee", crow="hold")
    move(battle)
    assert facing(battle, "ash", "crow") == "back"
    battle.act("helm", who="ash", order="hold")
    move(battle)
    assert (positions(battle), facing(battle, "ash", "crow")) == ([-1, 4], "front")


def test_a_ship_at_the_range_that_it_keeps_shows_the_facing_named():
    battle = on_track("long", ASH, CROW, ash={"order": "keep", "facing": "back"}, crow="hold")
    move(battle)
    assert (positions(battle), facing(battle, "ash", "crow")) == ([0, 4], "back")


def test_a_wide_wins_facing_lapses_though_nobody_moves():
    fight = on_track("long", ASH, CROW, ash="hold", crow="hold")._history.copy().fight
    ash, crow = fight.ships
    pick_facing([crow], [ash], fight.track, fight)
    assert fight.engagement(crow, ash).facing == "back"
    fight.begin_round()
    assert fight.engagement(crow, ash).facing == "front"
