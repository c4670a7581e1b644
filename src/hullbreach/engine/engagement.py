"""How one ship stands to another when it fires: the one value from which every game works out an attack."""

# mypyc

from typing import Final

from hullbreach.engine.ship import Ship
from hullbreach.engine.situation import FACING, MODIFIER, RANGE, SPEED, Condition, Range
from hullbreach.engine.steps import Modifier
from hullbreach.names import slug

FRONT: Final = "front"


class Engagement:
    """The conditions as they fall on one attacker and one target. Where two disagree, the later stands.

    What nobody has stated is None, and the game uses its usual value. The rules never change an
    engagement, as shots are cached by it.
    """

    def __init__(self) -> None:
        self.range: Range | None = None
        # The closing speed, in the game's own unit.
        self.speed: int | None = None
        # What the target shows to the attacker, and what the attacker shows to the target.
        self.facing = FRONT
        self.own_facing = FRONT
        self.facing_stated = False
        self.own_facing_stated = False
        # In a fight on the range track, and whether the two are past its last band, where nothing can fire.
        self.on_track = False
        self.out_of_range = False
        # On the track, the steps of its range, which a weapon's `reach` must match. Otherwise 0.
        self.steps = 0
        # The game's other kinds of condition, each as the position of its value among that kind's choices.
        self.levels: dict[str, int] = {}
        self.modifiers: list[Modifier] = []

    def copy(self) -> "Engagement":
        twin = Engagement()
        twin.range = self.range
        twin.speed = self.speed
        twin.facing = self.facing
        twin.own_facing = self.own_facing
        twin.facing_stated = self.facing_stated
        twin.own_facing_stated = self.own_facing_stated
        twin.on_track = self.on_track
        twin.out_of_range = self.out_of_range
        twin.steps = self.steps
        twin.levels = self.levels.copy()
        twin.modifiers = self.modifiers.copy()
        return twin

    def terms(self) -> tuple[object, ...]:
        """Everything that it holds, for finding an equal one."""
        return (
            None if self.range is None else self.range.name,
            self.speed,
            self.facing,
            self.own_facing,
            self.facing_stated,
            self.own_facing_stated,
            self.on_track,
            tuple(self.levels.items()),
            tuple([(modifier.amount, modifier.reason) for modifier in self.modifiers]),
        )


def engagement_of(conditions: list[Condition], attacker: Ship, target: Ship) -> Engagement:
    engagement = Engagement()
    # A modifier for a few rounds stands in for a lasting one with the same reason and ships.
    modifiers: dict[tuple[str, str, str], Modifier] = {}
    for condition in conditions:
        kind = condition.kind
        if kind == FACING and condition.holds(target, attacker):
            engagement.own_facing = condition.value
            engagement.own_facing_stated = True
        if not condition.holds(attacker, target):
            continue
        if kind == MODIFIER:
            same = slug(condition.value), condition.who, condition.against
            modifiers[same] = Modifier(condition.amount, condition.value)
        elif kind == RANGE:
            engagement.range = condition.range
        elif kind == SPEED:
            engagement.speed = condition.amount
        elif kind == FACING:
            engagement.facing = condition.value
            engagement.facing_stated = True
        else:
            engagement.levels[kind] = condition.amount
    engagement.modifiers = list(modifiers.values())
    return engagement


class Engagements:
    """A fight's engagements. Equal ones are one object, so that a shot planned in one is found again."""

    def __init__(self) -> None:
        self.calm = Engagement()
        self._by_terms: dict[tuple[object, ...], Engagement] = {self.calm.terms(): self.calm}
        self._by_ships: dict[Ship, dict[Ship, Engagement]] = {}

    def between(self, conditions: list[Condition], attacker: Ship, target: Ship) -> Engagement:
        """Give the same conditions each time, until `forget_ships`."""
        by_target = self._by_ships.get(attacker)
        if by_target is None:
            by_target = self._by_ships[attacker] = {}
        found = by_target.get(target)
        if found is None:
            found = by_target[target] = self.under(conditions, attacker, target)
        return found

    def under(self, conditions: list[Condition], attacker: Ship, target: Ship) -> Engagement:
        return self.shared(engagement_of(conditions, attacker, target))

    def shared(self, engagement: Engagement) -> Engagement:
        """The one object that stands for all equal to this."""
        return self._by_terms.setdefault(engagement.terms(), engagement)

    def forget_ships(self) -> None:
        """Call when the conditions change, or which ships they cover."""
        self._by_ships.clear()
