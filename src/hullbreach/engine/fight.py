"""The ships of one fight, its situation and its rounds."""

# mypyc

from bisect import bisect_left
from operator import attrgetter
from typing import Final

from hullbreach.dice.rolls import Rolls
from hullbreach.engine import goals
from hullbreach.engine.crew import Actor
from hullbreach.engine.engagement import Engagement, Engagements
from hullbreach.engine.events import Event
from hullbreach.engine.initiative import ranked
from hullbreach.engine.jobs import effects
from hullbreach.engine.movement import moves
from hullbreach.engine.movement.helm import Helm
from hullbreach.engine.movement.range_track import RangeTrack
from hullbreach.engine.roster import Roster
from hullbreach.engine.ship import Ship
from hullbreach.engine.situation import Condition
from hullbreach.engine.steps import Log
from hullbreach.engine.survey import Survey
from hullbreach.engine.tactician import Tactician

# No round has more beats than this, so that a round and a beat make one number.
MAX_BEATS: Final = 1_000

_NUMBER: Final = attrgetter("number")


class Side:
    def __init__(self, name: str) -> None:
        self.name = name
        # Those of other sides that are still fighting; `Fight.muster` keeps it.
        self.enemies: list[Ship] = []
        self.strength = 0
        self.focus: Ship | None = None
        self.rotation = 0
        # The enemy that its goals send it after, as found when the roster's `changes` was `quarry_at`.
        self.quarry: Ship | None = None
        self.quarry_at = -1
        # What `harm.faces_missiles` found, in which round, and at which count of the roster's `changes`.
        self.faces_missiles = False
        self.looked_in = -1
        self.looked_at = -1


