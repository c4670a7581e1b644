"""How the smart tactics size up a fight: who threatens whom, and where each weapon does most to win."""

# mypyc

from math import inf
from operator import attrgetter, methodcaller
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from hullbreach.engine.harm import broadside, faults_of, is_armed
from hullbreach.engine.roster import Line
from hullbreach.engine.ship import ABOARD, ACTIVE, Ship
from hullbreach.engine.weapon import Weapon

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# An enemy's threat is judged against this many of a side's groups, the largest first.
_GROUPS_AT_STAKE: Final = 2
# A harmless enemy counts for this share of the worst, since it too must be beaten in the end.
_LEAST_THREAT: Final = 0.02
# A target that is being worn down only gets better, so it is not weighed against the others in every round.
# Off the track a survey, with the threats that it has judged, lasts as long.
_ROUNDS_A_CHOICE: Final = 10
# On the track a better target may come into reach.
_ROUNDS_A_CHOICE_ON_THE_TRACK: Final = 3

_SIZE: Final = attrgetter("size")
_DAMAGE: Final = methodcaller("damage_share")

# Why a target was chosen.
ONLY: Final = "only"
THREAT: Final = "threat"
QUICK: Final = "quick"
BALANCE: Final = "balance"


class Group:
    """Sister ships of one side that stand alike. Judging these, and not every ship, keeps great fleets quick."""

    def __init__(self, ship: Ship, faults: int) -> None:
        self.team = ship.team
        self.kind = ship.kind
        self.position = ship.course.position
        self.heading = ship.course.heading
        self.faults = faults
        # The most damaged when the survey was made comes first, and is the one that is fired at.
        self.ships: list[Ship] = []
        self.line = Line(self.ships)
        self.size = 0
        # The points that one of its ships can take in a round from the team that last judged it.
        self.threat = 0.0
        self.judged_by = -1
        # By weapon id, where its ships are firing.
        self.choices: dict[str, Choice] = {}

    def takes(self, ship: Ship, faults: int) -> bool:
        course = ship.course
        alike = ship.team == self.team and faults == self.faults and ship.kind == self.kind
        return alike and course.position == self.position and course.heading == self.heading

    def put_in_order(self) -> None:
        for ship in self.ships:
            if ship.damage_share():
                self.ships.sort(key=_DAMAGE, reverse=True)
                return

    def weed_out(self, leaving: list[Ship], fight: "Fight") -> None:
        """Move the ships that no longer belong in it to `leaving`."""
        kept = 0
        for ship in self.ships:
            if fight.can_act(ship) and faults_of(ship, fight) == self.faults:
                self.ships[kept] = ship
                kept += 1
            else:
                leaving.append(ship)
        if kept < len(self.ships):
            del self.ships[kept:]
            self.line.start_again()


class Choice:
    """Where a weapon is to fire. It stands for some rounds, unless the reasons for it plainly change."""

    def __init__(self, weapon: Weapon, target: Ship, sisters: Line | None, fight: "Fight") -> None:
        self._target = target
        # Those to go on to when it falls.
        self._sisters = sisters
        # Each weapon checks the reasons once in a round, as the sisters who share it may differ in ammunition.
        self._checked_in = fight.round
        self._checked_by = weapon
        self._lapses_in = fight.round + (_ROUNDS_A_CHOICE if fight.track is None else _ROUNDS_A_CHOICE_ON_THE_TRACK)
        self._recounts = fight.roster.recounts
        self._conditions = fight.conditions
        self._engagement = fight.engagement(weapon.ship, target)
        self._armed = is_armed(target, fight)
        self._case = target.case

    def target(self, ship: Ship, weapon: Weapon, fight: "Fight") -> Ship | None:
        """None if the choice must be made again."""
        if fight.round >= self._lapses_in or self._recounts != fight.roster.recounts:
            return None
        target: Ship | None = self._target
        if not self._target.fighting:
            target = None if self._sisters is None else self._sisters.first()
        if target is None or (self._checked_by is weapon and self._checked_in == fight.round):
            return target
        engagement = fight.engagement(ship, target)
        if engagement is not self._engagement or fight.conditions is not self._conditions:
            return None
        if is_armed(target, fight) != self._armed:
            return None
        # The load that suited the target may have run out, or the only part that the weapon could hurt may be gone.
        # The target's case is as the last shot found it, so at worst one more is wasted.
        in_doubt = bool(weapon.ammo) or target.case is not self._case
        if in_doubt and not fight.tactician.can_hurt(ship, weapon, target, engagement):
            return None
        self._checked_by, self._checked_in, self._case = weapon, fight.round, target.case
        return target


