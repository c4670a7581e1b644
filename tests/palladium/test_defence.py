"""Shooting at missiles, dodging what is left of them, and the field's facing."""

import pytest
from palladium_table import Table, build, gunboat, hit, hulk, mdc, repair, rules

from hullbreach.engine.schema import check
from hullbreach.engine.situation import facing_shown
from hullbreach.games.palladium.game import GAME

LASER = {"name": "Laser", "damage": "1D6"}
FIELD = {"mdc": 100, "variable": True}


def under_fire(target):
    """Each missile that arrives does 10."""
    return Table(gunboat(kind="missile", size="long", damage=10, volley=10, rate=9), target)


def dealt(steps):
    return steps[0]["values"]["dealt"]


@pytest.mark.parametrize(("bonus", "die", "downed"), [(0, 7, False), (2, 5, False), (2, 6, True), (20, 1, False)])
def test_shooting_at_a_volley_needs_a_strike_with_the_guns_bonus(bonus, die, downed):
    table = under_fire(hulk(weapons=[LASER | {"strike": bonus}]))
    steps = table.attack({"strike": 9, "intercept": die} | ({"blast": 100} if downed else {}))
    assert dealt(steps) == (0 if downed else 100)


def test_no_more_missiles_are_shot_down_than_were_fired():
    table = under_fire(hulk(weapons=[LASER]))
    steps = table.attack({"strike": 9, "intercept": 8, "blast": 1, "missiles": 4}, volley=2)
    assert steps[-1]["values"] == {"downed": 2, "left": 0}


def test_a_gun_with_no_shot_left_cannot_shoot_at_a_volley():
    table = under_fire(hulk(weapons=[LASER]))
    assert ["intercept" in rules(table.attack({"strike": 9})) for _ in range(2)] == [True, False]


def test_a_surprised_ship_cannot_shoot_at_a_volley():
    table = under_fire(hulk(weapons=[LASER]))
    table.fight.surprise, table.fight.surprise_round = "side-0", 1
    assert "intercept" not in rules(table.attack({"strike": 9}))


@pytest.mark.parametrize(
    ("keys", "shoots"),
    [
        ({"arcs": "front"}, True),
        ({"arcs": "back"}, False),
        ({"kind": "missile", "size": "medium"}, True),
        ({"kind": "missile", "size": "long"}, False),
    ],
)
def test_only_a_light_weapon_that_bears_shoots_at_a_volley(keys, shoots):
    assert ("intercept" in rules(under_fire(hulk(weapons=[LASER | keys])).attack({"strike": 9}))) is shoots


def test_a_volley_shot_down_to_three_can_be_dodged():
    table = under_fire(hulk(dodge=0, weapons=[LASER]))
    steps = table.attack({"strike": 9, "intercept": 8, "blast": 31, "dodge": 9}, volley=6)
    assert (rules(steps)[-1], dealt(steps)) == ("dodge", 0)


def test_a_new_round_brings_back_the_dodges():
    table = Table(gunboat(rate=9), hulk(dodge=0, attacks=1))
    assert ["dodge" in rules(table.attack({"strike": 9})) for _ in range(2)] == [True, False]
    table.run(table.fight.begin_round)
    assert "dodge" in rules(table.attack({"strike": 9}))


def test_the_tactics_fire_just_four_missiles_at_a_small_craft():
    table = under_fire(build(main_body=900))
    launcher, craft = table.fight.ships[0].weapons[0], table.fight.ships[1]
    assert (
        dealt(
            table.run(lambda: GAME.tactician.fire(launcher.ship, launcher, craft, 1, False, table.fight), {"strike": 9})
        )
        == 40
    )


def test_attacks_and_hits_strike_the_facing_that_the_ship_has_turned():
    target = hulk(force_field=FIELD)
    table = Table(gunboat(damage=10), target)
    table.situation("facing", "left", "ship")
    table.attack({"strike": 9})
    facing = facing_shown(table.fight.conditions, target)
    table.run(lambda: GAME.hit(table.fight, target, check(GAME.hit_keys, {"damage": 5}), facing))
    assert target.save() == {"field/left": 15}


def test_a_hit_by_a_named_attacker_strikes_the_facing_turned_to_it(cli):
    cli("start b carrier-in-thirds.toml vs pirate.toml destroyer.toml")
    cli("situation b facing=back --who long-watch --against pirate")
    cli("hit b long-watch 7")
    places = cli("hit b long-watch 100 --by Pirate --json").json["ships"]["long-watch"]["places"]
    assert [places[f"field/{facing}"]["mdc"] for facing in ("front", "back")] == [4993, 4900]


def test_a_repair_adds_nothing_to_a_field_whose_points_were_only_moved():
    ship = hulk(force_field=FIELD)
    ship.field.draw("front", 50)
    hit(ship, 4)
    repair(ship, at="field/back", points=10)
    assert mdc(ship, "field/front", "field/back") == [146, 94]
