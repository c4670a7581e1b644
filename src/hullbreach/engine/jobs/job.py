"""A job, one try at it, and what a game supplies so that its crews can do jobs."""

# mypyc

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.dice.rolls import Roller
from hullbreach.engine.crew import Crew
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.jobs import effects
from hullbreach.engine.ship import Ship
from hullbreach.engine.shots import MOST_KEPT
from hullbreach.engine.steps import Modifier
from hullbreach.engine.weapon import Weapon

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# Who does a job, besides the stations.
BRIDGE: Final = "bridge"
WEAPON: Final = "weapon"
ANYONE: Final = "anyone"
COMMAND: Final = "command"

# What a job can do in every game.
RALLY: Final = "rally"
OUTGUESS: Final = "outguess"
HAIL: Final = "hail"
OUTFLY: Final = "outfly"
AID: Final = "aid"
SCAN: Final = "scan"
JAM: Final = "jam"
SCREEN: Final = "screen"
PLOT: Final = "plot"
REPAIR: Final = "repair"
OVERLOAD: Final = "overload"
AIM: Final = "aim"
ASSIST: Final = "assist"
STORY: Final = "story"
KINDS: Final = (RALLY, OUTGUESS, HAIL, OUTFLY, AID, SCAN, JAM, SCREEN, PLOT, REPAIR, OVERLOAD, AIM, ASSIST, STORY)
AGAINST_AN_ENEMY: Final = (OUTGUESS, HAIL, OUTFLY, AID, SCAN)

# What can be overloaded, besides a weapon.
ENGINES: Final = "engines"
POWER_PLANT: Final = "power"

# The names of a job's roll: one that was ordered, and one that the tactics make.
SKILL: Final = "skill"
CREW_JOB: Final = "crew-job"


class Job:
    """One row of a game's table of jobs. `figures` are its results from a botch up to an amazing one."""

    def __init__(
        self, id: str, station: str, kind: str, skill: str, edges: int, figures: list[int], origin: str
    ) -> None:
        self.id = id
        self.station = station
        self.kind = kind
        self.skill = skill
        # How much easier or harder than the skill itself it is.
        self.edges = edges
        self.figures = figures
        self.origin = origin

    def figure(self, grade: int) -> int:
        return self.figures[grade + 1]


class Task:
    """One try at a job, by a named crew member or, with None, by the ship's unnamed crew."""

    def __init__(self, ship: Ship, crew: Crew | None, job: Job) -> None:
        self.ship = ship
        self.crew = crew
        self.job = job
        self.roller: Roller = ship if crew is None else crew
        self.enemy: Ship | None = None
        self.helped: Crew | None = None
        # The id of the place to repair, or of the system or weapon to work on.
        self.at = ""
        # The GM's, in the game's own terms.
        self.extra: list[Modifier] = []
        self.score: int | None = None


