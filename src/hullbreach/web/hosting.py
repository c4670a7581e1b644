"""The web app's battles, as the HTTP API reaches them."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from hullbreach.api.host import Host
from hullbreach.battle.history import History
from hullbreach.errors import HullbreachError
from hullbreach.table.seats import Seats
from hullbreach.web.access import Access, same_secret
from hullbreach.web.battles import known_battles, open_battle
from hullbreach.web.live import Live

_seats: dict[str, Seats] = {}


def open_seats(battle: str) -> Seats:
    """The GM's pages and the API share one for each battle."""
    history = open_battle(battle)
    if battle not in _seats or _seats[battle].history is not history:
        _seats[battle] = Seats(history)
    return _seats[battle]


class WebHost(Host):
    def __init__(self, access: Access) -> None:
        self.access = access

    def battles(self) -> list[str]:
        return list(known_battles())

    def open(self, battle: str) -> History:
        return open_battle(battle)

    @asynccontextmanager
    async def watching(self, battle: str, changed: Callable[[], object]) -> AsyncIterator[None]:
        stop = (await Live.of(battle)).listen(changed)
        try:
            yield
        finally:
            stop()

    async def announce(self, battle: str) -> None:
        with suppress(HullbreachError):
            await Live.of(battle)

    def seats(self, battle: str) -> Seats:
        return open_seats(battle)

    def seat_token(self, battle: str, tag: str) -> str:
        return self.access.seat_token(battle, open_battle(battle), tag)

    @contextmanager
    def seat_of(self, token: str) -> Iterator[tuple[str, str] | None]:
        if not (battle := self.access.battle_of(token)):
            yield None
            return
        seats = open_seats(battle)
        with seats.history.store.alone():
            yield self._opened_by(token, battle, seats)

    def _opened_by(self, token: str, battle: str, seats: Seats) -> tuple[str, str] | None:
        with seats.history.store.transaction():
            for seat in seats.outlook.seats:
                if same_secret(token, self.access.seat_token(battle, seats.history, seat.tag)):
                    return battle, seat.tag
        return None

    def table_of(self, token: str) -> str | None:
        battle = self.access.battle_of(token)
        return battle if battle and same_secret(token, self.access.joining_token(battle, open_battle(battle))) else None

    def watch_path(self, battle: str) -> str:
        return f"/watch/{self.access.players_token(battle, open_battle(battle))}"

    def origin(self) -> str:
        return self.access.origins()[0]
