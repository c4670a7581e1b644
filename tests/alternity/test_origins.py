"""A step that a ruling shaped says so."""

import pytest
from alternity_table import Table, section, ship

from hullbreach.engine.steps import Modifier


def origins(play, *rules):
    return [step["origin"] for step in play.told if step["rule"] in rules]


@pytest.mark.parametrize(
    ("keys", "origin"),
    [
        ({"link": 1}, "book"),
        ({"link": 3}, "article"),
        ({"link": 4}, "ruling"),
        ({"link": 1, "range": "medium"}, "ruling"),
        ({"link": 1, "extra": [Modifier(7, "fog")]}, "book"),
        ({"link": 1, "extra": [Modifier(8, "fog")]}, "ruling"),
    ],
)
def test_the_steps_of_an_attack(keys, origin):
    red, blue = ship("Red", weapons=[{"name": "IR laser", "count": 4}]), ship("Blue")
    play = Table(red, blue)
    play.attack(red, blue, **keys)
    assert origins(play, "aim", "battery") == [origin]


@pytest.mark.parametrize(("lost", "origin"), [(9, "article"), (23, "ruling")])
def test_an_exact_tenth_is_a_ruling_where_fives_would_differ(lost, origin):
    one = ship(hull="heavy freighter", state={"fore:mortal": lost})
    play = Table(one)
    play.hit(one, "1m", at="fore")
    assert origins(play, "section-penalty") == [origin]


def test_an_earlier_tenth_is_checked_at_its_own_penalty_by_ruling():
    one = ship()
    play = Table(one)
    play.hit(one, "12m", at="fore")
    assert origins(play, "section-check") == ["ruling", "article"]


def test_an_ordinary_ship_keeps_its_secondary_damage_by_ruling():
    for one, origin in ((ship(sections=[section("Hull", Fore=9, Aft=9)]), "ruling"), (ship(), "book")):
        play = Table(one)
        play.hit(one, "2w", at="fore")
        assert origins(play, "secondary") == [origin]


def test_hits_that_stay_on_a_wreck_are_explained_once():
    one = ship(sections=[section("Fore", Closet=1, Hold=40), {"name": "Aft"}])
    play = Table(one)
    play.hit(one, ["1m", "1m", "1m"], at="closet")
    assert origins(play, "stays") == ["ruling"]
