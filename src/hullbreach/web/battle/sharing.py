"""The GM's control of the players' view: its link, and what each side shows."""

import asyncio

import segno
from nicegui import ui

from hullbreach.battle import view
from hullbreach.names import label
from hullbreach.web.access import Access, revoke_players_link
from hullbreach.web.battle.desk import Desk, Order, button, close_button, region
from hullbreach.web.markup import Html, joined, tag
from hullbreach.web.readouts import side_mark

_LEVELS = {view.EXACT: "Exact figures", view.CONDITION: "Condition only", view.NOTHING: "Nothing"}
_LOCAL_ONLY = "This link works only on this computer, say in a window on the TV. For phones, start Hullbreach with: "


class Sharing:
    def __init__(self, desk: Desk, access: Access) -> None:
        self._desk, self._access = desk, access
        self._link: ui.html | None = None
        self._sides: ui.html | None = None
        desk.painters.append(self._paint)
        desk.handlers |= {"players": self._open, "level": self._level, "hide": self._hide, "new-link": self._renew}

    async def _open(self, order: Order) -> None:
        await self._desk.change(view.fix_levels)
        link = await asyncio.to_thread(self._link_html)
        with self._desk.dialog("The players' view") as dialog:
            self._link = region("players-link")
            self._link.content = link
            self._sides = region("stack")
            with ui.element().classes("tools"):
                region().content = button("btn", "Make a new link", "new-link", title="The old one stops working")
                close_button(dialog)
        self._paint()

    def _link_html(self) -> Html:
        first, *others = self._access.players_links(self._desk.live.name, self._desk.now.history)
        link = tag("a", first, href=first, target="_blank")
        if not self._access.share:
            return tag("div.stack", link, tag("p.dim", _LOCAL_ONLY, tag("code", "hullbreach serve --share")))
        code = segno.make(first, micro=False).svg_inline(omitsize=True, dark="#000", light="#fff")
        about = tag("p.dim", "Players on your network scan this. It shows this battle and can change nothing.")
        elsewhere = (tag("p.dim", f"On another network: {other}") for other in others)
        return joined(
            tag("div.qr", Html(code), role="img", aria_label="QR code"), tag("div.stack", link, about, elsewhere)
        )

    def _paint(self) -> None:
        if self._sides and not self._sides.is_deleted:
            self._sides.content = joined(map(self._side, self._desk.board.sides))

    def _side(self, side: str) -> Html:
        now = self._desk.now
        levels = (
            _choice("radio", words, now.levels[side] == level, name=side, value=level, data_do="level", data_side=side)
            for level, words in _LEVELS.items()
        )
        groups: dict[str, tuple[str, list[str]]] = {}
        for ship in now.board.fight.ships:
            if ship.side == side and ship.squadron:
                groups.setdefault(ship.squadron, (label(ship.squadron), []))[1].append(ship.id)
            if ship.side == side:
                groups[ship.id] = ship.name, [ship.id]
        ships = (_hider(group, name, now.hidden.issuperset(ids)) for group, (name, ids) in groups.items())
        legend = tag("legend.eyebrow", side_mark(side, now.board.sides), label(side))
        return tag("fieldset", legend, tag("div.tools", levels), tag("div.hideable", ships))

    async def _level(self, order: Order) -> None:
        await self._desk.change(lambda history: view.show_side(history, order["side"], order["value"]))

    async def _hide(self, order: Order) -> None:
        await self._desk.change(lambda history: view.hide_ship(history, order["ship"], bool(order["hide"])))

    async def _renew(self, order: Order) -> None:
        await self._desk.change(revoke_players_link)
        if self._link:
            self._link.content = await asyncio.to_thread(self._link_html)


def _hider(group: str, name: str, hidden: bool) -> Html:
    # The order says which way, so that a stale screen cannot reveal a ship that it meant to hide.
    return _choice(
        "checkbox", f"Hide {name}", hidden, data_do="hide", data_ship=group, data_hide="" if hidden else "yes"
    )


def _choice(kind: str, words: str, checked: bool, **attributes: str) -> Html:
    return tag("label.choice", tag("input", type=kind, checked=checked, **attributes), words)
