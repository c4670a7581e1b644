"""What the crew do besides firing: sensors, maneuvers and repairs. Orders and the tactics both run these."""

# mypyc

from hullbreach.dice.dice import D4, D20
from hullbreach.dice.rolls import Roller
from hullbreach.engine.crew import Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs import effects
from hullbreach.engine.steps import Modifier, total
from hullbreach.games.alternity.rules.checks import AMAZING, FAILURE, ORDINARY, last_resort, roll_check
from hullbreach.games.alternity.rules.damage import lose_points
from hullbreach.games.alternity.rules.durability import settle
from hullbreach.games.alternity.rules.parts import Compartment, Part
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.shot import EXTREME, MODERATE


class Attempt:
    """One check about to be made, by a named crew member or, with None, by the ship's unnamed crew.

    `roll` is the name of its control die.
    """

    def __init__(
        self, ship: Starship, crew: Crew | None, score: int, extra: list[Modifier], roll: str = "control"
    ) -> None:
        self.roll = roll
        self.ship = ship
        self.crew = crew
        self.roller: Roller = ship if crew is None else crew
        self.score = score
        self.extra = extra

    def with_edges(self) -> "Attempt":
        """The same attempt with the edges that jobs give to whoever makes it. Those for one check are used up."""
        if not self.ship.effects:
            return self
        helps = effects.on_check(self.ship, self.crew)
        effects.spend(self.ship, helps)
        edges = [Modifier(-effect.amount, effect.job) for effect in helps]
        return Attempt(self.ship, self.crew, self.score, self.extra + edges, self.roll)

    def check(self, task: str, fight: Fight, steps: int = 0, reason: str = "") -> int:
        """Roll it, with the task's own steps, and return its degree."""
        modifiers = [Modifier(steps, reason), *self.extra] if steps else self.extra
        step = total(modifiers)
        ship = self.ship.id
        if fight.log is not None:
            who = self.roller.name
            fight.log.add("skill", ship, who=who, task=task, score=self.score, step=step, modifiers=modifiers)
        control = fight.rolls.roll_under(self.roll, D20, self.score, self.roller)
        return last_resort(self.crew, roll_check(ship, self.score, step, self.roller, fight, control), fight)


def sensor_damage(ship: Starship) -> int:
    """The damage penalty of its best working sensors."""
    penalties = [system.penalty() for system in ship.sensors if system.working()]
    return min(penalties) if penalties else 0


def scan(attempt: Attempt, fight: Fight) -> None:
    degree = attempt.with_edges().check("sensors", fight, steps=sensor_damage(attempt.ship), reason="damage")
    take_fix(attempt.ship, max(FAILURE, degree), fight)


def take_fix(ship: Starship, degree: int, fight: Fight) -> None:
    ship.fix.count = degree
    ship.fix_until.count = fight.round + 1 if degree else 0
    ship.revision += 1
    if fight.log is not None:
        fight.log.add("sensors", ship.id, degree=degree, until=fight.round + 1)


def evade(attempt: Attempt, fight: Fight, next_round_too: bool = True) -> None:
    degree = attempt.with_edges().check("piloting", fight, steps=attempt.ship.maneuver_rating, reason="Maneuver Rating")
    steps = EXTREME if degree == AMAZING else MODERATE if degree >= ORDINARY else 0
    maneuver(attempt.ship, steps, fight, next_round_too)


def maneuver(ship: Starship, steps: int, fight: Fight, next_round_too: bool = True) -> None:
    until = fight.round + 1 if next_round_too else fight.round
    ship.evasion.count = steps
    ship.evasion_until.count = until if steps else 0
    ship.revision += 1
    if fight.log is not None:
        fight.log.add("evade", ship.id, steps=steps, until=until)


def remote_repair(attempt: Attempt, place: Compartment, fight: Fight) -> None:
    restore_stun(attempt.ship, place, attempt.with_edges().check("remote repair", fight), attempt.roller, fight)


def restore_stun(ship: Starship, place: Compartment, points: int, who: Roller, fight: Fight) -> None:
    """A check restores as many points as its degree. Below 0, it was botched."""
    log = fight.log
    if points < 0:
        stun = fight.rolls.roll("damage", D4, who)
        if log is not None:
            log.add("botched-repair", ship.id, place.id, points=stun)
        lose_points(ship, place, log, stun=stun)
        settle(ship, place, fight)
        return
    restored = min(points, place.stun.full - place.stun.left)
    place.stun.left += restored
    place.assess()
    ship.revision += 1
    if log is not None:
        log.add("remote-repair", ship.id, place.id, stun=restored, left=place.stun.left)


def restart(attempt: Attempt, system: Part, fight: Fight) -> None:
    bring_on_line(attempt.ship, system, attempt.with_edges().check("engineering", fight) >= ORDINARY, fight)


def bring_on_line(ship: Starship, system: Part, success: bool, fight: Fight) -> None:
    """Success brings the system back on-line, and its place too if all of that was off-line."""
    place = system.location()
    if success:
        system.online.on = True
        if place is not None:
            place.online.on = True
        ship.revision += 1
    if fight.log is not None:
        fight.log.add("restart", ship.id, "" if place is None else place.id, system=system.name, success=success)


def first_off_line(systems: list[Part]) -> Part | None:
    """The first of these that is off-line and not destroyed."""
    for system in systems:
        if not system.sound() and not system.lost():
            return system
    return None


def most_stunned(ship: Starship) -> Compartment | None:
    """The surviving place that has lost the largest share of its stun points, if any has lost some."""
    worst: Compartment | None = None
    for place in ship.compartments:
        stun = place.stun
        if place.wrecked or stun.left == stun.full:
            continue
        if worst is None or stun.left * worst.stun.full < worst.stun.left * stun.full:
            worst = place
    return worst
