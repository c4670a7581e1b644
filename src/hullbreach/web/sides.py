"""Choosing the sides of a fight, for a battle or for its odds."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count, groupby
from typing import Any

from nicegui import ui

from hullbreach.errors import MAX_SHIPS, HullbreachError
from hullbreach.files.scenarios import Scenario, side_name
from hullbreach.files.ships import split_count
from hullbreach.games import GAMES, game_named
from hullbreach.names import label, slug
from hullbreach.web.bits import button, icon_button
from hullbreach.web.fleet import game_title, listed_ships, ship_options, ship_picker
from hullbreach.web.forms import named, number_or_text, text_box

_MOST_WORDS = 100


@dataclass(eq=False)
class Entry:
    ship: str | None = None
    count: str = "1"


@dataclass(eq=False)
class Side:
    name: str
    entries: list[Entry] = field(default_factory=lambda: [Entry()])
    real_dice: bool = False


class SidesForm(ui.element):
    """`ships` fills it in, in the words of the commands: `pirate vs destroyer fighter:4`."""

    def __init__(self, ships: str, on_change: Callable[[], object], *, real_dice: bool = False) -> None:
        super().__init__()
        self.classes("y-stack")
        self._on_change, self._asks_dice = on_change, real_dice
        games = {one.name: one.rules for one in listed_ships() if one.rules in GAMES}
        words = []
        with suppress(HullbreachError):
            words = [split_count(word) for word in ships.split()[:_MOST_WORDS]]
        self.game = game_named(next((games[name] for name, _ in words if name in games), next(iter(GAMES))))
        self.sides: list[Side] = []
        for versus, run in groupby(words, lambda word: word[0] == "vs"):
            if not versus and (
                entries := [Entry(name, str(n)) for name, n in run if games.get(name) == self.game.name]
            ):
                self.sides.append(Side(self._spare_name(), entries))
        with self:
            toggle = ui.toggle({name: game_title(name) for name in GAMES}, value=self.game.name)
            toggle.props("no-caps unelevated").classes("y-toggle")
            toggle.on_value_change(lambda: self._change_game(toggle.value))
            self._cards = ui.element().classes("y-sides")
            button("Add a side", self._add_side, "add")
        self._draw()

    def scenario(self) -> Scenario:
        sides: dict[str, list[dict[str, Any]]] = {}
        for side in self.sides:
            if not slug(side.name) or slug(side.name) in map(slug, sides):
                raise HullbreachError("Give each side a name of its own.")
            sides[side.name] = [{"ship": one.ship, "count": _how_many(one)} for one in side.entries if one.ship]
            if not sides[side.name]:
                raise HullbreachError(f"Choose a ship for {side.name}.")
        return Scenario.read({"sides": sides}, None)

    def words(self) -> str:
        return " vs ".join(
            " ".join(f"{one.ship}:{number_or_text(one.count)}".removesuffix(":1") for one in side.entries if one.ship)
            for side in self.sides
        )

    def _spare_name(self) -> str:
        taken = {slug(side.name) for side in self.sides}
        return next(label(name) for name in map(side_name, count()) if name not in taken)

    def _change_game(self, name: str) -> None:
        self.game = game_named(name)
        for side in self.sides:
            side.entries = [Entry()]
        self._edit(lambda: None)

    def _add_side(self) -> None:
        self._edit(lambda: self.sides.append(Side(self._spare_name())))

    def _edit(self, change: Callable[[], object]) -> None:
        change()
        self._draw()
        self._on_change()

    def _set(self, holder: Side | Entry, key: str, value: Any) -> None:
        setattr(holder, key, value)
        self._on_change()

    def _draw(self) -> None:
        while len(self.sides) < 2:
            self.sides.append(Side(self._spare_name()))
        options = ship_options(self.game)
        with self._cards.clear():
            for number, side in enumerate(self.sides, 1):
                with named(ui.element().classes("y-entry y-stack").props("role=group"), f"Side {number}"):
                    self._side(side, options)

    def _side(self, side: Side, options: dict[str, str]) -> None:
        with ui.element().classes("y-entry-line"):
            name = text_box("Side", side.name).classes("col-grow y-side-name")
            name.on_value_change(lambda: self._set(side, "name", name.value.strip()))
            if len(self.sides) > 2:
                icon_button("delete_outline", "Remove this side", lambda: self._edit(lambda: self.sides.remove(side)))
        for entry in side.entries:
            with ui.element().classes("y-entry-line"):
                ship_picker("Ship", options, entry.ship, partial(self._set, entry, "ship")).classes("col")
                many = text_box("How many", entry.count).props("inputmode=numeric").classes("y-count")
                many.on_value_change(lambda event, entry=entry: self._set(entry, "count", event.value))
                if len(side.entries) > 1:
                    icon_button("close", "Remove this ship", partial(self._edit, partial(side.entries.remove, entry)))
        with ui.element().classes("y-line"):
            button("Add a ship", lambda: self._edit(lambda: side.entries.append(Entry())), "add", kind="quiet")
            if self._asks_dice:
                dice = ui.checkbox("Rolls real dice", value=side.real_dice).props("dense")
                dice.on_value_change(lambda: self._set(side, "real_dice", dice.value))


def _how_many(entry: Entry) -> int:
    number = number_or_text(entry.count.strip() or "1")
    if not isinstance(number, int) or not 1 <= number <= MAX_SHIPS:
        raise HullbreachError(f'How many is a number from 1 to {MAX_SHIPS:,}, not "{entry.count[:40]}".')
    return number
