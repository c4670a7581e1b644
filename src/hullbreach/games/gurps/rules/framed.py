"""The damage to one ship's slots and armour."""

# mypyc

from hullbreach.engine.ship import Ship
from hullbreach.engine.tracks import Changing, Track
from hullbreach.games.gurps.rules.hull import DESTROYED, DISABLED, SECTIONS, WORKING, Frame, Piece, Section, Slot
from hullbreach.slots import attributes_set_by


class FramedShip(Ship):
    """Keeping the damage as bits, beside a frame that sisters share, lets a great fleet fit the processor's caches."""

    def __init__(self, name: str, frame: Frame) -> None:
        super().__init__(name)
        self.frame = frame
        # The bits of the slots that are disabled or destroyed, and of those that are destroyed.
        self.harmed = 0
        self.destroyed = 0
        self._marked_harmed = 0
        self._marked_destroyed = 0
        # The semi-ablative dDR of each section that has any.
        self.ablative: dict[Section, Track] = {}

    __slots__ = attributes_set_by(__init__)

    def track_frame(self) -> None:
        """Give each slot, and each section's semi-ablative armour, the key that it is saved under."""
        for section in self.frame.sections:
            if section.ablative_ddr:
                self.ablative[section] = self.track(f"{section.name}:ddr", section.ablative_ddr)
            for slot in section.slots:
                self.tracks[slot.place] = _SavedSlot(self, slot)

    def section(self, name: str) -> Section:
        return self.frame.sections[SECTIONS.index(name)]

    def condition(self, piece: Piece) -> int:
        if not self.harmed & piece.bits:
            return WORKING
        return DESTROYED if self.destroyed & piece.bits else DISABLED

    def set_condition(self, slot: Slot, condition: int) -> None:
        self.harmed = self.harmed & ~slot.bits if condition == WORKING else self.harmed | slot.bits
        self.destroyed = self.destroyed | slot.bits if condition == DESTROYED else self.destroyed & ~slot.bits

    def any_works(self, slots: int) -> bool:
        """Whether one of the slots with those bits is working."""
        return self.harmed & slots != slots

    def ablated(self, section: Section) -> int:
        """The semi-ablative dDR that the section has lost."""
        return self.ablative[section].saved() if section.ablative_ddr else 0

    def present_ddr(self, section: Section) -> int:
        return section.ddr - self.ablated(section)

    def armor(self, section: Section, struck: Slot, scorching: bool) -> int:
        """The dDR that a hit on this slot meets."""
        ablated = self.ablated(section) if section.ablative_ddr else 0
        if self.destroyed & struck.bits:
            ddr = struck.scorched_ddr if scorching else struck.ddr
            if ablated:
                ddr -= min(ablated, struck.ablative_ddr)
        else:
            ddr = (section.scorched_ddr if scorching else section.ddr) - ablated
        return ddr if ddr > 0 else 0

    def mark(self) -> None:
        super().mark()
        self._marked_harmed, self._marked_destroyed = self.harmed, self.destroyed

    def rewind(self) -> None:
        self.harmed, self.destroyed = self._marked_harmed, self._marked_destroyed
        super().rewind()

    def state_fault(self, key: str, lost: int) -> str:
        if key in self.frame.slots:
            return "" if 0 <= lost <= WORKING else f"This is from 0 to {WORKING}."
        return super().state_fault(key, lost)


class _SavedSlot(Changing):
    """A slot is saved as the points that it has lost: 1 if it is disabled, and 2 if it is destroyed."""

    def __init__(self, ship: FramedShip, slot: Slot) -> None:
        super().__init__(lasting=True)
        self._ship = ship
        self._slot = slot

    def saved(self) -> int:
        return WORKING - self._ship.condition(self._slot)

    def load(self, saved: int) -> None:
        self._ship.set_condition(self._slot, WORKING - saved)
