"""How a fight learns that its ships have changed, without counting them all again."""

# mypyc

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hullbreach.engine.ship import Ship


class Roster:
    """Shared by the ships of a fight, so that it learns when one falls, arrives or leaves."""

    def __init__(self) -> None:
        self.stale = True
        # Those who have dropped out since the last muster; None if all must be counted again.
        self.fallen: list[Ship] | None = None
        # Rises with each round and beat; 0 before the first round and for the GM's overrides.
        self.clock = 0
        # Whether a job has ever left an effect on one of the ships, which must then be checked for lapsing.
        self.effects_left = False
        # These only ever rise, so whatever is worked out from the ships can tell when it is out of date.
        self.recounts = 0
        self.changes = 0
        self.last_changed: Ship | None = None

    def recount(self) -> None:
        """Call when a ship joins the fighting, or changes its side, squadron or name."""
        self.stale = True
        self.fallen = None
        self.recounts += 1
        self.changes += 1

    def note_change(self, ship: "Ship") -> None:
        """Call when a ship drops out or meets a new fate, which may settle a goal."""
        self.changes += 1
        self.last_changed = ship


class Line:
    """Alike ships, in the order in which they are picked as targets."""

    def __init__(self, ships: "list[Ship]") -> None:
        self.ships = ships
        self._fallen = 0

    def start_again(self) -> None:
        """Call after taking ships out of the list."""
        self._fallen = 0

    def first(self) -> "Ship | None":
        """The first that is still fighting."""
        while self._fallen < len(self.ships):
            ship = self.ships[self._fallen]
            if ship.fighting:
                return ship
            self._fallen += 1
        return None
