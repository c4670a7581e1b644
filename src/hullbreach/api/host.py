"""What the API needs from the server that it runs in."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager

from hullbreach.battle.history import History
from hullbreach.table.seats import Seats


class Host(ABC):
    @abstractmethod
    def battles(self) -> list[str]:
        """The names of those that may be opened."""

    @abstractmethod
    def open(self, battle: str) -> History: ...

    @abstractmethod
    def watching(self, battle: str, changed: Callable[[], object]) -> AbstractAsyncContextManager[None]:
        """Within this, `changed` is called whenever any program changes the battle."""

    @abstractmethod
    async def announce(self, battle: str) -> None:
        """Tell those who are watching of a change now, rather than when the file is next looked at."""

    @abstractmethod
    def seats(self, battle: str) -> Seats: ...

    @abstractmethod
    def seat_token(self, battle: str, tag: str) -> str: ...

    @abstractmethod
    def seat_of(self, token: str) -> AbstractContextManager[tuple[str, str] | None]:
        """The battle and the seat's tag that a seat's token opens. Within this, the seat cannot be taken back."""

    @abstractmethod
    def table_of(self, token: str) -> str | None:
        """The battle that the QR code's token opens."""

    @abstractmethod
    def watch_path(self, battle: str) -> str:
        """Where the read-only page is."""

    @abstractmethod
    def origin(self) -> str:
        """How the players' links begin, like `http://192.168.1.20:8642`."""
