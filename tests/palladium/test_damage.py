"""The rulings and book rules about damage, places, repair and overrides."""

import pytest
from palladium_table import Table, build, example, hit, hulk, mdc, override, regions, repair, rules, texts

from hullbreach.errors import HullbreachError
from hullbreach.games.palladium.game import GAME

MAST = [{"name": "Mast", "mdc": 120, "on": "hull/2"}]


def thirds(**keys):
    return example("carrier-in-thirds", **{"force_field": None, **keys})


def pair(**keys):
    return build(main_body=2000, regions=[{"count": 2, "mdc": 1000}], **keys)


@pytest.mark.parametrize(("damage", "status"), [(299, "active"), (300, "destroyed")])
def test_a_small_craft_is_one_pool_with_no_armor_test(damage, status):
    craft = build(main_body=300, armor_rating=20, hull_armor_rating=20)
    hit(craft, damage, rating=1)
    assert (craft.places(), craft.status) == ({"main-body": {"mdc": 300 - damage, "mdc_max": 300}}, status)


@pytest.mark.parametrize(("rating", "left"), [(7, 100), (8, 60)])
def test_a_rating_must_equal_the_hulls_armor(rating, left):
    ship = hulk(hull_armor_rating=8)
    hit(ship, 40, rating=rating, at="hull/1")
    assert mdc(ship, "hull/1") == left


@pytest.mark.parametrize(("strike", "left"), [(8, [100, 5000]), (9, [0, 5000]), (10, [0, 5000]), (11, [0, 4980])])
def test_with_the_strike_test_the_total_must_exceed_the_armor(strike, left):
    ship = hulk(hull_armor_rating=8, options={"armor_test": "strike"})
    hit(ship, 140, rating=1, strike=strike, at="hull/1")
    assert mdc(ship, "hull/1", "main-body") == left


def test_the_strike_test_asks_for_the_total_only_where_it_matters():
    ship = hulk(options={"armor_test": "strike"})
    hit(ship, 100, capital=True)
    with pytest.raises(HullbreachError, match="strike total"):
        hit(ship, 100)


def test_a_group_and_a_location_may_have_their_own_armor():
    rows = [{"name": "belt", "mdc": 100, "armor_rating": 15}, {"mdc": 100}]
    ship = build(main_body=200, regions=rows, locations=[{"name": "Mast", "mdc": 50, "armor_rating": 11}])
    for place in ("belt/1", "hull/1", "mast"):
        hit(ship, 30, at=place, called=True)
    assert mdc(ship, "belt/1", "hull/1", "mast") == [100, 70, 50]


def test_half_the_excess_rounds_down_and_on_a_destroyed_region_all_is_excess():
    ship = hulk()
    hit(ship, 103, at="hull/1")
    assert mdc(ship, "main-body") == 4999
    hit(ship, 41, at="hull/1")
    assert mdc(ship, "main-body") == 4979


def test_a_location_named_without_a_called_shot_means_its_region():
    ship = hulk(locations=MAST)
    hit(ship, 30, at="Mast")
    assert mdc(ship, "mast", "hull/2") == [120, 70]


def test_a_called_shot_at_a_location_damages_only_that():
    ship = hulk(locations=MAST)
    hit(ship, 900, at="mast", called=True, capital=True)
    assert ship.save() == {"mast": 120}


def test_missiles_cannot_be_called():
    ship = hulk()
    steps = hit(ship, 100, at="hull/1", called=True, missiles=5, size="long", rating=12)
    assert "Note: missiles cannot make a called shot" in texts(steps)
    assert mdc(ship, "main-body") == 4900


def test_collateral_happens_once():
    ship = hulk(locations=MAST)
    hit(ship, 100, at="hull/2")
    hit(ship, 100, at="hull/2")
    assert mdc(ship, "mast") == 70


@pytest.mark.parametrize(("collateral", "left"), [("direct", 120), ("any", 70)])
def test_a_region_worn_away_spares_its_locations_unless_the_option_says(collateral, left):
    ship = hulk(locations=MAST, options={"collateral": collateral})
    hit(ship, 90, at="hull/2")
    hit(ship, 500, capital=True)
    hit(ship, 500, capital=True)
    assert mdc(ship, "hull/2", "mast") == [0, left]


