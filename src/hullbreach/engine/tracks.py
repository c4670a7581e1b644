"""The values of a ship that change in a fight. Saving, undo and the simulator's reset work on these alone."""

# mypyc

from mypy_extensions import mypyc_attr


# A fleet holds these by the thousand. As `acyclic` they are smaller, and the garbage collector passes them over.
@mypyc_attr(acyclic=True)
class Changing:
    """One saved value. If it is not `lasting`, it starts afresh in the next battle."""

    def __init__(self, lasting: bool) -> None:
        self.lasting = lasting

    def saved(self) -> int:
        """The number that a file keeps, which is 0 for a new ship. Its meaning can never change."""
        raise NotImplementedError

    def load(self, saved: int) -> None:
        raise NotImplementedError


@mypyc_attr(acyclic=True)
class Track(Changing):
    """Points that run down from `full`: M.D.C., wound points, missiles."""

    def __init__(self, full: int, lasting: bool = True) -> None:
        super().__init__(lasting)
        self.full = full
        self.left = full
        self.marked = full

    def saved(self) -> int:
        return self.full - self.left

    def load(self, saved: int) -> None:
        self.left = self.full - saved


@mypyc_attr(acyclic=True)
class Counter(Changing):
    """A number that starts at 0: shots fired, actions spent, the round in which something ends."""

    def __init__(self, lasting: bool) -> None:
        super().__init__(lasting)
        self.count = 0
        self.marked = 0

    def saved(self) -> int:
        return -self.count

    def load(self, saved: int) -> None:
        self.count = -saved


@mypyc_attr(acyclic=True)
class Switch(Changing):
    """Something that is so or not: a system is on-line, a crew member is unhurt."""

    def __init__(self, on: bool, lasting: bool) -> None:
        super().__init__(lasting)
        self.on = on
        self.marked = on
        self.at_first = on

    def saved(self) -> int:
        return int(self.at_first) - int(self.on)

    def load(self, saved: int) -> None:
        self.on = self.at_first != bool(saved)
