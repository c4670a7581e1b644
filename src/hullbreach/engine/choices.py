"""Where each weapon does most to win, as the smart tactics choose it."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.engine.engagement import Engagement
from hullbreach.engine.harm import is_armed
from hullbreach.engine.ship import Ship
from hullbreach.engine.shots import Case
from hullbreach.engine.survey import ROUNDS_A_SURVEY, Group, Survey, survey_of
from hullbreach.engine.weapon import Weapon

if TYPE_CHECKING:
    from hullbreach.engine.fight import Fight

# A harmless enemy counts for this share of the worst, since it too must be beaten in the end.
_LEAST_THREAT: Final = 0.02
# A target that is being worn down only gets better, so it is not weighed against the others in every round.
_ROUNDS_A_CHOICE: Final = ROUNDS_A_SURVEY
# On the track a better target may come into reach.
_ROUNDS_A_CHOICE_ON_THE_TRACK: Final = 3

# Why a target was chosen.
ONLY: Final = "only"
THREAT: Final = "threat"
QUICK: Final = "quick"
BALANCE: Final = "balance"


class Prospect:
    """What one weapon could do to a group's next ship, its `enemy`. `harm` and `threat` are in points a round."""

    def __init__(self, group: Group, enemy: Ship, engagement: Engagement, harm: float, weapons_case: Case) -> None:
        self.group = group
        self.departures = group.departures
        self.enemy = enemy
        self.engagement = engagement
        # The enemy's case and the weapon's, when the weapon was last known to be able to hurt it.
        self.case = enemy.case
        self.weapons_case = weapons_case
        self.harm = harm
        # `_best` works these out. `rounds` is how long the weapon would take to beat the enemy.
        self.threat = 0.0
        self.rounds = 0.0


class Choice:
    """The best of a weapon's prospects. It stands for some rounds, unless the reasons for it plainly change."""

    def __init__(self, weapon: Weapon, prospects: list[Prospect], survey: Survey, fight: "Fight") -> None:
        self._prospects = prospects
        self.best = _best(prospects, weapon.ship.team, survey)
        self._armed = is_armed(self.best.enemy, fight)
        # Each weapon checks the reasons once in a round, as the sisters who share it may differ in ammunition.
        self._checked_in = fight.round
        self._checked_by = weapon
        self._made_in = fight.round
        self._lapses_in = fight.round + (_ROUNDS_A_CHOICE if fight.track is None else _ROUNDS_A_CHOICE_ON_THE_TRACK)
        self._recounts = fight.roster.recounts
        self._conditions = fight.conditions

    def target(self, ship: Ship, weapon: Weapon, fight: "Fight") -> Ship | None:
        """None if the choice must be made afresh."""
        if fight.round >= self._lapses_in or self._recounts != fight.roster.recounts:
            return None
        enemy = self.best.enemy
        if enemy.fighting and self._checked_by is weapon and self._checked_in == fight.round:
            return enemy
        if fight.conditions is not self._conditions:
            return None
        turning = not enemy.fighting or is_armed(enemy, fight) != self._armed
        if turning and not self._weigh_again(ship.team, fight):
            return None
        if not _is_open(self.best, ship, weapon, fight):
            return None
        self._checked_by, self._checked_in = weapon, fight.round
        if turning:
            self.explain(ship, weapon, fight)
        return self.best.enemy

    def _weigh_again(self, team: int, fight: "Fight") -> bool:
        """Pick the best of the prospects that are left, which is far quicker than finding them afresh.

        Returns False if that will not do: the survey is out of date, or some enemies may have gone to other groups.
        """
        survey = fight.survey
        if survey is None or survey.first_round > self._made_in or not survey.holds():
            return False
        left: list[Prospect] = []
        for one in self._prospects:
            enemy: Ship | None = one.enemy
            if not one.enemy.fighting or not is_armed(one.enemy, fight):
                if one.group.departures != one.departures:
                    self._lapses_in = 0
                    return False
                enemy = one.group.next_target(fight)
            if enemy is not None:
                one.enemy = enemy
                left.append(one)
        if not left:
            return False
        self._prospects, self.best = left, _best(left, team, survey)
        self._armed, self._checked_in = is_armed(self.best.enemy, fight), -1
        return True

    def explain(self, ship: Ship, weapon: Weapon, fight: "Fight") -> None:
        """The log gives a group's reason for each target once."""
        if fight.log is None or fight.survey is None:
            return
        best, told = self.best, fight.survey.explained
        group = fight.survey.group_of.get(ship) or Group(ship, 0)
        if (group, best.enemy) not in told:
            told.add((group, best.enemy))
            why, figures = _why(best, self._prospects), {"threat": round(best.threat), "harm": round(best.harm)}
            fight.log.add("target", ship.id, "", target=best.enemy.id, weapon=weapon.name, why=why, **figures)