@mypyc_attr(acyclic=True)
class Prospect:
    """What one weapon could do to one enemy. `harm` and `threat` are in points a round."""

    def __init__(self, enemy: Ship, group: Group, harm: float, endurance: float, threat: float) -> None:
        self.enemy = enemy
        self.group = group
        self.harm = harm
        self.rounds = endurance / harm
        self.threat = threat
        # The threat that the weapon removes for each round of its fire; `_best` works it out.
        self.worth = 0.0


class Survey:
    """The fight's groups, the largest first. It lasts for as long as it `holds`, with an `update` in each round."""

    def __init__(self, fight: "Fight") -> None:
        self.fight = fight
        self.round = fight.round
        self._last_round = fight.round + (_ROUNDS_A_CHOICE - 1 if fight.track is None else 0)
        self._recounts = fight.roster.recounts
        self._conditions = fight.conditions
        # The ships, squadrons and sides that the conditions single out.
        self._named = [name for condition in fight.conditions for name in (condition.who, condition.against) if name]
        self._found: dict[object, Group] = {}
        self.group_of: dict[Ship, Group] = {}
        self.groups: list[Group] = []
        self._rounds_to_win: dict[int, float] = {}
        # The log gives a group's reason for each target once.
        self._explained: set[tuple[Group, Ship]] = set()
        self._admit(fight.ships)
        for group in self.groups:
            if len(group.ships) > 1:
                group.put_in_order()

    def holds(self) -> bool:
        """Ships that arrive end it at once. On the track, or if the situation changes, it ends with the round."""
        fight = self.fight
        if self._recounts != fight.roster.recounts:
            return False
        return fight.round == self.round or (fight.round <= self._last_round and fight.conditions is self._conditions)

    def update(self) -> None:
        """Ships that have fallen leave their groups. Those that have lost or regained a weapon go to another."""
        self.round = self.fight.round
        self._rounds_to_win.clear()
        leaving: list[Ship] = []
        for group in self.groups:
            group.weed_out(leaving, self.fight)
        if leaving:
            self.groups = [group for group in self.groups if group.ships]
            self._admit(leaving)

    def _admit(self, ships: list[Ship]) -> None:
        group: Group | None = None
        for ship in ships:
            if self.fight.can_act(ship):
                faults = faults_of(ship, self.fight)
                # Sisters are listed together, so most ships belong with the one before.
                if group is None or self._named or not group.takes(ship, faults):
                    group = self._group_for(ship, faults)
                if not group.ships:
                    self.groups.append(group)
                group.ships.append(ship)
                self.group_of[ship] = group
        for group in self.groups:
            group.size = group.ships[0].size * len(group.ships)
        self.groups.sort(key=_SIZE, reverse=True)

    def _group_for(self, ship: Ship, faults: int) -> Group:
        singled_out = tuple([ship.answers_to(name) for name in self._named]) if self._named else ()
        case: object = (ship.team, ship.kind, ship.course.position, ship.course.heading, faults, singled_out)
        group = self._found.get(case)
        if group is None:
            group = self._found[case] = Group(ship, faults)
        return group

    def target_for(self, ship: Ship, weapon: Weapon) -> Ship | None:
        """For a weapon whose own choice has lapsed: its sisters' target, or else the best of its prospects."""
        group = self.group_of.get(ship) or Group(ship, 0)
        has_sisters = len(group.ships) > 1
        shared = group.choices.get(weapon.id) if has_sisters else None
        if shared is not None and shared is not weapon.choice:
            weapon.choice = shared
            target = shared.target(ship, weapon, self.fight)
            if target is not None:
                return target
        prospects = self._prospects(ship, weapon)
        if not prospects:
            return None
        best = _best(prospects)
        target = best.enemy
        sisters = best.group.line if _sisters_come_next(best, prospects) else None
        weapon.choice = Choice(weapon, target, sisters, self.fight)
        if has_sisters:
            group.choices[weapon.id] = weapon.choice
        log = self.fight.log
        if log is not None and (group, target) not in self._explained:
            self._explained.add((group, target))
            figures = {"threat": round(best.threat), "harm": round(best.harm)}
            log.add("target", ship.id, "", target=target.id, weapon=weapon.name, why=_why(best, prospects), **figures)
        return target

    def _prospects(self, ship: Ship, weapon: Weapon) -> list[Prospect]:
        fight = self.fight
        prospects: list[Prospect] = []
        for group in self.groups:
            enemy = None if group.team == ship.team else group.line.first()
            if enemy is not None:
                harm = fight.tactician.harm(ship, weapon, enemy, fight.engagement(ship, enemy))
                if harm > 0:
                    endurance = fight.tactician.endurance(enemy)
                    prospects.append(Prospect(enemy, group, harm, endurance, self._threat(group, enemy, ship.team)))
        return prospects

    def _threat(self, group: Group, enemy: Ship, team: int) -> float:
        if group.judged_by != team:
            group.judged_by, group.threat = team, 0.0
            judged = 0
            for own in self.groups:
                if own.team == team and judged < _GROUPS_AT_STAKE:
                    judged += 1
                    group.threat = max(group.threat, _threat_to(own.ships[0], enemy, self.fight))
        return group.threat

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
            for group in self.groups:
                if group.team != team:
                    rounds += self._rounds_to_beat(group, team)
            self._rounds_to_win[team] = rounds
        return rounds

    def _rounds_to_beat(self, group: Group, team: int) -> float:
        harm = endurance = 0.0
        for own in self.groups:
            if own.team == team:
                harm += len(own.ships) * broadside(own.ships[0], group.ships[0], self.fight)
        for enemy in group.ships:
            endurance += self.fight.tactician.endurance(enemy)
        return endurance / harm if harm else inf


