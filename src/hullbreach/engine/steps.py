"""The calculation as data. Rules report steps; `wording` makes sentences of them."""

# mypyc

from collections.abc import Callable
from typing import Any

from mypy_extensions import mypyc_attr

from hullbreach.dice.rolls import Rolls, ToldRoll
from hullbreach.errors import MAX_STEPS, HullbreachError


# Planned shots hold these by the thousand, and the garbage collector need not look at them.
@mypyc_attr(acyclic=True)
class Modifier:
    """A bonus, penalty or step, with its reason."""

    def __init__(self, amount: int, reason: str) -> None:
        self.amount = amount
        self.reason = reason


def total(modifiers: list[Modifier]) -> int:
    amount = 0
    for modifier in modifiers:
        amount += modifier.amount
    return amount


class Step:
    """One use of one rule.

    `ship` is the id of the ship whose figures the step gives away. The players' view relies on
    that, so a step's values never name another ship; headings, which the engine makes, do.
    """

    def __init__(self, rule: str, ship: str, place: str, values: dict[str, Any], rolls: list[ToldRoll]) -> None:
        self.rule = rule
        self.ship = ship
        self.place = place
        self.values = values
        self.rolls = rolls
        # It follows an attack and is no part of it.
        self.after_attack = False


class Log:
    """Listens to the rules. A simulation has none, so rules write `if log is not None:` first."""

    def __init__(self, rolls: Rolls | None = None) -> None:
        self.steps: list[Step] = []
        # Each is told of every step as it is reported.
        self.listeners: list[Callable[[Step], None]] = []
        self._rolls = rolls
        self._attack: Step | None = None
        self._closed = False

    def add(self, rule: str, ship: str, place: str = "", **values: object) -> None:
        """Report a step. The rolls made since the last one are shown with it.

        Values are numbers, text, flags or lists of those or of Modifier. A value named `origin`
        replaces the rule's own, for a result that came from an estimated row, say.
        """
        rolls = self._rolls.drain() if self._rolls is not None else []
        step = Step(rule, ship, place, values, rolls)
        step.after_attack, self._closed = self._closed, False
        self._append(step)

    def open_attack(self, attacker: str, weapon: str, target: str) -> None:
        """Head the steps of one attack. A hit entered by the GM may have no attacker."""
        values = {"target": target, "weapon": weapon, "hit": False, "dealt": 0}
        self._attack = Step("attack" if weapon else "hit", attacker, "", values, [])
        self._closed = False
        self._append(self._attack)

    def close_attack(self) -> None:
        """The steps that follow are no part of the open attack, if there is one."""
        if self._attack is not None:
            self._attack, self._closed = None, True

    def score(self, dealt: int) -> None:
        """The open attack hit, and cost its target that much."""
        if self._attack is not None:
            self._attack.values["hit"] = True
            self._attack.values["dealt"] += dealt

    def _append(self, step: Step) -> None:
        if len(self.steps) >= MAX_STEPS:
            raise HullbreachError(
                f"This would pass the limit of {MAX_STEPS:,} steps in one action, so nothing was changed. "
                "Play fewer ships or turns at a time, or link the guns."
            )
        self.steps.append(step)
        for listener in self.listeners:
            listener(step)
