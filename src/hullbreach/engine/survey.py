"""How the smart tactics size up a fight: which ships stand alike, who threatens whom, and who is winning."""

# mypyc

from math import inf
from operator import attrgetter, methodcaller
from typing import TYPE_CHECKING, Final

from hullbreach.engine.harm import broadside, faults_of, is_armed
from hullbreach.engine.roster import Line
from hullbreach.engine.ship import ABOARD, ACTIVE, Ship

if TYPE_CHECKING:
    from hullbreach.engine.choices import Choice
    from hullbreach.engine.fight import Fight

# An enemy's threat is judged against the largest of a side's groups that it can hurt, out of this many.
_GROUPS_AT_STAKE: Final = 2
# Off the track, a survey lasts this long with the threats that it has judged.
ROUNDS_A_SURVEY: Final = 10

_SIZE: Final = attrgetter("size")
_DAMAGE: Final = methodcaller("damage_share")


class Group(Line):
    """Sister ships of one side that stand alike. Judging these, and not every ship, keeps great fleets quick."""

    def __init__(self, ship: Ship, faults: int) -> None:
        # The most damaged when the survey was made comes first.
        super().__init__([])
        self.team = ship.team
        self.kind = ship.kind
        self.position = ship.course.position
        self.heading = ship.course.heading
        self.faults = faults
        self._unarmed = 0
        # How many ships have left it for other groups.
        self.departures = 0
        self.size = 0
        # The last answer of `Survey.threat`, for which team, and the faults of the ship that was judged.
        self.threat = 0.0
        self.judged_by = -1
        self.judged_with = faults

    def takes(self, ship: Ship, faults: int) -> bool:
        course = ship.course
        alike = ship.team == self.team and faults == self.faults and ship.kind == self.kind
        return alike and course.position == self.position and course.heading == self.heading

    def next_target(self, fight: "Fight") -> Ship | None:
        """Its first ship that can still fire, or else the first that is fighting."""
        while self._unarmed < len(self.ships):
            ship = self.ships[self._unarmed]
            if ship.fighting and is_armed(ship, fight):
                return ship
            self._unarmed += 1
        return self.first()

    def put_in_order(self) -> None:
        for ship in self.ships:
            if ship.damage_share():
                self.ships.sort(key=_DAMAGE, reverse=True)
                return

    def weed_out(self, leaving: list[Ship], fight: "Fight") -> None:
        """Move the ships that no longer belong in it to `leaving`."""
        kept = self._unarmed = 0
        for ship in self.ships:
            if fight.can_act(ship) and faults_of(ship, fight) == self.faults:
                self.ships[kept] = ship
                kept += 1
            else:
                leaving.append(ship)
                self.departures += ship.fighting
        if kept < len(self.ships):
            del self.ships[kept:]
            self.start_again()


class Survey:
    """The fight's groups, the largest first. It lasts for as long as it `holds`, with an `update` in each round."""

    def __init__(self, fight: "Fight") -> None:
        self.fight = fight
        self.first_round = self.round = fight.round
        self._last_round = fight.round + (ROUNDS_A_SURVEY - 1 if fight.track is None else 0)
        self._recounts = fight.roster.recounts
        self._conditions = fight.conditions
        # The ships, squadrons and sides that the conditions single out.
        self._named = [name for condition in fight.conditions for name in (condition.who, condition.against) if name]
        self._found: dict[object, Group] = {}
        self.group_of: dict[Ship, Group] = {}
        self.groups: list[Group] = []
        self._rounds_to_win: dict[int, float] = {}
        # By weapon id, where a group's ships are firing. In a `Group` this would make cycles for the garbage collector.
        self.choices: dict[Group, dict[str, Choice]] = {}
        # The log gives a group's reason for each target once.
        self.explained: set[tuple[Group, Ship]] = set()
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

    def threat(self, group: Group, enemy: Ship, team: int) -> float:
        """The points that one of the group's ships can take from that side in a round."""
        if not enemy.craft and not is_armed(enemy, self.fight):
            return 0.0
        faults = faults_of(enemy, self.fight)
        if group.judged_by != team or group.judged_with != faults:
            group.judged_by, group.judged_with, group.threat = team, faults, 0.0
            to_try = _GROUPS_AT_STAKE
            for own in self.groups:
                if group.threat or not to_try:
                    break
                if own.team == team:
                    to_try -= 1
                    group.threat = _threat_to(own.ships[0], enemy, self.fight)
        return group.threat

    def teams(self) -> list[int]:
        teams: list[int] = []
        for group in self.groups:
            if group.team not in teams:
                teams.append(group.team)
        return teams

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