class Fight:
    """`phases` is 0 where ships act one by one, or how many phases of simultaneous attacks a round has."""

    def __init__(self, tactician: Tactician, rolls: Rolls, log: Log | None = None, phases: int = 0) -> None:
        self.tactician = tactician
        self.rolls = rolls
        self.log = log
        self.phases = phases
        self.ships: list[Ship] = []
        self.sides: list[Side] = []
        self.roster = Roster()
        self.round = 0
        self.beat = 0
        self.beats = 0
        self.order: list[Actor] = []
        self.conditions: list[Condition] = []
        # The side that alone acts in round `surprise_round`.
        self.surprise = ""
        self.surprise_round = 0
        # By number, every ship that is damaged or under fire; None until the tactics need it in a round.
        self.exposed: dict[int, Ship] | None = None
        # How the smart tactics last sized up the fight.
        self.survey: Survey | None = None
        self.helm = Helm([])
        self.track: RangeTrack | None = None
        self.goals: list[goals.Goal] = []
        self.events: list[Event] = []
        # The sides that the GM has said are the players'; empty if the ships' files are to tell.
        self.players: list[str] = []
        # The GM, or an event, has ended the battle.
        self.ended = False
        # Events are under way, and the round's order is still to be rolled.
        self._opening = False
        self._standing = 0
        self._first_of_its_kind: dict[str, Ship] = {}
        self._engagements = Engagements()

    def add(self, ship: Ship) -> None:
        ship.roster = self.roster
        self.ships.append(ship)
        ship.number = len(self.ships)
        sister = self._first_of_its_kind.setdefault(ship.kind, ship)
        ship.cases = sister.cases
        if ship.shares_shots:
            for weapon, twin in zip(ship.weapons, sister.weapons, strict=True):
                weapon.cases = twin.cases
        if self.track is not None:
            self.track.admit(ship)
        self.enlist(ship, ship.side)

    def enlist(self, ship: Ship, side: str) -> None:
        names = [known.name for known in self.sides]
        if side not in names:
            self.sides.append(Side(side))
        ship.side = side
        ship.team = names.index(side) if side in names else len(names)
        self.roster.recount()
        self._forget_engagements()

    def muster(self) -> int:
        """How many sides still have a ship fighting."""
        roster = self.roster
        if roster.stale:
            if roster.fallen is None:
                self._count_all()
            else:
                for ship in roster.fallen:
                    self._strike_off(ship)
            roster.stale = False
            roster.fallen = []
        return self._standing

    def enemies_of(self, ship: Ship) -> list[Ship]:
        """Those that are still fighting."""
        if self.roster.stale:
            self.muster()
        return self.sides[ship.team].enemies

    def _count_all(self) -> None:
        fighting = [ship for ship in self.ships if ship.fighting]
        self.exposed = None
        self._standing = 0
        for team, side in enumerate(self.sides):
            side.enemies = [ship for ship in fighting if ship.team != team]
            side.strength = len(fighting) - len(side.enemies)
            if side.strength:
                self._standing += 1

    def _strike_off(self, ship: Ship) -> None:
        for team, side in enumerate(self.sides):
            enemies = side.enemies
            if team != ship.team:
                enemies.pop(0 if enemies[0] is ship else bisect_left(enemies, ship.number, key=_NUMBER))
            else:
                side.strength -= 1
                if not side.strength:
                    self._standing -= 1

    # Who is winning.

    def over(self) -> bool:
        if self.goals or self.events:
            return goals.verdict(self) is not None
        return (self.muster() if self.roster.stale else self._standing) < 2

    def winner(self) -> str:
        """Empty while the fight goes on, and after a draw."""
        if self.goals or self.events:
            return goals.verdict(self) or ""
        return self.last_side()

    def last_side(self) -> str:
        """The only side with a ship fighting; empty while several have, or if none has."""
        if self.muster() == 1:
            for side in self.sides:
                if side.strength:
                    return side.name
        return ""

    def side_names(self) -> list[str]:
        """With the sides that only reinforcements will bring."""
        names = [side.name for side in self.sides]
        for event in self.events:
            if event.reinforces and event.reinforces not in names:
                names.append(event.reinforces)
        return names

    def awaits(self, side: str) -> bool:
        """Whether reinforcements are still to come for that side."""
        return any(event.reinforces == side and event.when > self.round for event in self.events)

    def is_in(self, name: str) -> bool:
        """Whether a side has a ship fighting, or one on the way."""
        self.muster()
        return any(side.name == name and side.strength for side in self.sides) or self.awaits(name)

    def has_enemies(self, side: str) -> bool:
        return any(other != side and self.is_in(other) for other in self.side_names())

    def is_players(self, ship: Ship) -> bool:
        """Where the GM has named no side as the players', real dice tell."""
        if self.players:
            return ship.side in self.players
        return ship.real_dice or any(member.real_dice for member in ship.crew)

    # The range track.

    def lay_track(self, start: int) -> RangeTrack:
        """`start` is the range in steps. The ships stay where their courses put them until `RangeTrack.deploy`."""
        track = self.track = RangeTrack(self, start, self._engagements)
        track.last_stirred = self.round
        for ship in self.ships:
            track.admit(ship)
        return track

    def stir(self) -> None:
        """Call when somebody is hurt or the GM steers a ship, which puts off the sides' breaking off."""
        if self.track is not None:
            self.track.last_stirred = self.round

    # The situation.

    def engagement(self, attacker: Ship, target: Ship) -> Engagement:
        track = self.track
        if track is not None:
            course = attacker.course
            if course.sighted is target and course.sighted_at == track.revision and course.engagement is not None:
                return course.engagement
        elif not self.conditions:
            return self._engagements.calm
        engagements = self._engagements
        stated = engagements.between(self.conditions, attacker, target) if self.conditions else engagements.calm
        return stated if track is None else track.engagement(stated, attacker, target)

    def turned(self, engagement: Engagement, facing: str, own_facing: str) -> Engagement:
        """The same engagement if the target showed that facing, and the attacker that one."""
        twin = engagement.copy()
        twin.facing, twin.own_facing = facing, own_facing
        return self._engagements.shared(twin)

    def prospects(self, attacker: Ship, target: Ship) -> list[Engagement]:
        """Without the track: the engagement now, and each one that is to come as conditions lapse."""
        found = [self.engagement(attacker, target)]
        for ending in self.conditions:
            if ending.until:
                left = [condition for condition in self.conditions if not condition.lapsed(ending.until + 1)]
                found.append(self._engagements.under(left, attacker, target))
        return found

    def set_conditions(self, conditions: list[Condition]) -> None:
        """Replace the list; never change it in place."""
        if conditions is not self.conditions:
            self.conditions = conditions
            self._forget_engagements()

    def _forget_engagements(self) -> None:
        self._engagements.forget_ships()
        if self.track is not None:
            self.track.revision += 1

    def surprised(self, ship: Ship) -> bool:
        """A surprised ship takes no turn and makes no defence roll."""
        return self.round <= self.surprise_round and bool(self.surprise) and ship.side != self.surprise

    def can_act(self, ship: Ship) -> bool:
        """Where attacks are simultaneous, a ship knocked out in this phase still gets its shot."""
        if ship.fighting:
            return True
        return self.phases > 0 and ship.fell_at.count >= self.roster.clock > 0

    # Rounds.

    def close_round(self) -> None:
        """Call when a round may have run out of turns, so that deadlines pass."""
        for goal in self.goals:
            if goal.rounds == self.round and not goal.settled and not self.upcoming():
                goals.settle_deadlines(self)

    def begin_round(self) -> None:
        if self.goals:
            goals.settle_deadlines(self)
        self.round += 1
        self.exposed = None
        log = self.log
        if log is not None:
            log.add("round", "", round=self.round)
        if self.conditions:
            self._expire()
        if self.roster.effects_left:
            for ship in self.ships:
                effects.lapse(ship, self.round)
        if (self.events or self.track is not None) and not self._open_round():
            return
        leaders: list[Actor] = []
        squadrons: dict[str, Actor] = {}
        surprise = self.round == self.surprise_round
        for ship in self.ships:
            ship.launched.count = 0
            if self.track is None:
                ship.course.rammed = False
            if not ship.fighting:
                ship.sit_out_round(self)
                continue
            if ship.crew:
                for member in ship.crew:
                    member.spent.count = 0
            ship.begin_round(self)
            if not (surprise and self.surprised(ship)):
                self._roll_initiative(ship, leaders, squadrons)
        self.order = []
        self.beats = 0
        self._join_order(ranked(leaders, self), 0)
        self.beat = -1
        self.enter(0)

    def _open_round(self) -> bool:
        """The round's events, and then the move. Returns False if they have ended the fight."""
        # A ship that falls now has no shot in the first phase, which comes later.
        self.roster.clock = 0
        self.order = []
        self.beat = self.beats = 0
        standing, changes = self.muster(), self.roster.changes
        self._opening = True
        for event in self.events:
            if event.when == self.round:
                event.happen()
        self._opening = False
        if self.track is not None and not self.ended:
            moves.begin_round(self.track, self)
        return not self.ended and (standing < 2 or changes == self.roster.changes or not self.over())

    def arrive(self, ships: list[Ship]) -> None:
        """Ships that come in mid-round act last, from the present beat on."""
        if self._opening:
            return
        leaders: list[Actor] = []
        squadrons: dict[str, Actor] = {}
        for ship in ships:
            if self.round and not self.surprised(ship) and ship.actors[0] not in self.order:
                ship.begin_round(self)
                if self.phases:
                    ship.begin_beat(self)
                self._roll_initiative(ship, leaders, squadrons)
        self._join_order(leaders, self.beat)

    def enter(self, beat: int) -> None:
        if beat == self.beat:
            return
        self.beat = beat
        self.roster.clock = self.round * MAX_BEATS + beat
        if self.phases:
            for ship in self.ships:
                ship.begin_beat(self)

    def upcoming(self) -> list[Actor]:
        """Those with a turn left this round, soonest first."""
        waiting = [actor for actor in self.order if actor.taken < actor.turns and self._due(actor)]
        return sorted(waiting, key=lambda actor: actor.first + actor.taken)

    def end_turn(self, actor: Actor) -> None:
        actor.taken += 1
        actor.ship.end_turn(actor, self)

    def _due(self, actor: Actor) -> bool:
        ship = actor.ship
        clock = self.round * MAX_BEATS + actor.first + actor.taken
        return ship.fighting or (self.phases > 0 and ship.fell_at.count >= clock)

    def _expire(self) -> None:
        kept = [condition for condition in self.conditions if not condition.lapsed(self.round)]
        if len(kept) < len(self.conditions):
            self.set_conditions(kept)

    def _roll_initiative(self, ship: Ship, leaders: list[Actor], squadrons: dict[str, Actor]) -> None:
        for actor in ship.actors:
            actor.taken = 0
            if actor.crew is not None and actor.crew.out.on:
                continue
            actor.followers = None
            if ship.squadron and actor.crew is None:
                leader = squadrons.setdefault(ship.squadron, actor)
                if leader is not actor:
                    leader.followers = leader.followers or []
                    leader.followers.append(actor)
                    continue
            ship.roll_initiative(actor, self)
            leaders.append(actor)

    def _join_order(self, leaders: list[Actor], beat: int) -> None:
        limit = self.phases or MAX_BEATS
        for leader in leaders:
            if leader.first < beat:
                leader.first = beat
            end = leader.first + leader.turns
            if end > self.beats:
                if end > limit:
                    leader.turns, end = limit - leader.first, limit
                self.beats = end
            self.order.append(leader)
            if leader.followers is not None:
                for follower in leader.followers:
                    follower.initiative, follower.first, follower.turns = leader.initiative, leader.first, leader.turns
                self.order.extend(leader.followers)
