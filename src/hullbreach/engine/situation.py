"""What holds between attacks: range, facing, maneuvers and named modifiers."""

# mypyc

from typing import Final

from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Modifier

MODIFIER: Final = "modifier"
FACING: Final = "facing"

# How a kind of condition reads its `who` and `against`.
BETWEEN: Final = "between"  # the same both ways: range
ATTACKING: Final = "attacking"  # when `who` attacks `against`: a sensor assist
DEFENDING: Final = "defending"  # when `against` attacks `who`: facing, evasion


class Condition:
    """`who` and `against` each name a ship, a squadron or a side; empty is everyone.

    A named modifier has its reason as `value`. `until` is the last round that it holds, or 0.
    """

    def __init__(
        self, kind: str, scope: str, who: str, against: str, value: str, amount: int = 0, until: int = 0
    ) -> None:
        self.kind = kind
        self.scope = scope
        self.who = who
        self.against = against
        self.value = value
        self.amount = amount
        self.until = until

    def holds(self, attacker: Ship, target: Ship) -> bool:
        forwards = _names(self.who, attacker) and _names(self.against, target)
        backwards = _names(self.who, target) and _names(self.against, attacker)
        if self.scope == BETWEEN:
            return forwards or backwards
        return forwards if self.scope == ATTACKING else backwards


def _names(group: str, ship: Ship) -> bool:
    return not group or group in (ship.id, ship.squadron, ship.side)


class Circumstances:
    """The conditions as they fall on one attacker and one target. A later one overrides an earlier.

    It never changes, so a game may keep what it works out for as long as it is given the same object.
    """

    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self.modifiers: list[Modifier] = []
        # The target's facing towards the attacker, and the attacker's towards the target.
        self.facing = "front"
        self.heading = "front"


def facing_shown(conditions: list[Condition], target: Ship, attackers: list[Ship]) -> str:
    """The facing that all of these see or, if they differ, the one turned to everyone. Empty if none is set."""
    seen = {circumstances(conditions, attacker, target).values.get(FACING, "") for attacker in attackers}
    if len(seen) == 1:
        return seen.pop()
    general = [one for one in conditions if one.kind == FACING and _names(one.who, target) and not one.against]
    return general[-1].value if general else ""


def circumstances(conditions: list[Condition], attacker: Ship, target: Ship) -> Circumstances:
    found = Circumstances()
    for condition in conditions:
        if condition.holds(attacker, target):
            if condition.kind == MODIFIER:
                found.modifiers.append(Modifier(condition.amount, condition.value))
            else:
                found.values[condition.kind] = condition.value
        if condition.kind == FACING and condition.holds(target, attacker):
            found.heading = condition.value
    found.facing = found.values.get(FACING, "front")
    return found
