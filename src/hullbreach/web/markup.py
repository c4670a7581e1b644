"""HTML in which all text is escaped. Only what `tag` made counts as markup."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from hullbreach.names import printable

_VOID = ("input", "meta", "link")


class Html(str):
    """Text that is already markup."""


Content: TypeAlias = "str | int | Iterable[Content] | None"


def joined(*parts: Content) -> Html:
    return Html("".join(map(_markup, parts)))


def _markup(part: Content) -> str:
    if part is None or isinstance(part, Html):
        return part or ""
    return escape(printable(str(part))) if isinstance(part, str | int) else joined(*part)


def tag(selector: str, /, *content: Content, **attributes: str | int | bool | None) -> Html:
    """`tag("p.dim", text, aria_label=...)`. An attribute that is None or False is left out."""
    name, *classes = selector.split(".")
    given = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(printable(str(value)))}"'
        for key, value in given.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{joined(*content)}</{name}>"))
