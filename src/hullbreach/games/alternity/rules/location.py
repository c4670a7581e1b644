"""Where a hit lands: table G50 for the section, then again for the compartment."""

# mypyc

from hullbreach.dice.rolls import Roller
from hullbreach.engine.fight import Fight
from hullbreach.games.alternity.rules.parts import Bands, Compartment, Section
from hullbreach.games.alternity.rules.ship import Starship


class Aim:
    """Where on the target an attack is meant to land."""

    def __init__(self) -> None:
        # A place that the GM names takes the place of its location roll.
        self.section: Section | None = None
        self.compartment: Compartment | None = None
        # How far sensors can move each roll, and whether the tactics move it to the weakest place.
        self.reach = 0
        self.weakest = False
        # The ids of the sections and compartments that the tactics move it to before any other.
        self.sought: tuple[str, ...] = ()


def locate(ship: Starship, aim: Aim, who: Roller | None, fight: Fight) -> Compartment | None:
    """The compartment or simplified section struck; None if nothing of the ship is left."""
    section = _section(ship, aim, who, fight)
    if section is None:
        return None
    places = section.compartments
    if len(places) == 1:
        return places[0]
    named = aim.compartment
    if named is not None and named.section is section:
        number = places.index(named)
    else:
        roll = fight.rolls.pick("compartment", 20, who)
        number = section.bands.by_roll[roll]
        if fight.log is not None:
            fight.log.add("compartment", ship.id, places[number].id, roll=roll, origin=section.bands.origin)
        if aim.reach:
            ids = [place.id for place in places]
            left = [place.mortal.left for place in places]
            number = _moved(ship, "move-compartment", roll, section.bands, ids, left, aim, who, fight)
    first = struck = places[number]
    while struck.wrecked:
        # A wreck passes the hit to the next lower number. Below the first, a negative index wraps to the highest.
        number -= 1
        struck = places[number]
    if struck is not first and fight.log is not None:
        origin = "ruling" if first is named else "book"
        name = ship.place_name(first.id)
        fight.log.add("passed-on", ship.id, struck.id, wreck=first.id, wreck_name=name, origin=origin)
    return struck


def _section(ship: Starship, aim: Aim, who: Roller | None, fight: Fight) -> Section | None:
    sections = ship.sections
    number = 0
    if aim.section is not None:
        number = sections.index(aim.section)
    elif len(sections) > 1:
        roll = fight.rolls.pick("section", 20, who)
        number = ship.bands.by_roll[roll]
        if fight.log is not None:
            fight.log.add("section", ship.id, sections[number].id, roll=roll, origin=ship.bands.origin)
        if aim.reach:
            ids = [section.id for section in sections]
            left = [section.mortal_left() for section in sections]
            number = _moved(ship, "move-section", roll, ship.bands, ids, left, aim, who, fight)
    first = sections[number]
    if first.standing:
        return first
    for lower in range(1, len(sections)):
        section = sections[number - lower]
        if section.standing:
            if fight.log is not None:
                fight.log.add("passed-on", ship.id, section.id, wreck=first.id, wreck_name=first.name, origin="ruling")
            return section
    if fight.log is not None:
        fight.log.add("nothing-left", ship.id)
    return None


def _moved(
    ship: Starship,
    choice: str,
    roll: int,
    bands: Bands,
    ids: list[str],
    mortal_left: list[int],
    aim: Aim,
    who: Roller | None,
    fight: Fight,
) -> int:
    """The number of the place that the attacker picks among those within the sensors' reach of the roll."""
    rolled = wanted = bands.by_roll[roll]
    numbers = [rolled]
    for moved in range(max(1, roll - aim.reach), min(20, roll + aim.reach) + 1):
        number = bands.by_roll[moved]
        if number not in numbers:
            numbers.append(number)
            if ids[wanted] in aim.sought:
                continue
            if ids[number] in aim.sought or (aim.weakest and 0 < mortal_left[number] < mortal_left[wanted]):
                wanted = number
    if len(numbers) == 1:
        return rolled
    choices = [ids[number].rpartition("/")[2] for number in numbers]
    prompt = "the sensors can move the hit; where does it land?"
    chosen = numbers[choices.index(fight.rolls.choose(choice, prompt, choices, choices[numbers.index(wanted)], who))]
    if chosen != rolled and fight.log is not None:
        fight.log.add("moved", ship.id, ids[chosen], reach=aim.reach)
    return chosen
