"""Where each weapon does most to win, as the smart tactics choose it."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.engine.engagement import Engagement
from hullbreach.engine.harm import is_armed
from hullbreach.engine.ship import Ship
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

    def __init__(
        self, group: Group, enemy: Ship, armed: bool, engagement: Engagement, harm: float, threat: float
    ) -> None:
        self.group = group
        self.enemy = enemy
        self.armed = armed
        self.engagement = engagement
        self.case = enemy.case
        self.harm = harm
        self.threat = threat
        # How long the weapon would take to beat the enemy; `_best` works it out.
        self.rounds = 0.0

    def stands(self, fight: "Fight") -> bool:
        return self.enemy.fighting and is_armed(self.enemy, fight) == self.armed

    def go_on(self, fight: "Fight") -> bool:
        """Turn from an enemy that has fallen or been disarmed to the next. False if only a new look can tell which."""
        sister = self.group.first_armed(fight)
        if sister is not None:
            self.enemy = sister
            return self.armed
        self.armed = False
        if not self.enemy.fighting:
            self.enemy = self.group.line.first() or self.enemy
        if not self.enemy.craft:
            self.threat = 0.0
        return not self.group.split and not (self.enemy.fighting and is_armed(self.enemy, fight))


class Choice:
    """The best of a weapon's prospects. It stands for some rounds, unless the reasons for it plainly change."""

    def __init__(self, weapon: Weapon, prospects: list[Prospect], fight: "Fight") -> None:
        self._prospects = prospects
        self.best = _best(prospects, fight)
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
        best = self.best
        if best.enemy.fighting and self._checked_by is weapon and self._checked_in == fight.round:
            return best.enemy
        if fight.conditions is not self._conditions or not (best.stands(fight) or self._weigh_again(fight)):
            return None
        turned, best = self.best is not best, self.best
        enemy = best.enemy
        if fight.engagement(ship, enemy) is not best.engagement:
            return None
        # The load that suited the target may have run out, or the only part that the weapon could hurt may be gone.
        # The target's case is as the last shot found it, so at worst one more is wasted.
        in_doubt = bool(weapon.ammo) or enemy.case is not best.case
        if in_doubt and not fight.tactician.can_hurt(ship, weapon, enemy, best.engagement):
            return None
        self._checked_by, self._checked_in, best.case = weapon, fight.round, enemy.case
        if turned:
            self.explain(ship, weapon, fight)
        return enemy

    def _weigh_again(self, fight: "Fight") -> bool:
        """Pick the best of the prospects that are left, which is far quicker than judging them afresh."""
        survey = fight.survey
        usable = survey is not None and survey.first_round <= self._made_in and survey.holds()
        left: list[Prospect] = []
        for one in self._prospects:
            usable = usable and (one.stands(fight) or one.go_on(fight))
            if one.enemy.fighting:
                left.append(one)
        if not usable or not left:
            self._lapses_in = 0
            return False
        self._prospects, self.best = left, _best(left, fight)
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
    choice = weapon.choice = Choice(weapon, prospects, fight)
    if choices is not None:
        choices[weapon.id] = choice
    choice.explain(ship, weapon, fight)
    return choice.best.enemy


def _prospects(ship: Ship, weapon: Weapon, survey: Survey, fight: "Fight") -> list[Prospect]:
    """One for each hostile group that the weapon can hurt. Within a group, those that can still fire come first."""
    prospects: list[Prospect] = []
    for group in survey.groups:
        if group.team == ship.team:
            continue
        armed = group.first_armed(fight)
        enemy = group.line.first() if armed is None else armed
        if enemy is not None:
            engagement = fight.engagement(ship, enemy)
            harm = fight.tactician.harm(ship, weapon, enemy, engagement)
            if harm > 0:
                threat = survey.threat(group, enemy, ship.team) if armed is not None or enemy.craft else 0.0
                prospects.append(Prospect(group, enemy, armed is not None, engagement, harm, threat))
    return prospects


def _best(prospects: list[Prospect], fight: "Fight") -> Prospect:
    """The one that removes the most threat for each round of the weapon's fire."""
    worst = 0.0
    for one in prospects:
        worst = max(worst, one.threat)
    least = worst * _LEAST_THREAT or 1.0
    best, most = prospects[0], 0.0
    for one in prospects:
        one.rounds = fight.tactician.endurance(one.enemy) / one.harm
        worth = (one.threat + least) / one.rounds
        if worth > most:
            best, most = one, worth
    return best


def _why(best: Prospect, prospects: list[Prospect]) -> str:
    if len(prospects) == 1:
        return ONLY
    if best.threat and all(best.threat >= one.threat for one in prospects):
        return THREAT
    return QUICK if all(best.rounds <= one.rounds for one in prospects) else BALANCE
