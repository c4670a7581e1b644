"""A ship's named crew, their stations, and their places in the turn order."""

# mypyc

from typing import TYPE_CHECKING, Final

from hullbreach.dice.rolls import Roller

if TYPE_CHECKING:
    from hullbreach.engine.ship import Ship
    from hullbreach.engine.weapon import Weapon

PILOT: Final = "pilot"
SENSORS: Final = "sensors"
ENGINEERING: Final = "engineering"
STATIONS: Final = (PILOT, SENSORS, ENGINEERING, "command", "none")


class Crew(Roller):
    """A named crew member. What `skill`, `initiative` and `actions` mean is up to the game."""

    def __init__(self, ship: "Ship", id: str, name: str, station: str, last_resorts: int) -> None:
        super().__init__(name)
        self.ship = ship
        self.id = id
        # One of STATIONS, or a weapon's id.
        self.station = station
        # The one that the ship's file gives them.
        self.home_station = station
        self.skill: int | None = None
        self.skills: dict[str, int] = {}
        self.initiative: int | None = None
        self.actions: int | None = None
        self.last_resorts = ship.track(f"crew/{id}:last-resorts", last_resorts)
        self.unhurt = ship.switch(f"crew/{id}:unhurt", on=True, lasting=True)
        # The GM has marked them out, so the unnamed crew have their station.
        self.out = ship.switch(f"crew/{id}:out")
        # 1 + the last round that they gave to a job, where a job takes the whole round.
        self.worked = ship.counter(f"crew/{id}:worked")
        # Actions used this round on something other than their station's job.
        self.spent = ship.counter(f"crew/{id}:spent")
        # Attacks made this round, in a game where those use up a pilot's dodges.
        self.attacks = ship.counter(f"crew/{id}:attacks")
        # The place of their station; `Ship.seat_crew` sets it.
        self.place = ""
        self.gunner = False

    def rolls_real_dice(self) -> bool:
        return self.real_dice or self.ship.real_dice

    def score(self, default: int) -> int:
        """Their skill at the present station."""
        own = self.skills.get(self.station)
        if own is None and self.gunner:
            own = self.skills.get("gunner")
        if own is None:
            own = self.skill
        return default if own is None else own


class Actor:
    """One entry of the turn order: a ship with its unnamed crew, or one named crew member.

    It has `turns` turns this round, one in each beat (a pass or a phase) from beat `first`.
    """

    def __init__(self, ship: "Ship", crew: Crew | None) -> None:
        self.ship = ship
        self.crew = crew
        self.roller: Roller = ship if crew is None else crew
        self.initiative = 0
        # While the order is being settled: its initiative, and then its latest roll to break a tie.
        self.rank = 0
        self.first = 0
        self.turns = 1
        self.taken = 0
        # Its turns in a whole round, for a game that works them out as the crew is seated.
        self.full_turns = 1
        # The weapons that it fires; `Ship.seat_crew` sets them.
        self.weapons: tuple[Weapon, ...] = ()
        # Those who act on its initiative this round.
        self.followers: list[Actor] | None = None

    def title(self) -> str:
        """Whose initiative it rolls: a crew member's, a squadron's or a ship's."""
        return self.ship.squadron_name if self.crew is None and self.ship.squadron else self.roller.name
