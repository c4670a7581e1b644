"""Location, damage, penalties and Durability checks."""

import pytest
from alternity_table import GAME, Table, cruiser, left, section, ship

from hullbreach.errors import HullbreachError

TWO_ROOMS = [section("Fore", a=10, b=10), {"name": "Aft"}]


def table(**keys):
    one = ship(**keys)
    return Table(one), one


def hurt(one):
    return {key.partition(":")[0] for key in one.save()}


def test_the_example_hits_give_the_results_in_their_comments():
    one = cruiser()
    play = Table(one)
    play.hit(one, "9m", {"armor": 6}, at="aft/engineering")
    play.hit(one, ["7m", "6m"], {"armor": [2, 4]}, at="fore")
    assert {place: left(one, place) for place in hurt(one)} == {
        "aft/engineering": (58, 58, 27),
        "aft/command": (19, 19, 10),
        "aft/hold": (39, 39, 20),
        "fore": (114, 114, 53),
    }
    places = one.places()
    assert (places["aft/engineering"]["penalty"], places["fore"]["penalty"], places["fore"]["check_score"]) == (
        3,
        1,
        25,
    )


@pytest.mark.parametrize(
    "tops",
    [
        [7, 20],
        [4, 11, 20],
        [2, 5, 12, 20],
        [3, 6, 9, 14, 20],
        [2, 4, 7, 10, 15, 20],
        [2, 4, 6, 9, 12, 16, 20],
        [1, 2, 4, 6, 9, 12, 16, 20],
        [1, 2, 4, 6, 8, 10, 13, 16, 20],
        [1, 2, 3, 4, 6, 8, 10, 13, 16, 20],
        [1, 2, 3, 4, 5, 7, 9, 11, 14, 17, 20],
        [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20],
    ],
    ids=len,
)
def test_sections_take_the_bands_of_table_g50(tops):
    play, one = table(sections=[{"name": f"s{n}"} for n in range(len(tops))])
    for roll in range(1, 21):
        play.hit(one, "1s", {"section": roll})
        assert play.told[-1]["place"] == f"s{sum(top < roll for top in tops)}"


@pytest.mark.parametrize(("roll", "place"), [(7, "fore/a"), (8, "fore/b")])
def test_a_second_roll_picks_the_compartment(roll, place):
    play, one = table(sections=TWO_ROOMS)
    play.hit(one, "1s", {"section": 7, "compartment": roll})
    assert hurt(one) == {place}


def test_a_wreck_passes_the_hit_to_the_next_lower_number_and_wraps():
    rooms = [section("Fore", a=5, b=5, c=5)]
    for wreck, struck in (("b", "a"), ("a", "c")):
        play, one = table(sections=rooms, state={f"fore/{wreck}:mortal": 5})
        play.hit(one, "1s", at=wreck)
        assert left(one, f"fore/{struck}") == (9, 10, 5)


def test_a_destroyed_section_passes_the_hit_on():
    play, one = table(hull="destroyer", state={"fore:mortal": 60})
    play.hit(one, "1s", {"section": 1})
    assert left(one, "port") == (119, 120, 60)


def test_a_compartment_with_no_band_is_hit_only_through_a_wreck():
    parts = [{"name": n, "durability": 2, "band": b} for n, b in (("a", "none"), ("b", "1-6"), ("c", "7-20"))]
    play, one = table(sections=[{"name": "Hull", "compartments": parts}])
    play.hit(one, "2m", {"compartment": 1})
    assert hurt(one) == {"hull/b"}
    play.hit(one, "1s", {"compartment": 6})
    assert hurt(one) == {"hull/a", "hull/b"}


@pytest.mark.parametrize(("sensors", "reaches"), [("good", False), ("amazing", True)])
def test_sensors_move_a_location_roll_by_their_degree(sensors, reaches):
    play, one = table()
    rolls = {"section": 5, "move-section": "aft"}
    if reaches:
        play.hit(one, "1s", rolls, sensors=sensors)
        assert hurt(one) == {"aft"}
    else:
        with pytest.raises(HullbreachError, match="never used"):
            play.hit(one, "1s", rolls, sensors=sensors)


