"""How the smart tactics size up a fight: who threatens whom, and where each weapon does most to win."""

# mypyc

from math import inf
from typing import TYPE_CHECKING, Final

from hullbreach.engine.engagement import Engagement
from hullbreach.engine.ship import ABOARD, ACTIVE, Ship
from hullbreach.engine.weapon import Weapon

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# A ship shrugs off this share of its endurance a round, so that it does not stop attacking to ward off pinpricks.
PINPRICKS: Final = 0.05
# An enemy's threat is judged against this many of a side's groups, the largest first.
_GROUPS_AT_STAKE: Final = 2
# A harmless enemy counts for this share of the worst, since it too must be beaten in the end.
_LEAST_THREAT: Final = 0.02

# Why a target was chosen.
ONLY: Final = "only"
THREAT: Final = "threat"
QUICK: Final = "quick"
BALANCE: Final = "balance"


class Group:
    """Sister ships of one side that stand alike. Judging these, and not every ship, keeps great fleets quick."""

    def __init__(self, team: int) -> None:
        self.team = team
        # The most damaged comes first.
        self.ships: list[Ship] = []
        self.size = 0
        # By team, the points that one of its ships can take from that side in a round.
        self.threats: dict[int, float] = {}
        # By weapon id, where its ships are firing, and the targets for which the log has given a reason.
        self.targets: dict[str, Ship] = {}
        self.explained: list[Ship] = []
        self._fallen = 0

    def first(self) -> Ship | None:
        """The first that is still fighting."""
        while self._fallen < len(self.ships):
            ship = self.ships[self._fallen]
            if ship.fighting:
                return ship
            self._fallen += 1
        return None


class Prospect:
    """What one weapon could do to one enemy. `harm` and `threat` are in points a round."""

    def __init__(self, enemy: Ship, harm: float, endurance: float, threat: float) -> None:
        self.enemy = enemy
        self.harm = harm
        self.rounds = endurance / harm
        self.threat = threat


