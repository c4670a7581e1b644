"""How `auto` and the simulator fire a GURPS ship's batteries, and what else its crew does."""

# mypyc

from typing import Final, cast

from hullbreach.engine.crew import ENGINEERING, Actor
from hullbreach.engine.engagement import FRONT, Engagement
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.tactics import take_a_job
from hullbreach.engine.ship import ENGINES, Ship
from hullbreach.engine.tactician import Tactician
from hullbreach.engine.weapon import Weapon
from hullbreach.games.gurps import readying
from hullbreach.games.gurps.reckoning import LASTS, harm_a_gun
from hullbreach.games.gurps.rules.attack import attack
from hullbreach.games.gurps.rules.damage import halt_explosion
from hullbreach.games.gurps.rules.hull import (
    ABLATES_PER,
    BATTERY,
    DESTROYED,
    ENGINE,
    ROLLED,
    WORKING,
    Aim,
    Section,
)
from hullbreach.games.gurps.rules.loads import Volley, Warhead, range_band
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.shot import Shot
from hullbreach.games.gurps.rules.success import WAYS
from hullbreach.games.gurps.rules.weapons import Battery

# The least effective skill at which a precision attack is worth its -5.
_SHARP_EYE: Final = 15
# The same for a ship that is told to aim at engines or weapons.
_STEADY_EYE: Final = 12
# Smart tactics spend a nuclear warhead only where it does this many times as much as another.
_WORTH_A_NUKE: Final = 1.5


