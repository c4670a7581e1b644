"""The trial loop: one fight played to its end again and again, and put back in place each time."""

# mypyc

from typing import Final

from hullbreach.dice.rolls import Rolls
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import ACTIVE, DESTROYED, WITHDRAWN, Actor, Ship
from hullbreach.engine.tactics import MAX_ROUNDS, play_out
from hullbreach.odds.tally import DRAW, Tally

_TRIAL_BITS: Final = 24


def seed_trial(rolls: Rolls, seed: int, number: int) -> None:
    """A trial's dice depend on nothing but the seed and its number."""
    rolls.reseed((seed << _TRIAL_BITS) + number)


class _Turn:
    """An actor's place in a round that was under way."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.initiative = actor.initiative
        self.first = actor.first
        self.turns = actor.turns
        self.taken = actor.taken

    def rewind(self) -> Actor:
        actor = self.actor
        actor.initiative = self.initiative
        actor.first = self.first
        actor.turns = self.turns
        actor.taken = self.taken
        return actor


class _Fate:
    """How one ship has ended the trials of a batch."""

    def __init__(self, ship: Ship) -> None:
        self.ship = ship
        self.disabled = 0
        self.destroyed = 0
        self.withdrawn = 0
        self.hull_left = 0

    def count(self) -> int:
        """Note this trial's end. Returns the hull points with which it is still fighting."""
        ship = self.ship
        left = max(0, ship.hull()[0])
        self.hull_left += left
        if ship.fighting:
            return left
        if ship.status == DESTROYED:
            self.destroyed += 1
        elif ship.status != ACTIVE:
            self.disabled += 1
        elif ship.presence == WITHDRAWN:
            self.withdrawn += 1
        return 0


class Trials:
    """Takes over a fight, and plays trials from where it stands now."""

    def __init__(self, fight: Fight, seed: int) -> None:
        self.fight = fight
        self.seed = seed
        self._round = fight.round
        self._beat = fight.beat
        self._beats = fight.beats
        self._clock = fight.roster.clock
        self._conditions = fight.conditions
        self._turns = [_Turn(actor) for actor in fight.order]
        self._weapons = [weapon for ship in fight.ships for weapon in ship.weapons]
        for ship in fight.ships:
            ship.mark()

    def play(self, first: int, count: int) -> Tally:
        """Trials `first` to `first + count - 1`. They count from 1."""
        fight = self.fight
        weapons = self._weapons
        for weapon in weapons:
            weapon.attacks = weapon.hits = weapon.dealt = 0
        fates = [_Fate(ship) for ship in fight.ships]
        endings: dict[tuple[int, int], tuple[int, int]] = {}
        routs: dict[int, tuple[int, int]] = {}
        for number in range(first, first + count):
            self._rewind()
            seed_trial(fight.rolls, self.seed, number)
            play_out(fight, MAX_ROUNDS)
            winner = self._winner()
            strength = 0
            for fate in fates:
                strength += fate.count()
            so_far, earliest = endings.get((winner, fight.round), (0, number))
            endings[winner, fight.round] = so_far + 1, earliest
            if winner not in routs or strength > routs[winner][0]:
                routs[winner] = strength, number
        return Tally(
            count,
            endings,
            routs,
            [fate.disabled for fate in fates],
            [fate.destroyed for fate in fates],
            [fate.withdrawn for fate in fates],
            [fate.hull_left for fate in fates],
            [weapon.attacks for weapon in weapons],
            [weapon.hits for weapon in weapons],
            [weapon.dealt for weapon in weapons],
        )

    def _winner(self) -> int:
        if self.fight.muster() == 1:
            for team, side in enumerate(self.fight.sides):
                if side.strength:
                    return team
        return DRAW

    def _rewind(self) -> None:
        fight = self.fight
        fight.round = self._round
        fight.beat = self._beat
        fight.beats = self._beats
        fight.roster.clock = self._clock
        fight.roster.recount()
        fight.set_conditions(self._conditions)
        fight.order = [turn.rewind() for turn in self._turns]
        for side in fight.sides:
            side.focus = None
            side.rotation = 0
        for ship in fight.ships:
            ship.rewind()