@pytest.mark.parametrize(
    ("damage", "firepower", "after"),
    [
        ("5s", "amazing", (115, 120, 60)),
        ("5w", "amazing", (118, 115, 60)),
        ("5m", "amazing", (118, 118, 55)),
        ("5m", "good", (118, 115, 60)),
        ("5m", "ordinary", (115, 120, 60)),
        ("5w", "good", (115, 120, 60)),
        ("5w", "ordinary", (120, 120, 60)),
        ("5s", "good", (120, 120, 60)),
    ],
)
def test_firepower_and_secondary_damage(damage, firepower, after):
    play, one = table()
    play.hit(one, damage, at="fore", firepower=firepower)
    assert left(one, "fore") == after


def test_armour_never_reduces_secondary_damage():
    play, one = table(armor="moderate neutronite")
    play.hit(one, "5m", {"armor": 6}, at="fore")
    assert left(one, "fore") == (118, 118, 60)


def test_an_armour_roll_is_never_below_zero():
    play, one = table(armor="light polymeric")
    play.hit(one, "5s", {"armor": 1}, at="fore")
    assert left(one, "fore")[0] == 115


@pytest.mark.parametrize(("type", "stun"), [("li", 111), ("hi", 112), ("energy", 113)])
def test_the_armour_is_that_of_the_weapons_type(type, stun):
    play, one = table(armor={"li": 1, "hi": 2, "en": 3})
    play.hit(one, "10s", at="fore", type=type)
    assert left(one, "fore")[0] == stun


def test_secondary_damage_is_divided_with_the_remainder_to_the_compartment_hit():
    play, one = table(sections=[section("Fore", a=10, b=10, c=10), {"name": "Aft"}])
    play.hit(one, "10w", at="b")
    assert [left(one, f"fore/{room}") for room in "abc"] == [(19, 20, 10), (17, 10, 10), (19, 20, 10)]


def test_wrecks_take_no_share_of_secondary_damage():
    play, one = table(sections=[section("Fore", a=10, b=10, c=10), {"name": "Aft"}], state={"fore/c:mortal": 10})
    play.hit(one, "10w", at="b")
    assert [left(one, f"fore/{room}")[0] for room in "abc"] == [18, 17, 20]


def test_an_ordinary_ship_has_no_section_roll_and_keeps_secondary_damage_in_place():
    play, one = table(sections=[section("Hull", a=10, b=10)])
    play.hit(one, "8w", {"compartment": 20})
    assert (hurt(one), left(one, "hull/b"), play.rolled("section")) == ({"hull/b"}, (16, 12, 10), [])


@pytest.mark.parametrize(
    ("damage", "after"), [("21s", (0, 20, 10)), ("22s", (0, 19, 10)), ("63s", (0, 0, 10)), ("64s", (0, 0, 9))]
)
def test_overflow_is_two_for_one_and_drops_odd_points(damage, after):
    play, one = table(sections=TWO_ROOMS)
    play.hit(one, damage, at="a")
    assert left(one, "fore/a") == after


def test_damage_never_bleeds_to_another_section():
    play, one = table()
    play.hit(one, ["999m", "999m"], at="fore")
    assert (left(one, "fore"), left(one, "aft")) == ((0, 0, 0), (120, 120, 60))
    assert play.rolled("control") == []


def test_a_batterys_hits_stay_on_the_compartment_that_it_wrecks():
    play, one = table(sections=TWO_ROOMS)
    play.hit(one, ["10m", "4m"], at="b")
    assert left(one, "fore/a") == (17, 17, 10)


@pytest.mark.parametrize("place", ["fore/a", "aft"])
@pytest.mark.parametrize("track", ["stun", "wound"])
def test_more_than_half_stun_or_wound_is_a_step_and_a_check(place, track):
    half = 10 if place == "fore/a" else 48
    play, one = table(sections=TWO_ROOMS, state={f"{place}:{track}": half - 1})
    for penalty, checks in ((0, 0), (1, 1), (1, 0)):
        play.hit(one, f"1{track[0]}", at=place)
        assert (one.places()[place]["penalty"], len(play.rolled("control"))) == (penalty, checks)


def test_a_compartment_takes_a_step_for_each_mortal_point_and_one_check_for_the_hit():
    play, one = table(sections=TWO_ROOMS)
    play.hit(one, "3m", at="a")
    assert (play.values("durability-check", "step"), play.values("durability-check", "score")) == ([3], [20])


