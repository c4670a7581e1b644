"""What lost points do to a place: its damage penalty, its Durability checks and its destruction."""

# mypyc

from hullbreach.engine.fight import Fight
from hullbreach.engine.steps import Log, Modifier, total
from hullbreach.games.alternity.rules.checks import CRITICAL, FAILURE, roll_check
from hullbreach.games.alternity.rules.parts import MORTAL, STUN, WOUND, Compartment, Part
from hullbreach.games.alternity.rules.ship import Starship


def settle(ship: Starship, place: Compartment, fight: Fight) -> None:
    """Call after a place has lost points. It takes its new penalty, and then is destroyed or makes its checks."""
    newly_stunned = not place.stunned and place.stun.left < place.durability
    newly_wounded = not place.wounded and place.wound.left < place.durability
    if not newly_stunned and not newly_wounded and place.mortal.left > place.next_step_at:
        return
    steps_before, was_wrecked = place.mortal_steps, place.wrecked
    ship.hold(place)
    place.assess()
    steps = place.mortal_steps
    if place.wrecked:
        if not was_wrecked:
            _destroy(ship, place, fight.log)
        return
    if fight.log is not None:
        _tell_penalty(ship, place, fight.log)
    if place.simplified:
        for tenth in range(steps_before + 1, steps + 1):
            _durability_check(ship, place, MORTAL, fight, tenth=tenth)
    elif steps > steps_before:
        _durability_check(ship, place, MORTAL, fight)
    if newly_stunned:
        _durability_check(ship, place, STUN, fight)
    if newly_wounded:
        _durability_check(ship, place, WOUND, fight)


def _tell_penalty(ship: Starship, place: Compartment, log: Log) -> None:
    parts = [int(place.stunned), int(place.wounded), place.mortal_steps]
    if not place.simplified:
        log.add("penalty", ship.id, place.id, penalty=place.penalty, parts=parts)
        return
    # The article's example could also be read as a step for every tenth rounded up.
    other_reading = (place.durability - place.mortal.left) // ((place.durability + 9) // 10)
    origin = "article" if other_reading == place.mortal_steps else "ruling"
    log.add("section-penalty", ship.id, place.id, penalty=place.penalty, parts=parts, origin=origin)


def _durability_check(ship: Starship, place: Compartment, grade: int, fight: Fight, tenth: int = 0) -> None:
    """A check for damage of that grade. One for a simplified section's `tenth` takes the penalty of that tenth."""
    log = fight.log
    penalty = place.penalty - place.mortal_steps + tenth if tenth else place.penalty
    step = penalty - place.damage_control
    score = place.check_score
    if log is not None:
        modifiers = [Modifier(penalty, "damage")]
        if place.damage_control:
            modifiers.append(Modifier(-place.damage_control, "damage control"))
        step = total(modifiers)
        rule = "section-check" if place.simplified else "durability-check"
        origin = "ruling" if penalty != place.penalty or step > 7 else "article" if place.simplified else "book"
        log.add(
            rule,
            ship.id,
            place.id,
            grade=grade,
            tenth=tenth,
            score=score,
            step=step,
            modifiers=modifiers,
            origin=origin,
        )
    degree = roll_check(ship.id, score, step, ship, fight)
    if degree == CRITICAL:
        _take_off_line(ship, place)
        if log is not None:
            log.add("place-off-line", ship.id, place.id, systems=[system.name for system in place.systems])
    elif degree == FAILURE:
        _lose_system(ship, place, fight)


def _lose_system(ship: Starship, place: Compartment, fight: Fight) -> None:
    working = [system for system in place.systems if system.sound()]
    name = ""
    if working:
        system = working[fight.rolls.pick("system", len(working), ship) - 1 if len(working) > 1 else 0]
        _take_off_line(ship, system)
        name = system.name
    if fight.log is not None:
        fight.log.add("off-line", ship.id, place.id, system=name)


def _take_off_line(ship: Starship, part: Part) -> None:
    """`settle` has already held its place's systems for this phase."""
    part.online.on = False
    if part.in_profile:
        # Engines are lost at once, without waiting for the phase to end.
        ship.revision += 1


def _destroy(ship: Starship, place: Compartment, log: Log | None) -> None:
    section = place.section
    section.standing -= 1
    if place.in_profile:
        ship.revision += 1
    status = ship.status
    ship.update()
    if log is None:
        return
    log.add("wrecked", ship.id, place.id, systems=[system.name for system in place.systems])
    if not section.standing and not section.simplified and len(ship.sections) > 1:
        log.add("section-wrecked", ship.id, section.id)
    if ship.status != status:
        cause = ship.crippled_by()
        vital = any(lost.vital and not lost.standing for lost in ship.sections)
        log.add(ship.status, ship.id, cause=cause, cause_name=ship.place_name(cause), vital=vital)
