"""What a ship's weapons can be expected to do, as the tactics reckon it."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.engine.engagement import Engagement
from hullbreach.engine.ship import Ship

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# A ship shrugs off this share of its endurance a round, so that it does not stop attacking to ward off pinpricks.
PINPRICKS: Final = 0.05


def broadside(ship: Ship, target: Ship, fight: "Fight", supposing: Engagement | None = None) -> float:
    """The points that all of its weapons can expect to take from the target in a round."""
    engagement = fight.engagement(ship, target) if supposing is None else supposing
    if ship.effects or target.effects:
        return _added_up(ship, target, engagement, fight)
    # Most ships go unharmed in a round, so the answer is kept until this one changes.
    if ship.broadsides_at != ship.revision:
        ship.broadsides, ship.broadsides_at = {}, ship.revision
    if target.cased_at != target.revision:
        target.find_case()
    known = ship.broadsides.get(target.case)
    if known is None or known[0] is not engagement:
        known = ship.broadsides[target.case] = engagement, _added_up(ship, target, engagement, fight)
    return known[1]


def _added_up(ship: Ship, target: Ship, engagement: Engagement, fight: "Fight") -> float:
    harm = 0.0
    for weapon in ship.weapons:
        harm += fight.tactician.harm(ship, weapon, target, engagement)
    return harm


def faults_of(ship: Ship, fight: "Fight") -> int:
    """Which of its weapons cannot fire, as the bits of one number."""
    if ship.faults_at != ship.revision:
        bits = 0
        for weapon in ship.weapons:
            bits = 2 * bits + (0 if weapon.can_fire(fight) else 1)
        ship.faults, ship.faults_at = bits, ship.revision
    return ship.faults


def is_armed(ship: Ship, fight: "Fight") -> bool:
    """Whether any of its weapons can fire."""
    all_faulty = (1 << len(ship.weapons)) - 1
    return faults_of(ship, fight) != all_faulty


def faces_missiles(ship: Ship, fight: "Fight") -> bool:
    """Whether any enemy can fire what point defence could stop. Its side looks once in a round."""
    side = fight.sides[ship.team]
    if side.looked_in != fight.round or side.looked_at != fight.roster.changes:
        side.looked_in, side.looked_at = fight.round, fight.roster.changes
        side.faces_missiles = _any_missiles(fight.enemies_of(ship), fight)
    return side.faces_missiles


def _any_missiles(ships: list[Ship], fight: "Fight") -> bool:
    for ship in ships:
        for weapon in ship.weapons:
            if weapon.can_be_stopped() and weapon.can_fire(fight):
                return True
    return False