class Survey:
    """It holds for one round, or until ships arrive."""

    def __init__(self, fight: "Fight") -> None:
        self.fight = fight
        self.round = fight.round
        self.recounts = fight.roster.recounts
        self.group_of: dict[Ship, Group] = {}
        self._rounds_to_win: dict[int, float] = {}
        named = [name for condition in fight.conditions for name in (condition.who, condition.against) if name]
        found: dict[tuple[object, ...], Group] = {}
        damage: dict[Ship, int] = {}
        for ship in fight.ships:
            if not fight.can_act(ship):
                continue
            share = ship.damage_share()
            damage[ship] = -share
            singled_out = tuple([ship.answers_to(name) for name in named]) if named else ()
            faults = faults_of(ship, fight) if share else 0
            case = (ship.team, ship.kind, ship.course.position, ship.course.heading, faults, singled_out)
            group = found.get(case)
            if group is None:
                group = found[case] = Group(ship.team)
            group.ships.append(ship)
            group.size += ship.size
            self.group_of[ship] = group
        self.groups = sorted(found.values(), key=_size, reverse=True)
        for group in self.groups:
            if len(group.ships) > 1:
                group.ships.sort(key=damage.__getitem__)

    def target_for(self, ship: Ship, weapon: Weapon) -> Ship | None:
        """The enemy at which this weapon removes the most threat for each round of its fire."""
        group = self.group_of.get(ship) or Group(ship.team)
        target = group.targets.get(weapon.id)
        if target is not None and target.fighting:
            return target
        prospects = self._prospects(ship, weapon)
        if not prospects:
            return None
        best = prospects[0]
        if len(prospects) > 1:
            least = max([one.threat for one in prospects]) * _LEAST_THREAT or 1.0
            for one in prospects:
                if (one.threat + least) / one.rounds > (best.threat + least) / best.rounds:
                    best = one
        target = group.targets[weapon.id] = best.enemy
        log = self.fight.log
        if log is not None and target not in group.explained:
            group.explained.append(target)
            figures = {"threat": round(best.threat), "harm": round(best.harm)}
            log.add("target", ship.id, "", target=target.id, weapon=weapon.name, why=_why(best, prospects), **figures)
        return target

    def _prospects(self, ship: Ship, weapon: Weapon) -> list[Prospect]:
        fight = self.fight
        prospects: list[Prospect] = []
        for group in self.groups:
            enemy = None if group.team == ship.team else group.first()
            if enemy is not None:
                harm = fight.tactician.harm(ship, weapon, enemy, fight.engagement(ship, enemy))
                if harm > 0:
                    endurance = fight.tactician.endurance(enemy)
                    prospects.append(Prospect(enemy, harm, endurance, self._threat(group, enemy, ship.team)))
        return prospects

    def _threat(self, group: Group, enemy: Ship, team: int) -> float:
        """A carrier answers for the craft that are still aboard."""
        threat = group.threats.get(team)
        if threat is None:
            threat = 0.0
            aboard = [craft for craft in enemy.craft if craft.presence == ABOARD and craft.status == ACTIVE]
            for own in [one for one in self.groups if one.team == team][:_GROUPS_AT_STAKE]:
                harm = broadside(enemy, own.ships[0], self.fight)
                if aboard and not enemy.hangar_fault():
                    harm += len(aboard) * broadside(aboard[0], own.ships[0], self.fight)
                threat = max(threat, harm)
            group.threats[team] = threat
        return threat

    def teams(self) -> list[int]:
        return list(dict.fromkeys([group.team for group in self.groups]))

    def is_winning(self, team: int) -> bool:
        """Whether that side would win sooner than any other at the present rates."""
        own = self.rounds_to_win(team)
        return all(own < self.rounds_to_win(other) for other in self.teams() if other != team)

    def rounds_to_win(self, team: int) -> float:
        """How long that side would take to beat every enemy at its present rate, which may be for ever."""
        rounds = self._rounds_to_win.get(team)
        if rounds is None:
            rounds = 0.0
            own = [group for group in self.groups if group.team == team]
            for group in self.groups:
                if group.team != team:
                    harm = sum([len(one.ships) * broadside(one.ships[0], group.ships[0], self.fight) for one in own])
                    endurance = sum([self.fight.tactician.endurance(enemy) for enemy in group.ships])
                    rounds += endurance / harm if harm else inf
            self._rounds_to_win[team] = rounds
        return rounds


def survey_of(fight: "Fight") -> Survey:
    survey = fight.survey
    if survey is None or survey.round != fight.round or survey.recounts != fight.roster.recounts:
        survey = fight.survey = Survey(fight)
    return survey


def attackers_of(ship: Ship, fight: "Fight") -> list[tuple[Ship, int]]:
    """One enemy of each kind, with how many like it the ship must expect to face."""
    enemies = fight.enemies_of(ship)
    if len(enemies) < 2:
        return [(enemy, 1) for enemy in enemies]
    survey = survey_of(fight)
    sisters = len(survey.group_of[ship].ships)
    hostile = [group for group in survey.groups if group.team != ship.team]
    return [(group.ships[0], (len(group.ships) + sisters - 1) // sisters) for group in hostile]


def broadside(ship: Ship, target: Ship, fight: "Fight", supposing: Engagement | None = None) -> float:
    """The points that all of its weapons can expect to take from the target in a round."""
    engagement = supposing or fight.engagement(ship, target)
    harm = 0.0
    for weapon in ship.weapons:
        harm += fight.tactician.harm(ship, weapon, target, engagement)
    return harm


def faults_of(ship: Ship, fight: "Fight") -> int:
    """Which of its weapons cannot fire, as the bits of one number."""
    bits = 0
    for weapon in ship.weapons:
        bits = 2 * bits + (0 if weapon.can_fire(fight) else 1)
    return bits


def _size(group: Group) -> int:
    return group.size


def _why(best: Prospect, prospects: list[Prospect]) -> str:
    if len(prospects) == 1:
        return ONLY
    if best.threat and all(best.threat >= one.threat for one in prospects):
        return THREAT
    return QUICK if all(best.rounds <= one.rounds for one in prospects) else BALANCE
