"""How GURPS ships fly, burn fuel, jump, are boarded and ram."""

# mypyc

from math import floor, log2
from typing import Final

from hullbreach.dice.dice import THREE_D6, Dice
from hullbreach.engine.crew import PILOT
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.movement.helm import Helm, outcome_by
from hullbreach.engine.ship import Ship
from hullbreach.engine.situation import Range
from hullbreach.engine.steps import Modifier, total
from hullbreach.engine.weapon import Weapon
from hullbreach.games.gurps.rules import success
from hullbreach.games.gurps.rules.cloak import detect
from hullbreach.games.gurps.rules.damage import land
from hullbreach.games.gurps.rules.hull import DESTROYED, NO_DIVISOR, ROLLED, SECTIONS, STARDRIVE, WORKING, Aim
from hullbreach.games.gurps.rules.loads import BANDS, ONE_MPS, Blow, closing_speed
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.shot import EVASION, Shot
from hullbreach.games.gurps.rules.weapons import Battery

MOST_FOR_SPEED: Final = 10
# Thousandths of a mile a second that one G gives in one second.
_BURN: Final = 6
# Accelerations are floats, so an exact doubling may fall short by this much.
_HAIR: Final = 1e-9
_RAM: Final = Dice(6, 6)


class GurpsHelm(Helm):
    """`seconds` is the length of a turn."""

    def __init__(self, seconds: int) -> None:
        super().__init__([Range(band, steps) for steps, band in enumerate(BANDS)], list(SECTIONS))
        self.seconds = seconds

    def rating(self, ship: Ship) -> int:
        """Piloting, Hnd and 2 for each doubling of acceleration, in tenths."""
        assert isinstance(ship, GurpsShip)
        return 10 * (_piloting(ship) + ship.handling()) + round(20 * log2(ship.acceleration() or 1e-9))

    def check(self, ship: Ship, fight: Fight) -> int:
        """The margin of a roll against Piloting + Hnd."""
        assert isinstance(ship, GurpsShip)
        skill, hnd = _piloting(ship), ship.handling()
        modifiers = [Modifier(hnd, "Hnd"), *self.job_edges(ship)]
        need = skill + total(modifiers)
        roll = fight.rolls.roll_under("helm", THREE_D6, need, ship.pilot)
        if fight.log is not None:
            fight.log.add(
                "piloting",
                ship.id,
                who=ship.pilot.name,
                skill=skill,
                modifiers=modifiers,
                need=need,
                roll=roll,
            )
        return need - roll

    def compare(self, ship: Ship, result: int, other: Ship, other_result: int, fight: Fight) -> int:
        assert isinstance(ship, GurpsShip) and isinstance(other, GurpsShip)
        return outcome_by(result + _for_speed(ship, other, fight) - other_result - _for_speed(other, ship, fight))

    def evasion(self, engagement: Engagement, attacker_evades: bool, target_evades: bool) -> None:
        if attacker_evades:
            engagement.modifiers.append(self.edges(-1, "firing while evading"))
        if target_evades and EVASION not in engagement.levels:
            engagement.levels[EVASION] = 1

    def burn(self, ship: Ship, fight: Fight) -> None:
        assert isinstance(ship, GurpsShip)
        if fight.conditions and any(part.needs_fuel for part in ship.frame.parts):
            detect(ship, fight)
        fuel = ship.fuel
        if fuel is None:
            return
        spent = min(fuel.left, max(1, round(ship.acceleration() * self.seconds * _BURN)))
        fuel.left -= spent
        if fight.log is not None:
            fight.log.add("burn", ship.id, spent=spent / ONE_MPS, left=fuel.left / ONE_MPS)
        if not fuel.left:
            ship.take_stock(fight.log)

    def reach(self, weapon: Weapon) -> int:
        assert isinstance(weapon, Battery)
        return max([min(mode.reach, mode.track_reach) for mode in weapon.modes])

    def profile(self, ship: Ship) -> object:
        assert isinstance(ship, GurpsShip)
        return super().profile(ship), ship.gunners_skills, ship.tactical_array

    def punch(self, weapon: Weapon, target: Ship, steps: int) -> float:
        """The hits expected, times what a middling roll gets through the front armour."""
        assert isinstance(weapon, Battery) and isinstance(target, GurpsShip)
        engagement = Engagement()
        engagement.range, engagement.on_track = self.bands[steps], True
        guns, best = weapon.count if weapon.fixed else 1, 0.0
        for mode in weapon.modes:
            if steps <= mode.reach_in(engagement):
                shot = Shot(weapon, weapon.usual_volley(mode, guns), target, Aim("front", ROLLED, True), engagement)
                best = max(best, _expected_hits(shot) * _through(shot))
        return best * weapon.count / guns

    def drive_fault(self, ship: Ship) -> str:
        assert isinstance(ship, GurpsShip)
        if ship.stardrive_works:
            return ""
        drives = [part for part in ship.frame.parts if part.kind == STARDRIVE]
        if any(ship.condition(part) == WORKING for part in drives):
            return "its stardrive has no Power Point"
        return "its stardrive is not working" if drives else "it has no stardrive"

    def usual_complement(self, ship: Ship) -> int:
        return (ship.size + 2) // 3

    def way_in(self, ship: Ship) -> str:
        assert isinstance(ship, GurpsShip)
        for place, slot in ship.frame.slots.items():
            if ship.condition(slot) == DESTROYED and not place.endswith("core"):
                return place
        return ""

    def ram_damage(self, rammer: Ship, target: Ship, fight: Fight) -> int:
        """6d x 3 x the lesser dST x the closing speed. A ship's dST is its full dHP."""
        shown, lesser = fight.rolls.roll("damage", _RAM, rammer), min(rammer.size, target.size)
        speed = closing_speed(fight.engagement(rammer, target))
        damage = shown * 3 * lesser * speed // ONE_MPS
        if fight.log is not None:
            how = f"{shown} x 3 x dST {lesser} x {speed / ONE_MPS} mps"
            fight.log.add("collision", "", how=how, damage=damage, origin="book")
        return damage

    def suffer_ram(self, ship: Ship, damage: int, facing: str, fight: Fight) -> int:
        assert isinstance(ship, GurpsShip)
        return land(ship, Aim(facing, ROLLED, True), Blow(_RAM, NO_DIVISOR, "crushing", half=False), damage, fight)


def _piloting(ship: GurpsShip) -> int:
    pilot = ship.at_station(PILOT) if ship.crew else None
    return ship.piloting if pilot is None else pilot.score(ship.piloting)


def _for_speed(ship: GurpsShip, other: GurpsShip, fight: Fight) -> int:
    """+2 for each doubling of the other's acceleration."""
    own, theirs = ship.acceleration(), other.acceleration()
    if own <= 0 or own < (2 - _HAIR) * theirs:
        return 0
    bonus = min(MOST_FOR_SPEED, 2 * floor(log2(own / theirs) + _HAIR)) if theirs else MOST_FOR_SPEED
    if fight.log is not None:
        fight.log.add("faster", ship.id, bonus=bonus, acceleration=own)
    return bonus


def _expected_hits(shot: Shot) -> float:
    expected = 0
    for roll in range(3, 19):
        expected += success.WAYS[roll] * shot.hits[roll]
    return expected / 216


def _through(shot: Shot) -> float:
    blow = shot.blow
    if blow.highest <= shot.stops:
        return 0.0
    return max(1.0, (blow.lowest + blow.highest) / 2 - shot.stops)
