"""Doing a job: whether it can be done, its check, and its result."""

# mypyc

from hullbreach.engine.crew import PILOT, Actor, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs import effects
from hullbreach.engine.jobs.effects import Effect
from hullbreach.engine.jobs.job import (
    AID,
    AIM,
    ASSIST,
    ENGINES,
    HAIL,
    JAM,
    OUTFLY,
    OUTGUESS,
    OVERLOAD,
    PLOT,
    POWER_PLANT,
    RALLY,
    SCAN,
    SCREEN,
    STORY,
    JobRules,
    Task,
)
from hullbreach.engine.movement import contests, endings
from hullbreach.engine.movement.course import SURRENDERED
from hullbreach.engine.movement.helm import FAILURE, SUCCESS, TIE
from hullbreach.engine.movement.orders import is_afloat
from hullbreach.engine.movement.range_track import steps_between
from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Modifier

# The most steps at which a pilot can outfly an enemy.
OUTFLY_STEPS = 2


def fault(task: Task, rules: JobRules, fight: Fight) -> str:
    """Why it cannot be done, as a sentence; empty if it can."""
    ship, enemy, kind = task.ship, task.enemy, task.job.kind
    if not fight.can_act(ship):
        return f"{ship.name} is out of the fight."
    if task.crew is not None and task.crew.out.on:
        return f"{task.crew.name} is out."
    if enemy is not None:
        if enemy.team == ship.team:
            return f"{enemy.name} is on the same side."
        if not (enemy.fighting or (kind in (HAIL, SCAN) and is_afloat(enemy))):
            return f"{enemy.name} is out of the fight."
        if kind == HAIL and enemy.course.fate == SURRENDERED:
            return f"{enemy.name} has surrendered already."
    if kind == OUTFLY:
        return _outfly_fault(ship, enemy, fight)
    if kind == PLOT:
        why = endings.jump_fault(ship, fight)
        if why or not endings.may_plot(ship, fight):
            return f"No jump can be plotted for {ship.name}: {why or 'it has had its one try this round'}."
    return rules.fault(task, fight)


def _outfly_fault(ship: Ship, enemy: Ship | None, fight: Fight) -> str:
    if fight.track is None:
        return "Outflying needs the range track."
    if ship.drifting():
        return f"{ship.name} is drifting."
    if enemy is not None and steps_between(ship, enemy) > OUTFLY_STEPS:
        return f"{enemy.name} is more than {OUTFLY_STEPS} steps away."
    return ""


def modifiers_of(task: Task, score: int, rules: JobRules) -> list[Modifier]:
    modifiers = [rules.check_edges(score, task.job.edges, task.job.id)] if task.job.edges else []
    if task.ship.effects:
        for effect in effects.on_check(task.ship, task.crew):
            modifiers.append(rules.check_edges(score, effect.amount, effect.job))
    modifiers.extend(rules.hindrances(task))
    modifiers.extend(task.extra)
    return modifiers


def perform(task: Task, roll: str, rules: JobRules, fight: Fight) -> int:
    """Make the check under that name, and apply it. Returns the grade. The caller has asked `fault`."""
    job, ship, log = task.job, task.ship, fight.log
    if job.kind == OUTFLY:
        assert task.enemy is not None and fight.track is not None
        return SUCCESS if contests.outfly(ship, task.enemy, fight.track, fight) > TIE else FAILURE
    grade = SUCCESS
    if job.kind not in rules.unrolled:
        score = rules.score(task)
        modifiers = modifiers_of(task, score, rules)
        if log is not None:
            needs = rules.needs(score, modifiers)
            who = task.roller.name
            log.add("job", ship.id, who=who, job=job.id, needs=needs, modifiers=modifiers, origin=job.origin)
        if ship.effects:
            effects.spend(ship, effects.on_check(ship, task.crew))
        grade = rules.roll(task, roll, score, modifiers, fight)
        if log is not None:
            log.add("job-grade", ship.id, grade=grade)
    _apply(task, grade, rules, fight)
    return grade


def plot_jump(ship: Ship, roll: str, extra: list[Modifier], fight: Fight) -> None:
    """The unnamed crew's try at the navigator's job. The caller has asked `jump_fault` and `may_plot`."""
    rules = ship.job_rules
    assert rules is not None and rules.plotting is not None
    task = Task(ship, None, rules.plotting)
    task.extra = extra
    perform(task, roll, rules, fight)


def _apply(task: Task, grade: int, rules: JobRules, fight: Fight) -> None:
    job, ship, enemy = task.job, task.ship, task.enemy
    kind, figure, until = job.kind, job.figure(grade), fight.round + 1
    if kind == RALLY:
        leave(task, ship, _rallied(task, figure, until), fight)
    elif kind == AID:
        leave(task, ship, [Effect(job.id, effects.ATTACKS, figure, until, against=enemy)], fight)
    elif kind in (JAM, SCREEN):
        bears_on = effects.MISSILES if kind == JAM else effects.ATTACKED
        leave(task, ship, [Effect(job.id, bears_on, -figure, until)], fight)
    elif kind == AIM:
        leave(task, ship, [Effect(job.id, effects.ATTACKS, figure, until, task.at, once=True)], fight, task.at)
    elif kind == ASSIST and task.helped is not None:
        who = task.helped.id
        leave(task, ship, [Effect(job.id, effects.PERSON, figure, until, who, once=True)], fight, who)
    elif kind == OUTGUESS and enemy is not None:
        leave(task, enemy, [Effect(job.id, effects.MOVES, -figure, until, once=True)], fight)
    elif kind == OVERLOAD:
        _overload(task, figure, rules, fight)
    elif kind == HAIL and enemy is not None:
        endings.hail(ship, enemy, figure, fight)
    elif kind == SCAN and enemy is not None:
        _scan(task, enemy, figure, rules, fight)
    elif kind == PLOT:
        endings.plot(ship, figure, fight)
    elif kind != STORY:
        rules.finish(task, grade, fight)


