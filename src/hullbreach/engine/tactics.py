"""Playing turns without the GM. `auto` and the simulator both run this."""

# mypyc

from typing import Final

from hullbreach.engine import captain, carriers, smart
from hullbreach.engine.crew import Actor
from hullbreach.engine.fight import MAX_BEATS, Fight
from hullbreach.engine.jobs.tactics import take_a_job
from hullbreach.engine.ship import WITHDRAWN, Ship
from hullbreach.engine.targets import can_hurt, can_hurt_in, choose_target
from hullbreach.errors import MAX_STEPS

# A fight that lasts this long is called a draw.
MAX_ROUNDS: Final = 500
# On the track, the sides break off after this many rounds in which nobody was hurt.
QUIET_ROUNDS: Final = 10
# Without the track, looking for a stalemate costs more than a round of a duel, so it is done now and then.
_STALEMATE_ROUNDS: Final = 8
# The same holds for smart ships asking whether to break off.
_WEARY_ROUNDS: Final = 5


def play_out(fight: Fight, rounds: int = MAX_ROUNDS, lively: bool = False) -> bool:
    """Finish the present round, if any turn is left in it, and go on: at most `rounds` in all.

    Returns False if it stopped because of a `stalemate`. `lively` says that the fight is known not to open in one.
    """
    played = 0
    if fight.round and fight.upcoming():
        play_round(fight, None)
        played = 1
    next_look = played + (_STALEMATE_ROUNDS if lively else 0)
    fight.close_round()
    while played < rounds and not fight.over() and not fight.ended and not log_is_full(fight):
        if played == next_look or fight.track is not None:
            next_look = played + _STALEMATE_ROUNDS
            if stalemate(fight):
                return False
        fight.begin_round()
        play_round(fight, None)
        played += 1
    return True


def log_is_full(fight: Fight) -> bool:
    """Whether to stop at the end of this round, which leaves room to finish it."""
    return fight.log is not None and len(fight.log.steps) >= MAX_STEPS // 2


def play_round(fight: Fight, only: set[Actor] | None) -> None:
    """Play the turns left in this round, or those of some actors and the craft that they launch."""
    order = fight.order
    roster = fight.roster
    changes = roster.changes
    prepare(fight, only)
    beat = 0
    while beat < fight.beats:
        # Launched craft join the order while it is being played.
        for actor in order:
            if actor.first + actor.taken != beat or actor.taken >= actor.turns:
                continue
            if only is not None and actor not in only:
                continue
            if beat != fight.beat:
                fight.enter(beat)
            if actor.ship.fighting or fight.can_act(actor.ship):
                play_turn(actor, fight)
                if not fight.phases and (roster.changes != changes if fight.goals else roster.stale):
                    changes = roster.changes
                    if fight.over():
                        return
            else:
                actor.taken += 1
        if fight.phases and fight.over():
            return
        beat += 1
    if fight.goals:
        fight.close_round()


def prepare(fight: Fight, only: set[Actor] | None) -> None:
    """Smart ships settle what costs no action, such as point defence, before anyone fires.

    Now and then they also ask whether to break off, which they never do with goals to play for or events to come.
    """
    weary = fight.round > smart.PATIENCE and _is_weary(fight)
    for actor in fight.order:
        ship = actor.ship
        if not ship.tactics.smart or actor.taken or (only is not None and actor not in only):
            continue
        if ship.fighting and ship.tactics.commands:
            if weary and actor.crew is None and smart.gives_up(ship, fight):
                smart.break_off(ship, fight)
            else:
                fight.tactician.prepare(actor, fight)


def _is_weary(fight: Fight) -> bool:
    """It is no stalemate while ships are falling."""
    if fight.round % _WEARY_ROUNDS != 1 or fight.goals:
        return False
    lately = (fight.round - _WEARY_ROUNDS) * MAX_BEATS
    for ship in fight.ships:
        if ship.fell_at.count >= lately:
            return False
    return not _more_to_come(fight)


