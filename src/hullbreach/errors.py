"""What goes wrong with a user's input, and the limits past which input is refused."""

from collections.abc import Iterable
from typing import Final, NamedTuple

MAX_FILE_BYTES: Final = 2 * 1024 * 1024
MAX_REGIONS: Final = 100_000
MAX_SHIPS: Final = 1_000
MAX_DICE: Final = 10_000
MAX_DICE_TEXT: Final = 200
MAX_POINTS: Final = 10**12
MAX_TRIALS: Final = 10_000_000

_FAULTS_SHOWN: Final = 50

FieldPath = tuple[str | int, ...]


class Fault(NamedTuple):
    """One thing wrong with a file. List positions in `path` count from 0."""

    path: FieldPath
    message: str

    @property
    def field(self) -> str:
        """The path as a user reads it, counting from 1: `weapons[2].damage`."""
        parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in self.path)
        return "".join(parts).removeprefix(".")

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.path else self.message


class HullbreachError(ValueError):
    """Input that cannot be used. The message says why and what to do; nothing was changed."""


class FaultsError(HullbreachError):
    """Everything that is wrong with one file or action."""

    def __init__(self, faults: Iterable[Fault], source: str = "") -> None:
        self.faults = list(faults)
        self.source = source
        super().__init__(self.faults, source)

    def __str__(self) -> str:
        count = len(self.faults)
        if count == 1:
            return f"{self.source}: {self.faults[0]}" if self.source else str(self.faults[0])
        lines = [f"{self.source or 'This'} has {count:,} faults:"]
        lines += [f"  - {fault}" for fault in self.faults[:_FAULTS_SHOWN]]
        if count > _FAULTS_SHOWN:
            lines.append(f"  ... and {count - _FAULTS_SHOWN:,} more.")
        return "\n".join(lines)
