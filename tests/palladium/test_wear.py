"""What the steps say of wear, holes and collateral, and where each says it comes from."""

import pytest
from palladium_table import Table, build, hit, hulk, rules, texts


def origins(steps, rule):
    return [step["origin"] for step in steps if step["rule"] == rule]


def test_a_hit_on_a_hole_is_marked_as_a_ruling():
    ship = hulk()
    assert [origins(hit(ship, 100, at="hull/1"), "region-hit") for _ in range(2)] == [["article"], ["ruling"]]


@pytest.mark.parametrize(("option", "spared", "collateral"), [("direct", ["ruling"], []), ("any", [], ["house"])])
def test_the_fate_of_a_gun_on_a_region_worn_away_is_told_with_its_origin(option, spared, collateral):
    ship = hulk(weapons=[{"name": "Gun", "damage": 1, "mdc": 50, "on": "hull/2"}], options={"collateral": option})
    hit(ship, 99, at="hull/2")
    steps = hit(ship, 50, capital=True)
    assert (origins(steps, "spared"), origins(steps, "collateral")) == (spared, collateral)
    assert ship.weapons[0].fault(Table(ship).fight) == ("Gun is destroyed." if collateral else "")


def test_wear_gives_the_common_figure_when_some_regions_differ():
    ship = hulk()
    hit(ship, 50, at="hull/1")
    assert texts(hit(ship, 100, capital=True))[-1] == "Hull: 50 regions lose 2 each, leaving 98 in 49 of them"


def test_a_hull_of_many_kinds_is_stripped_once_after_all_are_worn():
    ship = build(main_body=60, regions=[{"mdc": mdc} for mdc in (10, 20, 30)])
    assert rules(hit(ship, 60, capital=True))[2:] == ["wear", "wear", "wear", "stripped", "shutdown"]
