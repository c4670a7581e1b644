"""The far side of thresholds, and what the GM is told. The hull is SM +10, with 150 dHP and HT 13."""

from gurps_table import Table, battery, condition, ship

from hullbreach.games.gurps.game import GAME

ENGINE = "fusion torch"


def origins(one, rule):
    steps = [step for step in GAME.figures(one).steps if step.rule == rule]
    return [step.values.get("origin", GAME.rules[rule].origin) for step in steps]


def test_semi_ablative_armor_wears_from_exactly_10_damage():
    table = Table(ship(["ice armor"] * 6))
    table.hit(9, at="front/1")
    assert table.values("ablation") == []
    table.hit(10, at="front/1")
    assert table.values("ablation") == [{"worn": 1, "ddr": 11}]


def test_a_gap_where_the_worn_armor_was_costs_the_rest_nothing():
    table = Table(ship(["ice armor", "steel armor"]))
    table.hit(75, {"slot": 6}, at="front/1", divisor="ignores")
    table.hit(11, at="front/1")
    assert table.values("armor")[0]["stops"] == 10


def test_each_multiple_of_dhp_is_rolled_for_once():
    table = Table(ship())
    table.hit(300, {"slot": 2, "ht": 13}, at="front/1")
    assert len(table.values("survival")) == 1
    table.hit(1, at="front/1")
    assert table.values("survival") == []


def test_a_gutted_rear_passes_damage_to_the_center():
    one = ship()
    for place, slot in one.frame.slots.items():
        if place.startswith("rear"):
            one.set_condition(slot, 0)
    Table(one).hit(15, at="rear/2")
    assert (condition(one, "central/2"), condition(one, "front/2")) == ("disabled", "working")


def test_a_ship_at_0_dhp_acts_on_its_lowered_hnd():
    first, second = ship([ENGINE], acceleration=10), ship([ENGINE])
    first.dhp.left = 0
    first.refresh()
    table = Table(first, second)
    table.do(table.fight.begin_round)
    assert [(actor.ship, actor.initiative) for actor in table.fight.order] == [(second, -2), (first, -3)]


def test_only_whole_ecm_systems_count():
    target = ship(["defensive ecm", ["defensive ecm", "cargo hold"]])
    assert Table(ship([battery()]), target).modifiers()["ECM"] == -2


def test_a_corrosion_beam_halves_organic_armor():
    table = Table(ship([battery(weapon="conversion", divisor=1)]), ship(["organic armor"] * 2))
    table.attack({"strike": 10, "damage": 3}, at="front")
    assert table.values("armor")[0]["stops"] == 15


def guarded():
    return Table(ship([battery(weapon="missile")]), ship([battery(point_defense=True)], acceleration=10))


def test_point_defense_fires_again_in_the_next_round():
    table = guarded()
    for _ in range(2):
        table.do(table.fight.begin_round)
        table.attack({"strike": 10, "point-defense": 10})
        assert table.values("point-defense")[0]["stopped"] == 1


def test_a_critical_failure_in_point_defense_disables_the_battery():
    table = guarded()
    table.attack({"strike": 10, "point-defense": 18, "damage": 6, "slot": 6})
    assert condition(table.ships[1], "front/1") == "disabled"


def test_the_front_is_marked_as_a_ruling_only_when_nothing_is_stated():
    table = Table(ship(), ship())
    table.hit(1)
    assert [step["origin"] for step in table.steps if step["rule"] == "facing"] == ["ruling"]
    table.hit(1, at="front")
    assert table.values("facing") == []
    table = Table(ship(), ship(), facing="rear")
    table.hit(1, {"slot": 1})
    assert (table.values("facing"), table.steps[0]["place"]) == ([], "rear/1")


def test_a_partly_hardened_section_is_marked_as_a_ruling():
    assert origins(ship(["hardened steel armor", "steel armor"]), "section-ddr") == ["ruling", "article", "article"]


def test_the_row_that_needs_exact_thirds_is_marked_as_a_ruling():
    roomy = ["open space"] * 5 + ["habitat"]
    assert origins(ship(roomy, [["habitat", "cargo hold", "cargo hold"]]), "combat-sm") == ["ruling"]
    assert origins(ship(roomy), "combat-sm") == ["article"]


def test_only_a_size_below_the_tables_is_an_estimate():
    def estimated(weapon, **keys):
        return ship([weapon], sm=4, **keys).weapons[0].estimated

    assert not estimated(battery(rate="rapid"))
    assert estimated(battery(weapon="gun", rate="rapid"))
    assert estimated(battery("medium"))
    assert not estimated(battery("medium"), tables={"gurps_weapon_sizes": {"+3": ["1 MJ", 7, 14]}})


def test_a_guns_least_speed_and_a_previews_share_are_told():
    assert "x speed of at least 2" in GAME.describe(ship([battery(weapon="railgun")]).weapons[0])["notes"]
    preview = Table(ship([battery(weapon="missile")]), ship()).preview(speed=1.5)
    assert preview.damage == "108 to 648 a hit: 6dx12 (2) crushing, multiplied by 1.5"


def test_the_alert_says_in_which_round_the_ship_explodes():
    reactor = ("control room", "antimatter reactor")
    for acceleration, when in ((0.1, "this round"), (10, "next round")):
        table = Table(ship([ENGINE]), ship([ENGINE], cores=reactor, acceleration=acceleration))
        table.do(table.fight.begin_round)
        table.hit(15, {"ht": 14}, at="rear/core")
        assert when in GAME.draw(table.ships[1]).alerts[0]


def test_repairing_something_else_does_not_stop_an_explosion():
    one = ship()
    one.fuse.count = 1
    Table(one).repair(at="front/1")
    assert one.fuse.count == 1


def test_with_armor_density_off_the_ddr_is_the_books():
    assert origins(ship(["steel armor"], options={"armor_density": False}), "section-ddr") == ["book"] * 3


def test_a_disabled_ship_is_not_shown_with_a_dodge():
    one = ship([ENGINE])
    assert "dodge 4" in GAME.draw(one).summary
    Table(one).hit(15, at="bridge")
    assert "no dodge" in GAME.draw(one).summary
