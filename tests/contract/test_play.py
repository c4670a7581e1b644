"""However a fight is played, with a log or without, first time or again, one seed gives one result."""

import pytest

from hullbreach.dice.rolls import Rolls
from hullbreach.engine.shots import Cases
from hullbreach.engine.steps import Log
from hullbreach.engine.tactics import play_out
from hullbreach.odds.trials import Trials, seed_trial

SEEDS = range(4)


class Forgetful(Rolls):
    """Empties every weapon's cache at each random byte, so that each shot is planned afresh."""

    def __init__(self, seed, fight):
        super().__init__(seed)
        self.fight = fight
        self.source = Rolls(seed)

    def refill(self):
        for ship in self.fight.ships:
            for weapon in ship.weapons:
                weapon.cases, weapon.planned_at = Cases(), -1
        self.block = bytes([self.source.pick("", 256, None) - 1])
        return 1


def standing(fight):
    return fight.round, [(ship.id, ship.status, ship.presence, state(ship)) for ship in fight.ships]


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
