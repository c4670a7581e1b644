"""Palladium's checks, repairs and injuries for the crew's jobs."""

# mypyc

from typing import cast

from hullbreach.dice.dice import D20, D100, Dice
from hullbreach.engine.crew import SENSORS, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.job import ENGINES, REPAIR, Job, JobRules, Task
from hullbreach.engine.movement.helm import AMAZING, BOTCH, FAILURE, GOOD, SUCCESS
from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Modifier, total
from hullbreach.engine.weapon import Weapon
from hullbreach.errors import HullbreachError
from hullbreach.games.palladium.actions.orders import BEST_PERCENTAGE, USUAL_NEED
from hullbreach.games.palladium.design.places import find_place
from hullbreach.games.palladium.rules.crew import HIGHEST_BONUS, NO_JOB, gunners_bonus, job_at
from hullbreach.games.palladium.rules.hull import Location, any_works
from hullbreach.games.palladium.rules.ship import Starship
from hullbreach.games.palladium.rules.weapons import Gun
from hullbreach.games.palladium.tactics import refill_facing_to_enemy

FIELD = "field"
# The unnamed crew's percentage at a job.
CREW_SKILL = 50
PERCENT_AN_EDGE = 5
GOOD_MARGIN = 5

_INJURIES = {BOTCH: (Dice(6, 6), "S.D.C. and hit points"), FAILURE: (Dice(3, 6), "S.D.C.")}


def percentage_grade(roll: int, skill: int) -> int:
    if roll > BEST_PERCENTAGE:
        return BOTCH
    return AMAZING if roll * 10 <= skill else GOOD if roll * 2 <= skill else SUCCESS if roll <= skill else FAILURE


def d20_grade(natural: int, roll: int, need: int) -> int:
    if natural in (1, 20):
        return BOTCH if natural == 1 else AMAZING
    return GOOD if roll >= need + GOOD_MARGIN else SUCCESS if roll >= need else FAILURE


