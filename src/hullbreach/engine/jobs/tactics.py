"""The job that `auto` and the simulator give to someone whose turn it is."""

# mypyc

from hullbreach.engine import captain
from hullbreach.engine.crew import ENGINEERING, Actor, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs import work
from hullbreach.engine.jobs.effects import lasts_into
from hullbreach.engine.jobs.job import (
    AID,
    AIM,
    BRIDGE,
    CREW_JOB,
    ENGINES,
    JAM,
    OUTFLY,
    OUTGUESS,
    OVERLOAD,
    PLOT,
    POWER_PLANT,
    RALLY,
    REPAIR,
    SCREEN,
    WEAPON,
    Job,
    JobRules,
    Task,
)
from hullbreach.engine.ship import Ship


def take_a_job(actor: Actor, rules: JobRules, fight: Fight) -> None:
    """Named crew do the first job of their station, in the table's order, that would be of use now.

    A gunner who can fire does that instead. The unnamed crew stand in for a missing engineer, and make one
    repair a round.
    """
    ship, crew = actor.ship, actor.crew
    if not ship.fighting or work.has_worked(ship, crew, fight):
        return
    if crew is None and ship.at_station(ENGINEERING) is not None:
        return
    for weapon in actor.weapons:
        if crew is not None and weapon.ready(fight):
            return
    for job in _jobs_of(crew, rules):
        task = Task(ship, crew, job)
        if _prepare(task, rules, fight) and not work.fault(task, rules, fight):
            work.perform(task, CREW_JOB, rules, fight)
            work.charge(task, actor, True, rules, fight)
            return


def _jobs_of(crew: Crew | None, rules: JobRules) -> list[Job]:
    station = "" if crew is None else WEAPON if crew.gunner else crew.station
    jobs = rules.by_station.get(station)
    if jobs is None:
        jobs = [job for job in rules.jobs if (job.kind == REPAIR if crew is None else is_theirs(job, crew))]
        rules.by_station[station] = jobs
    return jobs


def is_theirs(job: Job, crew: Crew) -> bool:
    if crew.gunner:
        return job.station == WEAPON
    return job.station == crew.station or (job.station == BRIDGE and crew.station != ENGINEERING)


def _prepare(task: Task, rules: JobRules, fight: Fight) -> bool:
    """Choose what the job is done on. False if it is not worth doing; an effect that still holds is left alone."""
    ship, job, kind = task.ship, task.job, task.job.kind
    if kind == REPAIR:
        task.at = rules.first_repair(ship)
        return bool(task.at)
    if kind == PLOT:
        return ship.tactics.commands and captain.wants_to_jump(ship, fight)
    if ship.effects and lasts_into(ship, job.id, fight.round):
        return False
    if kind == AIM:
        return _prepare_aim(task, fight)
    if kind == OVERLOAD:
        systems = rules.overloads(ship)
        task.at = systems[0] if systems else ""
        return bool(systems) and task.at not in (ENGINES, POWER_PLANT)
    if kind in (RALLY, SCREEN):
        return True
    enemy = _enemy_of(ship, fight)
    if enemy is None:
        return False
    if kind == JAM:
        return any(rules.is_missile(weapon) and weapon.can_fire(fight) for weapon in enemy.weapons)
    task.enemy = enemy
    if kind == OUTFLY:
        unbeaten = fight.track is not None and ship not in enemy.course.shown_to and enemy not in ship.course.shown_to
        return unbeaten and fight.helm.rating(ship) > fight.helm.rating(enemy)
    return kind == AID or (kind == OUTGUESS and not lasts_into(enemy, job.id, fight.round))


def _prepare_aim(task: Task, fight: Fight) -> bool:
    """A gunner aims with an action that is left over when their weapon has fired all its shots."""
    for weapon in task.ship.weapons:
        if weapon.gunner is task.crew:
            task.at = weapon.id
            return weapon.can_fire(fight)
    return False


def _enemy_of(ship: Ship, fight: Fight) -> Ship | None:
    if ship.target is not None and ship.target.fighting:
        return ship.target
    enemies = fight.enemies_of(ship)
    return enemies[0] if enemies else None