@pytest.mark.parametrize(("lost", "penalty"), [(4, 0), (5, 1), (9, 1), (10, 2), (23, 4), (24, 5)])
def test_a_simplified_section_takes_a_step_and_a_check_for_each_full_tenth(lost, penalty):
    play, one = table(hull="heavy freighter")
    play.hit(one, f"{lost}m", at="fore")
    assert one.places()["fore"]["penalty"] == penalty
    assert play.values("section-check", "step") == list(range(1, penalty + 1))


@pytest.mark.parametrize(("durability", "score"), [(48, 22), (49, 23), (45, 22), (44, 21), (60, 25)])
def test_a_sections_check_score_is_ten_plus_a_quarter_rounded_up(durability, score):
    one = ship(military=True, sections=[{"name": "Fore", "durability": durability}])
    assert one.places()["fore"]["check_score"] == score


def test_checks_take_the_cumulative_penalty_less_damage_control():
    play, one = table(damage_control="good", state={"fore:stun": 61, "fore:wound": 61, "fore:mortal": 17})
    play.hit(one, "1m", at="fore")
    assert play.values("section-check", "step") == [1 + 1 + 3 - 2]


def armed():
    guns = [{"name": "IR laser", "on": "fore"}, {"name": "Mass cannon", "on": "fore"}]
    return table(weapons=guns, state={"fore:mortal": 23})


@pytest.mark.parametrize(("situation", "off"), [(6, []), (7, ["weapons/mass-cannon"])])
def test_a_failed_check_takes_one_system_off_line(situation, off):
    play, one = armed()
    play.hit(one, "1m", {"control": 19, "situation": situation, "system": [2] * len(off)}, at="fore")
    assert one.places()["fore"]["off_line"] == off


def test_a_natural_20_is_a_critical_failure_that_takes_the_place_off_line():
    play, one = armed()
    play.hit(one, "1m", {"control": 20, "situation": 1}, at="fore")
    assert all("off-line" in gun.fault(play.fight) for gun in one.weapons)
    play.repair(one, at="ir laser")
    assert one.weapons[0].fault(play.fight) == ""


def test_losing_a_crucial_section_disables_and_losing_all_destroys():
    play, one = table(sections=[{"name": "Fore"}, {"name": "Mid"}, {"name": "Aft", "vital": True}])
    for place, status in (("fore", "active"), ("aft", "disabled"), ("mid", "destroyed")):
        play.hit(one, "48m", at=place)
        assert one.status == status
    assert play.hit(one, "5m") == 0


@pytest.mark.parametrize("kind", ["command", "engineering"])
def test_losing_every_command_or_engineering_compartment_disables(kind):
    play, one = table(sections=[section(name, **{kind: 2, "cargo": 9}) for name in ("Fore", "Aft")])
    for place, status in (("fore", "active"), ("aft", "disabled")):
        play.hit(one, "2m", at=f"{place}/{kind}")
        assert one.status == status


def test_the_gm_repairs_by_points_percent_or_in_full():
    play, one = table(state={"fore:stun": 50, "fore:mortal": 60, "aft:wound": 30, "aft:all-off-line": 1})
    play.repair(one, at="fore", points=7, track="mortal")
    assert left(one, "fore") == (70, 120, 7)
    play.repair(one, percent=10)
    assert (left(one, "fore"), left(one, "aft")) == ((82, 120, 13), (120, 102, 60))
    play.repair(one)
    assert one.save() == {}


def test_the_gm_overrides_any_track_within_its_bounds():
    play, one = table()
    assert GAME.override(play.fight, one, "Fore", "", "30") == ("fore", "mortal", 60, 30)
    assert one.places()["fore"]["penalty"] == 5
    with pytest.raises(HullbreachError, match="0 to 120"):
        GAME.override(play.fight, one, "fore", "stun", "121")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"damage": "7"}, "ends in s, w or m"),
        ({"damage": "7m", "at": "aft/enginering"}, "Did you mean aft/engineering"),
    ],
)
def test_a_bad_hit_says_what_is_wrong(keys, says):
    one = cruiser()
    with pytest.raises(HullbreachError, match=says):
        Table(one).hit(one, **keys)
