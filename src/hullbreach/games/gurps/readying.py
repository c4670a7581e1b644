"""What a GURPS ship under smart tactics settles before anyone fires: its power, and its point defence."""

# mypyc

from math import ceil
from typing import Final, cast

from hullbreach.engine import captain
from hullbreach.engine.crew import Actor
from hullbreach.engine.fight import Fight
from hullbreach.engine.harm import PINPRICKS, faces_missiles
from hullbreach.engine.ship import Ship
from hullbreach.engine.steps import Log
from hullbreach.engine.survey import attackers_of
from hullbreach.games.gurps.reckoning import expected_hits, expected_stops, harm_a_gun
from hullbreach.games.gurps.rules.hull import BATTERY, ENGINE, SCREEN, STARDRIVE, Part
from hullbreach.games.gurps.rules.power import SWITCHED_OFF, UNRANKED
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.shot import Shot
from hullbreach.games.gurps.rules.weapons import Battery
from hullbreach.names import label, listing

# A battery of turrets is held in at most this many steps.
_STEPS: Final = 5


# Power.


def assign_power(ship: GurpsShip, fight: Fight) -> None:
    """Only a ship that is short of power chooses. What the crew has switched off stays off."""
    leaving = (fight.track is not None or bool(fight.goals)) and captain.is_leaving(ship, fight)
    for part in ship.frame.consumers:
        idle = ship.is_idle(part) and ship.rank(part).count != SWITCHED_OFF
        if idle and ship.supply and (leaving or part.kind != STARDRIVE):
            _queue_for_power(ship, _by_need(ship, leaving, fight), fight)
            return


def _by_need(ship: GurpsShip, leaving: bool, fight: Fight) -> list[Part]:
    """The best beam, the screen, the engines, and the other beams that can hurt. To leave, the drives come first."""
    enemies = [enemy for enemy, _ in attackers_of(ship, fight)]
    worth = {battery: _harm_if_powered(ship, battery, enemies, fight) for battery in ship.beams}
    ranked = sorted(ship.beams, key=worth.__getitem__, reverse=True)
    beams = [battery.part for battery in ranked if worth[battery]]
    drives = _of_kind(ship, STARDRIVE) + _of_kind(ship, ENGINE) if leaving else []
    rest = [part for part in ship.frame.consumers if part.kind not in (STARDRIVE, BATTERY)]
    queue = drives + beams[:1] + _of_kind(ship, SCREEN) + _of_kind(ship, ENGINE) + beams[1:] + rest
    return [
        part for part in dict.fromkeys(queue) if part in ship.frame.consumers and ship.rank(part).count != SWITCHED_OFF
    ]


def _of_kind(ship: GurpsShip, kind: int) -> list[Part]:
    return [part for part in ship.frame.consumers if part.kind == kind]


def _harm_if_powered(ship: GurpsShip, battery: Battery, enemies: list[Ship], fight: Fight) -> float:
    most = 0.0
    for enemy in enemies if battery.working else []:
        guns = battery.working if battery.fixed else 1
        shot = fight.tactician.best_shot(ship, battery, enemy, fight.engagement(ship, enemy), guns)
        if isinstance(shot, Shot):
            most = max(most, harm_a_gun(shot, cast("GurpsShip", enemy)) * battery.working)
    return most


def _queue_for_power(ship: GurpsShip, queue: list[Part], fight: Fight) -> None:
    if all(ship.rank(part).count == place for place, part in enumerate(queue, 1)):
        return
    before = ship.unpowered
    for part in ship.frame.consumers:
        if ship.rank(part).count != SWITCHED_OFF:
            ship.rank(part).count = queue.index(part) + 1 if part in queue else UNRANKED
    ship.refresh()
    ship.update()
    if fight.log is not None and before != ship.unpowered:
        tell_power(ship, fight.log)


def tell_power(ship: GurpsShip, log: Log) -> None:
    powered = [consumer_name(ship, part) for part in ship.frame.consumers if ship.powered(part)]
    idle = [consumer_name(ship, part) for part in ship.frame.consumers if ship.is_idle(part)]
    log.add("power", ship.id, powered=powered, idle=idle)