@mypyc_attr(allow_interpreted_subclasses=True)
class JobRules:
    """One serves all the ships of a design. A game fills in the methods that raise."""

    def __init__(self, jobs: list[Job]) -> None:
        self.jobs = jobs
        self.plotting = next((job for job in jobs if job.kind == PLOT), None)
        # A job that takes a roll also takes the rest of the character's round.
        self.whole_round = False
        # The kinds of job that take no roll, and those of them that cost no action.
        self.unrolled = [AIM]
        self.free: list[str] = []
        # For a station's card: what an edge is, and what a job costs.
        self.edge_words = "+1 on the roll"
        self.cost_words = "A job takes one action."
        # The jobs among which the tactics choose at each station, kept as they are found.
        self.by_station: dict[str, list[Job]] = {}
        self._engagements: dict[tuple[object, ...], Engagement] = {}

    # Edges.

    def edges(self, count: int, reason: str) -> Modifier:
        """That many edges on an attack."""
        return Modifier(count, reason)

    def is_missile(self, weapon: Weapon) -> bool:
        raise NotImplementedError

    def attack_edges(self, attacker: Ship, weapon: Weapon, target: Ship) -> list[Modifier]:
        found = effects.on_own_attack(attacker, weapon, target)
        if target.effects:
            found += effects.on_enemy_attack(target, self.is_missile(weapon))
        return [self.edges(effect.amount, effect.job) for effect in found]

    def with_edges(self, engagement: Engagement, attacker: Ship, weapon: Weapon, target: Ship) -> Engagement:
        """The engagement with what jobs have added. Equal ones are one object, so that planned shots are found."""
        if not attacker.effects and not effects.is_guarded(target):
            return engagement
        modifiers = self.attack_edges(attacker, weapon, target)
        if not modifiers:
            return engagement
        case: tuple[object, ...] = (engagement, *[(modifier.amount, modifier.reason) for modifier in modifiers])
        found = self._engagements.get(case)
        if found is None:
            if len(self._engagements) > MOST_KEPT:
                self._engagements.clear()
            found = self._engagements[case] = engagement.copy()
            found.modifiers += modifiers
        return found

    # Checks.

    def usual_score(self, ship: Ship) -> int:
        """The skill of the unnamed crew, and of anyone who lists none for a job."""
        raise NotImplementedError

    def score(self, task: Task) -> int:
        crew, job = task.crew, task.job
        if task.score is not None:
            return task.score
        if crew is None:
            return self.usual_score(task.ship)
        for name in (job.skill, job.station):
            if name in crew.skills:
                return crew.skills[name]
        if job.station in (crew.station, ANYONE):
            return self.own_score(crew)
        return self.usual_score(task.ship)

    def own_score(self, crew: Crew) -> int:
        """Their skill at the station that they are at."""
        return crew.score(self.usual_score(crew.ship))

    def weapon_skill(self, gunner: Crew) -> str:
        """For their card."""
        return str(self.own_score(gunner))

    def check_edges(self, score: int, count: int, reason: str) -> Modifier:
        """That many edges on a check of that skill."""
        return self.edges(count, reason)

    def hindrances(self, task: Task) -> list[Modifier]:
        """What the state of the ship does to the check."""
        return []

    def second_job(self, first: Task, second: Task) -> str:
        """Add the penalties for doing two jobs in one action. Returns why that cannot be done, if it cannot."""
        return "In this game a character does one job at a time."

    def needs(self, score: int, modifiers: list[Modifier]) -> str:
        """Like `75 or less on D100`."""
        raise NotImplementedError

    def roll(self, task: Task, name: str, score: int, modifiers: list[Modifier], fight: "Fight") -> int:
        """The check's grade."""
        raise NotImplementedError

    def grading(self) -> list[str]:
        """What rolls give each grade, from a botch up."""
        raise NotImplementedError

    # The work.

    def fault(self, task: Task, fight: "Fight") -> str:
        """Why this game's rules do not allow it, as a sentence; empty if they do."""
        return ""

    def repairs(self, ship: Ship) -> list[str]:
        """The places that are worth repairing, the most urgent first."""
        raise NotImplementedError

    def first_repair(self, ship: Ship) -> str:
        """The first of `repairs`; empty if there is none."""
        places = self.repairs(ship)
        return places[0] if places else ""

    def find_repair(self, ship: Ship, written: str) -> str:
        """The id of the place that was typed, or HullbreachError."""
        raise NotImplementedError

    def repair_name(self, ship: Ship, place: str) -> str:
        return ship.place_name(place)

    def overloads(self, ship: Ship) -> list[str]:
        """Its working energy weapons, the strongest first, and then ENGINES and POWER_PLANT if it has those."""
        raise NotImplementedError

    def burn_out(self, task: Task, fight: "Fight") -> None:
        """A botched overload."""
        raise NotImplementedError

    def finish(self, task: Task, grade: int, fight: "Fight") -> None:
        """Apply a repair, or a kind of job that only this game has."""
        raise NotImplementedError

    def results(self, job: Job) -> tuple[str, list[str]]:
        """For the same kinds: what the job does, and its result at each grade."""
        raise NotImplementedError

    def uncloak(self, finder: Ship, enemy: Ship, fight: "Fight") -> None:
        """A scan has succeeded."""

    # Places.

    def landmarks(self, ship: Ship) -> list[str]:
        """The places of which a scan tells."""
        raise NotImplementedError

    def points(self, ship: Ship, place: str) -> tuple[int, int]:
        """What a landmark or a station's place has left, and its full points. One that is disabled has none left."""
        raise NotImplementedError

    def survey(self, ship: Ship, place: str, exact: bool) -> str:
        left, full = self.points(ship, place)
        state = "intact" if left >= full else "damaged" if left > 0 else "out of action"
        return f"{ship.place_name(place)} " + (f"{left:,} of {full:,}" if exact else state)

    def injury(self, member: Crew, fight: "Fight") -> tuple[int, str]:
        """Roll for someone whose station is wrecked. Returns the grade, and what they suffer or nothing."""
        raise NotImplementedError
