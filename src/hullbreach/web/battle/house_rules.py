"""A battle's own house rules. The form is that of the House rules page, so it is made of NiceGUI's elements."""

from nicegui import ui

from hullbreach.web import bits
from hullbreach.web.battle.desk import Desk
from hullbreach.web.battle.gesture import Gesture
from hullbreach.web.forms import named
from hullbreach.web.frame import Problem
from hullbreach.web.house_rules import HouseRulesForm

_TITLE = "House rules for this battle"


def open_house_rules(desk: Desk, gesture: Gesture) -> None:
    async def use() -> None:
        with problem.catching():
            action = {"do": "house-rules", "afresh": True, **form.rules().data()}
            await desk.act(Gesture(revision=str(desk.now.revision)), action)
            dialog.close()

    dialog = named(ui.dialog(value=True), _TITLE)
    with dialog.on("hide", dialog.delete), ui.element().classes("panel stack broad"):
        bits.heading(_TITLE, 2)
        form = HouseRulesForm(desk.board.game, desk.board.rules)
        problem = Problem()
        with ui.element().classes("tools"):
            bits.button("Use these rules", use, kind="primary")
            bits.button("Cancel", dialog.close, kind="end")
