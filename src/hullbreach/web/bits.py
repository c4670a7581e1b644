"""Small parts of the pages outside the battle screen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import ui

from hullbreach.engine.drawing import Table
from hullbreach.errors import HullbreachError
from hullbreach.web.forms import named
from hullbreach.web.markup import Content, Html, joined, tag


def html(*content: Content) -> ui.html:
    return ui.html(joined(*content), sanitize=False)


def heading(text: str, level: int = 1) -> ui.html:
    return html(tag(f"h{level}", text))


def button(
    text: str, on_click: Callable[..., Any] | None = None, icon: str | None = None, *, kind: str = ""
) -> ui.button:
    """A button in the theme's style. `kind` may be `primary` or `quiet`."""
    return ui.button(text, on_click=on_click, color=None, icon=icon).props("flat :ripple=false").classes(f"btn {kind}")


def icon_button(icon: str, name: str, on_click: Callable[..., Any] | None = None) -> ui.button:
    made = named(button("", on_click, icon, kind="quiet"), name)
    made.props["title"] = name
    return made


def shut_part(title: str, is_open: bool = False) -> ui.element:
    """The inside of a part that opens and closes."""
    with ui.element("details").classes("y-fold").props("open" if is_open else ""):
        ui.html(joined(title), sanitize=False, tag="summary")
        return ui.element().classes("y-stack")


def fold(title: str, fill: Callable[[], object], is_open: bool = False) -> None:
    """A `shut_part` that is not built until it is first open, and then by `fill`."""

    def opened() -> None:
        if not body.default_slot.children:
            with body:
                fill()

    body = shut_part(title, is_open)
    next(body.ancestors()).on("toggle", opened, args=[])
    if is_open:
        opened()


def meter(title: str, used: int, most: int, words: str, exact: bool = False) -> None:
    """A bar of how much of a budget is used. With `exact`, using less than all of it is marked too."""
    state = "over" if used > most else "short" if exact and used < most else "within"
    share = max(0.0, min(1.0, used / most)) if most > 0 else 1.0
    said = tag("div.y-meter-words", tag("strong", title), tag("span", words))
    html(tag(f"div.y-meter.{state}", said, tag("div.y-track", tag("div", style=f"width: {share:.1%}"))))


def table_html(table: Table) -> Html:
    rows = (tag("tr", (tag("td", cell) for cell in row)) for row in table.rows)
    head = tag("thead", tag("tr", (tag("th" if name else "td", name) for name in table.columns)))
    grid = tag("table.y-table", head, tag("tbody", rows))
    return tag(
        "div.y-stack.tight",
        tag("h3", table.title) if table.title else None,
        tag("div.y-scroll", grid, tabindex=0, role="group", aria_label=table.title or "Table"),
        tag("p.dim.y-small", table.note) if table.note else None,
    )


async def ask(question: str, answers: Mapping[str, str]) -> str | None:
    """Ask in a dialog. Returns the key of the answer chosen, or None for Cancel."""
    with ui.context.client.content, named(ui.dialog(), question) as dialog, ui.card().classes("y-question"):
        ui.label(question)
        with ui.element().classes("y-line end"):
            for key, words in ((None, "Cancel"), *answers.items()):
                html(tag("button.btn", words, autofocus=key is None)).on("click", partial(dialog.submit, key))
    answer: str | None = await dialog
    if not dialog.is_deleted:
        dialog.delete()
    return answer


async def delete_file(path: Path, what: str, consequence: str = "") -> bool:
    """Delete a file if the GM agrees, and return whether they did."""
    if not await ask(f"Delete {what}? This cannot be undone. {consequence}".strip(), {"delete": "Delete"}):
        return False
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise HullbreachError(f"Cannot delete {what}: {error.strerror}.") from None
    return True
