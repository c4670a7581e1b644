"""The Hull Regions article, a sentence or a figure at a time."""

import pytest
from palladium_table import Table, build, example, gunboat, hit, hulk, mdc, regions, rules, texts

from hullbreach.errors import FaultsError

HALVES = [{"name": "Fore", "main_body": 200}, {"name": "Aft", "main_body": 400}]


def reaches_main_body(**keys):
    ship = hulk(options=keys.pop("options", None), armor_rating=keys.pop("armor_rating", 10))
    hit(ship, 50, at="hull/1", **keys)
    assert mdc(ship, "main-body", "hull/1") in ([4950, 99], [5000, 50])
    return mdc(ship, "main-body") == 4950


def test_the_main_body_is_one_value_or_several_pieces():
    assert mdc(hulk(), "main-body") == 5000
    assert mdc(build(doctrine="civilian", sections=HALVES), "fore/main-body", "aft/main-body") == [200, 400]


@pytest.mark.parametrize(("each", "gap"), [(99, "10 less"), (101, "10 more")])
def test_regions_total_the_main_body_section_they_compose(each, gap):
    assert sum(regions(build(main_body=1000, regions=[{"count": 10, "mdc": 100}]))) == 1000
    with pytest.raises(FaultsError, match=gap):
        build(main_body=1000, regions=[{"count": 10, "mdc": each}])


def test_regions_need_not_be_equal():
    assert mdc(example("destroyer"), "engines/10", "cargo/20", "hull/50") == [200, 50, 100]


def test_a_ship_has_at_least_two_regions():
    assert regions(build(main_body=200, regions=[{"count": 2, "mdc": 100}])) == [100, 100]
    with pytest.raises(FaultsError, match="fighter or shuttle"):
        build(main_body=200, regions=[{"mdc": 200}])


@pytest.mark.parametrize(("rating", "reaches"), [(21, False), (22, True)])
def test_direct_fire_ten_above_the_armor_rating_damages_the_main_body(rating, reaches):
    assert reaches_main_body(armor_rating=12, rating=rating) is reaches


def test_capital_weapons_damage_the_main_body_whatever_their_rating():
    assert reaches_main_body(armor_rating=30, rating=0, capital=True)


@pytest.mark.parametrize(("die", "left"), [(12, [4940, 99]), (13, [5000, 40])])
def test_a_called_shot_over_14_with_bonuses_forces_direct_fire_onto_a_region(die, left):
    target = hulk()
    Table(gunboat(rating=20, strike=2), target).attack({"strike": die, "damage": 6}, called=True, at="hull/3")
    assert mdc(target, "main-body", "hull/3") == left


@pytest.mark.parametrize(("rating", "reaches"), [(19, False), (20, True)])
def test_a_missile_below_weapon_rating_20_damages_the_single_region_it_hits(rating, reaches):
    assert reaches_main_body(missiles=1, size="short", rating=rating) is reaches


def test_an_icbm_always_hits_the_main_body():
    assert reaches_main_body(size="icbm", rating=0, armor_rating=50)


@pytest.mark.parametrize(
    ("size", "count", "combined"),
    [("mini", 50, 600), ("short", 25, 300), ("medium", 10, 125), ("long", 5, 60), ("cruise", 3, 25)],
)
def test_a_volley_needs_both_its_missiles_and_its_combined_rating(size, count, combined):
    plain = {"size": size, "options": {"heavy_missile_rating": False}}
    assert reaches_main_body(missiles=count, rating=500, **plain)
    assert not reaches_main_body(missiles=count - 1, rating=500, **plain)
    assert reaches_main_body(missiles=combined, rating=1, **plain)
    assert not reaches_main_body(missiles=combined - 1, rating=1, **plain)


@pytest.mark.parametrize(
    ("warhead", "volley", "combined", "rule"),
    [
        ("Fragmentation", 5, 45, "small-volley"),
        ("Armour piercing", 4, 60, "small-volley"),
        ("Armour piercing", 5, 75, "volley"),
        ("Light plasma", 10, 120, "volley"),
    ],
)
def test_the_articles_long_range_volleys(warhead, volley, combined, rule):
    launcher = gunboat(kind="missile", size="long", damage=None, warhead=warhead, volley=volley)
    steps = Table(launcher, hulk()).attack({"strike": 10})
    assert steps[rules(steps).index(rule)]["values"]["combined"] == combined


def test_main_body_damage_trickles_down_evenly_rounding_down():
    ship = hulk()
    hit(ship, 149, capital=True)
    assert regions(ship) == [98] * 50


def test_two_regions_that_are_ten_percent_each_take_five_percent():
    ship = build(main_body=2000, regions=[{"name": "a", "count": 2, "mdc": 100}, {"name": "b", "mdc": 1800}])
    hit(ship, 1000, capital=True)
    assert mdc(ship, "a/1", "a/2", "b/1") == [50, 50, 900]