class GurpsTactician(Tactician):
    def fire(self, attacker: Ship, weapon: Weapon, target: Ship, attacks: int, careful: bool, fight: Fight) -> int:
        assert isinstance(attacker, GurpsShip) and isinstance(weapon, Battery) and isinstance(target, GurpsShip)
        # Fixed mounts fire together, and turrets one at a time. A malfunction may have stopped the rest.
        guns = weapon.free() if weapon.fixed else 1 if weapon.live else 0
        shot = None
        if guns and attacker.fighting:
            shot = self.best_shot(attacker, weapon, target, fight.engagement(attacker, target), guns)
        if not isinstance(shot, Shot) or (careful and not _hurts(shot, target)):
            return 0 if careful else 1
        if shot.blow.highest <= shot.stops and not target.screen and not _could_pierce(shot, target):
            return 1
        if attacker.aim and shot.need >= _STEADY_EYE:
            shot = _at_slot(_slot_of(attacker.aim, target, target.section(shot.aim.section)), shot, weapon, target)
        elif attacker.tactics.weakest and shot.need >= _SHARP_EYE:
            shot = _at_slot(_weakest_slot(target, target.section(shot.aim.section)), shot, weapon, target)
        attack(attacker, weapon, target, shot, fight)
        return 1

    def can_hurt(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> bool:
        assert isinstance(weapon, Battery) and isinstance(target, GurpsShip)
        guns = weapon.live - weapon.held.left
        if guns <= 0:
            return False
        shot = self.best_shot(attacker, weapon, target, engagement, guns if weapon.fixed else 1)
        return isinstance(shot, Shot) and _hurts(shot, target)

    def plan(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement, guns: int) -> Shot | None:
        """The first warhead listed that can pierce the armour, in the mode that promises most."""
        battery, enemy = cast("Battery", weapon), cast("GurpsShip", target)
        if not battery.bears_in(engagement):
            return None
        aim = Aim(engagement.facing, ROLLED, stated=engagement.facing_stated)
        band = range_band(engagement)
        modes = [mode for mode in battery.modes if band <= mode.reach_in(engagement) and mode.dice.highest]
        warheads: list[Warhead | None] = [None] if battery.beam else [*battery.warheads_left()]
        if attacker.tactics.smart:
            volleys = [battery.full_volley(mode, warhead, guns) for warhead in warheads for mode in modes]
            best = _smart_shot(battery, volleys, enemy, aim, engagement)
            if best is not None:
                return best
        best = None
        for warhead in warheads:
            for mode in modes:
                shot = Shot(battery, battery.full_volley(mode, warhead, guns), enemy, aim, engagement)
                if best is None or _promise(shot) > _promise(best):
                    best = shot
            if best is not None and best.blow.highest > best.stops:
                break
        return best

    def harm(self, attacker: Ship, weapon: Weapon, target: Ship, engagement: Engagement) -> float:
        """Beams that are held count too, as they can be released."""
        assert isinstance(weapon, Battery) and isinstance(target, GurpsShip)
        guns = weapon.live
        if not guns:
            return 0.0
        shot = self.best_shot(attacker, weapon, target, engagement, guns if weapon.fixed else 1)
        return harm_a_gun(shot, target) * guns if isinstance(shot, Shot) else 0.0

    def endurance(self, ship: Ship) -> float:
        left, full = ship.hull()
        return max(full / 2, left + (LASTS - 1) * full)

    def other_facings(self, ship: Ship) -> list[str]:
        """Those with thicker armour than the front, and those from which a battery fires that the front masks."""
        own = cast("GurpsShip", ship)
        masked = [one for one in own.batteries if one.live and not one.guided and not one.bears_from(FRONT, True)]
        thicker = [section.name for section in own.frame.sections if section.ddr > own.section(FRONT).ddr]
        return thicker + [facing for battery in masked for facing in battery.arcs or battery.mount_arcs]

    def prepare(self, actor: Actor, fight: Fight) -> None:
        ship = actor.ship
        assert isinstance(ship, GurpsShip)
        if actor.crew is None and ship.unpowered:
            readying.assign_power(ship, fight)
        if ship.beams:
            readying.post_guard(ship, actor, fight)

    def work(self, actor: Actor, fight: Fight) -> bool:
        """The engineer, or else the unnamed crew, tries once a turn to halt an explosion.

        Under smart tactics, a ship with no named crew also repairs the systems that it fights and flies with.
        """
        ship = actor.ship
        assert isinstance(ship, GurpsShip)
        if ship.fuse.count and not ship.halts.count and actor.crew is ship.at_station(ENGINEERING):
            halt_explosion(ship, actor.crew, ship.engineering(actor.crew), fight)
            return True
        if ship.tactics.smart and ship.harmed and not ship.crew and ship.job_rules is not None and ship.mendable():
            take_a_job(actor, ship.job_rules, fight)
        return False


def _smart_shot(
    battery: Battery, volleys: list[Volley], target: GurpsShip, aim: Aim, engagement: Engagement
) -> Shot | None:
    """The volley that is expected to do most, as a direct hit or a proximity burst; None if none does anything."""
    shots = [Shot(battery, volley, target, aim, engagement) for volley in volleys]
    for volley in volleys:
        if volley.warhead is not None:
            burst = Volley(volley.mode, volley.warhead, volley.guns, volley.shots)
            burst.proximity = True
            shots.append(Shot(battery, burst, target, aim, engagement))
    best: Shot | None = None
    most = 0.0
    for shot in shots:
        nuclear = shot.volley.warhead is not None and shot.volley.warhead.nuclear
        harm = harm_a_gun(shot, target) / (_WORTH_A_NUKE if nuclear else 1.0)
        if harm > most:
            best, most = shot, harm
    return best


def _promise(shot: Shot) -> int:
    """A shot's rough worth: the hits expected, times what a middling roll gets through. Below 0 if no roll can."""
    blow = shot.blow
    if blow.highest <= shot.stops:
        return blow.highest - shot.stops - 1
    expected = 0
    for roll in range(3, 19):
        expected += WAYS[roll] * shot.hits[roll]
    return expected * max(1, blow.lowest + blow.highest - 2 * shot.stops)


def _hurts(shot: Shot, target: GurpsShip) -> bool:
    blow = shot.blow
    if blow.highest < ABLATES_PER and blow.highest <= blow.divisor.stops(target.screen):
        # It is too weak both to pass the force screen and to weaken it.
        return False
    return blow.highest > shot.stops or _could_pierce(shot, target)


def _could_pierce(shot: Shot, target: GurpsShip) -> bool:
    """Whether the shot could pass a destroyed armour slot, or the armour left once the semi-ablative is gone."""
    blow, section = shot.blow, target.frame.sections[shot.aim.section_number]
    ablated = section.ablative_ddr - target.ablated(section) if blow.highest >= ABLATES_PER else 0
    for slot in section.slots[:6]:
        if blow.highest > section.stops(max(0, target.armor(section, slot, blow.scorching) - ablated), blow.divisor):
            return True
    return False


def _at_slot(position: int, shot: Shot, battery: Battery, target: GurpsShip) -> Shot:
    if position not in shot.precise:
        aim = Aim(shot.aim.section, position, stated=shot.aim.stated)
        shot.precise[position] = Shot(battery, shot.volley, target, aim, shot.engagement)
    return shot.precise[position]


def _slot_of(system: str, target: GurpsShip, section: Section) -> int:
    """The position of a working engine or battery in that section. With none, the slot is rolled."""
    kind = ENGINE if system == ENGINES else BATTERY
    for part in target.frame.parts:
        if part.kind == kind and target.condition(part) == WORKING and part.slot in section.slots[:6]:
            return section.slots.index(part.slot)
    return ROLLED


def _weakest_slot(target: GurpsShip, section: Section) -> int:
    """The position of a gap in the armour, or else of a vital system. With neither, the slot is rolled."""
    vital = ROLLED
    for position in range(6):
        slot = section.slots[position]
        if slot.armor and target.condition(slot) == DESTROYED:
            return position
        if vital == ROLLED and slot.vital and target.condition(slot) != DESTROYED:
            vital = position
    return vital
