"""A ship in a fight: what every game's own ship builds on."""

# mypyc

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.dice.rolls import Roller
from hullbreach.engine.crew import STATIONS, Actor, Crew
from hullbreach.engine.jobs import effects
from hullbreach.engine.movement.course import CAPTURED, Course
from hullbreach.engine.roster import Roster
from hullbreach.engine.shots import Case, Cases
from hullbreach.engine.steps import Log
from hullbreach.engine.strays import stray_state
from hullbreach.engine.tracks import Changing, Counter, Switch, Track
from hullbreach.engine.weapon import Weapon
from hullbreach.names import label, slug
from hullbreach.slots import attributes_set_by

if TYPE_CHECKING:
    from hullbreach.engine.engagement import Engagement
    from hullbreach.engine.fight import Fight
    from hullbreach.engine.jobs.job import JobRules

ACTIVE: Final = "active"
DISABLED: Final = "disabled"
DESTROYED: Final = "destroyed"
STATUSES: Final = (ACTIVE, DISABLED, DESTROYED)

PRESENT: Final = "present"
ABOARD: Final = "aboard"
WITHDRAWN: Final = "withdrawn"

# Marks the name of a side, where a ship or a squadron could be meant instead.
SIDE: Final = "side:"

STEADY: Final = "steady"
SHAKY: Final = "shaky"
FANATIC: Final = "fanatic"

# The systems that the tactics can aim at.
ENGINES: Final = "engines"
WEAPONS: Final = "weapons"

# The ways in which the tactics choose targets.
SMART: Final = "smart"
SPREAD: Final = "spread"
FIRE: Final = (SMART, "concentrate", SPREAD)


class Tactics:
    """How `auto` and the simulator play a ship."""

    def __init__(
        self,
        spread: bool = False,
        weakest: bool = False,
        withdraw: int = 0,
        target: str = "",
        system: str = "",
        smart: bool = False,
    ) -> None:
        # A ship that is neither smart nor spreads its fire concentrates it.
        self.smart = smart
        self.spread = spread
        self.weakest = weakest
        # The percentage of damage at which it leaves; 0 is never.
        self.withdraw = withdraw
        self.target = target
        # ENGINES or WEAPONS, to aim at those.
        self.system = system
        # False while `auto` plays the unnamed crew of a players' ship, whose helm and hails are the players' own.
        self.commands = True


