"""However a fight is played, with a log or without, first time or again, one seed gives one result."""

import pytest

from hullbreach.dice.rolls import Rolls
from hullbreach.engine.shots import Cases
from hullbreach.engine.steps import Log
from hullbreach.engine.tactics import play_out
from hullbreach.odds.tally import DRAW
from hullbreach.odds.trials import Trials, seed_trial

SEEDS = range(4)


class Forgetful(Rolls):
    """Empties every cache at each random byte, so that each shot, range and engagement is worked out afresh."""

    def __init__(self, seed, fight):
        super().__init__(seed)
        self.fight = fight
        self.source = Rolls(seed)

    def refill(self):
        if track := self.fight.track:
            track.armaments.clear()
            track.revision += 1
        for ship in self.fight.ships:
            ship.revision += 1
            for weapon in ship.weapons:
                weapon.cases = Cases()
                weapon.forget_plans()
        self.block = bytes([self.source.pick("", 256, None) - 1])
        return 1


def standing(fight):
    return fight.round, [
        (ship.id, ship.status, ship.presence, ship.course.position, state(ship)) for ship in fight.ships
    ]


def state(ship):
    # That a station was hit is a notice for the GM, which no rule reads, so it is made only with a log.
    return {key: value for key, value in ship.save().items() if not key.endswith(":unhurt")}


def battles(game):
    for sides in game.fights:
        for tactics in ({}, {"fire": "spread", "aim": "weakest"}):
            battle = game.battle(sides)
            battle.act({"do": "tactics", "who": "red", **tactics})
            battle.act({"do": "situation", **game.near, "rounds": 2})
            yield battle
        for fire in ("concentrate", "smart"):
            battle = game.battle(sides)
            for side in sides:
                battle.act({"do": "tactics", "who": f"side:{side}", "fire": fire})
            if bands := battle.board.fight.helm.bands:
                battle.act({"do": "track", "range": bands[3].name})
            yield battle


def played(battle, dice, logged=False):
    fight = battle.copy().fight
    fight.rolls = dice(fight)
    fight.log = Log(fight.rolls) if logged else None
    play_out(fight, 12)
    return standing(fight)


@pytest.mark.parametrize("seed", SEEDS)
def test_cached_shots_play_as_fresh_ones_do(game, seed):
    for battle in battles(game):
        assert played(battle, lambda _: Rolls(seed)) == played(battle, lambda fight: Forgetful(seed, fight))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_log_changes_nothing(game, seed):
    for battle in battles(game):
        assert played(battle, lambda _: Rolls(seed)) == played(battle, lambda _: Rolls(seed), logged=True)


def test_a_trial_owes_nothing_to_those_before_it(game):
    for battle in battles(game):
        used, fresh = battle.copy().fight, battle.copy().fight
        Trials(used, 5).play(1, 6)
        seed_trial(fresh.rolls, 5, 6)
        play_out(fresh)
        assert standing(used) == standing(fresh)


def test_a_range_that_lasts_one_round_is_no_draw(game):
    battle = game.battle()
    battle.act({"do": "situation", **game.too_far, "rounds": 1})
    steps = battle.act({"do": "auto"}).steps
    second_round = [step["rule"] for step in steps].index("round", 1)
    assert not any(step["rule"] == "attack" for step in steps[:second_round])
    assert any(step["rule"] == "attack" for step in steps[second_round:])
    assert not battle.board.stalemate


def test_a_range_that_lasts_for_good_is_a_draw(game):
    battle = game.battle()
    battle.act({"do": "situation", **game.too_far})
    battle.act({"do": "auto"})
    assert (battle.board.stalemate, battle.board.fight.round) == (True, 0)


def test_every_trial_of_a_stalemate_ends_before_its_first_round(game):
    battle = game.battle()
    battle.act({"do": "situation", **game.too_far})
    assert Trials(battle.copy().fight, 1).play(1, 3).endings == {(DRAW, 0): (3, 1)}


def test_careful_fire_is_held_just_where_a_weapon_cannot_hurt(game):
    held = set()
    for situation in (game.near, game.too_far):
        for battle in map(game.battle, [None, *game.fights]):
            battle.act({"do": "situation", **situation})
            fight = battle.copy().fight
            fight.begin_round()
            ship, target = fight.ships[0], fight.enemies_of(fight.ships[0])[0]
            for weapon in ship.weapons:
                if weapon.ready(fight) and target.fighting:
                    hurts = fight.tactician.can_hurt(ship, weapon, target, fight.engagement(ship, target))
                    done = fight.tactician.fire(ship, weapon, target, 1, True, fight)
                    assert done == weapon.attacks == int(hurts)
                    held.add(not hurts)
    assert held == {True, False}


def test_caches_that_keep_overflowing_change_nothing(game):
    for battle in battles(game):
        roomy, cramped = (Trials(battle.copy().fight, 5) for _ in range(2))
        for ship in cramped.fight.ships:
            for cases in (ship.cases, *(weapon.cases for weapon in ship.weapons)):
                cases.most = 2
        assert cramped.play(1, 2) == roomy.play(1, 2)
        assert max(weapon.cases.size for ship in cramped.fight.ships for weapon in ship.weapons) < 10
