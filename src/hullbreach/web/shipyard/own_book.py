"""Asking for the figures of something that the tables lack, and keeping them in the GM's house rules."""

from collections.abc import Callable, Mapping, Sequence

from nicegui import ui

from hullbreach.engine.schema import Model, check
from hullbreach.errors import FaultsError
from hullbreach.files.house_rules import HouseRules, own_house_rules_file
from hullbreach.files.reading import parse_toml, read_text
from hullbreach.files.saving import write_file
from hullbreach.web.bits import heading, html
from hullbreach.web.forms import KeysForm, named
from hullbreach.web.frame import Problem, notice
from hullbreach.web.markup import tag
from hullbreach.web.shipyard.draft import Keys, edited_toml, read, write


def add_rows(name: str, rows: Mapping[str, Sequence[object]]) -> None:
    """Give each of these tables a row of that name. The file keeps its comments, and is written only if it is sound."""
    path = own_house_rules_file()
    text = read_text(path) if path.is_file() else ""
    keys = parse_toml(text, str(path))
    HouseRules.read(keys, str(path))
    tables: Keys = read(keys, "tables") or {}
    for table, row in rows.items():
        write(tables, table, (read(tables, table) or {}) | {name: list(row)})
    write(keys, "tables", tables)
    HouseRules.read(keys, str(path))
    write_file(path, edited_toml(text, keys), force=True)


class BookDialog(ui.dialog):
    """A form for a row in each of some tables. `models` has each table's model of a row, whose keys are its columns."""

    def __init__(self, name: str, models: Mapping[str, type[Model]], added: Callable[[], object]) -> None:
        super().__init__()
        self._name, self._models, self._added = name, models, added
        with named(self, f"Add {name} to my book"), ui.card().classes("y-question"):
            heading(f"Add {name} to my book", 2)
            ui.label("Give the figures for one. They go into your house rules, for every ship.").classes("dim y-small")
            self._forms = {table: KeysForm(model) for table, model in models.items()}
            self._problem = Problem()
            with ui.element().classes("y-line end"):
                html(tag("button.btn", "Cancel")).on("click", self.close)
                html(tag("button.btn.primary", "Add")).on("click", self._add)
        for form in self._forms.values():
            for control in form.controls.values():
                if isinstance(control.widget, ui.input):
                    control.widget.on("keydown.enter", self._add)
        self.props("no-backdrop-dismiss").on("hide", self.delete)

    def _add(self) -> None:
        rows = {table: row for table in self._models if (row := self._row(table)) is not None}
        if len(rows) == len(self._models):
            with self._problem.catching():
                add_rows(self._name, rows)
                notice(f"{self._name} is in your book")
                self._added()
                self.close()

    def _row(self, table: str) -> list[object] | None:
        """The row as it was typed; None if it has faults, which are then shown."""
        form, model = self._forms[table], self._models[table]
        typed = form.values()
        try:
            check(model, typed)
        except FaultsError as error:
            form.show_faults(error.faults)
            return None
        form.show_faults([])
        cells = [typed.get(column, "") for column in model.model_fields]
        while cells[-1] == "":
            cells.pop()
        return cells
