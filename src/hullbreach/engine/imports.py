"""What a game's stat-block reader gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hullbreach.errors import FieldPath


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


class Reader(ABC):
    # For the error about text with no ship in it.
    looks_for: str

    @abstractmethod
    def evidence(self, text: str) -> int:
        """How much of the text looks like this game's; 0 for none."""

    @abstractmethod
    def read(self, text: str, answers: Mapping[str, str]) -> Imported: ...
