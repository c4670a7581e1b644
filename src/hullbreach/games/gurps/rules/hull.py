"""The pieces of a hull, in whole numbers: sections, slots, systems and armour divisors.

A fight never changes them, so sister ships share them. Each ship keeps its own damage, as bits.
"""

# mypyc

from typing import Final

SECTIONS: Final = ("front", "central", "rear")

# A slot's condition, as points left.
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


class Piece:
    """A slot or a system. It is in the worst condition of the slots that it fills, each of which has one of `bits`."""

    def __init__(self, name: str, bits: int) -> None:
        self.name = name
        self.bits = bits


class Slot(Piece):
    """One of a hull's twenty places. All the systems in it are hit as one."""

    def __init__(self, place: str, name: str, number: int, ddr: int, scorched_ddr: int, ablative_ddr: int) -> None:
        super().__init__(name, 1 << number)
        self.place = place
        self.armor = False
        self.volatile = False
        self.split = False
        # Whether losing it changes what the ship can do.
        self.vital = False
        # The section's figures with this slot's armour left out.
        self.ddr = ddr
        self.scorched_ddr = scorched_ddr
        self.ablative_ddr = ablative_ddr


class Section:
    """Front, central or rear. `ddr` is after Armor Density, and `scorched_ddr` is against burning and corrosion."""

    def __init__(self, name: str, ddr: int, scorched_ddr: int, ablative_ddr: int, hardened: bool) -> None:
        self.name = name
        self.ddr = ddr
        self.scorched_ddr = scorched_ddr
        # The part of the dDR that comes from semi-ablative armour.
        self.ablative_ddr = ablative_ddr
        self.hardened = hardened
        # Slots 1 to 6, then the core if it has one.
        self.slots: tuple[Slot, ...] = ()
        self.bits = 0
        # The sections that damage passes to, in order, once every slot of this one is destroyed.
        self.behind: list[Section] = []

    def first_standing(self, position: int, destroyed: int) -> Slot | None:
        """The first slot that is not among those bits, from that position to the last and then on from the first."""
        if destroyed & self.bits == self.bits:
            return None
        # A hit on a core may pass to a section that has none.
        position %= len(self.slots)
        while destroyed & self.slots[position].bits:
            position = (position + 1) % len(self.slots)
        return self.slots[position]

    def stops(self, ddr: int, divisor: Divisor) -> int:
        """The damage that so much of this section's dDR stops, allowing for its being hardened."""
        return (divisor.lowered() if self.hardened else divisor).stops(ddr)


class Part(Piece):
    """A system that does something in a fight. `number` is its position among its hull's parts.

    `size` and `power` are in sixths. `power` is the Power Points that it gives or, below 0, that it needs.
    """

    def __init__(self, slot: Slot, name: str, number: int, kind: int, size: int, power: int) -> None:
        super().__init__(name, slot.bits)
        self.slot = slot
        # The other two slots of a spinal battery.
        self.others: tuple[Slot, ...] = ()
        self.number = number
        # Its bit in a ship's `unpowered`.
        self.power_bit = 1 << number
        self.kind = kind
        self.size = size
        self.power = power
        # True of a reaction engine.
        self.needs_fuel = False
        # A screen's dDR.
        self.ddr = 0
        # The screen that a boost doubles.
        self.boosts: Part | None = None
        # How many of a battery's beams still fire, and so need power, while it is disabled.
        self.survivors = 0


class Frame:
    """All the pieces of one design."""

    def __init__(self) -> None:
        # In the order of SECTIONS.
        self.sections: tuple[Section, ...] = ()
        self.slots: dict[str, Slot] = {}
        self.parts: tuple[Part, ...] = ()
        self.plants: tuple[Part, ...] = ()
        # The parts that need power, in the order in which they get it unless the crew says otherwise.
        self.consumers: tuple[Part, ...] = ()
        # The parts that are neither batteries nor power plants, and that a fight has a use for.
        self.equipment: tuple[Part, ...] = ()
        # The bits of the slots that hold fuel for its reaction engines, and of those that hold hangar bays.
        self.tanks = 0
        self.hangars = 0