def test_the_share_is_worked_in_whole_numbers():
    rows = [{"name": "small", "count": 30, "mdc": 100}, {"name": "large", "count": 35, "mdc": 200}]
    ship = build(main_body=10000, regions=rows)
    hit(ship, 350, capital=True)
    assert mdc(ship, "small/1", "large/1") == [97, 193]


def test_one_point_at_a_time_shuts_down_a_ship_whose_hull_is_intact():
    ship = hulk(main_body=200)
    for _ in range(199):
        hit(ship, 1, capital=True)
    assert ship.status == "active"
    hit(ship, 1, capital=True)
    assert (ship.status, regions(ship)) == ("disabled", [100, 100])


def test_a_destroyed_region_of_100_destroys_the_antenna_and_only_damages_the_turret():
    turret = {"name": "Turret", "damage": "1D6", "mdc": 200, "on": "hull/1"}
    ship = hulk(locations=[{"name": "Antenna", "mdc": 20, "on": "hull/1"}], weapons=[turret])
    hit(ship, 99, at="hull/1")
    assert mdc(ship, "antenna", "turret") == [20, 200]
    hit(ship, 1, at="hull/1")
    assert mdc(ship, "antenna", "turret") == [0, 150]
    assert ship.weapons[0].fault(Table(ship).fight) == ""


def test_losing_a_region_does_not_itself_reduce_the_main_body():
    ship = hulk()
    hit(ship, 100, at="hull/1")
    assert mdc(ship, "main-body", "hull/1") == [5000, 0]


def test_excess_is_halved_and_inflicted_on_the_main_body():
    ship = hulk()
    hit(ship, 300, at="hull/1")
    assert mdc(ship, "main-body", "hull/1", "hull/2") == [4900, 0, 98]


def test_with_all_regions_destroyed_every_attack_does_double_to_the_main_body():
    ship = build(main_body=2000, regions=[{"count": 2, "mdc": 1000}])
    hit(ship, 1000, at="hull/1")
    hit(ship, 100, capital=True)
    assert mdc(ship, "main-body") == 1900
    hit(ship, 950, at="hull/2")
    hit(ship, 100)
    assert mdc(ship, "main-body") == 1700
    hit(ship, 100, capital=True)
    assert mdc(ship, "main-body") == 1500


def test_each_section_may_have_its_own_armor_rating():
    ship = example("carrier-in-thirds", force_field=None)
    hit(ship, 100, rating=25, at="fore/hull/1")
    hit(ship, 100, rating=25, at="aft/hull/1")
    assert mdc(ship, "fore/main-body", "fore/hull/1", "aft/main-body") == [20000, 300, 19900]


@pytest.mark.parametrize(("rating", "left"), [(11, 8000), (12, 7950)])
def test_excess_is_ignored_unless_it_defeats_the_main_bodys_armor_rating(rating, left):
    ship = example("destroyer")
    hit(ship, 300, rating=rating, at="engines/1")
    assert mdc(ship, "main-body", "engines/1") == [left, 0]


def test_the_pirates_two_attacks_on_the_destroyer():
    ship = example("destroyer")
    steps = hit(ship, 300, rating=12, at="engines/1")
    assert "Engines 1 absorbs 200 and is destroyed; half of the 100 left over reaches the Main Body" in texts(steps)
    hit(ship, 2000, capital=True)
    assert mdc(ship, "main-body") == 8000 - 2050
    assert regions(ship, "engines") == [0] + [149] * 9
    assert regions(ship, "cargo") == [38] * 20
    assert regions(ship) == [75] * 50


def test_2050_at_once_costs_the_regions_51_12_and_25():
    steps = hit(example("destroyer"), 2050, capital=True)
    assert [step["values"]["each"] for step in steps if step["rule"] == "wear"] == [51, 12, 25]


def test_the_destroyers_answer():
    ship = example("pirate")
    hit(ship, 1800, capital=True)
    assert regions(ship) == [100 - 36] * 50
    hit(ship, 1000, missiles=10, size="long", rating=12)
    assert regions(ship) == [44] * 50
    hit(ship, 80, at="hull/1")
    assert mdc(ship, "main-body") == 2200 - 18
    hit(ship, 120, at="hull/2")
    assert mdc(ship, "main-body") == 2200 - 18 - 38 == 5000 - 2856
    assert regions(ship) == [0, 0] + [44] * 48
    assert (mdc(ship, "antenna"), regions(ship, "light-laser")) == (0, [150] * 6)


@pytest.mark.parametrize(
    ("doctrine", "main_body", "count", "each"),
    [
        pytest.param("caf", 80_000, 200, 400, id="the CAF's Packmaster"),
        pytest.param("caf", 2_000, 200, 10, id="the CAF always uses 200 regions"),
        pytest.param("tge", 350_000, 1750, 200, id="the TGE's Doombringer"),
        pytest.param("civilian", 5_000, 50, 100, id="civilian regions have 100 each"),
        pytest.param("military", 8_000, 100, 80, id="military ships have 100 regions"),
    ],
)
def test_doctrines(doctrine, main_body, count, each):
    assert regions(build(doctrine=doctrine, main_body=main_body)) == [each] * count
