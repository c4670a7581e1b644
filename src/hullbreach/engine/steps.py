"""The calculation as data. Rules report steps; `wording` makes sentences of them."""

# mypyc

from typing import Any

from hullbreach.dice.rolls import Rolls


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

    def __init__(
        self, rule: str, ship: str, place: str, values: dict[str, Any], rolls: list[dict[str, object]]
    ) -> None:
        self.rule = rule
        self.ship = ship
        self.place = place
        self.values = values
        self.rolls = rolls


class Log:
    """Listens to the rules. A simulation has none, so rules write `if log is not None:` first."""

    def __init__(self, rolls: Rolls | None = None) -> None:
        self.steps: list[Step] = []
        self._rolls = rolls
        self._attack: Step | None = None

    def add(self, rule: str, ship: str, place: str = "", **values: Any) -> None:
        """Report a step. The rolls made since the last one are shown with it.

        Values are numbers, text, flags or lists of those or of Modifier. A value named `origin`
        replaces the rule's own, for a result that came from an estimated row, say.
        """
        rolls = self._rolls.drain() if self._rolls is not None else []
        self.steps.append(Step(rule, ship, place, values, rolls))

    def open_attack(self, attacker: str, weapon: str, target: str) -> None:
        """Head the steps of one attack. A hit entered by the GM may have no attacker."""
        values = {"target": target, "weapon": weapon, "hit": False, "dealt": 0}
        self._attack = Step("attack" if weapon else "hit", attacker, "", values, [])
        self.steps.append(self._attack)

    def score(self, dealt: int) -> None:
        """The open attack hit, and cost its target that much."""
        if self._attack is not None:
            self._attack.values["hit"] = True
            self._attack.values["dealt"] += dealt
