"""An attack worked out before it is rolled: its modifiers, its blow and the target's dodge."""

# mypyc

from typing import Final

from hullbreach.engine import shots as engine
from hullbreach.engine.engagement import Engagement
from hullbreach.engine.steps import Modifier, total
from hullbreach.games.gurps.rules.hull import ROLLED, Aim
from hullbreach.games.gurps.rules.loads import BANDS, ONE_MPS, Mode, Volley, blow_of, closing_speed, range_band
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.success import highest_success, hits_by_roll, outcomes
from hullbreach.games.gurps.rules.weapons import Battery

RANGE_MODIFIERS: Final = (20, 0, -4, -8, -12, -16)
# Kinds of condition, and the positions of a cloak's values among its choices.
EVASION: Final = "evasion"
CLOAK: Final = "cloak"
HIDDEN: Final = 1
DETECTED: Final = 2
# The fewest shots for +1, +2 and so on.
_SHOT_STEPS: Final = (5, 9, 13, 17, 25, 50)


class Shot(engine.Shot):
    """It holds nothing of one particular ship, so sister ships share it."""

    def __init__(self, battery: Battery, volley: Volley, target: GurpsShip, aim: Aim, engagement: Engagement) -> None:
        super().__init__(engagement)
        self.volley = volley
        self.aim = aim
        self.modifiers = attack_modifiers(battery, volley, target, aim, engagement)
        self.need = battery.skill + total(self.modifiers)
        self.hits_on = highest_success(self.need)
        # The outcome of each roll of 3d6, and the hits that it would score.
        self.outcomes = outcomes(self.need)
        self.hits = hits_by_roll(self.need, volley.mode.rcl, volley.shots)
        self.dodge_modifiers = dodge_modifiers(target, target.ecm_against(battery.tl), engagement)
        self.dodge_bonus = total(self.dodge_modifiers)
        self.blow = blow_of(volley, engagement)
        section = target.frame.sections[aim.section_number]
        # What the section's armour stops while it is whole.
        self.stops = section.stops(section.scorched_ddr if self.blow.scorching else section.ddr, self.blow.divisor)
        # The same volley as a precision attack, by the slot's position. The tactics fill it as they need.
        self.precise: dict[int, Shot] = {}


def attack_modifiers(
    battery: Battery, volley: Volley, target: GurpsShip, aim: Aim, engagement: Engagement
) -> list[Modifier]:
    modifiers = [Modifier(target.combat_sm, "target's SM"), *weapon_modifiers(battery, volley.mode, volley.shots)]
    if battery.beam:
        band = range_band(engagement)
        modifiers.append(Modifier(RANGE_MODIFIERS[band], BANDS[band] + " range"))
    else:
        modifiers.append(Modifier(speed_modifier(closing_speed(engagement)), "closing speed"))
        if volley.proximity:
            modifiers.append(Modifier(4, "proximity burst"))
    ecm = target.ecm_against(battery.tl)
    if battery.tactical_array:
        modifiers.append(Modifier(-ecm, "ECM against a tactical array"))
    else:
        modifiers.append(Modifier(-2 * ecm, "ECM"))
    if target.streamlined and aim.section != "central":
        modifiers.append(Modifier(-1, "streamlined, end on"))
    cloak = 0 if target.cloak_down else engagement.levels.get(CLOAK, 0)
    if cloak == HIDDEN:
        modifiers.append(Modifier(-10, "cloaked"))
    elif cloak == DETECTED:
        modifiers.append(Modifier(-4, "cloaked but detected"))
    if aim.position != ROLLED:
        modifiers.append(Modifier(-5, "precision attack"))
    modifiers.append(Modifier((volley.targets - 1) * (-2 if battery.beam else -1), "extra targets"))
    return [modifier for modifier in modifiers if modifier.amount] + engagement.modifiers


def weapon_modifiers(battery: Battery, mode: Mode, shots: int) -> list[Modifier]:
    """The modifiers that do not depend on the target. Point defence has no others."""
    modifiers = [Modifier(mode.sacc, "sAcc"), Modifier(shots_bonus(shots), f"for {shots} shots")]
    if battery.beam:
        if mode.gigajoule:
            modifiers.append(Modifier(1, "1 GJ or more"))
        if battery.fixed:
            modifiers.append(Modifier(2, battery.mount + " mount"))
        if battery.ship_crippled:
            modifiers.append(Modifier(-2, "at 0 dHP or less"))
    return [modifier for modifier in modifiers if modifier.amount]


def dodge_modifiers(ship: GurpsShip, ecm: int, engagement: Engagement) -> list[Modifier]:
    """`ecm` is how many of the ship's ECM systems count against the attacker."""
    modifiers = [Modifier(ship.handling(), "Hnd"), Modifier(ship.turn_dodge, "turn length"), Modifier(ecm, "ECM")]
    if engagement.levels.get(EVASION):
        modifiers.append(Modifier(1, "evading"))
    return [modifier for modifier in modifiers if modifier.amount]


def shots_bonus(shots: int) -> int:
    bonus = 0
    for step in _SHOT_STEPS:
        if shots >= step:
            bonus += 1
    # +7 from 100, and one more for each doubling.
    return bonus + (shots // 100).bit_length()


def speed_modifier(speed: int) -> int:
    """+6 at rest, and 3 less for each step needed to reach it: 0.3, 1, 3, 10, 30 miles a second..."""
    if not speed:
        return 6
    modifier, step = 3, 3 * ONE_MPS // 10
    while speed > step:
        modifier -= 3
        step = step * 3 if step % 3 else step // 3 * 10
    return modifier
