"""Engines, the stardrive and drifting."""

import pytest
from alternity_table import GAME, Table, read, section, ship

from hullbreach.engine import tactics
from hullbreach.errors import HullbreachError

GUN = {"name": "Gun", "damage": "1s/2s/3s"}
PILOT = {"name": "Kit", "station": "pilot", "skill": 16}
HULL = [{"name": "Fore"}, section("Aft", hold=20, drive=10)]
ADRIFT = {"aft/drive:all-off-line": 1}


def ids(parts):
    return [part.id for part in parts]


@pytest.mark.parametrize(
    ("name", "engines", "stardrives"),
    [
        *[(name, 1, 0) for name in ("Engines", "Induction engine", "Main drive", "Planetary thrusters")],
        *[(name, 0, 1) for name in ("Stardrive", "Star drive", "FTL drive", "Jump drive")],
        *[(name, 0, 0) for name in ("Engineering", "Drivesat relay", "Mass driver")],
    ],
)
def test_systems_and_compartments_are_known_by_name(name, engines, stardrives):
    for one in (ship(systems=[{"name": name}]), ship(sections=[section("Hull", **{name: 9})])):
        assert (len(one.engines), len(one.stardrives)) == (engines, stardrives)


def test_a_mark_overrides_the_name():
    rooms = [{"name": "Drive", "durability": 9, "engine": False}, {"name": "Pod", "durability": 9, "engine": True}]
    systems = [{"name": "Sail", "kind": "engine"}, {"name": "Engine spares", "kind": "other"}]
    one = ship(sections=[{"name": "Fore", "engine": True}, {"name": "Aft", "compartments": rooms}], systems=systems)
    assert ids(one.engines) == ["fore", "aft/pod", "systems/sail"]


def test_a_section_with_compartments_cannot_be_marked():
    with pytest.raises(HullbreachError, match="Mark one of them"):
        ship(sections=[section("Aft", hold=9) | {"engine": True}])


def test_an_engine_room_is_not_counted_beside_the_engines_in_it():
    one = ship(sections=HULL, systems=[{"name": "Engine", "on": "drive"}] * 2, state={"systems/engine-1:off-line": 1})
    assert (one.working_engines(), len(one.engines), one.drifting()) == (1, 2, False)


def test_a_ship_that_lists_no_engines_never_drifts():
    assert not ship(state={"aft:mortal": 60}).drifting()


def test_the_stardrive_needs_a_starfall_and_works_until_it_is_lost():
    drive = {"systems": [{"name": "Stardrive", "on": "aft"}]}
    assert not ship(**drive).stardrive_works()
    assert ship(starfall_ly=5).stardrive_works()
    assert ship(starfall_ly=5, **drive).stardrive_works()
    assert not ship(starfall_ly=5, state={"aft:mortal": 60}, **drive).stardrive_works()


def test_losing_the_last_engine_ends_a_maneuver_and_the_log_and_preview_say_why():
    red, blue = ship("Red", weapons=[GUN]), ship("Blue", sections=HULL)
    play = Table(red, blue)
    play.begin_round(1, 1)
    play.order(blue, "evade", {"control": 1})
    play.fire(red, blue, {"control": 20})
    assert play.values("aim", "step") == [3]
    play.hit(blue, "10m", at="drive")
    assert "Blue has no working engine, and is drifting" in play.text
    play.fire(red, blue, {"control": 20})
    assert (play.values("aim", "step"), "Blue is drifting, so it cannot evade" in play.text) == ([0], True)
    seen = play.preview(red, blue, maneuver="extreme")
    assert (seen.modifiers, "Blue is drifting, so it cannot evade" in seen.notes) == ([], True)


def test_an_engine_that_goes_off_line_ends_a_maneuver_within_the_phase():
    red, blue = ship("Red", weapons=[GUN]), ship("Blue", sections=HULL, systems=[{"name": "Engine", "on": "drive"}])
    play = Table(red, blue)
    play.begin_round(1, 1)
    play.order(blue, "evade", {"control": 1})
    play.fire(red, blue, {"control": 20})
    # One mortal point calls for a check against 20 at +1 step, which 19 and 4 fail.
    play.hit(blue, "1m", {"control": 19, "situation": 4}, at="drive")
    play.fire(red, blue, {"control": 20})
    assert (blue.drifting(), play.values("aim", "step")) == (True, [0])


def test_a_drifting_ship_neither_evades_nor_withdraws():
    # The drive is destroyed, as the crew would restart one that was only off-line.
    wrecked = {"aft/drive:mortal": 10, "fore:mortal": 48}
    red, blue = ship("Red"), ship("Blue", sections=HULL, named_crew=[PILOT], state=wrecked)
    play = Table(red, blue)
    blue.tactics.withdraw = 10
    play.begin_round(1, 1, 1)
    with pytest.raises(HullbreachError, match="drifting"):
        play.order(blue, "evade")
    play.do(lambda: tactics.play_round(play.fight, None))
    assert (play.rolled("control"), blue.fighting) == ([], True)


def test_an_engine_compartment_can_be_restarted():
    one = ship(sections=HULL, state=ADRIFT)
    assert one.drifting()
    Table(one).order(one, "restart", {"control": 12}, at="aft")
    assert not one.drifting()


@pytest.mark.parametrize("path", sorted((GAME.folder / "stock").glob("*.toml")), ids=lambda path: path.stem)
def test_stock_ships_have_engines_a_complement_and_ranges(path):
    one = ship(**read(path) | {"craft": []})
    assert all(load.ranges for gun in one.guns if not gun.missile for load in gun.loads)
    shown = GAME.figures(one).tables[-2].columns
    assert shown == [
        column
        for column in ("Engines", "Stardrive", "Maneuver Rating", "Starfall", "Complement")
        if not (one.small and column in ("Stardrive", "Starfall"))
    ]


@pytest.mark.parametrize(
    ("system", "maneuver", "whole", "in_the_phase"),
    [("Engine", "moderate", 1, 0), ("Deflection inducer", "none", 2, 2)],
)
def test_the_tactics_see_that_a_system_was_lost_with_its_compartment(system, maneuver, whole, in_the_phase):
    attacker, target = ship("Hunter", weapons=[GUN]), ship(sections=HULL, systems=[{"name": system, "on": "drive"}])
    table = Table(attacker, target)
    table.situation("maneuver", maneuver)
    table.begin_round(1, 1)

    def steps():
        engagement = table.fight.engagement(attacker, target)
        return GAME.tactician.best_shot(attacker, attacker.weapons[0], target, engagement, 1).step

    # A Moderate maneuver is +1 step until the ship drifts, which is at once. A defence lasts until the phase ends.
    assert steps() == whole
    table.hit(target, "10m", at="aft/drive")
    assert steps() == in_the_phase
    table.fight.enter(1)
    assert steps() == 0