@mypyc_attr(allow_interpreted_subclasses=True)
class Ship(Roller):
    """A game's subclass adds its places, made of tracks, and fills in the methods that raise."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # Attributes lie in memory in this order. Those that every turn reads come first, which speeds a large fleet.
        self.fighting = True
        self.team = 0
        self.squadron = ""
        self.tactics = Tactics()
        self.target: Ship | None = None
        # While the tactics fire: ENGINES or WEAPONS if they aim at those.
        self.aim = ""
        self.course = Course()
        self.crew: tuple[Crew, ...] = ()
        self.actors: tuple[Actor, ...] = (Actor(self, None),)
        self.craft: list[Ship] = []
        # What jobs have left on it. Replace the list; never change it in place.
        self.effects = effects.NO_EFFECTS
        # A game raises this whenever its `profile`, a weapon's profile or whether a weapon can fire may have changed.
        # It rises too when the ship stops fighting, or starts. For one weapon alone, there is `Weapon.reassess`.
        self.revision = 0
        # Its `profile` as a target, as found at a revision. `Fight.add` gives the same cases to all of one kind.
        self.case = Case()
        self.cased_at = -1
        self.cases = Cases()

        self.id = ""
        self.side = ""
        self.squadron_name = ""
        self.carrier: Ship | None = None
        self.launch_rate = 0
        # Fighters and shuttles: sisters form a squadron without being told.
        self.small = False
        # Equal for ships of one design, and its full `hull`.
        self.kind = ""
        self.size = 0
        # The people aboard, if its file says.
        self.complement: int | None = None
        self.troops = 0
        self.morale = STEADY
        # What moving uses up, in a game that counts it.
        self.fuel: Track | None = None
        self.weapons: list[Weapon] = []
        # All that changes in a fight, by the key that it is saved under.
        self.tracks: dict[str, Changing] = {}
        self._tracks: list[Track] = []
        self._counters: list[Counter] = []
        self._switches: list[Switch] = []
        self._marked_effects = self.effects
        self._marked_presence = PRESENT
        # By the target's case, what `harm.broadside` found at a revision, and in which engagement.
        self.broadsides: dict[Case, tuple[Engagement, float]] = {}
        self.broadsides_at = -1
        # What `harm.faults_of` found at a revision.
        self.faults = 0
        self.faults_at = -1
        # Whether those of one kind share their planned shots. They can in a game whose shots hold nothing of one
        # particular ship, such as a magazine or a place.
        self.shares_shots = False
        self.job_rules: JobRules | None = None
        self.roster = Roster()
        self.number = 0
        self.status = ACTIVE
        self.presence = PRESENT
        # The GM's override of the status, as 1 + its position in STATUSES.
        self.forced = self.counter("status", lasting=True)
        self.launched = self.counter("launched")
        # When it stopped fighting, which matters where attacks are simultaneous.
        self.fell_at = self.counter("fell-at")
        # 1 + the last round in which its unnamed crew did a job.
        self.worked = self.counter("crew:worked")

    __slots__ = attributes_set_by(__init__)

    # A key is saved in battles and ship files, so it can never change.

    def track(self, key: str, full: int, lasting: bool = True) -> Track:
        return self.add_track(key, Track(full, lasting))

    def add_track(self, key: str, track: Track) -> Track:
        self.tracks[key] = track
        self._tracks.append(track)
        return track

    def counter(self, key: str, lasting: bool = False) -> Counter:
        counter = self.tracks[key] = Counter(lasting)
        self._counters.append(counter)
        return counter

    def switch(self, key: str, on: bool = False, lasting: bool = False) -> Switch:
        switch = self.tracks[key] = Switch(on, lasting)
        self._switches.append(switch)
        return switch

    # What a game fills in.

    def judge(self) -> str:
        """The status that the ship's damage gives it."""
        raise NotImplementedError

    def hull(self) -> tuple[int, int]:
        """The one measure of its health, as points left and full."""
        raise NotImplementedError

    def places(self) -> dict[str, dict[str, object]]:
        """Every place with its values, as JSON gives them."""
        raise NotImplementedError

    def roll_initiative(self, actor: Actor, fight: "Fight") -> None:
        """Set the actor's `initiative` (higher acts sooner), `first` and `turns` for this round."""
        raise NotImplementedError

    def profile(self) -> tuple[int, ...]:
        """Whatever about it can change in a fight, and bears on the best shot at it."""
        return ()

    def drifting(self) -> bool:
        """Whether it has lost all of its engines, so that it cannot move, evade, dodge or withdraw."""
        return False

    def place_name(self, place: str) -> str:
        """What a sentence calls one of its places, spelt as its file spells it."""
        return label(place)

    def actions_used(self, member: Crew) -> int:
        """How many of a crew member's actions are gone this round, whether or not their turns have passed."""
        return member.spent.count

    def station_place(self, station: str) -> str:
        """Where one of STATIONS is; empty if nowhere in particular."""
        return ""

    def hangar_fault(self) -> str:
        """Why it cannot launch or recover craft, as a sentence; empty if it can."""
        return ""

    def begin_round(self, fight: "Fight") -> None:
        """Restore shots and whatever else a round brings back."""

    def sit_out_round(self, fight: "Fight") -> None:
        """Runs in place of `begin_round` for a ship that is not fighting."""

    def begin_beat(self, fight: "Fight") -> None:
        """Only where attacks are simultaneous: note how things stand as a phase begins."""

    def turn_is_spent(self, actor: Actor, crew: Crew) -> bool:
        """Whether the crew member has already used this turn's action, so that the tactics pass it."""
        return crew.spent.count >= actor.turns - actor.taken

    def end_turn(self, actor: Actor, fight: "Fight") -> None:
        """Runs as any turn ends, whoever played it."""

    def effects_changed(self) -> None:
        """Only for a game whose `refresh` reads the ship's effects."""

    def refresh(self) -> None:
        """Work out again whatever is derived from the tracks or the crew's stations."""

    # State. A game with state outside its tracks extends all four.

    def save(self) -> dict[str, int]:
        """Points lost or spent, for each track that is not full."""
        return {key: saved for key, value in self.tracks.items() if (saved := value.saved())}

    def load(self, state: dict[str, int]) -> None:
        for key, value in self.tracks.items():
            value.load(state.get(key, 0))
        self.reassess()
        self.update()

    def mark(self) -> None:
        """Remember the state, for `rewind`."""
        self._marked_presence = self.presence
        self._marked_effects = self.effects
        for track in self._tracks:
            track.marked = track.left
        for counter in self._counters:
            counter.marked = counter.count
        for switch in self._switches:
            switch.marked = switch.on

    def rewind(self) -> None:
        """Go back to the marked state. This runs before every trial."""
        for track in self._tracks:
            track.left = track.marked
        for counter in self._counters:
            counter.count = counter.marked
        for switch in self._switches:
            switch.on = switch.marked
        self.presence = self._marked_presence
        self.effects = self._marked_effects
        self.target = None
        self.reassess()
        self.update()
        self.fell_at.count = self.fell_at.marked

    def state_fault(self, key: str, lost: int) -> str:
        """What is wrong with one entry of a ship file's `[state]`; empty if nothing."""
        track = self.tracks.get(key)
        if track is None:
            return stray_state(key, [each for each, track in self.tracks.items() if track.lasting])
        if track is self.forced:
            return "" if -len(STATUSES) <= lost <= 0 else "This is 0, -1, -2 or -3."
        if isinstance(track, Switch):
            other = 1 if track.at_first else -1
            return "" if lost in (0, other) else f"This is 0 or {other}."
        if isinstance(track, Track) and track.full and not 0 <= lost <= track.full:
            return f"This is from 0 to {track.full:,}."
        return ""

    # The same in every game.

    def fly_with(self, squadron_name: str) -> None:
        """Join the squadron of that name, or with none leave its own."""
        self.squadron = slug(squadron_name)
        self.squadron_name = squadron_name

    def answers_to(self, group: str) -> bool:
        """Whether that is its id, its squadron, or SIDE and its side."""
        return group == self.id or group == self.squadron or group == SIDE + self.side

    def owner(self) -> str:
        """Its side or, once it has been captured, its captor's."""
        return self.course.captor if self.course.fate == CAPTURED else self.side

    def find_case(self) -> None:
        profile = self.profile()
        if profile != self.case.profile:
            self.case = self.cases.find(profile)
        self.cased_at = self.revision

    def reassess(self) -> None:
        """Call after a change that no rule made: a repair, a reload, a new station, the GM's word."""
        self.refresh()
        self.revision += 1

    def update(self) -> None:
        """Call after damage or repair that may have changed the status."""
        forced = self.forced.count
        self.status = STATUSES[forced - 1] if forced else self.judge()
        fighting = self.status == ACTIVE and self.presence == PRESENT
        if fighting != self.fighting:
            self.fighting = fighting
            self.revision += 1
            self.roster.stale = True
            if fighting:
                self.roster.recount()
            elif self.roster.fallen is not None:
                self.roster.fallen.append(self)
            self.roster.note_change(self)
            if fighting or not self.fell_at.count:
                self.fell_at.count = 0 if fighting or self.presence != PRESENT else self.roster.clock

    def seat_crew(self) -> None:
        """Hand each weapon to its gunner. Call after a change of station."""
        gunners = {member.station: member for member in self.crew if not member.out.on}
        for member in self.crew:
            member.gunner = member.station not in STATIONS
            member.place = "" if member.gunner else self.station_place(member.station)
        for weapon in self.weapons:
            gunner = weapon.gunner = None if weapon.id in STATIONS else gunners.get(weapon.id)
            weapon.roller = self if gunner is None else gunner
            if gunner is not None:
                gunner.place = weapon.place
        for actor in self.actors:
            actor.weapons = tuple([weapon for weapon in self.weapons if weapon.gunner is actor.crew])
        self.reassess()

    def station_name(self, station: str) -> str:
        return next((weapon.name for weapon in self.weapons if weapon.id == station), label(station))

    def at_station(self, station: str) -> Crew | None:
        for member in self.crew:
            if member.station == station and not member.out.on:
                return member
        return None

    def flag_crew(self, place: str, log: Log) -> None:
        """Call when a place is hit. What that does to a character is for the GM to say."""
        for member in self.crew:
            if member.place and not member.out.on and (place == member.place or place.startswith(member.place + "/")):
                member.unhurt.on = False
                log.add("station-hit", self.id, place, crew=member.name)

    def damage_share(self) -> int:
        """The percentage of `hull` that is lost, from 0 to 100."""
        left, full = self.hull()
        return min(100, (full - left) * 100 // full)
