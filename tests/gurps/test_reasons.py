"""Figures that change between the sheet and the log have a step that says why."""

from gurps_table import Table, battery, ship


def test_a_shells_speed_is_told_before_its_damage():
    table = Table(ship([battery(weapon="railgun")]), ship())
    table.attack({"strike": 10})
    assert "At 2 miles a second, 6dx6 is multiplied by 2" in [step["text"] for step in table.steps]
    table = Table(ship([battery(weapon="missile")]), ship())
    table.attack({"strike": 10})
    assert table.values("closing-speed") == []


def test_a_worn_screen_is_told_as_restored():
    table = Table(ship(["force screen"], tl=11))
    table.hit(100, at="front")
    table.do(table.fight.begin_round)
    assert table.values("screen-restored") == [{"ddr": 150}]
    table.do(table.fight.begin_round)
    assert table.values("screen-restored") == []
