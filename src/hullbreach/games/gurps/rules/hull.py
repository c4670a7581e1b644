"""The pieces of a hull, in whole numbers: sections, slots, systems and armour divisors."""

# mypyc

from typing import Final

from mypy_extensions import mypyc_attr

from hullbreach.engine.tracks import Counter, Track

SECTIONS: Final = ("front", "central", "rear")

# A slot's condition, as the points left on its track.
WORKING: Final = 2
DISABLED: Final = 1
DESTROYED: Final = 0
CONDITIONS: Final = ("destroyed", "disabled", "working")

# A slot may hold halves or thirds, so systems and Power Points are counted in sixths.
WHOLE: Final = 6

# The kinds of system that matter in a fight.
OTHER: Final = 0
CONTROL: Final = 1
ENGINE: Final = 2
BATTERY: Final = 3
ECM: Final = 4
ARRAY: Final = 5
CLOAK: Final = 6
SCREEN: Final = 7
# The second Power Point of a heavy screen.
BOOST: Final = 8
STARDRIVE: Final = 9

# In place of a slot's position, when a die picks the slot.
ROLLED: Final = -1
# A ship breaks up at this many times its dHP below zero.
BREAKS_UP: Final = 5
# A force screen or semi-ablative armour loses 1 dDR for each so many points of damage.
ABLATES_PER: Final = 10

# Hardened armour lowers a divisor to the next of these.
_HARDENING: Final = (100, 10, 5, 3, 2, 1)


class Divisor:
    """An armour divisor of `top / bottom`. A `bottom` of 0 ignores DR."""

    def __init__(self, top: int, bottom: int, text: str) -> None:
        self.top = top
        self.bottom = bottom
        self.text = text
        self._lowered: Divisor | None = None

    def stops(self, ddr: int) -> int:
        """The damage that so much dDR stops of a blow with this divisor."""
        return ddr * self.bottom // self.top

    def lowered(self) -> "Divisor":
        """This divisor as hardened armour meets it, one step lower."""
        if self._lowered is None:
            self._lowered = self
            for step in _HARDENING:
                if step * self.bottom < self.top:
                    self._lowered = Divisor(step, 1, str(step))
                    break
        return self._lowered


NO_DIVISOR: Final = Divisor(1, 1, "1")


class Aim:
    """Where a blow is meant to land: a section, and a slot's position in it or ROLLED.

    `stated` is false if the section is the front only because nobody has said otherwise.
    """

    def __init__(self, section: str, position: int, stated: bool) -> None:
        self.section = section
        self.section_number = SECTIONS.index(section)
        self.position = position
        self.stated = stated


@mypyc_attr(acyclic=True)
class Slot(Track):
    """One of a hull's twenty places. All the systems in it are hit as one, and `left` is their condition."""

    def __init__(self, place: str, name: str, ddr: int, scorched_ddr: int, ablative_ddr: int) -> None:
        super().__init__(WORKING)
        self.armor = False
        self.volatile = False
        self.split = False
        # Whether losing it changes what the ship can do.
        self.vital = False
        # Whether it holds fuel for the ship's reaction engines.
        self.tank = False
        # Its bit in its ship's `patched`.
        self.bit = 0
        # The section's figures with this slot's armour left out.
        self.ddr = ddr
        self.scorched_ddr = scorched_ddr
        self.ablative_ddr = ablative_ddr
        self.place = place
        self.name = name


class Section:
    """Front, central or rear. `ddr` is after Armor Density, and `scorched_ddr` is against burning and corrosion."""

    def __init__(self, name: str, ddr: int, scorched_ddr: int, hardened: bool, ablative: Track) -> None:
        # Slots 1 to 6, then the core if it has one.
        self.slots: tuple[Slot, ...] = ()
        # The part of the dDR that comes from semi-ablative armour.
        self.ablative = ablative
        self.hardened = hardened
        self.ddr = ddr
        self.scorched_ddr = scorched_ddr
        self.name = name
        # The sections that damage passes to, in order, once every slot of this one is destroyed.
        self.behind: list[Section] = []

    def first_standing(self, position: int) -> Slot | None:
        """The first slot that is not destroyed, from that position to the last and then on from the first."""
        for further in range(len(self.slots)):
            slot = self.slots[(position + further) % len(self.slots)]
            if slot.left != DESTROYED:
                return slot
        return None

    def armor(self, struck: Slot, scorching: bool) -> int:
        """The dDR that a hit on this slot meets."""
        ablated = self.ablative.full - self.ablative.left
        if struck.left == DESTROYED:
            ddr = struck.scorched_ddr if scorching else struck.ddr
            if ablated:
                ddr -= min(ablated, struck.ablative_ddr)
        else:
            ddr = (self.scorched_ddr if scorching else self.ddr) - ablated
        return ddr if ddr > 0 else 0

    def present_ddr(self) -> int:
        return self.ddr - self.ablative.full + self.ablative.left

    def stops(self, ddr: int, divisor: Divisor) -> int:
        """The damage that so much of this section's dDR stops, allowing for its being hardened."""
        return (divisor.lowered() if self.hardened else divisor).stops(ddr)


@mypyc_attr(acyclic=True)
class Part:
    """A system that does something in a fight.

    `size` and `power` are in sixths. `power` is the Power Points that it gives or, below 0, that it needs.
    """

    def __init__(self, slot: Slot, name: str, kind: int, size: int, power: int, rank: Counter) -> None:
        self.slot = slot
        # The other two slots of a spinal battery.
        self.others: tuple[Slot, ...] = ()
        self.kind = kind
        self.size = size
        self.power = power
        # `GurpsShip.refresh` keeps these two.
        self.condition = WORKING
        self.powered = True
        # True of a reaction engine.
        self.needs_fuel = False
        # Where the crew has put it in the queue for power; `power.py` names the values.
        self.rank = rank
        # A screen's dDR.
        self.ddr = 0
        # The screen that a boost doubles.
        self.boosts: Part | None = None
        # How many of a battery's beams still fire, and so need power, while it is disabled.
        self.survivors = 0
        self.name = name
