"""What holds for any hit and any fight."""

from collections import Counter

import pytest
from alternity_table import GAME, Table, read, section, ship
from hypothesis import given
from hypothesis import strategies as st

from hullbreach.dice.rolls import Rolls
from hullbreach.engine import tactics
from hullbreach.engine.fight import Fight
from hullbreach.engine.rulebook import rulebook
from hullbreach.engine.steps import Log
from hullbreach.engine.tracks import Track
from hullbreach.engine.wording import tell
from hullbreach.games.alternity.rules.parts import GRADES
from hullbreach.games.alternity.rules.stations import restore_stun

STOCK = sorted((GAME.folder / "stock").glob("*.toml"))

layouts = st.lists(st.lists(st.integers(1, 4), max_size=12), min_size=1, max_size=4)
codes = st.builds("{}{}".format, st.integers(0, 40), st.sampled_from("swm"))
hits = st.lists(st.tuples(st.lists(codes, min_size=1, max_size=3), st.integers(0, 3)), max_size=8)


def built(layout):
    sections = [section(f"s{n}", **{f"c{k}": d for k, d in enumerate(rooms)}) for n, rooms in enumerate(layout)]
    return ship(sections=sections, armor="light alloy")


def stock(name, **keys):
    return ship(**read(GAME.folder / "stock" / f"alternity-{name}.toml") | {"craft": []} | keys)


def points(one):
    return Counter({(place, grade): values[grade] for place, values in one.places().items() for grade in GRADES})


@given(layouts, hits)
def test_steps_add_up_tracks_keep_their_bounds_and_no_damage_leaves_its_section(layout, blows):
    one = built(layout)
    play = Table(one)
    for damage, at in blows:
        before = points(one)
        dealt = play.hit(one, damage, at=f"s{at % len(layout)}")
        told = Counter()
        for step in play.told:
            if step["rule"] in ("loss", "shared-loss"):
                for place in step["values"].get("places", [step["place"]]):
                    told.update({(place, grade): step["values"][grade] for grade in GRADES})
        assert +told == before - points(one)
        assert dealt == before.total() - points(one).total()
        struck = {step["place"].partition("/")[0] for step in play.told if step["rule"] == "damage"}
        assert len(struck) <= 1
        assert {place.partition("/")[0] for place, _ in +told} <= struck
        assert all(
            0 <= track.left <= track.full for track in one.tracks.values() if isinstance(track, Track) and track.full
        )
    twin = built(layout)
    twin.load(one.save())
    assert (twin.places(), twin.status) == (one.places(), one.status)


def fight_of(seed, logged):
    rolls = Rolls(seed)
    fight = Fight(GAME.tactician, rolls, Log(rolls) if logged else None, len(GAME.phases))
    sensors = [{"name": "Ash", "station": "sensors", "last_resorts": 1}]
    for side, one in (
        ("a", stock("crewed-destroyer")),
        ("b", stock("frigate", named_crew=sensors)),
        ("b", stock("destroyer")),
    ):
        one.side = side
        one.tactics.weakest = True
        fight.add(one)
        one.mark()
    return fight


def outcome(fight, rounds=40):
    tactics.play_out(fight, rounds)
    # Only a fight that is being told flags the crew whose station is hit.
    return fight.round, [{key: n for key, n in one.save().items() if "unhurt" not in key} for one in fight.ships]


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_is_the_same_with_a_log_without_one_and_after_a_rewind(seed):
    logged, silent = fight_of(seed, True), fight_of(seed + 100, False)
    outcome(silent)
    silent.round = silent.roster.clock = 0
    for one in silent.ships:
        one.rewind()
    for side in silent.sides:
        side.focus = None
    silent.rolls.reseed(seed)
    assert outcome(silent) == outcome(logged)
    assert all(tell(step, rulebook(GAME), {})["text"] for step in logged.log.steps)


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_is_the_same_if_the_ships_are_reloaded_before_every_turn(seed):
    kept, fresh = fight_of(seed, False), fight_of(seed, False)
    tactics.play_out(kept, 6)
    while fresh.round < 6 and fresh.muster() > 1:
        fresh.begin_round()
        for beat in range(fresh.beats):
            fresh.enter(beat)
            for actor in fresh.order:
                if actor.first + actor.taken == beat and actor.taken < actor.turns and fresh.can_act(actor.ship):
                    for one in fresh.ships:
                        one.load(one.save())
                    tactics.play_turn(actor, fresh)
            if fresh.muster() < 2:
                break
    assert [one.places() for one in kept.ships] == [one.places() for one in fresh.ships]


@pytest.mark.parametrize("path", [*STOCK, GAME.folder / "starter.toml"], ids=lambda path: path.stem)
def test_stock_ships_are_sound_and_ready_to_fight(path):
    one = ship(**read(path) | {"craft": []})
    assert GAME.figures(one).warnings == []
    assert one.weapons[0].fault(Table(one).fight) == ""
    assert len(GAME.draw(one).panels) == len(one.sections)


def test_the_stock_fleet_has_all_nine_hulls_and_a_twelve_by_twelve_fortress():
    assert len({read(path).get("hull") for path in STOCK} - {None}) == 9
    assert len(stock("fortress").places()) == 144


def test_the_two_stock_cruisers_have_equal_guns():
    plain, detailed = ([(g.name, g.count, g.damage) for g in stock(n).weapons] for n in ("cruiser", "cruiser-detailed"))
    assert plain == detailed


class Inquisitive(Rolls):
    """It asks for every ship's points at every die, so that a sum that is kept for too long shows."""

    def __init__(self, seed, ships):
        super().__init__(0)
        self.ships, self.source = ships, Rolls(seed)

    def refill(self):
        for one in self.ships:
            one.hull()
        self.block = bytes([self.source.pick("", 256, None) - 1])
        return 1


def adds_up(one):
    standing = [place for place in one.places().values() if place["condition"] != "destroyed"]
    return one.hull()[0] == sum(place[grade] for place in standing for grade in GRADES)


@pytest.mark.parametrize("seed", range(6))
def test_a_ships_points_are_those_of_its_standing_places(seed):
    fight = fight_of(seed, False)
    fight.rolls = Inquisitive(seed, fight.ships)
    for _ in range(8):
        tactics.play_out(fight, 1)
        for one in fight.ships:
            assert adds_up(one)
            for points in (-1, 1):
                restore_stun(one, one.compartments[0], points, one, fight)
                assert adds_up(one)
    for one in fight.ships:
        one.rewind()
        assert one.hull() == (one.size, one.size)
