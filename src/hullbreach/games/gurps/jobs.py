"""The GURPS checks, repairs and injuries for the crew's jobs."""

# mypyc

from typing import cast

from hullbreach.dice.dice import THREE_D6, Dice
from hullbreach.engine.crew import Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.job import ANYONE, ENGINES, JAM, POWER_PLANT, REPAIR, Job, JobRules, Task
from hullbreach.engine.jobs.tactics import is_theirs
from hullbreach.engine.movement.helm import AMAZING, BOTCH, FAILURE, GOOD, SUCCESS
from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Modifier, total
from hullbreach.engine.weapon import Weapon
from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.design.places import find_slots
from hullbreach.games.gurps.design.systems import LAUNCHER
from hullbreach.games.gurps.rules import success
from hullbreach.games.gurps.rules.cloak import detect
from hullbreach.games.gurps.rules.damage import knock_out
from hullbreach.games.gurps.rules.hull import ARRAY, CONDITIONS, DISABLED, ENGINE, WORKING
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.weapons import Battery

# The kind of job that only this game has.
HALT = "halt"

GOOD_MARGIN = 5
USUAL_HT = 10
_GRADES = {success.CRITICAL_FAILURE: BOTCH, success.FAILURE: FAILURE, success.CRITICAL_SUCCESS: AMAZING}
_INJURIES = {BOTCH: Dice(6, 6), FAILURE: Dice(2, 6)}


def grade_of(roll: int, skill: int) -> int:
    return _GRADES.get(success.outcome(roll, skill), GOOD if skill - roll >= GOOD_MARGIN else SUCCESS)


