"""What the GM is told of the slot that is knocked out."""

from gurps_table import Table, battery, condition, ship

GUNNER = [{"name": "Ada", "station": "laser"}]


def test_a_split_slot_is_marked_as_a_ruling():
    table = Table(ship([["habitat", "cargo hold"]]))
    table.hit(15, at="front/1")
    assert [step["origin"] for step in table.steps if step["rule"] == "split-slot"] == ["ruling"]
    table.hit(15, at="front/2")
    assert table.values("split-slot") == []


def test_a_hit_flags_the_gunner():
    table = Table(ship([battery()], named_crew=GUNNER))
    table.hit(15, at="front/1")
    assert table.values("station-hit") == [{"crew": "Ada"}]


def test_a_malfunction_is_no_hit_on_the_gunner():
    table = Table(ship([battery()], named_crew=GUNNER), ship())
    table.attack({"strike": 18})
    assert (condition(table.ships[0], "front/1"), table.values("station-hit")) == ("disabled", [])
