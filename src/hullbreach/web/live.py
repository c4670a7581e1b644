"""One watcher for each open battle, which tells every screen when it changes, from whatever program."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import Any

from nicegui import background_tasks

from hullbreach.battle.board import Board
from hullbreach.battle.entry import Entry
from hullbreach.battle.history import History, hidden_ships
from hullbreach.battle.plot import Plot, plot_of
from hullbreach.battle.reports import Json, preview_report
from hullbreach.battle.view import PlayersView, players_view, side_levels
from hullbreach.engine.drawing import Drawing
from hullbreach.engine.ship import Ship
from hullbreach.errors import HullbreachError
from hullbreach.sheets.hull import hull_svg
from hullbreach.table.forecast import Forecast
from hullbreach.table.pending import Pending
from hullbreach.table.seating import Seating
from hullbreach.table.table import Table
from hullbreach.web.battles import open_battle
from hullbreach.web.changes import changed_places
from hullbreach.web.markup import Html
from hullbreach.web.voice import BROWSER

RECENT_ACTIONS = 40

_POLL_SECONDS = 0.1
# All that can change how a battle looks.
_SETTINGS = ("revision", "name", "view", "hidden", "link", "waiting", "seats")


@dataclass
class Snapshot:
    """A battle at one moment. Screens draw from this, so that they never wait for the file."""

    history: History
    settings: dict[str, Any]
    board: Board
    entries: list[Entry]
    undo: str
    redo: str
    levels: dict[str, str]
    hidden: set[str]
    players: PlayersView
    # The actions that wait for answers, the oldest first.
    waiting: list[Pending]
    # The ships as they were before the last change, if that was seen.
    before: dict[str, Ship]
    _drawings: dict[str, Drawing] = field(default_factory=dict)
    _pictures: dict[tuple[str, str, bool], Html] = field(default_factory=dict)
    _previews: dict[str, list[Json]] = field(default_factory=dict)
    _previewing: Lock = field(default_factory=Lock)

    @property
    def revision(self) -> int:
        return int(self.settings["revision"])

    @cached_property
    def plot(self) -> Plot | None:
        return plot_of(self.board)

    @property
    def seating(self) -> Seating:
        return Seating.restore(self.settings["seats"] or {})

    def is_changed(self, ship: Ship) -> bool:
        return ship.id in self.before and self.before[ship.id].hull() != ship.hull()

    def drawing(self, ship: Ship) -> Drawing:
        if ship.id not in self._drawings:
            self._drawings[ship.id] = self.board.game.draw(ship)
        return self._drawings[ship.id]

    def picture(self, ship: Ship, aimed: str, narrow: bool) -> Html:
        if (key := (ship.id, aimed, narrow)) not in self._pictures:
            old = self.before.get(ship.id)
            changed = changed_places(self.board.game.draw(old), self.drawing(ship)) if old else set()
            self._pictures[key] = Html(hull_svg(self.drawing(ship), changed=changed, aimed=aimed, narrow=narrow))
        return self._pictures[key]

    def preview(self, attack: Mapping[str, Any]) -> list[Json]:
        """This reads the file, so call it in a thread."""
        with self._previewing:
            if (key := repr(attack)) not in self._previews:
                self._previews[key] = preview_report(self.history.copy(), attack)
            return self._previews[key]


def _read(name: str, last: Snapshot | None) -> Snapshot:
    history = open_battle(name)
    with history.store.transaction() as pages:
        settings = {key: pages.setting(key) for key in _SETTINGS}
        if last and last.history is history and last.settings == settings:
            return last
        undo, redo = history.undoable()
        entries = history.entries(RECENT_ACTIONS)
        levels, hidden = side_levels(history), hidden_ships(history)
        board = history.board
        before = (
            {} if not last or last.history is not history else last.before if last.board is board else last.board.ships
        )
        players, waiting = players_view(history), Table(history, lasting=True).waiting()
        return Snapshot(history, settings, board, entries, undo, redo, levels, hidden, players, waiting, before)


class Live:
    _all: dict[str, "Live"] = {}

    def __init__(self, name: str, now: Snapshot) -> None:
        self.name = name
        self.now = now
        self.forecast = Forecast()
        # Why the file cannot be read just now; empty if it can.
        self.trouble = ""
        self._listeners: list[Callable[[], object]] = []
        self._reading = asyncio.Lock()
        self._polling = False

    @classmethod
    async def of(cls, name: str) -> "Live":
        if name not in cls._all:
            cls._all.setdefault(name, cls(name, await asyncio.to_thread(_read, name, None)))
        live = cls._all[name]
        await live.refresh()
        if live.trouble:
            raise HullbreachError(live.trouble)
        return live

    def listen(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Returns what stops the listening."""
        self._listeners.append(listener)
        if not self._polling:
            self._polling = True
            background_tasks.create(self._poll(), name="watch a battle")
        return lambda: self._listeners.remove(listener)

    async def refresh(self) -> None:
        async with self._reading:
            before, trouble = self.now, self.trouble
            try:
                self.now, self.trouble = await asyncio.to_thread(_read, self.name, before), ""
            except HullbreachError as error:
                self.trouble = BROWSER.tell(error)
        if self.now is not before or self.trouble != trouble:
            # One by one, so that a screen which fails cannot stop the others.
            for listener in self._listeners:
                asyncio.get_running_loop().call_soon(listener)
            await asyncio.sleep(0)

    async def _poll(self) -> None:
        try:
            while self._listeners:
                await asyncio.sleep(_POLL_SECONDS)
                await self.refresh()
        finally:
            self._polling = False