class GurpsJobs(JobRules):
    def __init__(self, jobs: list[Job]) -> None:
        super().__init__(jobs)
        self.edge_words = "+1 to skill"
        self.cost_words = "A job takes your turn. Two in one turn are at -2 each, or -4 for one of another station."

    def is_missile(self, weapon: Weapon) -> bool:
        return cast("Battery", weapon).kind == LAUNCHER

    # Checks.

    def usual_score(self, ship: Ship) -> int:
        return cast("GurpsShip", ship).skill

    def hindrances(self, task: Task) -> list[Modifier]:
        cramped = task.job.kind == REPAIR and cast("GurpsShip", task.ship).cramped
        return [Modifier(-2, "no engine room")] if cramped else []

    def second_job(self, first: Task, second: Task) -> str:
        for task in (first, second):
            own = task.crew is None or task.job.station == ANYONE or is_theirs(task.job, task.crew)
            penalty = Modifier(-2, "two jobs at once") if own else Modifier(-4, "two jobs, from another station")
            task.extra = [*task.extra, penalty]
        return ""

    def needs(self, score: int, modifiers: list[Modifier]) -> str:
        return f"{success.highest_success(score + total(modifiers))} or less on 3D6"

    def roll(self, task: Task, name: str, score: int, modifiers: list[Modifier], fight: Fight) -> int:
        skill = score + total(modifiers)
        return grade_of(fight.rolls.roll_under(name, THREE_D6, success.highest_success(skill), task.roller), skill)

    def grading(self) -> list[str]:
        return ["Critical failure", "Failure", "Success", "Success by 5", "Critical success"]

    # The work.

    def fault(self, task: Task, fight: Fight) -> str:
        ship, kind = cast("GurpsShip", task.ship), task.job.kind
        if kind == JAM and not any(
            one.kind == ARRAY and ship.condition(one) == WORKING and ship.powered(one) for one in ship.frame.parts
        ):
            return f"Jamming needs a working tactical or multipurpose array, and {ship.name} has none."
        if kind == HALT and not ship.fuse.count:
            return f"{ship.name} is not about to explode."
        if kind == HALT and ship.halts.count:
            return "The crew has already tried once this turn."
        if kind == REPAIR and (condition := ship.condition(slot := ship.frame.slots[task.at])) != DISABLED:
            return f"{slot.name} is {CONDITIONS[condition]}, and only a disabled system can be repaired."
        return ""

    def repairs(self, ship: Ship) -> list[str]:
        return cast("GurpsShip", ship).disabled_places()

    def first_repair(self, ship: Ship) -> str:
        ship = cast("GurpsShip", ship)
        for slot in ship.frame.slots.values():
            if slot.vital and ship.condition(slot) == DISABLED:
                return slot.place
        return super().first_repair(ship)

    def find_repair(self, ship: Ship, written: str) -> str:
        ship = cast("GurpsShip", ship)
        if not (slots := find_slots(ship, written)):
            raise HullbreachError("Name a slot, like front/3, or what it holds.")
        return next((slot for slot in slots if ship.condition(slot) == DISABLED), slots[0]).place

    def repair_name(self, ship: Ship, place: str) -> str:
        return f"{cast('GurpsShip', ship).frame.slots[place].name} ({ship.place_name(place)})"

    def overloads(self, ship: Ship) -> list[str]:
        ship = cast("GurpsShip", ship)
        beams = sorted((one for one in ship.beams if one.live), key=lambda one: -one.modes[0].dice.highest * one.live)
        return [one.id for one in beams] + [ENGINES] * (not ship.drifting()) + [POWER_PLANT] * (ship.supply > 0)

    def burn_out(self, task: Task, fight: Fight) -> None:
        ship = cast("GurpsShip", task.ship)
        if task.at == ENGINES:
            parts = [part for part in ship.frame.parts if part.kind == ENGINE]
        elif task.at == POWER_PLANT:
            parts = list(ship.frame.plants)
        else:
            parts = [battery.part for battery in ship.beams if battery.id == task.at]
        part = max(parts, key=ship.condition)
        if fight.log is not None:
            fight.log.add("burn-out", ship.id, part.slot.place, text=f"{part.name} burns out")
        knock_out(ship, part.slot, fight, destroy=False)

    def finish(self, task: Task, grade: int, fight: Fight) -> None:
        ship, done, log = cast("GurpsShip", task.ship), task.job.figure(grade) > 0, fight.log
        if task.job.kind == HALT:
            ship.halts.count += 1
            if done:
                ship.fuse.count = 0
                if log is not None:
                    log.add("job-repair", ship.id, text="The explosion is halted")
        elif done:
            slot = ship.frame.slots[task.at]
            ship.set_condition(slot, WORKING)
            ship.patched.count |= slot.bits
            ship.reassess()
            ship.update()
            if log is not None:
                text = f"The {slot.name} works again, but is destroyed if it is disabled again"
                log.add("job-repair", ship.id, slot.place, text=text)

    def results(self, job: Job) -> tuple[str, list[str]]:
        if job.kind == HALT:
            return "Stops the ship from exploding", ["halted" if one > 0 else "nothing" for one in job.figures]
        does = "Makes a disabled system work again; it is destroyed if it is disabled again"
        return does, ["it works" if one > 0 else "nothing" for one in job.figures]

    def uncloak(self, finder: Ship, enemy: Ship, fight: Fight) -> None:
        detect(enemy, fight)

    # Places.

    def landmarks(self, ship: Ship) -> list[str]:
        return ["hull", *(place for place, slot in cast("GurpsShip", ship).frame.slots.items() if not slot.armor)]

    def points(self, ship: Ship, place: str) -> tuple[int, int]:
        ship = cast("GurpsShip", ship)
        slot = ship.frame.slots.get(place)
        return ship.hull() if slot is None else (int(ship.condition(slot) == WORKING), 1)

    def survey(self, ship: Ship, place: str, exact: bool) -> str:
        ship = cast("GurpsShip", ship)
        if (slot := ship.frame.slots.get(place)) is None:
            left, full = ship.hull()
            return f"hull {left:,} of {full:,} dHP" if exact else f"hull {'damaged' if left < full else 'intact'}"
        condition = ship.condition(slot)
        return f"{place} {slot.name}" + ("" if condition == WORKING else f" ({CONDITIONS[condition]})")

    def injury(self, member: Crew, fight: Fight) -> tuple[int, str]:
        ht = member.skills.get("ht", USUAL_HT)
        grade = grade_of(fight.rolls.roll_under("injury", THREE_D6, success.highest_success(ht), member), ht)
        if grade not in _INJURIES:
            return grade, ""
        return grade, f"{fight.rolls.roll('injury-damage', _INJURIES[grade], None)} crushing"