def consumer_name(ship: GurpsShip, part: Part) -> str:
    beams = [battery.name for battery in ship.beams if battery.part is part]
    return listing(beams) or f"{part.name} ({label(part.slot.place)})"


# Point defence.


class _Incoming:
    """What a ship expects in a round: `hits` by shells and missiles, the `harm` of those, and the harm of beams."""

    def __init__(self, ship: GurpsShip, attackers: list[tuple[Ship, int]], fight: Fight) -> None:
        self.hits = 0.0
        self.harm = 0.0
        self.other_harm = 0.0
        # The most hits that one attack is likely to bring, and the section that it would strike.
        self.volley = 1
        self.shot: Shot | None = None
        for enemy, count in attackers:
            engagement = fight.engagement(enemy, ship)
            for battery in cast("GurpsShip", enemy).batteries:
                harm = count * fight.tactician.harm(enemy, battery, ship, engagement)
                if battery.beam:
                    self.other_harm += harm
                elif harm:
                    guns = battery.live if battery.fixed else 1
                    shot = self.shot = cast("Shot", fight.tactician.best_shot(enemy, battery, ship, engagement, guns))
                    hits = expected_hits(shot)
                    self.hits += hits * count * battery.live / guns
                    self.harm += harm
                    self.volley = max(self.volley, ceil(hits))

    def harm_after(self, stops: float) -> float:
        """Each further beam helps less, as there may be nothing left for it to shoot at."""
        cover = stops / self.hits
        return self.other_harm + self.harm / (1 + cover + cover**2 + cover**3)


def post_guard(ship: GurpsShip, actor: Actor, fight: Fight) -> None:
    """Hold as many of the actor's beams as make the best trade of harm done for harm taken, and release the rest."""
    guard = _best_guard(ship, attackers_of(ship, fight), fight) if faces_missiles(ship, fight) else None
    for battery in ship.beams:
        held = 0 if guard is None else guard.get(battery, 0)
        if battery.held.left != held and battery.gunner is actor.crew and battery.live:
            battery.held.left = held
            if fight.log is not None:
                fight.log.add("hold", ship.id, battery.place, weapon=battery.name, held=held, of=battery.count)


def _best_guard(ship: GurpsShip, attackers: list[tuple[Ship, int]], fight: Fight) -> dict[Battery, int]:
    incoming = _Incoming(ship, attackers, fight)
    if incoming.shot is None:
        return {}
    aim = incoming.shot.aim
    attack = {battery: _best_harm(ship, battery, attackers, fight) for battery in ship.batteries}
    beams = [battery for battery in ship.beams if battery.live and battery.bears_from(aim.section, stated=aim.stated)]
    bearable = PINPRICKS * fight.tactician.endurance(ship)
    # A ship that can hurt nobody still compares its defences.
    dealt, stops = sum(attack.values()) + 1e-6, 0.0
    best_trade = dealt / (incoming.harm_after(stops) + bearable)
    guard: dict[Battery, int] = {}
    for battery in sorted(beams, key=attack.__getitem__):
        together = battery.live if battery.fixed else 1
        stops_each = expected_stops(battery, together, incoming.volley) / together
        harm_each = attack[battery] / battery.live
        step, held = max(together, ceil(battery.live / _STEPS)), 0
        for guns in [*range(step, battery.live, step), battery.live]:
            trade = (dealt - guns * harm_each) / (incoming.harm_after(stops + guns * stops_each) + bearable)
            if trade > best_trade:
                best_trade, held = trade, guns
        guard[battery] = held
        dealt, stops = dealt - held * harm_each, stops + held * stops_each
    return guard


def _best_harm(ship: GurpsShip, battery: Battery, attackers: list[tuple[Ship, int]], fight: Fight) -> float:
    return max([fight.tactician.harm(ship, battery, enemy, fight.engagement(ship, enemy)) for enemy, _ in attackers])
