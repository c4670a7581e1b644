"""A game's options and tables, with whatever the GM has changed."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, cast

from typing_extensions import TypeVar

from hullbreach.engine.schema import Model

OptionsT = TypeVar("OptionsT", bound=Model, default=Model, covariant=True)
TablesT = TypeVar("TablesT", bound=Model, default=Model, covariant=True)
OwnOptions = TypeVar("OwnOptions", bound=Model)
OwnTables = TypeVar("OwnTables", bound=Model)


@dataclass(frozen=True)
class StockTable:
    """One table of a game's `tables.toml`.

    Each row is a list in the order of `columns`. `row_origins` gives the rows whose origin is
    not the table's own.
    """

    title: str
    origin: str
    key: str
    columns: list[str]
    rows: dict[str, list[Any]]
    row_origins: dict[str, str]


@cache
def stock_tables(path: Path) -> dict[str, StockTable]:
    tables = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {name: StockTable(**{"row_origins": {}, **table}) for name, table in tables.items()}


@dataclass(frozen=True, eq=False)
class House(Generic[OptionsT, TablesT]):
    """`options` and `tables` are instances of the game's own models."""

    options: OptionsT
    tables: TablesT
    stock: dict[str, StockTable]
    # The rows that came from the GM, by table.
    replaced: dict[str, set[str]]

    def of(self, options: type[OwnOptions], tables: type[OwnTables]) -> "House[OwnOptions, OwnTables]":
        """These house rules under a game's own types, for code that gets them from a layer that knows no game."""
        if not isinstance(self.options, options) or not isinstance(self.tables, tables):
            raise TypeError(f"These house rules do not hold {tables.__module__}'s tables.")
        return cast("House[OwnOptions, OwnTables]", self)

    def origin(self, table: str, row: str) -> str:
        """`article`, `book`, `ruling`, `estimate`, or `house` for a row that the GM gave."""
        if row in self.replaced.get(table, ()):
            return "house"
        return self.stock[table].row_origins.get(row, self.stock[table].origin)
