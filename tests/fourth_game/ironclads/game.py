"""A gun hits on 4 or more on a D6, and takes its damage off the one hull track."""

from pathlib import Path

from hullbreach.dice.dice import D6
from hullbreach.dice.notation import parse_dice
from hullbreach.engine.design import ShipDesign, WeaponDesign
from hullbreach.engine.drawing import Bar, Drawing, Panel
from hullbreach.engine.game import Figures, Game, HitKeys, Override, Preview, Situation
from hullbreach.engine.schema import DiceText, Points
from hullbreach.engine.ship import ACTIVE, DESTROYED, Ship
from hullbreach.engine.shots import Shot
from hullbreach.engine.situation import BETWEEN, RANGE
from hullbreach.engine.steps import total
from hullbreach.engine.tactician import Tactician
from hullbreach.engine.weapon import Weapon
from hullbreach.engine.wording import Rule
from hullbreach.names import slug, whole


class GunDesign(WeaponDesign):
    damage: DiceText


class Design(ShipDesign):
    hull: Points
    weapons: list[GunDesign] = []


class Hit(HitKeys):
    damage: Points


class Ironclad(Ship):
    def __init__(self, design):
        super().__init__(design.name)
        self.plates = self.track("hull", design.hull)
        self.weapons = [Gun(self, gun) for gun in design.weapons]

    def judge(self):
        return ACTIVE if self.plates.left else DESTROYED

    def hull(self):
        return self.plates.left, self.plates.full

    def places(self):
        return {"hull": {"points": self.plates.left, "points_max": self.plates.full}}

    def roll_initiative(self, actor, fight):
        actor.initiative, actor.first, actor.turns = 0, 0, 1

    def suffer(self, damage, log):
        lost = min(damage, self.plates.left)
        self.plates.left -= lost
        self.update()
        if log is not None:
            log.add("hull", self.id, "hull", lost=lost)
        return lost


class Gun(Weapon):
    def __init__(self, ship, design):
        super().__init__(ship, slug(design.name), design.name, design.count, design.damage)
        self.dice = parse_dice(design.damage)

    def ready(self, fight):
        return self.count

    def attack(self, target, engagement, fight):
        self.declare(self.ship, target, fight.log)
        modifiers = engagement.modifiers
        roll = fight.rolls.roll_over("strike", D6, total(modifiers), 4, self.roller)
        if fight.log is not None:
            fight.log.add("strike", self.ship.id, roll=roll, modifiers=modifiers)
        if roll >= 4:
            self.score(target.suffer(fight.rolls.roll("damage", self.dice, self.roller), fight.log), fight.log)

    def fault(self, fight):
        return ""

    def out_of_reach(self, target, engagement):
        return "It is too far off." if engagement.range and engagement.range.name == "far" else ""


class Broadsides(Tactician):
    def fire(self, attacker, weapon, target, attacks, careful, fight):
        if shot := self.best_shot(attacker, weapon, target, fight.engagement(attacker, target), 1):
            weapon.attack(target, shot.engagement, fight)
        return 0 if careful and not shot else 1

    def can_hurt(self, attacker, weapon, target, engagement):
        return not weapon.out_of_reach(target, engagement)

    def plan(self, attacker, weapon, target, engagement, guns):
        return None if weapon.out_of_reach(target, engagement) else Shot(engagement)


class Ironclads(Game):
    name, title, unit = "ironclads", "Ironclads", "plates"
    folder = Path(__file__).parent
    design, hit_keys, tactician = Design, Hit, Broadsides()
    situations = {RANGE: Situation("No gun reaches far", BETWEEN, ("near", "far"))}
    rules = {
        "strike": Rule("book", "Strike", "A gun hits on 4 or more.", "The roll is {roll}, with {modifiers}"),
        "hull": Rule("book", "Hull", "Damage comes off the hull.", "{ship} loses {lost} plates"),
    }

    def build(self, design, house):
        return Ironclad(design)

    def figures(self, ship):
        return Figures({"hull": ship.plates.full})

    def draw(self, ship):
        return Drawing("An ironclad", [Panel("hull", "Hull", bars=[Bar("hull", "Plates", *ship.hull())])])

    def hit(self, fight, target, keys, facing):
        return target.suffer(keys.damage, fight.log)

    def attack(self, fight, weapon, target, engagement, keys):
        weapon.attack(target, engagement, fight)

    def preview(self, fight, weapon, target, engagement, keys):
        modifiers = engagement.modifiers
        chance = sum(face + total(modifiers) >= 4 for face in range(1, 7)) / 6
        return Preview(modifiers, "4 or more", chance, weapon.damage, weapon.dice.lowest, weapon.dice.highest)

    def repair(self, fight, ship, keys):
        ship.plates.left = keys.restored(*ship.hull())

    def override(self, fight, ship, place, key, value):
        before, ship.plates.left = ship.plates.left, whole(value)
        return Override("hull", "points", before, ship.plates.left)

    def skill_check(self, fight, ship, crew, skill, score, extra, need):
        return fight.rolls.roll_over("check", D6, (score or 0) + total(extra), need or 4, crew) >= (need or 4)


GAME = Ironclads()
