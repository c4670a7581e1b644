"""Alternity's capital ships, behind the interface that every game shares."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hullbreach.engine.crew import Crew
from hullbreach.engine.drawing import Drawing, Table
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.game import Figures, Game, Override, Preview, Situation
from hullbreach.engine.house import House
from hullbreach.engine.jobs.rows import jobs_in
from hullbreach.engine.movement.helm import Helm
from hullbreach.engine.repairs import Estimate
from hullbreach.engine.schema import Choices, Model
from hullbreach.engine.situation import ATTACKING, BETWEEN, DEFENDING, FACING
from hullbreach.engine.steps import Modifier
from hullbreach.errors import Fault, HullbreachError
from hullbreach.games.alternity import repairs
from hullbreach.games.alternity.actions import firing, orders, upkeep
from hullbreach.games.alternity.actions import keys as models
from hullbreach.games.alternity.design import build
from hullbreach.games.alternity.design.naming import FACING_SYNONYMS, FACINGS
from hullbreach.games.alternity.design.schema import AlternityDesign
from hullbreach.games.alternity.design.tables import AlternityHouse, Tables
from hullbreach.games.alternity.design.track import helm_for
from hullbreach.games.alternity.jobs import AlternityJobs
from hullbreach.games.alternity.rules.loads import RANGES
from hullbreach.games.alternity.rules.ship import PHASES, Starship
from hullbreach.games.alternity.rules.shot import MANEUVERS, SENSOR_RESULTS
from hullbreach.games.alternity.rules.weapons import Gun
from hullbreach.games.alternity.tactics import AlternityTactician
from hullbreach.games.alternity.telling import advice, diagram, figures, preview
from hullbreach.games.alternity.telling.wording import RULES

if TYPE_CHECKING:
    from hullbreach.posts.reader import Reader


class Alternity(
    Game[Starship, Gun, AlternityDesign, Model, Tables, models.Hit, models.Attack, models.Repair, models.Advice]
):
    name = "alternity"
    title = "Alternity"
    captions = {"li": "Low impact", "hi": "High impact", "en": "Energy", "starfall_ly": "Starfall (light years)"}
    folder = Path(__file__).parent

    design = AlternityDesign
    tables = Tables
    hit_keys = models.Hit
    attack_keys = models.Attack
    repair_keys = models.Repair
    advice_keys = models.Advice

    tactician = AlternityTactician()

    rules = RULES
    notable = ("off-line", "place-off-line", "wrecked", "section-wrecked", "drifting", "last-resort", "on-line")
    phases = PHASES
    unit = "points"
    modifier_help = "a modifier is in steps, and a positive one is a penalty"
    orders = orders.ORDERS
    situations = {
        "range": Situation(
            "short, medium or long, or megameters", BETWEEN, RANGES, models.read_range, models.range_term
        ),
        FACING: Situation("The side turned to the enemy", DEFENDING, FACINGS, Choices(FACINGS, FACING_SYNONYMS)),
        "maneuver": Situation("Moderate is +1 step to hit it, Extreme +3", DEFENDING, MANEUVERS),
        "sensors": Situation("A sensors check's result: -1, -2 or -3 steps", ATTACKING, SENSOR_RESULTS),
    }

    def build(self, design: AlternityDesign, house: AlternityHouse) -> Starship:
        return build.build(design, house)

    def helm(self, house: AlternityHouse) -> Helm:
        return helm_for(house)

    def job_rules(self, house: House) -> AlternityJobs:
        return AlternityJobs(jobs_in(house, "alternity_jobs"))

    def figures(self, ship: Starship) -> Figures:
        return figures.figures(ship)

    def draw(self, ship: Starship) -> Drawing:
        return diagram.draw(ship)

    def crib(self, ship: Starship) -> list[Table]:
        return figures.crib(ship)

    def describe(self, weapon: Gun) -> dict[str, object]:
        return figures.describe(weapon)

    def hangar_faults(self, carrier: Starship, craft: Sequence[Starship]) -> list[Fault]:
        carried = sum(one.specs.durability for one in craft)
        room = carrier.specs.capacity["spacecraft"]
        if carried <= room:
            return []
        points = -(-carried // (carrier.specs.holds["spacecraft"][1] * len(carrier.sections)))
        fix = f"Carry fewer, or give it {points:,} Durability of hangars under systems."
        return [Fault(("craft",), f"These craft have {carried:,} Durability, and the hangars hold {room:,}. {fix}")]

    def hit(self, fight: Fight, target: Starship, keys: models.Hit, facing: str) -> int:
        return firing.hit(fight, target, keys)

    def attack(self, fight: Fight, weapon: Gun, target: Starship, engagement: Engagement, keys: models.Attack) -> None:
        firing.attack(fight, weapon, target, engagement, keys)

    def preview(
        self, fight: Fight, weapon: Gun, target: Starship, engagement: Engagement, keys: models.Attack
    ) -> Preview:
        return preview.preview(fight, weapon, firing.choose_shot(weapon, target, engagement, keys), target)

    def firing_choices(self, weapon: Gun) -> dict[str, list[str] | None]:
        return firing.choices(weapon)

    def repair(self, fight: Fight, ship: Starship, keys: models.Repair) -> None:
        upkeep.repair(fight, ship, keys)

    def repairs(self, ship: Starship, house: AlternityHouse) -> Estimate:
        return repairs.estimate(ship, house, self.price(ship))

    def override(self, fight: Fight, ship: Starship, place: str, key: str, value: str) -> Override:
        return upkeep.override(ship, place, key, value)

    def skill_check(
        self,
        fight: Fight,
        ship: Starship,
        crew: Crew,
        skill: str,
        score: int | None,
        extra: list[Modifier],
        need: int | None,
    ) -> bool:
        if need is not None:
            raise HullbreachError(
                "An Alternity check is rolled against the score. Give a score or a modifier, not a need."
            )
        return orders.skill_check(fight, ship, crew, skill, score, extra)

    def advise(self, ship: Starship, house: AlternityHouse, keys: models.Advice) -> list[Table]:
        return advice.advise(ship, house, keys)

    def reader(self) -> "Reader":
        from hullbreach.games.alternity.reading.reader import READER

        return READER


GAME = Alternity()
