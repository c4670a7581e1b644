"""The far side of thresholds, and rules that only show together with another."""

import pytest
from alternity_table import Table, left, section, ship

from hullbreach.games.alternity.game import GAME
from hullbreach.games.alternity.rules.checks import GOOD, ORDINARY, degree_of

GUN = {"name": "Gun", "damage": "1s/2s/3s", "on": "fore"}


def duel(*weapons, attacker=None, **target):
    red, blue = ship("Red", weapons=list(weapons), **(attacker or {})), ship("Blue", **target)
    return Table(red, blue), red, blue


def test_half_an_odd_score_rounds_down():
    assert [degree_of(total, total, 13, 0) for total in (6, 7)] == [GOOD, ORDINARY]


def test_a_natural_20_on_the_action_check_still_gives_the_marginal_phase():
    one = ship()
    Table(one).begin_round(20)
    assert (one.actors[0].first, one.actors[0].turns) == (3, 1)


def test_a_share_of_secondary_damage_can_call_for_a_check_or_destroy():
    one = ship(sections=[section("Fore", Hold=40, Closet=3), {"name": "Aft"}])
    play = Table(one)
    play.hit(one, "16w", {"control": 1, "situation": 1}, at="hold")
    assert left(one, "fore/closet") == (2, 6, 3)
    assert [step["place"] for step in play.told if step["rule"] == "durability-check"] == ["fore/closet"]
    play.hit(one, "39m", at="hold")
    assert [step["place"] for step in play.told if step["rule"] == "wrecked"] == ["fore/closet"]


def test_a_damage_roll_below_zero_mends_nothing():
    one = ship(state={"fore:stun": 10})
    Table(one).hit(one, "d4-3s", {"damage": 1}, at="fore")
    assert left(one, "fore") == (110, 120, 60)


def test_a_failed_check_passes_over_systems_already_off_line():
    systems = [{"name": "Galley", "on": "fore"}, {"name": "Brig", "on": "fore"}]
    one = ship(systems=systems, state={"systems/galley:off-line": 1, "fore:mortal": 18})
    play = Table(one)
    play.hit(one, "6m", {"control": 19, "situation": 12}, at="fore")
    assert (play.values("off-line", "system"), play.rolled("system")) == (["Brig"], [])


def test_the_tactics_hold_a_gun_that_does_not_bear():
    play, red, blue = duel(GUN | {"arcs": ["front"]})
    for facing, attacks in (("rear", 0), ("front", 1)):
        play.situation("facing", facing, who="red")
        play.fire(red, blue)
        assert red.guns[0].attacks == attacks


@pytest.mark.parametrize(("control", "stun", "points"), [(3, 118, 0), (6, 118, 1)])
def test_the_tactics_spend_a_defenders_point_only_on_an_amazing_hit(control, stun, points):
    play, red, blue = duel(GUN, named_crew=[{"name": "Kit", "station": "pilot", "last_resorts": 1}])
    play.fire(red, blue, {"control": control, "section": 1})
    assert (left(blue, "fore")[0], blue.crew[0].last_resorts.left) == (stun, points)


def test_point_defence_does_not_shoot_at_a_beam():
    red, blue = ship("Red", weapons=[GUN]), ship("Blue", weapons=[{"name": "Point-defense gun"}])
    play = Table(red, blue)
    play.attack(red, blue, {"control": 12}, at="fore")
    assert (play.rolled("point-defense"), left(blue, "fore")[0]) == ([], 119)


def test_every_launcher_of_a_volley_uses_a_missile():
    play, red, blue = duel({"name": "CHE missile", "count": 3, "linked": True})
    play.attack(red, blue, {"control": 20, "situation": 1})
    assert red.guns[0].ammo["missiles"].left == 3 * 8 - 3


def test_aiming_at_the_weakest_place_moves_the_hit_to_the_fewest_mortal_points():
    play, red, blue = duel(GUN, state={"aft:mortal": 1})
    red.tactics.weakest = True
    play.situation("sensors", "ordinary", who="red")
    play.fire(red, blue, {"control": 12, "situation": 1, "section": 7})
    assert (left(blue, "fore")[0], left(blue, "aft")[0]) == (120, 119)


def test_remote_repair_stops_at_a_full_track():
    one = ship(state={"fore:stun": 1})
    Table(one).order(one, "remote-repair", {"control": 1})
    assert left(one, "fore")[0] == 120


def test_a_sensors_check_takes_the_penalty_of_the_sensors_place():
    one = ship(systems=[{"name": "Sensors", "on": "fore"}], state={"fore:mortal": 12})
    play = Table(one)
    play.order(one, "sensors")
    assert play.values("skill", "step") == [2]


def test_a_battery_takes_the_worse_of_two_damaged_compartments():
    rows = [GUN | {"linked": True, "on": on} for on in ("one", "two")]
    keys = {"sections": [section("Fore", One=9, Two=9), {"name": "Aft"}]}
    play, red, blue = duel(*rows, attacker=keys | {"state": {"fore/one:mortal": 1, "fore/two:mortal": 3}})
    assert [play.preview(red, blue, link=guns).modifiers[0].amount for guns in (1, 2)] == [1, 3]


def test_the_nearest_damage_control_is_the_one_that_counts():
    aft = {"name": "Aft", "damage_control": "good", "compartments": [{"name": "Hold", "durability": 9}]}
    aft["compartments"].append({"name": "Brig", "durability": 9, "damage_control": "none"})
    one = ship(damage_control="ordinary", sections=[{"name": "Fore"}, aft])
    assert [place.damage_control for place in one.compartments] == [1, 2, 0]


@pytest.mark.parametrize(("used", "warned"), [(96, False), (97, True)])
def test_heavy_armour_costs_a_fifth_of_the_hull(used, warned):
    armor = {"name": "Heavy alloy", "li": "d6", "hi": "d6", "en": "d6"}
    assert bool(GAME.figures(ship(armor=armor, systems=[{"name": "Cargo", "durability": used}])).warnings) == warned


def test_part_of_a_battery_fires_at_its_present_penalty_though_the_worst_is_unchanged():
    guns = [{"name": "Gun", "damage": "1w/2w/3w", "linked": True, "on": room} for room in ("port", "starboard")]
    hull = [section("Fore", port=9, starboard=9), section("Aft", hold=9)]
    red, blue = ship("Red", sections=hull, weapons=guns, state={"fore/starboard:mortal": 8}), ship("Blue")
    red.tactics.smart = True
    play = Table(red, blue)
    steps = []
    for _ in range(2):
        # At +8 steps for the other, the better gun does more alone.
        play.do(lambda: GAME.tactician.fire_some(red, red.weapons[0], blue, 2, play.fight), {"control": 20})
        steps += play.values("aim", "step")
        red.load(red.save() | {"fore/port:mortal": 1})
    assert steps == [0, 1]