def test_doubling_starts_with_the_next_attack():
    ship = pair()
    hit(ship, 1000, at="hull/1")
    assert "stripped" in rules(hit(ship, 1200, at="hull/2"))
    assert mdc(ship, "main-body") == 1900


@pytest.mark.parametrize(("rating", "left"), [(4, 2000), (5, 1800)])
def test_a_stripped_hull_tests_the_hulls_armor_but_not_the_main_bodys(rating, left):
    ship = pair(hull_armor_rating=5, armor_rating=18)
    override(ship, "hull", 0)
    hit(ship, 100, rating=rating)
    assert mdc(ship, "main-body") == left


def test_each_section_is_stripped_on_its_own():
    ship = thirds()
    override(ship, "fore/hull", 0)
    hit(ship, 100, capital=True, at="fore")
    hit(ship, 100, capital=True, at="aft")
    assert mdc(ship, "fore/main-body", "aft/main-body", "aft/hull/1", "amidships/hull/1") == [19800, 19900, 398, 400]


def test_a_region_repaired_on_its_own_ends_the_doubling_until_it_wears_away():
    ship = pair()
    hit(ship, 2000, capital=True)
    repair(ship, at="main-body")
    repair(ship, at="hull/2", points=100)
    hit(ship, 150, capital=True)
    assert mdc(ship, "main-body", "hull/1", "hull/2") == [1850, 0, 25]
    hit(ship, 50, capital=True)
    hit(ship, 50, capital=True)
    assert mdc(ship, "main-body") == 1700


@pytest.mark.parametrize(
    ("damage", "status"), [(4999, "active"), (5000, "disabled"), (5199, "disabled"), (5200, "destroyed")]
)
def test_shutdown_and_explosion(damage, status):
    ship = hulk(explodes_at=-200)
    hit(ship, damage, capital=True)
    assert (ship.status, mdc(ship, "main-body")) == (status, 5000 - damage)


def test_a_ship_with_no_threshold_never_explodes():
    ship = hulk()
    hit(ship, 10**9, capital=True)
    assert (ship.status, min(regions(ship))) == ("disabled", 0)


def test_a_section_at_zero_loses_its_weapons_and_a_vital_one_shuts_the_ship_down():
    ship = thirds(weapons=[{"name": "Lance", "damage": "1D6", "on": "fore"}])
    hit(ship, 20000, capital=True, at="fore")
    assert (ship.status, ship.weapons[0].fault(Table(ship).fight)) == ("active", "Lance was lost with its section.")
    hit(ship, 20000, capital=True, at="aft")
    assert ship.status == "disabled"


def test_sections_explode_by_their_sum():
    ship = thirds()
    hit(ship, 70000, capital=True, at="fore")
    hit(ship, 10999, capital=True, at="amidships")
    assert ship.status == "active"
    hit(ship, 1, capital=True, at="amidships")
    assert ship.status == "destroyed"


@pytest.mark.parametrize(("roll", "section"), [(1, "fore"), (2, "amidships"), (3, "amidships"), (4, "aft")])
def test_a_section_is_drawn_in_proportion_to_its_mdc(roll, section):
    ship = thirds()
    hit(ship, 7, {"section": roll}, capital=True)
    assert ship.save() == {f"{section}/main-body": 7}


def test_a_section_at_zero_is_not_drawn():
    ship = thirds()
    override(ship, "fore", 0)
    hit(ship, 7, {"section": 3}, capital=True)
    assert mdc(ship, "aft/main-body") == 19993


@pytest.mark.parametrize(
    ("at", "roll", "place"),
    [(None, 10, "engines/10"), (None, 11, "cargo/1"), (None, 80, "hull/50"), ("cargo", 3, "cargo/3")],
)
def test_a_region_is_drawn_from_the_section_or_the_group_named(at, roll, place):
    ship = example("destroyer")
    hit(ship, 7, {"region": roll}, at=at)
    assert ship.save() == {place: 7}


