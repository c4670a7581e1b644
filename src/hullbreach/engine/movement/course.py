"""Where one ship is on the range track, what its helm is doing, and how its fight has ended."""

# mypyc

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from hullbreach.engine.engagement import Engagement
    from hullbreach.engine.movement.flights import Flight
    from hullbreach.engine.ship import Ship

LEFT: Final = -1
RIGHT: Final = 1

HOLD: Final = "hold"
CLOSE: Final = "close"
KEEP: Final = "keep"
FLEE: Final = "flee"
EVADE: Final = "evade"
ESCORT: Final = "escort"
ALONGSIDE: Final = "alongside"
RAM: Final = "ram"
ORDERS: Final = (HOLD, CLOSE, KEEP, FLEE, EVADE, ESCORT, ALONGSIDE, RAM)

ESCAPED: Final = "escaped"
SURRENDERED: Final = "surrendered"
CAPTURED: Final = "captured"

# The captor of a ship that the GM has said is no prize. No side's id looks like this.
NOBODY: Final = "-"


class Armament:
    """Stands for all ships that would deal and take the same at each range. It keeps their best ranges, by enemy."""

    def __init__(self) -> None:
        self.best_ranges: dict[Armament, int] = {}


class Course:
    """Every ship has one. Without the track only the parts about endings are used."""

    def __init__(self) -> None:
        self.position = 0
        self.heading = RIGHT

        # The helm order, with the ship, the range and the facing that it names.
        self.order = HOLD
        self.mark: Ship | None = None
        self.steps = 1
        self.facing = ""
        # The order was given at the table, so the tactics leave it alone.
        self.ordered = False

        # The facing that it shows to everyone, if not by its heading, and those that wide wins fixed for this round.
        self.shown = ""
        self.shown_to: dict[Ship, str] = {}
        # The ship that this one has come alongside.
        self.alongside: Ship | None = None
        # How many rounds running it has been pursued as it fled.
        self.pursuits = 0
        self.run_down = False
        # The enemy whose attacks this escort has drawn in this round.
        self.drew: Ship | None = None
        # What it has done in this round: tried to ram, begun to evade, and spent fuel.
        self.rammed = False
        self.evaded = False
        self.burned = False
        self.fired_at: Ship | None = None

        # Successes towards a jump, and the first round in which the navigator may try again.
        self.plotted = 0
        self.next_plot = 0
        # The troubles for which it has already tested its morale; see `endings.troubles`.
        self.tested = 0
        # Its boarders have lost once, so it has none left.
        self.repelled = False
        self.fate = ""
        self.captor = ""

        # Never saved: its last engagement, which holds while the track's revision is `sighted_at`.
        self.sighted: Ship | None = None
        self.sighted_at = -1
        self.engagement: Engagement | None = None
        # Never saved: its armament, which holds while its own revision is `armed_at`.
        self.armament: Armament | None = None
        self.armed_at = -1
        # Never saved: those with whom it makes the present move.
        self.flight: Flight | None = None

    def copy(self) -> "Course":
        twin = Course()
        twin.copy_from(self)
        return twin

    def copy_from(self, other: "Course") -> None:
        self.position = other.position
        self.heading = other.heading
        self.order = other.order
        self.mark = other.mark
        self.steps = other.steps
        self.facing = other.facing
        self.ordered = other.ordered
        self.shown = other.shown
        if self.shown_to or other.shown_to:
            self.shown_to = other.shown_to.copy()
        self.alongside = other.alongside
        self.pursuits = other.pursuits
        self.run_down = other.run_down
        self.drew = other.drew
        self.rammed = other.rammed
        self.evaded = other.evaded
        self.burned = other.burned
        self.fired_at = other.fired_at
        self.plotted = other.plotted
        self.next_plot = other.next_plot
        self.tested = other.tested
        self.repelled = other.repelled
        self.fate = other.fate
        self.captor = other.captor

    def flies_straight(self) -> bool:
        """Whether its heading alone tells how it stands to others: it shows no chosen facing, and is not evading."""
        return not self.shown and not self.shown_to and self.order != EVADE and self.order != ESCORT

    def lapse(self) -> None:
        """The order has run its course, so the ship holds until it is given another."""
        self.order = HOLD
        self.mark = None
        self.facing = ""
        self.ordered = False
        self.pursuits = 0
