"""House rules as data: options and replacement table rows, for any of the games."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from hullbreach.engine.game import Game
from hullbreach.engine.house import House, StockTable, stock_tables
from hullbreach.engine.schema import Model, check, key_of
from hullbreach.errors import Fault, FaultsError
from hullbreach.files.reading import data_folder, read_toml, trying_to
from hullbreach.games import all_games
from hullbreach.names import plain, slug, unknown

Rows = dict[str, Any]


class _Layout(Model):
    options: dict[str, Any] = {}
    tables: dict[str, Rows] = {}


@dataclass(frozen=True)
class HouseRules:
    """What the GM has changed. It may hold keys of several games; each game takes its own."""

    options: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, Rows] = field(default_factory=dict)

    @classmethod
    def read(cls, data: Mapping[str, Any], source: str = "") -> "HouseRules":
        """From a house-rules file's keys. Options may stand at the top or under `[options]`."""
        loose = {key: value for key, value in data.items() if key_of(key) not in _Layout.model_fields}
        layout = check(_Layout, {key: value for key, value in data.items() if key not in loose}, source)
        rules = cls(
            {key_of(key): value for key, value in (loose | layout.options).items()},
            {key_of(name): rows for name, rows in layout.tables.items()},
        )
        if faults := rules._faults():
            raise FaultsError(faults, source)
        return rules

    def __or__(self, later: "HouseRules") -> "HouseRules":
        tables = {name: self.tables.get(name, {}) | later.tables.get(name, {}) for name in self.tables | later.tables}
        return HouseRules(self.options | later.options, tables)

    def only(self, game: Game) -> "HouseRules":
        """The part that concerns one game."""
        return HouseRules(
            {key: value for key, value in self.options.items() if key in game.options.model_fields},
            {name: rows for name, rows in self.tables.items() if name in tables_of(game)},
        )

    def additions(self, game: Game) -> "HouseRules":
        """The rows with new names. They change nothing for a ship that does not name them."""
        stock = tables_of(game)
        tables = {
            name: {
                key: row for key, row in _rows_by_stock_key(rows, stock[name]).items() if key not in stock[name].rows
            }
            for name, rows in self.only(game).tables.items()
        }
        return HouseRules({}, {name: rows for name, rows in tables.items() if rows})

    def entries(self) -> dict[tuple[str, str], Any]:
        """Each row under its table's name and its own, and each option under an empty name and its own."""
        parts = {"": self.options, **self.tables}
        return {(part, key): value for part, values in parts.items() for key, value in values.items()}

    @classmethod
    def from_entries(cls, entries: Mapping[tuple[str, str], Any]) -> "HouseRules":
        parts: dict[str, Rows] = {}
        for (part, key), value in entries.items():
            parts.setdefault(part, {})[key] = value
        return cls(parts.pop("", {}), parts)

    def data(self) -> dict[str, Any]:
        return {"options": self.options, "tables": self.tables}

    def house(self, game: Game) -> House:
        return _house(game, pickle.dumps(self.only(game)))

    def _faults(self) -> list[Fault]:
        if not self.options and not self.tables:
            return []
        games = all_games()
        options = [key for game in games for key in game.options.model_fields]
        tables = [name for game in games for name in tables_of(game)]
        faults = [Fault(("options", k), unknown("option", k, options)) for k in self.options if k not in options]
        faults += [Fault(("tables", k), unknown("table", k, tables)) for k in self.tables if k not in tables]
        for game in games:
            try:
                if self.only(game) != HouseRules():
                    self.house(game)
            except FaultsError as error:
                faults += error.faults
        return faults


@lru_cache(maxsize=8)
def _house(game: Game, pickled: bytes) -> House:
    """Checking a game's tables takes longer than the rest of opening a battle, and a search opens dozens."""
    own: HouseRules = pickle.loads(pickled)
    stock = tables_of(game)
    given = {name: _rows_by_stock_key(rows, stock[name]) for name, rows in own.tables.items()}
    merged = {name: table.rows | given.get(name, {}) for name, table in stock.items()}
    faults: list[Fault] = []
    checked = []
    for part, model, data in (("options", game.options, own.options), ("tables", game.tables, merged)):
        try:
            checked.append(check(model, data))
        except FaultsError as error:
            faults += [Fault((part, *fault.path), fault.problem) for fault in error.faults]
    if faults:
        raise FaultsError(faults)
    return House(checked[0], checked[1], stock, {name: set(rows) for name, rows in given.items()})


def tables_of(game: Game) -> dict[str, StockTable]:
    return stock_tables(game.folder / "tables.toml")


def _rows_by_stock_key(rows: Rows, stock: StockTable) -> Rows:
    """A row replaces the stock one of the same name, however it is spelt."""

    def spelling(key: str) -> tuple[bool, str]:
        return plain(key).startswith("-"), slug(key)

    spellings = {spelling(key): key for key in stock.rows}
    return {key if key in stock.rows else spellings.get(spelling(key), key): row for key, row in rows.items()}


def own_house_rules_file() -> Path:
    return data_folder() / "house-rules.toml"


def load_house_rules(path: Path) -> HouseRules:
    return HouseRules.read(read_toml(path), str(path))


def own_house_rules() -> HouseRules:
    """Those kept in the data folder, which hold for every ship and new battle."""
    path = own_house_rules_file()
    with trying_to("read", path):
        return load_house_rules(path) if path.is_file() else HouseRules()


def given_house_rules(
    options: Mapping[str, Any] | None, file: str | PathLike[str] | None, source: str = ""
) -> HouseRules:
    """Those given for one occasion: a file's, with these options over them."""
    rules = load_house_rules(Path(file)) if file else HouseRules()
    return rules | HouseRules.read({"options": dict(options or {})}, source)