def test_the_facing_struck_absorbs_first_and_the_rest_keeps_its_routing():
    ship = example("carrier-in-thirds")
    hit(ship, 4000, rating=1)
    hit(ship, 5100, capital=True, facing="port", at="aft")
    assert mdc(ship, "field/front", "field/left", "field/top", "aft/main-body") == [1000, 0, 5000, 19900]


def test_a_plain_field_is_one_pool():
    ship = hulk(force_field={"mdc": 50})
    hit(ship, 80, facing="top", at="hull/1")
    assert mdc(ship, "field", "hull/1") == [0, 70]


def test_without_hull_regions_everything_comes_off_the_main_body():
    ship = hulk(options={"hull_regions": False}, hull_armor_rating=15)
    hit(ship, 300, at="hull/1", called=True)
    assert ship.save() == {"main-body": 300}


def test_a_hit_on_1750_regions_is_a_few_lines_and_two_saved_numbers():
    ship = build(main_body=350_000, doctrine="tge")
    assert texts(hit(ship, 3500, capital=True))[1:] == [
        "The Main Body loses 3,500, leaving 346,500 of 350,000",
        "Hull: 1,750 regions lose 2 each, leaving 198",
    ]
    assert ship.save() == {"main-body": 3500, "hull:wear": 2}


def test_repairing_the_main_body_does_not_repair_regions():
    ship = hulk()
    hit(ship, 5000, capital=True)
    assert "Ship is running again" in texts(repair(ship, at="Main Body", points=9999))
    assert (mdc(ship, "main-body"), regions(ship), ship.status) == (5000, [0] * 50, "active")


def test_a_group_is_repaired_by_points_or_percent_and_its_state_stays_small():
    ship = hulk()
    hit(ship, 100, at="hull/1")
    hit(ship, 3000, capital=True)
    repair(ship, at="hull", points=10)
    repair(ship, at="hull", percent=25)
    assert regions(ship) == [35] + [75] * 49
    assert ship.save() == {"main-body": 3000, "hull:wear": 25, "hull/1": 40}
    repair(ship)
    assert ship.save() == {}


def test_a_section_is_repaired_with_its_regions():
    ship = thirds()
    for section in ("fore", "aft"):
        hit(ship, 1000, capital=True, at=section)
    repair(ship, at="fore")
    repair(ship, at="aft/main-body")
    assert ship.save() == {"aft/hull:wear": 20}


def test_an_override_reports_before_and_after_and_has_no_side_effects():
    ship = hulk(locations=MAST)
    assert override(ship, "Hull 2", 0) == ("hull/2", "mdc", 100, 0)
    assert override(ship, "main body", "-1,000", "MDC") == ("main-body", "mdc", 5000, -1000)
    assert (mdc(ship, "mast", "hull/1"), ship.status) == ([120, 100], "disabled")


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [("hull/1", 101, "0 to 100"), ("mast", -1, "0 to 120"), ("hull/51", 1, "hull/1 to hull/50"), ("mst", 1, "mast")],
)
def test_a_bad_override_says_why(place, value, message):
    with pytest.raises(HullbreachError, match=message):
        override(hulk(locations=MAST), place, value)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"missiles": 5}, "size of the missiles"),
        ({"size": "long", "capital": True}, "not both"),
        ({"at": "hull/3"}, "fore/hull/3, amidships/hull/3 or aft/hull/3"),
        ({"at": "fore", "called": True}, "region or a location"),
        ({"damage": ["300", "200"]}, "one figure"),
    ],
)
def test_a_bad_hit_says_why(keys, message):
    with pytest.raises(HullbreachError, match=message):
        hit(thirds(), **{"damage": 10, **keys})


def test_the_drawing_groups_alike_regions_into_runs():
    ship = hulk()
    hit(ship, 100, at="hull/3")
    hit(ship, 100, at="hull/4")
    runs = GAME.draw(ship).panels[0].grids[0].runs
    assert [(run.first, run.count, run.left) for run in runs] == [(1, 2, 100), (3, 2, 0), (5, 46, 100)]