def survey_of(fight: "Fight") -> Survey:
    survey = fight.survey
    if survey is None or not survey.holds():
        survey = fight.survey = Survey(fight)
    elif survey.round != fight.round:
        survey.update()
    return survey


def best_target(ship: Ship, weapon: Weapon, fight: "Fight") -> Ship | None:
    target = None if weapon.choice is None else weapon.choice.target(ship, weapon, fight)
    return survey_of(fight).target_for(ship, weapon) if target is None else target


def attackers_of(ship: Ship, fight: "Fight") -> list[tuple[Ship, int]]:
    """One enemy of each kind, with how many like it the ship must expect to face."""
    enemies = fight.enemies_of(ship)
    if len(enemies) < 2:
        return [(enemy, 1) for enemy in enemies]
    survey = survey_of(fight)
    sisters = len(survey.group_of[ship].ships)
    hostile = [group for group in survey.groups if group.team != ship.team]
    return [(group.ships[0], (len(group.ships) + sisters - 1) // sisters) for group in hostile]


def _threat_to(ship: Ship, enemy: Ship, fight: "Fight") -> float:
    """A carrier answers for the craft that are still aboard."""
    harm = broadside(enemy, ship, fight)
    if enemy.craft:
        aboard = [craft for craft in enemy.craft if craft.presence == ABOARD and craft.status == ACTIVE]
        if aboard and not enemy.hangar_fault():
            harm += len(aboard) * broadside(aboard[0], ship, fight)
    return harm


def _best(prospects: list[Prospect]) -> Prospect:
    worst = 0.0
    for one in prospects:
        worst = max(worst, one.threat)
    least = worst * _LEAST_THREAT or 1.0
    best = prospects[0]
    for one in prospects:
        one.worth = (one.threat + least) / one.rounds
        if one.worth > best.worth:
            best = one
    return best


def _sisters_come_next(best: Prospect, prospects: list[Prospect]) -> bool:
    """Whether the best target would be the best even if it were unhurt."""
    if len(best.group.ships) < 2:
        return False
    if_unhurt = best.worth * (1 - best.enemy.damage_share() / 100)
    return all(one is best or one.worth <= if_unhurt for one in prospects)


def _why(best: Prospect, prospects: list[Prospect]) -> str:
    if len(prospects) == 1:
        return ONLY
    if best.threat and all(best.threat >= one.threat for one in prospects):
        return THREAT
    return QUICK if all(best.rounds <= one.rounds for one in prospects) else BALANCE
