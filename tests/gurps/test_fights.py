"""The stock fleet, and what holds for any fight between its ships."""

import tomllib
from functools import cache

import pytest
from gurps_table import STOCK, Table, battery, build, ship
from hypothesis import given, settings
from hypothesis import strategies as st

from hullbreach import Battle, show
from hullbreach.dice.rolls import Rolls
from hullbreach.engine import tactics
from hullbreach.engine.blueprint import Blueprint
from hullbreach.engine.rulebook import rulebook
from hullbreach.engine.steps import Log
from hullbreach.engine.wording import tell
from hullbreach.games.gurps.game import GAME

FILES = {path.stem: path for path in [*sorted((GAME.folder / "stock").glob("*.toml")), GAME.folder / "starter.toml"]}
NAMES = st.sampled_from(list(FILES))


def keys(name):
    return tomllib.loads(FILES[name].read_text(encoding="utf-8")) | {"craft": []}


@cache
def blueprint(name):
    return Blueprint.check(GAME, STOCK, keys(name))


def play(table, seed, logged=False):
    fight = table.fight
    fight.rolls, fight.log = Rolls(seed), Log() if logged else None
    fight.round = 0
    tactics.play_out(fight, 6)
    # Crew are flagged for the GM's sake, so only when a log listens.
    return [{key: lost for key, lost in one.save().items() if "crew/" not in key} for one in table.ships]


@pytest.mark.parametrize("name", list(FILES))
def test_a_stock_ship_is_clean_armed_and_can_be_shown(name):
    one = build(keys(name))
    assert not GAME.figures(one).warnings
    assert one.weapons
    assert sum(len(panel.cells) for panel in GAME.draw(one).panels) == 20
    for table in GAME.crib(one) + GAME.advise(one, STOCK, None):
        assert all(len(row) == len(table.columns) for row in table.rows)


def test_the_fleet_runs_from_a_roomy_habitat_to_a_dense_monitor():
    habitat, monitor = (GAME.figures(build(keys(f"gurps-{name}"))).stats for name in ("habitat", "monitor"))
    assert (habitat["combat_sm"] - habitat["sm"], habitat["ddr_multiplier"]) == (1, 0.8)
    assert monitor["combat_sm"] - monitor["sm"] == -2


@pytest.mark.slow
@settings(max_examples=40)
@given(NAMES, NAMES, st.integers(0, 10**6), st.booleans())
def test_any_fight_adds_up_saves_rewinds_and_needs_no_log(red, blue, seed, weakest):
    table = Table(blueprint(red).build(), blueprint(blue).build())
    for one in table.ships:
        one.tactics.weakest = weakest
        one.mark()
    told = play(table, seed, logged=True)
    steps = table.fight.log.steps
    assert all(tell(step, rulebook(GAME), {})["text"] for step in steps)
    for one, name, state in zip(table.ships, (red, blue), told, strict=True):
        for place in one.places():
            here = [step for step in steps if (step.ship, step.place) == (one.id, place)]
            # A repair takes a system one step back, from disabled to working.
            mended = sum(step.rule == "job-repair" for step in here)
            assert sum(step.values.get("lost", 0) for step in here) - mended == state.get(place, 0)
        assert not any(one.state_fault(key, lost) for key, lost in one.save().items())
        (again := blueprint(name).build()).load(one.save())
        assert (again.places(), again.status, again.profile()) == (one.places(), one.status, one.profile())
        GAME.draw(one)
    # A fight in between fills the weapons' caches, which must not change the next.
    for other in (seed + 1, seed):
        for one in table.ships:
            one.rewind()
        quiet = play(table, other)
    assert quiet == told


def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw():
    armored = [battery("tertiary"), {"system": "steel armor", "ddr": 120}]
    assert not tactics.play_out(Table(ship(armored), ship(armored)).fight)


def test_the_tactics_pick_the_mode_and_warhead_that_can_pierce():
    def fired(weapon, ddr):
        table = Table(one := ship([weapon]), target := ship([{"system": "steel armor", "ddr": ddr}]))
        table.do(lambda: GAME.tactician.fire(one, one.weapons[0], target, 1, False, table.fight))
        return table

    beam = battery(modes=[{"name": "rapid", "rate": "rapid"}])
    assert [fired(beam, ddr).values("strike")[0]["mode"] for ddr in (2, 200)] == ["rapid", "standard"]
    launcher = battery(weapon="missile", warheads=[{"name": "conventional", "count": 1}, {"name": "25 kt", "count": 1}])
    assert [fired(launcher, ddr).values("ammunition")[0]["warhead"] for ddr in (2, 900)] == ["conventional", "25 kt"]


def test_aiming_at_the_weakest_place_finds_a_gap_in_the_armor():
    table = Table(one := ship([battery()]), target := ship(["steel armor"] * 3))
    target.load({"front/2": 2})
    one.tactics.weakest = True
    table.do(lambda: GAME.tactician.fire(one, one.weapons[0], target, 1, False, table.fight), {"strike": 10})
    assert [step["place"] for step in table.steps if step["rule"] == "armor-gap"] == ["front/2"]


def test_fighters_out_of_range_for_one_round_fight_from_the_second():
    battle = Battle.start({"red": ["gurps-fighter"], "blue": ["gurps-fighter"]}, seed=1)
    battle.act("situation", range="extreme", rounds=1)
    told = [step["rule"] for step in battle.auto()["steps"] if step["rule"] in ("round", "attack")]
    assert told[:3] == ["round", "round", "attack"]
    assert battle.status()["winner"]


def test_the_stock_carriers_fighters_fit_its_hangars():
    assert show("gurps-escort-carrier")["warnings"] == []


def test_sisters_share_a_planned_shot_but_not_a_magazine():
    boats = [blueprint("gurps-missile-boat").build() for _ in range(2)]
    marks = [blueprint("gurps-freighter").build() for _ in range(2)]
    table = Table(*boats, *marks)

    def planned(boat, mark):
        return GAME.tactician.best_shot(boat, boat.weapons[0], mark, table.fight.engagement(boat, mark), 3)

    assert planned(boats[0], marks[0]) is planned(boats[1], marks[1])
    for _ in range(6):
        boats[1].begin_round(table.fight)
        table.do(
            lambda: GAME.tactician.fire(boats[1], boats[1].weapons[0], marks[1], 1, False, table.fight), {"strike": 17}
        )
    assert [boat.weapons[0].ammo["conventional"].left for boat in boats] == [19, 1]
    assert [planned(boat, marks[1]).volley.shots for boat in boats] == [3, 1]


def test_a_veiled_step_keeps_the_attackers_damage_and_divisor_back():
    defences = ["force screen", "hardened organic armor", "fusion torch"]
    table = Table(ship([battery(weapon="particle", damage="1dx79", divisor=37)]), ship(defences, tl=11))
    table.attack({"strike": 6, "dodge": 17, "damage": 6, "slot": [5, 6]}, range="long")
    told = []
    for step in table.steps[1:]:
        veiled = GAME.rules[step["rule"]].veiled
        if step["ship"] == "ship-1":
            told.append(step["text"] if veiled is None else veiled.format(**step["values"]))
    # The screen stops 150 / 37 of the 237, and the armour 7 / 10.
    assert "233 gets through the armour" in told
    assert not any(secret in " ".join(told) for secret in ("79", "474", "37", "divi"))