def best_target(ship: Ship, weapon: Weapon, fight: "Fight") -> Ship | None:
    target = None if weapon.choice is None else weapon.choice.target(ship, weapon, fight)
    return _choose(ship, weapon, fight) if target is None else target


def _choose(ship: Ship, weapon: Weapon, fight: "Fight") -> Ship | None:
    """For a weapon whose own choice has lapsed: its sisters' target, or else the best of its prospects."""
    survey = survey_of(fight)
    group = survey.group_of.get(ship)
    choices = survey.choices.setdefault(group, {}) if group is not None and len(group.ships) > 1 else None
    shared = None if choices is None else choices.get(weapon.id)
    if shared is not None and shared is not weapon.choice:
        weapon.choice = shared
        target = shared.target(ship, weapon, fight)
        if target is not None:
            return target
    prospects = _prospects(ship, weapon, survey, fight)
    if not prospects:
        return None
    choice = weapon.choice = Choice(weapon, prospects, survey, fight)
    if choices is not None:
        choices[weapon.id] = choice
    choice.explain(ship, weapon, fight)
    return choice.best.enemy


def _prospects(ship: Ship, weapon: Weapon, survey: Survey, fight: "Fight") -> list[Prospect]:
    """One for each hostile group that the weapon can hurt."""
    prospects: list[Prospect] = []
    for group in survey.groups:
        enemy = None if group.team == ship.team else group.next_target(fight)
        if enemy is not None:
            engagement = fight.engagement(ship, enemy)
            harm = fight.tactician.harm(ship, weapon, enemy, engagement)
            if harm > 0:
                prospects.append(Prospect(group, enemy, engagement, harm, weapon.case))
    return prospects


def _best(prospects: list[Prospect], team: int, survey: Survey) -> Prospect:
    """The one that removes the most threat to that side for each round of the weapon's fire."""
    worst = 0.0
    for one in prospects:
        one.threat = survey.threat(one.group, one.enemy, team)
        one.rounds = survey.fight.tactician.endurance(one.enemy) / one.harm
        worst = max(worst, one.threat)
    least = worst * _LEAST_THREAT or 1.0
    best, most = prospects[0], 0.0
    for one in prospects:
        worth = (one.threat + least) / one.rounds
        if worth > most:
            best, most = one, worth
    return best


def _is_open(prospect: Prospect, ship: Ship, weapon: Weapon, fight: "Fight") -> bool:
    """Whether the weapon still stands to the enemy as it did, and can hurt it."""
    enemy = prospect.enemy
    if fight.engagement(ship, enemy) is not prospect.engagement:
        return False
    # The load that suited the target may have run out, or the only part that the weapon could hurt may be gone.
    # The target's case is as the last shot found it, so at worst one more is wasted.
    same_loads = not weapon.ammo or (weapon.case is prospect.weapons_case and weapon.cased_at == ship.revision)
    if not same_loads or enemy.case is not prospect.case:
        if not fight.tactician.can_hurt(ship, weapon, enemy, prospect.engagement):
            return False
        prospect.case, prospect.weapons_case = enemy.case, weapon.case
    return True


def _why(best: Prospect, prospects: list[Prospect]) -> str:
    if len(prospects) == 1:
        return ONLY
    if best.threat and all(best.threat >= one.threat for one in prospects):
        return THREAT
    return QUICK if all(best.rounds <= one.rounds for one in prospects) else BALANCE
