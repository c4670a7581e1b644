"""The trial loop: one fight played to its end again and again, and put back in place each time."""

# mypyc

from typing import Final

from hullbreach.dice.rolls import Rolls
from hullbreach.engine.crew import Actor
from hullbreach.engine.fight import Fight
from hullbreach.engine.goals import MET, standing
from hullbreach.engine.movement.course import CAPTURED, ESCAPED, SURRENDERED
from hullbreach.engine.ship import ACTIVE, DESTROYED, WITHDRAWN, Ship
from hullbreach.engine.shots import ration
from hullbreach.engine.tactics import MAX_ROUNDS, play_out, stalemate
from hullbreach.odds.tally import CAUSES, DRAW, Tally

_TRIAL_BITS: Final = 24
_CAUSE_NUMBERS: Final = {cause: number for number, cause in enumerate(CAUSES)}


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


class _Wins:
    """The trials of a batch that one side has won, or that were drawn."""

    def __init__(self) -> None:
        # By their last round: how many, and the first of them.
        self.counts: dict[int, int] = {}
        self.firsts: dict[int, int] = {}
        # The one that left the most hull points still fighting.
        self.strength = -1
        self.rout = 0

    def count(self, number: int, round: int, strength: int) -> None:
        so_far = self.counts.get(round, 0)
        self.counts[round] = so_far + 1
        if not so_far:
            self.firsts[round] = number
        if strength > self.strength:
            self.strength, self.rout = strength, number


class _Fate:
    """How one ship has ended the trials of a batch."""

    def __init__(self, ship: Ship) -> None:
        self.ship = ship
        self.disabled = 0
        self.destroyed = 0
        self.withdrawn = 0
        self.escaped = 0
        self.surrendered = 0
        self.captured = 0
        self.lost = 0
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
        fate = ship.course.fate
        if fate == ESCAPED:
            self.escaped += 1
        elif fate == SURRENDERED:
            self.surrendered += 1
        elif fate == CAPTURED:
            self.captured += 1
        if ship.status != ACTIVE or fate in (SURRENDERED, CAPTURED):
            self.lost += 1
        return 0


class _Courses:
    """How the track, the goals and the ships' courses stood. The last `awaited` ships had yet to come."""

    def __init__(self, fight: Fight, awaited: int) -> None:
        self.ships = fight.ships.copy()
        self.present = len(fight.ships) - awaited
        self.sides = 1 + max([ship.team for ship in fight.ships[: self.present]])
        self.courses = [ship.course.copy() for ship in fight.ships]
        self.settled = [goal.settled for goal in fight.goals]
        self.last_stirred = 0 if fight.track is None else fight.track.last_stirred

    def rewind(self, fight: Fight) -> None:
        del fight.ships[self.present :]
        del fight.sides[self.sides :]
        for number, ship in enumerate(self.ships):
            ship.course.copy_from(self.courses[number])
        for number, goal in enumerate(fight.goals):
            goal.settled = self.settled[number]
        fight.ended = False
        if fight.track is not None:
            fight.track.last_stirred = self.last_stirred
            fight.track.forget()


class Trials:
    """Takes over a fight, and plays trials from where it stands now. Events bring in its last `awaited` ships."""

    def __init__(self, fight: Fight, seed: int, awaited: int = 0) -> None:
        # The GM's ending a battle does not stop its odds being asked.
        fight.ended = False
        self._ships = fight.ships.copy()
        self._teams = {side.name: team for team, side in enumerate(fight.sides)}
        self._goals = fight.goals.copy()
        moves = (
            fight.track is not None or fight.goals or fight.events or any(ship.course.rammed for ship in fight.ships)
        )
        self._courses = _Courses(fight, awaited) if moves else None
        self.fight = fight
        self.seed = seed
        self._round = fight.round
        self._beat = fight.beat
        self._beats = fight.beats
        self._clock = fight.roster.clock
        self._conditions = fight.conditions
        self._turns = [_Turn(actor) for actor in fight.order]
        self._weapons = [weapon for ship in fight.ships for weapon in ship.weapons]
        ration({weapon.cases for weapon in self._weapons})
        for ship in fight.ships:
            ship.mark()

    def play(self, first: int, count: int) -> Tally:
        """Trials `first` to `first + count - 1`. They count from 1."""
        fight = self.fight
        weapons = self._weapons
        for weapon in weapons:
            weapon.attacks = weapon.hits = weapon.dealt = 0
        fates = [_Fate(ship) for ship in self._ships]
        goals_met = [0] * len(self._goals)
        causes = [0] * len(CAUSES)
        wins: dict[int, _Wins] = {}
        # Every trial opens alike, so one look for a stalemate serves the whole batch.
        lively = False
        for number in range(first, first + count):
            self._rewind()
            seed_trial(fight.rolls, self.seed, number)
            if number == first:
                lively = not fight.round and not stalemate(fight)
            play_out(fight, MAX_ROUNDS, lively)
            winner = self._teams.get(fight.winner(), DRAW)
            causes[_CAUSE_NUMBERS[self._cause()]] += 1
            for position, goal in enumerate(self._goals):
                if standing(goal, fight) == MET:
                    goals_met[position] += 1
            strength = 0
            for fate in fates:
                strength += fate.count()
            won = wins.get(winner)
            if won is None:
                won = wins[winner] = _Wins()
            won.count(number, fight.round, strength)
        return Tally(
            count,
            {(side, last): (won.counts[last], won.firsts[last]) for side, won in wins.items() for last in won.counts},
            {side: (won.strength, won.rout) for side, won in wins.items()},
            [fate.disabled for fate in fates],
            [fate.destroyed for fate in fates],
            [fate.withdrawn for fate in fates],
            [fate.hull_left for fate in fates],
            [weapon.attacks for weapon in weapons],
            [weapon.hits for weapon in weapons],
            [weapon.dealt for weapon in weapons],
            [fate.escaped for fate in fates],
            [fate.surrendered for fate in fates],
            [fate.captured for fate in fates],
            goals_met,
            causes,
            [fate.lost for fate in fates],
        )

    def _cause(self) -> str:
        fight = self.fight
        for goal in fight.goals:
            if goal.settled and goal.rounds == fight.round:
                return "deadline"
        ship = fight.roster.last_changed
        if ship is None or ship.fighting or not fight.over():
            return "undecided"
        return ship.course.fate or (WITHDRAWN if ship.status == ACTIVE else ship.status)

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
        if self._courses is not None:
            self._courses.rewind(fight)
        for ship in self._ships:
            ship.rewind()
        fight.roster.last_changed = None
