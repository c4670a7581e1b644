"""A small table for Alternity tests: ships from keys, and actions with given dice."""

import tomllib
from pathlib import Path

from hullbreach.dice.answers import Answer
from hullbreach.dice.table import TableRolls
from hullbreach.engine.blueprint import Blueprint
from hullbreach.engine.fight import Fight
from hullbreach.engine.rulebook import rulebook
from hullbreach.engine.schema import check
from hullbreach.engine.steps import Log
from hullbreach.engine.wording import tell
from hullbreach.files.house_rules import HouseRules
from hullbreach.games.alternity.game import GAME

EXAMPLES = Path(__file__).parent / "examples"
HOUSE = HouseRules().house(GAME)


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def ship(name="Target", house=HOUSE, **keys):
    """A frigate of two simplified sections, unless the keys give a hull or sections."""
    hull = {} if "sections" in keys or "hull" in keys else {"hull": "frigate"}
    return Blueprint.check(GAME, house, {"rules": "alternity", "name": name, **hull, **keys}).build()


def cruiser():
    return ship(**read(EXAMPLES / "cruiser.toml"))


def section(name, **compartments):
    return {"name": name, "compartments": [{"name": key, "durability": d} for key, d in compartments.items()]}


def left(one, place):
    values = one.places()[place]
    return values["stun"], values["wound"], values["mortal"]


class Table:
    """Each ship is a side. A supplied roll that goes unused fails the test."""

    def __init__(self, *ships):
        self.fight = Fight(GAME.tactician, TableRolls(1), Log(), len(GAME.phases))
        self.told = []
        for one in ships:
            one.side = one.id
            self.fight.add(one)

    def do(self, action, rolls=None, asking="nobody"):
        given = [(key, each) for key, value in (rolls or {}).items() for each in _listed(value)]
        self.fight.rolls = TableRolls(1, [Answer.read(key, value) for key, value in given], asking)
        self.fight.log = Log(self.fight.rolls)
        result = action()
        self.fight.rolls.finish()
        names = {one.id: one.name for one in self.fight.ships}
        self.told = [tell(step, rulebook(GAME), names) for step in self.fight.log.steps]
        return result

    def hit(self, target, damage, rolls=None, **keys):
        keys = check(GAME.hit_keys, {"damage": damage, **keys})
        return self.do(lambda: GAME.hit(self.fight, target, keys, ""), rolls)

    def attack(self, attacker, target, rolls=None, weapon=0, extra=(), asking="nobody", **keys):
        keys, gun = check(GAME.attack_keys, keys), attacker.weapons[weapon]
        engagement = GAME.engagement(self.fight, attacker, target, keys, list(extra))
        self.do(lambda: GAME.attack(self.fight, gun, target, engagement, keys), rolls, asking)

    def fire(self, attacker, target, rolls=None):
        """One attack with the first weapon, as the tactics make it."""
        self.do(lambda: GAME.tactician.fire(attacker, attacker.weapons[0], target, 1, False, self.fight), rolls)

    def preview(self, attacker, target, weapon=0, extra=(), **keys):
        keys = check(GAME.attack_keys, keys)
        engagement = GAME.engagement(self.fight, attacker, target, keys, list(extra))
        return GAME.preview(self.fight, attacker.weapons[weapon], target, engagement, keys)

    def order(self, one, name, rolls=None, **keys):
        order = GAME.orders[name]
        self.do(lambda: order.run(self.fight, one, None, check(order.keys, keys)), rolls)

    def repair(self, one, **keys):
        self.do(lambda: GAME.repair(self.fight, one, check(GAME.repair_keys, keys)))

    def begin_round(self, *initiative):
        self.do(self.fight.begin_round, {"initiative": list(initiative)})

    def situation(self, kind, value, who="", against=""):
        added = GAME.situations[kind].condition(kind, value, who, against)
        self.fight.set_conditions([*self.fight.conditions, added])

    def values(self, rule, key):
        return [step["values"][key] for step in self.told if step["rule"] == rule]

    def rolled(self, name):
        return [roll for roll in self.fight.rolls.made if roll["name"] == name]

    @property
    def text(self):
        return "\n".join(step["text"] for step in self.told)


def _listed(value):
    return value if isinstance(value, list) else [value]
