"""What a hit does to a ship: armour, secondary damage and the points that each place loses."""

# mypyc

from hullbreach.dice.dice import Dice
from hullbreach.dice.rolls import Roller
from hullbreach.engine.fight import Fight
from hullbreach.engine.jobs.effects import overloaded
from hullbreach.engine.steps import Log
from hullbreach.games.alternity.rules.durability import settle
from hullbreach.games.alternity.rules.loads import Blow, secondary
from hullbreach.games.alternity.rules.location import Aim, locate
from hullbreach.games.alternity.rules.parts import STUN, WOUND, Compartment
from hullbreach.games.alternity.rules.ship import Starship


def land(ship: Starship, blows: list[Blow], aim: Aim, who: Roller | None, fight: Fight, overload: int = 0) -> int:
    """An attack's blows, one for each weapon, of one type and all on one place. Returns the points that they cost.

    `overload` is the tenths that an engineer has added to each.
    """
    struck = locate(ship, aim, who, fight)
    if struck is None:
        return 0
    log = fight.log
    was_drifting = told_of_wreck = False
    if log is not None:
        ship.flag_crew(struck.id, log)
        was_drifting = ship.drifting()
    dealt, armor = 0, ship.armor.get(blows[0].type)
    for blow in blows:
        if log is not None and struck.wrecked and not told_of_wreck:
            log.add("stays", ship.id, struck.id)
            told_of_wreck = True
        dealt += _take_blow(ship, struck, blow, armor, who, overload, fight)
    if log is not None and ship.fighting and ship.drifting() and not was_drifting:
        log.add("drifting", ship.id)
    return dealt


def _take_blow(
    ship: Starship, struck: Compartment, blow: Blow, armor: Dice | None, who: Roller | None, overload: int, fight: Fight
) -> int:
    log = fight.log
    grade = blow.grade
    points = fight.rolls.roll("damage", blow.dice, who)
    if points < 0:
        points = 0
    if overload:
        points = overloaded(points, overload, ship.id, log)
    if log is not None:
        _tell_blow(ship, struck, blow, points, log)
    if grade < STUN:
        return 0

    # Armour comes off the primary damage only.
    primary = points
    if armor is not None:
        stopped = fight.rolls.roll("armor", armor, ship)
        if stopped > 0:
            primary = points - stopped if stopped < points else 0
        if log is not None:
            log.add(
                "armor", ship.id, struck.id, dice=armor.text, stopped=points - primary, through=primary, grade=grade
            )

    # Secondary damage is divided among a capital ship's section, and the compartment struck takes the remainder.
    stun, wound = secondary(points, grade)
    stun_each = wound_each = 0
    if stun:
        others = struck.section.standing if struck.wrecked else struck.section.standing - 1
        if others and len(ship.sections) == 1:
            others = 0
        if log is not None:
            _tell_secondary(ship, struck, stun, wound, others, log)
        if others:
            stun_each = stun // (others + 1)
            wound_each = wound // (others + 1)
            stun -= stun_each * others
            wound -= wound_each * others

    mortal = 0
    if grade == STUN:
        stun = primary
    elif grade == WOUND:
        wound = primary
    else:
        mortal = primary
    dealt = lose_points(ship, struck, log, stun, wound, mortal)
    if stun_each:
        dealt += _share(ship, struck, stun_each, wound_each, log)

    # Checks come once all the points are lost, and the compartment struck makes its own first.
    if dealt:
        settle(ship, struck, fight)
    if stun_each:
        for place in struck.section.compartments:
            if place is not struck:
                settle(ship, place, fight)
    return dealt


def lose_points(ship: Starship, place: Compartment, log: Log | None, stun: int, wound: int = 0, mortal: int = 0) -> int:
    """Take points off a place's tracks, where 2 past the end of one become 1 on the next. Returns how many came off."""
    if stun > place.stun.left:
        excess = stun - place.stun.left
        stun -= excess
        wound += excess // 2
        if log is not None:
            log.add("overflow", ship.id, place.id, grade=STUN, excess=excess, becomes=excess // 2)
    if wound > place.wound.left:
        excess = wound - place.wound.left
        wound -= excess
        mortal += excess // 2
        if log is not None:
            log.add("overflow", ship.id, place.id, grade=WOUND, excess=excess, becomes=excess // 2)
    if mortal > place.mortal.left:
        if log is not None:
            log.add("surplus", ship.id, place.id, excess=mortal - place.mortal.left)
        mortal = place.mortal.left
    place.stun.left -= stun
    place.wound.left -= wound
    place.mortal.left -= mortal
    if log is not None:
        left = [place.stun.left, place.wound.left, place.mortal.left]
        log.add("loss", ship.id, place.id, stun=stun, wound=wound, mortal=mortal, left=left)
    return stun + wound + mortal


def _tell_blow(ship: Starship, struck: Compartment, blow: Blow, points: int, log: Log) -> None:
    log.add("damage", ship.id, struck.id, points=points, grade=blow.listed_grade, type=blow.type)
    if blow.grade != blow.listed_grade:
        log.add("firepower", ship.id, struck.id, points=points, firepower=blow.firepower, grade=blow.grade)


def _tell_secondary(ship: Starship, struck: Compartment, stun: int, wound: int, others: int, log: Log) -> None:
    if not others:
        # Compartments that take no share are spared by a ruling: they are wrecks, or the ship has one section.
        origin = "book" if len(struck.section.compartments) == 1 else "ruling"
        log.add("secondary", ship.id, struck.id, stun=stun, wound=wound, origin=origin)
        return
    section = struck.section
    origin = "article" if section.standing == len(section.compartments) else "ruling"
    log.add(
        "spread",
        ship.id,
        section.id,
        stun=stun,
        wound=wound,
        among=others + 1,
        struck=struck.id,
        struck_name=struck.name,
        origin=origin,
    )


def _share(ship: Starship, struck: Compartment, stun: int, wound: int, log: Log | None) -> int:
    """The section's other compartments each lose that much. Those that do not overflow are told in one step."""
    dealt = 0
    alike: tuple[Compartment, ...] = ()
    for place in struck.section.compartments:
        if place is struck or place.wrecked:
            continue
        if stun > place.stun.left or wound > place.wound.left:
            dealt += lose_points(ship, place, log, stun, wound)
            continue
        place.stun.left -= stun
        place.wound.left -= wound
        dealt += stun + wound
        if log is not None:
            alike += (place,)
    if log is not None and alike:
        ids, names = [place.id for place in alike], [place.name for place in alike]
        log.add("shared-loss", ship.id, struck.section.id, places=ids, names=names, stun=stun, wound=wound, mortal=0)
    return dealt
