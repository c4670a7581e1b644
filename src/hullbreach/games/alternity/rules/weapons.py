"""A row of weapons or a battery: how many of its guns can fire, and who rolls for them."""

# mypyc

from hullbreach.engine.crew import Actor, Crew
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Modifier
from hullbreach.engine.tracks import Counter
from hullbreach.engine.weapon import Weapon
from hullbreach.games.alternity.rules.loads import Load
from hullbreach.games.alternity.rules.parts import System
from hullbreach.slots import attributes_set_by


def link_steps(guns: int) -> int:
    """A battery fires at +1 step for every two weapons beyond the first."""
    return (guns - 1) // 2


class Gun(Weapon):
    """`mounts` has one system for each compartment that holds some of the row's guns."""

    def __init__(self, ship: Ship, id: str, name: str, mounts: list[System], crew_score: int, fix: Counter) -> None:
        place = mounts[0].place
        count = sum([mount.count for mount in mounts])
        super().__init__(ship, id, name, count, damage="", place="" if place is None else place.id)
        self.mounts = mounts
        self.crew_score = crew_score
        # The ship's sensor fix, which helps all of its guns.
        self.fix = fix
        self.linked = False
        self.missile = False
        self.intercepts = False
        self.accuracy = 0
        # Empty if its damage is not known.
        self.loads: list[Load] = []
        # Whose turn it fires in, and how many actions a round they have. `Starship.seat_crew` sets both.
        self.actor: Actor = ship.actors[0]
        self.actions = 0
        # Shots this round, counting each gun.
        self.fired = ship.counter(f"weapons/{id}:fired")
        # The last action of this round in which a named gunner rolled for it, and which of the ship's actors that was.
        self.aimed_in = ship.counter(f"weapons/{id}:aimed-in")
        self.aimed_by = ship.counter(f"weapons/{id}:aimed-by")
        self._working = 0
        self._counted_at = -1
        for mount in mounts:
            mount.weapon = self

    __slots__ = attributes_set_by(__init__)

    def begin_round(self) -> None:
        self.fired.count = self.aimed_in.count = self.aimed_by.count = 0

    def reassess(self) -> None:
        super().reassess()
        self._counted_at = -1

    # Who rolls.

    def skill(self, gunner: Crew | None) -> int:
        """The score of that named gunner, or with None the unnamed crew's."""
        return self.crew_score if gunner is None else gunner.score(self.crew_score)

    def next_gunner(self) -> Crew | None:
        """Who makes the next attack roll. A named gunner makes one an action, and the unnamed crew make the rest."""
        return None if self.gunner_rolled_in(self._action()) else self.gunner

    def gunner_rolled_in(self, action: int) -> bool:
        """Whether its present gunner has rolled for it in that action of the round, or in a later one."""
        return self.aimed_in.count >= action and self.ship.actors[self.aimed_by.count] is self.actor

    def spend_action(self, gunner: Crew) -> None:
        """Call as the named gunner makes an attack roll, before its shots are counted."""
        gunner.spent.count += 1
        self.aimed_in.count = self._action()
        self.aimed_by.count = self.ship.actors.index(self.actor)

    def _action(self) -> int:
        """Which action of the round the next shot belongs to, from 1. Firing the row again begins another."""
        return 1 + max(self.actor.taken, self.fired.count // max(1, self.working()))

    # What can fire.

    def working(self) -> int:
        """How many of its guns can fire in this phase. They are counted again only when the ship has changed."""
        if self._counted_at != self.ship.revision:
            self._counted_at = self.ship.revision
            self._working = 0
            for mount in self.mounts:
                if mount.working():
                    self._working += mount.count
        return self._working

    def penalty(self, guns: int) -> int:
        """The worst damage penalty among that many guns, if the least damaged are the ones fired."""
        if len(self.mounts) == 1:
            return self.mounts[0].penalty()
        worst = 0
        for penalty, count in sorted([(mount.penalty(), mount.count) for mount in self.mounts if mount.working()]):
            if guns > 0:
                worst = penalty
                guns -= count
        return worst

    def battery_steps(self, guns: int) -> int:
        """All the steps that depend on how many of its guns fire together."""
        return link_steps(guns) + self.penalty(guns)

    def harmed_this_phase(self) -> bool:
        """Whether it has suffered damage that does not count until this phase ends."""
        for mount in self.mounts:
            place = mount.place
            if mount.began.count and place is not None and (not mount.sound() or place.penalty != mount.penalty()):
                return True
        return False

    def first_in_stock(self) -> Load | None:
        for load in self.loads:
            if load.in_stock():
                return load
        return None

    def volley(self, load: Load) -> int:
        """How many guns fire in one attack unless the gunner says otherwise."""
        guns = self.working() if self.linked else 1
        return guns if load.magazine is None else min(guns, load.magazine.left)

    def shots_a_round(self) -> int:
        return self.working() * self.actions

    def ready(self, fight: Fight) -> int:
        guns = self.guns_ready(fight)
        return 1 if guns and self.linked else guns

    def guns_ready(self, fight: Fight) -> int:
        # The tactics keep point defence for missiles.
        if self.intercepts or not self.loads:
            return 0
        working = self.working()
        if not working or (self.ammo and self.first_in_stock() is None):
            return 0
        # Shots that the GM has already entered for this action are not fired again.
        unfired = working * (self.actor.taken + 1) - self.fired.count
        if unfired >= working or not fight.round:
            return working
        return 0 if self.linked or unfired < 0 else unfired

    def profile(self) -> tuple[int, ...]:
        first = self.mounts[0]
        profile: tuple[int, ...] = (self.fix.count, self.skill(self.gunner), self.working(), first.penalty())
        if len(self.mounts) > 1:
            # A part of the battery may fire alone, so every mount counts.
            for mount in self.mounts:
                profile += (mount.working(), mount.penalty())
        return profile

    # Point defence.

    def interceptors(self, missiles: int, fight: Fight) -> list[Crew | None]:
        """Who rolls each shot that it can take at that many missiles. A named gunner has one roll an action."""
        gunners: list[Crew | None] = []
        if not fight.surprised(self.ship) and fight.can_act(self.ship):
            fired = self.fired.count if fight.round else 0
            for shot in range(fired, min(fired + missiles, self.shots_a_round())):
                gunners.append(self.gunner if shot < self.actions else None)
        return gunners

    def intercept_modifiers(self) -> list[Modifier]:
        modifiers = [Modifier(self.accuracy, "accuracy"), Modifier(self.penalty(1), "damage")]
        return [modifier for modifier in modifiers if modifier.amount]

    # Why it cannot fire.

    def can_fire(self, fight: Fight) -> bool:
        return self.working() > 0 and (self.first_in_stock() is not None if self.ammo else len(self.loads) > 0)

    def fault(self, fight: Fight) -> str:
        if self.can_fire(fight):
            return ""
        if not self.loads:
            if self.intercepts:
                return f"{self.name} only shoots at incoming missiles."
            return f"{self.name} has no known damage. Give it damage or warheads in the ship's file."
        if not self.working():
            if self.destroyed():
                return f"{self.name} was destroyed with {self.ship.place_name(self.place)}."
            return f"{self.name} is off-line until it is repaired or restarted."
        return f"{self.name} has no {'missiles' if self.missile else 'ammunition'} left."

    def destroyed(self) -> bool:
        return all(mount.lost() for mount in self.mounts)

    def out_of_reach(self, target: Ship, engagement: Engagement) -> str:
        facing = engagement.own_facing
        if not self.bears(facing):
            return f"{self.name} does not bear: it fires {' or '.join(self.arcs)}, and the target is {facing}."
        if self.loads and not any(load.reaches(engagement.range) for load in self.loads):
            return self.too_far(self.loads[0], engagement)
        return ""

    def too_far(self, load: Load, engagement: Engagement) -> str:
        apart = engagement.range
        if apart is None or apart.distance is None:
            return "The target is past the last range band, where nothing can fire."
        reach, distance = format(load.limits(apart)[-1], ".15g"), format(apart.distance, ".15g")
        return f"{self.name} reaches {reach} Mm, and the target is at {distance} Mm."