class PalladiumJobs(JobRules):
    def __init__(self, jobs: list[Job]) -> None:
        super().__init__(jobs)
        self.whole_round = True
        self.unrolled = [*self.unrolled, FIELD]
        self.free = [FIELD]
        self.edge_words = "+1 on a d20, or +5 on a percentage"
        self.cost_words = "A job with a roll takes your whole round, but a pilot keeps their dodges."

    def is_missile(self, weapon: Weapon) -> bool:
        return cast("Gun", weapon).launcher

    # Checks.

    def usual_score(self, ship: Ship) -> int:
        return CREW_SKILL

    def own_score(self, crew: Crew) -> int:
        """A plain `skill` is for the station that the ship's file gives them."""
        job = job_at(crew.station)
        plain = crew.skill if crew.skill is not None and job_at(crew.home_station) in (job, NO_JOB) else CREW_SKILL
        return crew.skills.get(job, plain)

    def weapon_skill(self, gunner: Crew) -> str:
        return f"{gunners_bonus(gunner):+} to strike"

    def check_edges(self, score: int, count: int, reason: str) -> Modifier:
        return Modifier(count * PERCENT_AN_EDGE if score > HIGHEST_BONUS else count, reason)

    def needs(self, score: int, modifiers: list[Modifier]) -> str:
        if score > HIGHEST_BONUS:
            return f"{max(0, min(BEST_PERCENTAGE, score + total(modifiers)))} or less on D100"
        return f"{USUAL_NEED} or more on D20{score + total(modifiers):+}"

    def roll(self, task: Task, name: str, score: int, modifiers: list[Modifier], fight: Fight) -> int:
        rolls, skill = fight.rolls, score + total(modifiers)
        if score > HIGHEST_BONUS:
            need = max(0, min(BEST_PERCENTAGE, skill))
            return percentage_grade(rolls.roll_under(name, D100, need, task.roller), need)
        roll = rolls.roll_over(name, D20, skill, USUAL_NEED, task.roller)
        return d20_grade(rolls.natural, roll, USUAL_NEED)

    def grading(self) -> list[str]:
        return [
            "D100: 99 or 100. D20: a natural 1",
            "D100: over the need. D20: under 12",
            "D100: the need or less. D20: 12 or more",
            "D100: half the need. D20: 17 or more",
            "D100: a tenth of it. D20: a natural 20",
        ]

    # The work.

    def fault(self, task: Task, fight: Fight) -> str:
        ship, job = cast("Starship", task.ship), task.job
        rows = ship.housing.get(SENSORS, [])
        if job.station == SENSORS and rows and not any(any_works(ship.rows[row]) for row in rows):
            return f"{ship.name}'s sensors are destroyed."
        if job.kind == FIELD and (ship.field is None or not ship.field.variable):
            return f"{ship.name} has no variable force field."
        if job.kind == REPAIR and not self._missing(ship, task.at):
            return f"{ship.place_name(task.at)} needs no repair."
        return ""

    def repairs(self, ship: Ship) -> list[str]:
        """Lost weapons and engines, then the field, the damaged locations and each kind's weakest region."""
        ship = cast("Starship", ship)
        damaged = _damaged_locations(ship)
        found = [*_lost_vitals(ship, damaged), *_weak_facings(ship), *[one.id for one in damaged], *_weak_regions(ship)]
        return list(dict.fromkeys(found))

    def first_repair(self, ship: Ship) -> str:
        ship = cast("Starship", ship)
        damaged = _damaged_locations(ship)
        found = _lost_vitals(ship, damaged) or _weak_facings(ship) or [one.id for one in damaged] or _weak_regions(ship)
        return found[0] if found else ""

    def find_repair(self, ship: Ship, written: str) -> str:
        ship = cast("Starship", ship)
        place = find_place(ship, written)
        if place.sections:
            raise HullbreachError(
                "The Main Body cannot be repaired under fire. Name a location, a region or the field."
            )
        if place.group and (number := place.number or (place.group.regions == 1 and 1)):
            return f"{place.group.id}/{number}"
        if len(place.locations) == 1:
            return place.locations[0].id
        if len(place.facings) == 1 and ship.field:
            return ship.field.place(place.facings[0])
        if worst := [one for one in self.repairs(ship) if one.startswith(f"{place.id}/")]:
            return worst[0]
        raise HullbreachError(f"{ship.place_name(place.id)} needs no repair.")

    def overloads(self, ship: Ship) -> list[str]:
        guns = [
            gun for gun in cast("Starship", ship).guns if gun.working and gun.loads and not (gun.launcher or gun.ammo)
        ]
        guns.sort(key=lambda gun: -max(load.average for load in gun.loads) * gun.working * gun.rate)
        return [gun.id for gun in guns] + ([] if ship.drifting() else [ENGINES])

    def burn_out(self, task: Task, fight: Fight) -> None:
        """The system's location loses a tenth of its M.D.C. One that has no location of its own is not harmed."""
        ship = cast("Starship", task.ship)
        if task.at == ENGINES:
            housed = [one for row in ship.housing.get(ENGINES, []) for one in ship.rows[row]]
        else:
            housed = [
                mount.location for gun in ship.guns if gun.id == task.at for mount in gun.mounts if mount.location
            ]
        text, place = "The overload fizzles out", ""
        if location := next((one for one in housed if one.works()), None):
            lost = min(location.mdc.left, max(1, location.mdc.full // 10))
            location.mdc.left -= lost
            ship.take_stock()
            text, place = f"{ship.place_name(location.id)} burns for {lost:,}, to {location.mdc.left:,}", location.id
        if fight.log is not None:
            fight.log.add("burn-out", ship.id, place, text=text)

    def finish(self, task: Task, grade: int, fight: Fight) -> None:
        ship = cast("Starship", task.ship)
        if task.job.kind == FIELD:
            assert ship.field is not None
            refill_facing_to_enemy(ship, ship.field, fight)
            return
        left, full = self.points(ship, task.at)
        wrecked = not left and not task.at.startswith(FIELD)
        gained = min(self._missing(ship, task.at), max(0, full * task.job.figure(grade) // 100))
        if wrecked and grade < GOOD:
            if fight.log is not None and grade == SUCCESS:
                text = f"{ship.place_name(task.at)} is destroyed, and needs a good result"
                fight.log.add("job-repair", ship.id, task.at, text=text, gained=0)
        elif gained:
            _put(ship, task.at, left + gained)
            if wrecked:
                ship.reassess()
            if fight.log is not None:
                text = f"{ship.place_name(task.at)} regains {gained:,}, to {left + gained:,}"
                fight.log.add("job-repair", ship.id, task.at, text=text, gained=gained)

    def results(self, job: Job) -> tuple[str, list[str]]:
        if job.kind == FIELD:
            return "Fills the field's facing to the enemy from the others; no roll and no action", []
        does = "Restores M.D.C. to a location, a region or a facing of the field; a destroyed place needs a good result"
        return does, [f"{figure}% of full" if figure > 0 else "nothing" for figure in job.figures]

    def _missing(self, ship: Starship, place: str) -> int:
        """The most that the place can regain. A field never holds more in all than it did when whole."""
        left, full = self.points(ship, place)
        if ship.field is not None and place.partition("/")[0] == FIELD:
            return max(0, min(full - left, ship.field.capacity - ship.field.total()))
        return full - left

    # Places.

    def landmarks(self, ship: Ship) -> list[str]:
        ship = cast("Starship", ship)
        return [section.place for section in ship.sections] + list(ship.rows) + ([FIELD] if ship.field else [])

    def points(self, ship: Ship, place: str) -> tuple[int, int]:
        ship = cast("Starship", ship)
        name, _, part = place.rpartition("/")
        if locations := [ship.locations[place]] if place in ship.locations else ship.rows.get(place):
            return sum(one.mdc.left for one in locations if one.works()), sum(one.mdc.full for one in locations)
        if ship.field is not None and FIELD in (place, name):
            field = ship.field
            return (field.total(), field.capacity) if place == FIELD else (field.facings[part].left, field.each)
        if place in ship.groups:
            kinds = ship.groups[place].kinds
            return sum(kind.total() for kind in kinds), sum(kind.full * kind.count for kind in kinds)
        if name in ship.groups:
            kind = ship.groups[name].kind_of(int(part))
            return kind.left(int(part)), kind.full
        body = next((one for one in ship.sections if place in (one.id, one.place)), ship.sections[0]).main_body
        return max(0, body.left), body.full

    def injury(self, member: Crew, fight: Fight) -> tuple[int, str]:
        roll = fight.rolls.roll_over("injury", D20, 0, USUAL_NEED, member)
        grade = d20_grade(fight.rolls.natural, roll, USUAL_NEED)
        if grade not in _INJURIES:
            return grade, ""
        dice, unit = _INJURIES[grade]
        return grade, f"{fight.rolls.roll('injury-damage', dice, None)} {unit}"


def _damaged_locations(ship: Starship) -> list[Location]:
    """The worst first."""
    damaged = [one for one in ship.locations.values() if one.mdc.left < one.mdc.full and one.section.main_body.left > 0]
    if len(damaged) > 1:
        damaged.sort(key=_share_left)
    return damaged


def _share_left(location: Location) -> float:
    return location.mdc.left / location.mdc.full


def _lost_vitals(ship: Starship, damaged: list[Location]) -> list[str]:
    return [one.id for one in damaged if not one.mdc.left and _is_vital(ship, one)]


def _weak_facings(ship: Starship) -> list[str]:
    field = ship.field
    if field is None or field.total() >= field.capacity:
        return []
    weak = sorted([(track.left, facing) for facing, track in field.facings.items() if track.left < field.each])
    return [field.place(facing) for _, facing in weak]


def _weak_regions(ship: Starship) -> list[str]:
    return [
        kind.place(number)
        for section in ship.sections
        for kind in section.kinds
        if (number := kind.weakest(standing=False)) and kind.left(number) < kind.full
    ]


def _is_vital(ship: Starship, location: Location) -> bool:
    armed = any(mount.location is location for gun in ship.guns for mount in gun.mounts)
    return armed or location.row in ship.housing.get(ENGINES, [])


def _put(ship: Starship, place: str, left: int) -> None:
    name, _, part = place.rpartition("/")
    if place in ship.locations:
        ship.locations[place].mdc.left = left
    elif ship.field is not None and FIELD in (place, name):
        ship.field.struck(part).left = left
    else:
        ship.groups[name].kind_of(int(part)).put(int(part), left)