def leave(task: Task, ship: Ship, left: list[Effect], fight: Fight, only_for: str = "") -> None:
    """Put a job's effects on a ship, and tell of them as the work of the ship that did the job."""
    effects.put(ship, task.job.id, left, only_for)
    if fight.log is None or not left or not left[0].amount:
        return
    first = left[0]
    other = first.against if ship is task.ship else ship
    fight.log.add(
        "job-effect",
        task.ship.id,
        bears_on=first.bears_on,
        amount=first.amount,
        whose=[owner_name(ship, effect) for effect in left],
        target="" if other is None else other.id,
        once=first.once,
        until=first.until,
        origin=task.job.origin,
    )


def owner_name(ship: Ship, effect: Effect) -> str:
    """The person or weapon that an effect is for; empty if it is for the whole ship."""
    if effect.bears_on == effects.PERSON:
        return next((member.name for member in ship.crew if member.id == effect.who), "the unnamed crew")
    return ship.station_name(effect.who) if effect.who else ""


def _rallied(task: Task, heads: int, until: int) -> list[Effect]:
    """An edge for that many: whoever was named, the gunners, the others, and last the unnamed crew as one.

    A figure below 0 costs all of them an edge.
    """
    others = [member for member in task.ship.crew if member is not task.crew and not member.out.on]
    others.sort(key=lambda member: 0 if member is task.helped else 1 if member.gunner else 2)
    ids = [member.id for member in others] + [""]
    edge = -1 if heads < 0 else 1
    return [Effect(task.job.id, effects.PERSON, edge, until, id) for id in (ids if heads < 0 else ids[:heads])]


def _overload(task: Task, figure: int, rules: JobRules, fight: Fight) -> None:
    at = task.at
    bears_on = effects.HELM if at == ENGINES else effects.POWER if at == POWER_PLANT else effects.DAMAGE
    who = at if bears_on == effects.DAMAGE else ""
    leave(task, task.ship, [Effect(task.job.id, bears_on, max(0, figure), fight.round + 1, who)], fight)
    if figure < 0:
        rules.burn_out(task, fight)


def _scan(task: Task, enemy: Ship, depth: int, rules: JobRules, fight: Fight) -> None:
    ship, id = task.ship, task.job.id
    effects.put(ship, id, [Effect(id, effects.SCANNED, max(0, depth), fight.round + 1, against=enemy)])
    if depth < effects.SHOWS_WEAPONS:
        return
    if fight.log is not None:
        weapons, places = scan_readings(enemy, depth, rules, fight)
        fight.log.add("job-scan", ship.id, target=enemy.id, weapons=weapons, places=places)
    rules.uncloak(ship, enemy, fight)


def scan_readings(enemy: Ship, depth: int, rules: JobRules, fight: Fight) -> tuple[list[str], list[str]]:
    """Its weapons and its places, as far as a scan of that depth shows them."""
    exact = depth >= effects.SHOWS_FIGURES
    weapons = [
        (f"{weapon.count} x " if weapon.count > 1 else "")
        + weapon.name
        + (f" {weapon.damage}" if exact else "")
        + (" (silent)" if weapon.fault(fight) else "")
        for weapon in enemy.weapons
    ]
    places = rules.landmarks(enemy) if depth >= effects.SHOWS_PLACES else []
    return weapons, [rules.survey(enemy, place, exact) for place in places]


# What a job costs.


def takes_the_round(task: Task, rules: JobRules) -> bool:
    return rules.whole_round and task.job.kind not in rules.unrolled


def has_worked(ship: Ship, crew: Crew | None, fight: Fight) -> bool:
    """Whether they have used their one job of this round, where they have only one."""
    return (ship.worked if crew is None else crew.worked).count == fight.round + 1


def charge(task: Task, actor: Actor, in_turn: bool, rules: JobRules, fight: Fight) -> None:
    """Note a job that is somebody's only one this round. Where it takes their round, their later turns go."""
    crew = task.crew
    if task.job.kind in rules.free:
        return
    if crew is None:
        task.ship.worked.count = fight.round + 1
    elif takes_the_round(task, rules):
        crew.worked.count = fight.round + 1
        actor.turns = min(actor.turns, actor.taken + 1 if in_turn else actor.taken)


def spends_an_action(task: Task, rules: JobRules) -> bool:
    """A pilot whose job takes the round keeps all of their dodges."""
    if task.crew is None or task.job.kind in rules.free:
        return False
    return not (takes_the_round(task, rules) and task.crew.station == PILOT)
