"""What a game's `tactics.py` fills in: how its weapons are fired and its crews kept busy when nobody is asked."""

# mypyc

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from hullbreach.engine.crew import Actor
from hullbreach.engine.engagement import FRONT, Engagement
from hullbreach.engine.ship import Ship
from hullbreach.engine.shots import Shot
from hullbreach.engine.weapon import Weapon

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactician:
    """One serves all the ships of a game, so it keeps no state."""

    def fire(self, attacker: Ship, weapon: Weapon, target: Ship, attacks: int, careful: bool, fight: "Fight") -> int:
        """Make one of the weapon's attacks, or none if the target is out of reach. Returns how many are done with.

        With no log, a game may make more of them while the target is fighting. If it is `careful`, it makes none and
        returns 0 unless it `can_hurt` the target, which is quicker than asking first.
        """
        raise NotImplementedError

    def can_hurt(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> bool:
        """Whether any roll in that engagement, now or in a later round, could bring the target nearer its end."""
        raise NotImplementedError

    def plan(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement, guns: int) -> Shot | None:
        """The best attack with that many of the weapon's guns, or None if it can make none.

        Smart tactics may use fewer guns. The choice is cached, so it may depend only on the arguments, the
        designs, the magazines, whether the tactics are smart, and the profiles of the weapon and the target.
        """
        raise NotImplementedError

    def work(self, actor: Actor, fight: "Fight") -> bool:
        """What only this game does with a turn besides firing. Returns whether that leaves no time for a job."""
        return False

    # What the smart tactics ask besides.

    def harm(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> float:
        """The points of `endurance` that the weapon can expect to take from the target in a round."""
        able = not engagement.out_of_range and self.can_hurt(attacker, weapon, target, engagement)
        return float(weapon.count) if able else 0.0

    def endurance(self, ship: Ship) -> float:
        """About how many more points it takes to put the ship out of the fight; always above 0."""
        return float(max(1, ship.hull()[0]))

    def prepare(self, actor: Actor, fight: "Fight") -> None:
        """Whatever costs no action and must be settled before the enemy fires, such as power and point defence."""

    def other_facings(self, ship: Ship) -> list[str]:
        """The facings that might serve it better than its front."""
        return [arc for weapon in ship.weapons if not weapon.bears(FRONT) for arc in weapon.arcs]

    def fire_some(self, attacker: Ship, weapon: Weapon, target: Ship, guns: int, fight: "Fight") -> int:
        """Make one attack with as many of those guns as is best. Returns how many are done with, at least 1."""
        return self.fire(attacker, weapon, target, 1, False, fight)

    def best_shot(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement, guns: int) -> Shot | None:
        """`plan`, worked out only once for each case."""
        if (attacker.effects or target.effects) and attacker.job_rules is not None:
            engagement = attacker.job_rules.with_edges(engagement, attacker, weapon, target)
        if weapon.cased_at != attacker.revision:
            weapon.find_case()
        if target.cased_at != target.revision:
            target.find_case()
        smart, plans = attacker.tactics.smart, weapon.plans
        if plans.guns != guns or plans.smart is not smart:
            plans = weapon.plans = weapon.case.plans(guns, smart)
        case = target.case
        if (plans.engagement is not engagement or plans.target is not case) and not plans.recall(engagement, case):
            shot = None if engagement.out_of_range else self.plan(attacker, weapon, target, engagement, guns)
            plans.keep(shot, engagement, case)
            # Finding its plans again gives an overgrown cache the chance to start afresh.
            weapon.cases.size += 1
            weapon.forget_plans()
        return plans.shot