def play_turn(actor: Actor, fight: Fight) -> None:
    ship, crew = actor.ship, actor.crew
    tactics = ship.tactics
    if crew is None:
        if tactics.withdraw and fight.track is None and _withdraws(ship, fight):
            actor.taken += 1
            return
        if ship.craft:
            _launch(ship, fight)
    elif ship.turn_is_spent(actor, crew):
        fight.end_turn(actor)
        return
    if not fight.tactician.work(actor, fight) and ship.crew and ship.job_rules is not None:
        take_a_job(actor, ship.job_rules, fight)
    steered = fight.track is not None or len(fight.goals) > 0
    if tactics.smart:
        smart.fire(actor, fight)
    elif steered or tactics.system:
        captain.fire(actor, fight)
    else:
        _fire_at_will(actor, fight)
    if steered and crew is None and actor.taken + 1 >= actor.turns and ship.fighting and tactics.commands:
        captain.command(ship, fight)
    fight.end_turn(actor)


def _fire_at_will(actor: Actor, fight: Fight) -> None:
    ship = actor.ship
    tactician = fight.tactician
    log = fight.log
    spread = ship.tactics.spread
    for weapon in actor.weapons:
        attacks = weapon.ready(fight)
        while attacks > 0:
            target = ship.target
            if target is None or spread or not target.fighting:
                target = choose_target(ship, weapon, fight)
                if target is None:
                    break
            attacks -= tactician.fire(ship, weapon, target, 1 if spread else attacks, False, fight)
            if log is not None:
                log.close_attack()


def stalemate(fight: Fight) -> bool:
    """Whether the sides break off, which they never do while a deadline or an event is still to come.

    On the track it takes ten rounds in which nobody was hurt. Without it, it takes nobody being able to be hurt.
    """
    track = fight.track
    stuck = _nobody_can_be_hurt(fight) if track is None else fight.round - track.last_stirred >= QUIET_ROUNDS
    return stuck and not _more_to_come(fight)


def _more_to_come(fight: Fight) -> bool:
    if any(goal.rounds and not goal.settled for goal in fight.goals):
        return True
    if any(event.when > fight.round for event in fight.events):
        return True
    jumping = bool(fight.goals) and fight.track is None
    return jumping and any(ship.fighting and captain.wants_to_jump(ship, fight) for ship in fight.ships)


def _nobody_can_be_hurt(fight: Fight) -> bool:
    """Ships stuck on a target that they cannot hurt look for another."""
    fight.muster()
    stuck = True
    for ship in fight.ships:
        if not ship.fighting:
            continue
        if ship.target is not None and not can_hurt(ship, ship.target, fight):
            ship.target = None
        if stuck and (_threatens(ship, fight) or _craft_threaten(ship, fight)):
            stuck = False
    return stuck


def _threatens(ship: Ship, fight: Fight) -> bool:
    """Whether it can hurt an enemy, now or once a passing condition has lapsed."""
    for enemy in fight.sides[ship.team].enemies:
        for engagement in fight.prospects(ship, enemy):
            if can_hurt_in(engagement, ship, enemy, fight):
                return True
    return False


def _craft_threaten(carrier: Ship, fight: Fight) -> bool:
    if not carrier.craft or not carrier.launch_rate or carrier.hangar_fault():
        return False
    return any(_threatens(craft, fight) for craft in carriers.ready_craft(carrier))


def _withdraws(ship: Ship, fight: Fight) -> bool:
    if not ship.fighting or ship.damage_share() < ship.tactics.withdraw or ship.drifting():
        return False
    ship.presence = WITHDRAWN
    ship.update()
    if fight.log is not None:
        fight.log.add("withdraw", ship.id, share=ship.tactics.withdraw)
    return True


def _launch(carrier: Ship, fight: Fight) -> None:
    room = carriers.launches_left(carrier)
    if room and not carrier.hangar_fault():
        craft = [one for one in carriers.ready_craft(carrier) if one.weapons][:room]
        if craft:
            carriers.launch(carrier, craft, fight)
