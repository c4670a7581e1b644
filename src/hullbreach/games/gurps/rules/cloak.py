"""Finding a cloaked ship."""

# mypyc

from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import Ship
from hullbreach.engine.situation import DEFENDING, Condition
from hullbreach.games.gurps.rules.shot import CLOAK, DETECTED, HIDDEN


def detect(ship: Ship, fight: Fight) -> None:
    """A ship that is hidden by its cloak is detected from now on, by everyone from whom it was hidden."""
    hiding = [condition for condition in fight.conditions if condition.kind == CLOAK and _hides(condition, ship)]
    if hiding and any(fight.engagement(other, ship).levels.get(CLOAK) == HIDDEN for other in fight.ships):
        fight.set_conditions(fight.conditions + [_detected(condition, ship) for condition in hiding])
        if fight.log is not None:
            fight.log.add("detected", ship.id)


def _hides(cloak: Condition, ship: Ship) -> bool:
    return cloak.amount == HIDDEN and (not cloak.who or ship.answers_to(cloak.who))


def _detected(hidden: Condition, ship: Ship) -> Condition:
    return Condition(CLOAK, DEFENDING, ship.id, hidden.against, "detected", DETECTED, hidden.until)
