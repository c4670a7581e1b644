"""What a game's stat-block reader gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hullbreach.engine.posts import Line
from hullbreach.errors import FieldPath, HullbreachError

MAX_ROWS = 1_000


@dataclass
class Gap:
    """Something that the block lacks and the ship needs. Reading again with `answers[key]` fills it."""

    key: str
    question: str
    path: FieldPath = ()
    choices: tuple[str, ...] = ()


@dataclass
class Imported:
    """A ship file's keys, and an honest account of how they were reached."""

    data: dict[str, Any]
    read: list[str] = field(default_factory=list)
    # Each with the key that it concerns, where the file gets it as a comment.
    assumed: list[tuple[FieldPath, str]] = field(default_factory=list)
    # Line number and text.
    not_understood: list[tuple[int, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    # Lines that were recognised and that a battle has no use for, such as the ship's length.
    left_out: list[tuple[int, str]] = field(default_factory=list)
    # Figures that the block prints and the rules work out, for `Reader.compare`.
    printed: dict[str, Any] = field(default_factory=dict)

    def assume(self, path: FieldPath, text: str) -> None:
        self.assumed.append((path, text))

    def puzzle(self, line: Line) -> None:
        self.not_understood.append((line.number, line.shown))

    def leave(self, line: Line) -> None:
        self.left_out.append((line.number, line.shown))

    def ask(self, answers: Mapping[str, str], gap: Gap) -> str | None:
        """The answer to a gap. With none, the gap is reported."""
        answer = answers.get(gap.key)
        if answer is None:
            self.gaps.append(gap)
        return answer

    def another_ship(self, line: Line) -> None:
        self.warnings.append(
            f"Another ship seems to start at line {line.number}. Only the first was read; import each on its own."
        )


def limit_rows(count: int, rows: str) -> None:
    if count > MAX_ROWS:
        raise HullbreachError(f"This is past the limit of {MAX_ROWS:,} {rows} in a stat block.")


class Reader(ABC):
    # For the error about text with no ship in it.
    looks_for: str

    @abstractmethod
    def evidence(self, text: str) -> int:
        """How much of the text looks like this game's; 0 for none."""

    @abstractmethod
    def read(self, text: str, answers: Mapping[str, str]) -> Imported: ...

    def nothing_found(self) -> HullbreachError:
        return HullbreachError(f"No ship was found in this text. Hullbreach looked for {self.looks_for}.")

    def compare(self, imported: Imported, stats: Mapping[str, Any]) -> list[str]:
        """Warnings where `imported.printed` differs from the `stats` of the ship that was built."""
        return []
