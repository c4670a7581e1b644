"""A checked design as a ship. Fractions end here: what a fight reads is whole numbers."""

from hullbreach.engine.crew import ENGINEERING, PILOT, SENSORS
from hullbreach.engine.tracks import Counter
from hullbreach.errors import FaultsError
from hullbreach.games.gurps.design.armament import arm
from hullbreach.games.gurps.design.drives import move_of
from hullbreach.games.gurps.design.framing import frame_of
from hullbreach.games.gurps.design.layout import hull_row, lay_out
from hullbreach.games.gurps.design.options import TURN_LENGTHS, GurpsHouse
from hullbreach.games.gurps.design.ratings import ratings_of
from hullbreach.games.gurps.design.schema import GurpsDesign
from hullbreach.games.gurps.rules import hull
from hullbreach.games.gurps.rules.hull import Part
from hullbreach.games.gurps.rules.ship import GurpsShip

_LARGEST_SMALL_CRAFT = 6
# The largest SM at which a repair is harder for want of an engine room.
_CRAMPED_SM = 9
_NEVER_RANKED = Counter(lasting=False)
_STATIONS = {
    PILOT: ("control",),
    "command": ("control",),
    SENSORS: ("tactical array", "array", "control"),
    ENGINEERING: ("engine room", "plant", "engine"),
}


def build(design: GurpsDesign, house: GurpsHouse) -> GurpsShip:
    layout = lay_out(design, house)
    row, density = hull_row(layout), layout.in_play()
    ratings, move = ratings_of(layout), move_of(layout)
    frame, batteries = frame_of(layout)
    ship = GurpsShip(design.name, row.dhp, frame, layout)
    ship.small = design.sm <= _LARGEST_SMALL_CRAFT
    ship.tl = design.tl
    ship.combat_sm = layout.combat_sm(density)
    ship.streamlined = design.streamlined
    ship.ht = int(ratings.ht.value)
    ship.hnd = int(ratings.hnd.value)
    ship.full_acceleration = float(move.acceleration)
    # A design with engines and no tanks has only left its fuel out, so its delta-V is not known.
    if move.delta_v is not None and (move.delta_v or design.delta_v is not None):
        ship.carry_fuel(float(move.delta_v))
    ship.skill = design.skill
    ship.piloting = design.piloting or design.skill
    ship.turn_dodge = TURN_LENGTHS[layout.options.turn_length][1]
    ship.has_control = bool(layout.of_kind("control"))
    ship.cramped = design.sm <= _CRAMPED_SM and not layout.has_engine_room
    ship.has_cloak = bool(layout.of_kind("cloak"))
    ship.engines = sum(part.size for part in frame.parts if part.kind == hull.ENGINE)
    ship.track_frame()
    ship.ranks = tuple(_rank(ship, part) for part in frame.parts)
    arm(ship, layout, batteries)
    for station, kinds in _STATIONS.items():
        ship.stations[station] = next((fitted.place for kind in kinds for fitted in layout.of_kind(kind)), "")
    if layout.faults:
        raise FaultsError(layout.faults)
    ship.seat_crew()
    for battery in ship.beams:
        if not battery.live:
            layout.warn(None, f"No Power Point is left for {battery.name}, which cannot fire until it is given one.")
    if any(part.kind == hull.ENGINE for part in ship.frame.parts) and ship.drifting():
        layout.warn(None, "No Power Point is left for its engines, so it drifts until they are given one.")
    return ship


def _rank(ship: GurpsShip, part: Part) -> Counter:
    """The systems of one slot are told apart by their order in it."""
    if part not in ship.frame.consumers:
        return _NEVER_RANKED
    before = sum(other.slot is part.slot and other.number < part.number for other in ship.frame.consumers)
    return ship.counter(f"{part.slot.place}:power" + (f"-{before + 1}" if before else ""))
