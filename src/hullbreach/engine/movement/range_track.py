"""The range track: one line of positions, from which come each pair of ships' range and facings."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.engine.engagement import FRONT, Engagement, Engagements
from hullbreach.engine.movement.course import ESCORT, EVADE, LEFT, RIGHT, Armament
from hullbreach.engine.roster import Line
from hullbreach.engine.ship import Ship
from hullbreach.engine.situation import Range

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

OUT_OF_RANGE: Final = "out of range"
# The distance from the nearest enemy of a ship that has none.
NO_ENEMY: Final = 1_000_000_000


def steps_between(ship: Ship, other: Ship) -> int:
    """Ships at one position count as 1 step apart, unless one has come alongside the other."""
    gap = abs(ship.course.position - other.course.position)
    if gap:
        return gap
    return 0 if ship.course.alongside is other or other.course.alongside is ship else 1


def towards(ship: Ship, other: Ship) -> int:
    """The way from one to the other, which is 0 if they are at one position."""
    gap = other.course.position - ship.course.position
    return RIGHT if gap > 0 else LEFT if gap < 0 else 0


def home_end(team: int) -> int:
    """The end of the track that a side comes from: the first side's is the left, the second's the right, and so on."""
    return RIGHT if team % 2 else LEFT


def leader_of(ship: Ship) -> Ship:
    """The ship whose order it follows: the friend that it has reached as an escort, or else itself."""
    while ship.course.order == ESCORT:
        friend = ship.course.mark
        if friend is None or not friend.fighting or towards(ship, friend) or ship.drifting():
            break
        ship = friend
    return ship


def is_evading(ship: Ship) -> bool:
    order = ship.course.order
    if order == ESCORT:
        order = leader_of(ship).course.order
    return order == EVADE and ship.fighting and not ship.drifting()


class Cluster(Line):
    """Alike ships of one side at one position. Searching these, and not every ship, keeps great fleets quick."""

    def __init__(self, ship: Ship) -> None:
        super().__init__([ship])
        self.team = ship.team
        self.position = ship.course.position
        self.size = ship.size


class RangeTrack:
    """`start` is the range at which the fight began, in steps."""

    def __init__(self, fight: "Fight", start: int, engagements: Engagements) -> None:
        helm = self.helm = fight.helm
        self.start = start
        self.last_band = len(helm.bands) - 1
        # The last round in which somebody was hurt, or the GM moved a ship or gave an order.
        self.last_stirred = 0
        # Rises whenever any engagement may have changed.
        self.revision = 0
        # How the tactics see ships when they choose a range, by what `flying.armament_of` tells them apart by.
        self.armaments: dict[object, Armament] = {}
        self._fight = fight
        self._ships = fight.ships
        self._roster = fight.roster
        self._engagements = engagements
        self._beyond = Range(OUT_OF_RANGE, len(helm.bands))
        self._laid: dict[object, Engagement] = {}
        self._by_bearing: dict[Engagement, dict[int, Engagement]] = {}
        self._clusters: list[Cluster] | None = None
        self._surveyed = -1
        self._nearest: dict[int, Ship] = {}
        self._escorts: dict[Ship, list[Ship]] | None = None

    def band(self, steps: int) -> Range:
        return self.helm.bands[steps] if steps <= self.last_band else self._beyond

    def facing(self, ship: Ship, other: Ship) -> str:
        """What `ship` shows to `other`: its front to those that it heads towards, and its rear to those behind."""
        course = ship.course
        if course.shown_to and other in course.shown_to:
            return course.shown_to[other]
        if course.shown:
            return course.shown
        return self.helm.rear if towards(ship, other) == -course.heading else FRONT

    # Engagements.

    def engagement(self, stated: Engagement, attacker: Ship, target: Ship) -> Engagement:
        """The fight's one object for what `lay` would make of `stated`."""
        own, theirs = attacker.course, target.course
        gap = theirs.position - own.position
        if gap and own.flies_straight() and theirs.flies_straight():
            # Only the gap and the two headings matter, and a whole number is the quickest thing to look up.
            bearing = gap * 8 + own.heading * 2 + theirs.heading
            known = self._by_bearing.get(stated)
            found = None if known is None else known.get(bearing)
            if found is None:
                found = self._by_bearing.setdefault(stated, {})[bearing] = self._look_up(stated, attacker, target)
        else:
            found = self._look_up(stated, attacker, target)
            if is_evading(attacker) or is_evading(target):
                # A hit on its engines ends a ship's evasion without moving anything, so this is not remembered.
                return found
        own.sighted, own.sighted_at, own.engagement = target, self.revision, found
        return found

    def _look_up(self, stated: Engagement, attacker: Ship, target: Ship) -> Engagement:
        own, theirs = attacker.course, target.course
        # All that `lay` reads. Working out the range and facings from these would take longer than the look-up.
        case: object = (
            stated,
            theirs.position - own.position,
            own.alongside is target or theirs.alongside is attacker,
            own.shown_to.get(target) or own.shown or own.heading,
            theirs.shown_to.get(attacker) or theirs.shown or theirs.heading,
            is_evading(attacker),
            is_evading(target),
        )
        found = self._laid.get(case)
        if found is None:
            found = self._laid[case] = self._engagements.shared(self.lay(stated.copy(), attacker, target))
        return found

    def lay(self, engagement: Engagement, attacker: Ship, target: Ship) -> Engagement:
        """Fill in a new engagement with the track's range and facings, wherever the GM has stated none."""
        engagement.on_track = True
        stated = engagement.range
        if stated is None:
            engagement.range = self.band(steps_between(attacker, target))
            engagement.out_of_range = engagement.range is self._beyond
        else:
            for band in self.helm.bands:
                if band.name == stated.name:
                    engagement.range = band
        engagement.steps = 0 if engagement.range is None else engagement.range.steps or 0
        if not engagement.facing_stated:
            engagement.facing = self.facing(target, attacker)
            engagement.facing_stated = True
        if not engagement.own_facing_stated:
            engagement.own_facing = self.facing(attacker, target)
            engagement.own_facing_stated = True
        self.helm.evasion(engagement, is_evading(attacker), is_evading(target))
        return engagement

    # Who is where.

    def moved(self) -> None:
        """Call after changing a position."""
        self._clusters = None
        self.revision += 1

    def forget(self) -> None:
        """Call after replacing or resetting ships' courses."""
        self._escorts = None
        self.moved()

    def clusters(self) -> list[Cluster]:
        clusters = self._clusters
        if clusters is None or self._surveyed != self._roster.recounts:
            found: dict[tuple[int, int, str], Cluster] = {}
            for ship in self._ships:
                if ship.fighting:
                    key = (ship.team, ship.course.position, ship.kind)
                    if key in found:
                        found[key].ships.append(ship)
                    else:
                        found[key] = Cluster(ship)
            clusters = self._clusters = list(found.values())
            self._surveyed = self._roster.recounts
            self._nearest = {}
        return clusters

    def nearest_enemy(self, ship: Ship) -> Ship | None:
        """The nearest enemy that is fighting, the largest first."""
        enemies = self._fight.enemies_of(ship)
        if len(enemies) < 2:
            return enemies[0] if enemies else None
        clusters = self.clusters()
        position = ship.course.position
        asked = position * len(self._ships) + ship.team
        nearest = self._nearest.get(asked)
        if nearest is not None and nearest.fighting:
            return nearest
        nearest, least, size = None, NO_ENEMY, 0
        for cluster in clusters:
            gap = abs(cluster.position - position)
            if cluster.team != ship.team and (gap < least or (gap == least and cluster.size > size)):
                enemy = cluster.first()
                if enemy is not None:
                    nearest, least, size = enemy, gap, cluster.size
        if nearest is not None:
            self._nearest[asked] = nearest
        return nearest

    def room(self, ship: Ship) -> int:
        """The steps to its nearest enemy."""
        enemy = self.nearest_enemy(ship)
        return NO_ENEMY if enemy is None else steps_between(ship, enemy)

    def escorts(self, friend: Ship) -> list[Ship] | None:
        """The ships that have been told to escort it. Some may since have had other orders."""
        if self._escorts is None:
            self._escorts = {}
            for ship in self._ships:
                self.note_escort(ship)
        return self._escorts.get(friend) if self._escorts else None

    def note_escort(self, ship: Ship) -> None:
        friend = ship.course.mark
        if self._escorts is not None and friend is not None and ship.course.order == ESCORT:
            self._escorts.setdefault(friend, []).append(ship)

    # Placing ships.

    def admit(self, ship: Ship) -> None:
        """Call for each ship of the fight, wherever it is."""
        ship.course.sighted = None
        for weapon in ship.weapons:
            weapon.reach = self.helm.reach(weapon)

    def deploy(self) -> None:
        """The first side at 0, and the others at the starting range to its right and left by turns."""
        for ship in self._ships:
            ship.course.position = self.start * home_end(ship.team) if ship.team else 0
        self.forget()
        for ship in self._ships:
            self.face_the_enemy(ship)
            if not self.start and ship.team and ship.fighting:
                ship.course.alongside = self.nearest_enemy(ship)

    def bring_in(self, ships: list[Ship]) -> None:
        """Reinforcements arrive from their side's end, at the starting range from the enemy nearest that end."""
        team = ships[0].team
        end = home_end(team)
        others = [ship for ship in self._ships if ship.fighting and ship not in ships]
        enemies = [ship.course.position * end for ship in others if ship.team != team]
        friends = [ship.course.position for ship in others]
        self.place(ships, (max(enemies) + self.start) * end if enemies else friends[0] if friends else 0)

    def place(self, ships: list[Ship], position: int) -> None:
        """Put ships at a position, facing the nearest enemy. Whoever was alongside them no longer is."""
        leaving = {ship for ship in ships if ship.course.position != position}
        for ship in self._ships:
            if ship in leaving or ship.course.alongside in leaving:
                ship.course.alongside = None
        for ship in ships:
            ship.course.position = position
        self.moved()
        for ship in ships:
            self.face_the_enemy(ship)

    def face_the_enemy(self, ship: Ship) -> None:
        enemy = self.nearest_enemy(ship)
        ship.course.heading = (0 if enemy is None else towards(ship, enemy)) or -home_end(ship.team)
