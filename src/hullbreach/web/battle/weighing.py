"""On request, the odds for each thing that the ship to act could do. They are dropped when the battle moves."""

import asyncio
from contextlib import closing
from threading import Event

from nicegui import ui

from hullbreach.names import rough_percent
from hullbreach.odds.setup import Setup
from hullbreach.table.forecast import undecided
from hullbreach.table.weighing import AS_NOW, TARGET, Advice, Weighed, ship_to_act, watch_advice
from hullbreach.web.battle.controls import button
from hullbreach.web.battle.desk import Desk
from hullbreach.web.battle.gesture import Gesture
from hullbreach.web.markup import Content, Html, tag


class WeighingPanel:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        # The revision that was asked about; None while the panel is closed.
        self._revision: int | None = None
        self._advice: Advice | None = None
        self._stop = Event()
        desk.handlers |= {"weigh": self._weigh, "weigh-close": lambda _: self._close(), "weigh-take": self._take}
        ui.context.client.on_delete(self._close)

    def html(self) -> Content:
        board = self._desk.board
        if self._revision != self._desk.now.revision:
            self._close()
            who = undecided(board) and ship_to_act(board)
            return button("btn.quiet", f"What could {board.title(who)} do?", "weigh") if who else None
        close = button("remove", "×", "weigh-close", aria_label="Close the advice")
        head = tag("div.weighing-head", tag("h2.eyebrow", f"{board.title(ship_to_act(board))} could"), close)
        return tag("div.panel.weighed", head, self._table() or tag("p.dim", "Working out the odds…"))

    def _table(self) -> Content:
        if not (advice := self._advice) or not advice.weighed:
            return None
        names = ("Side wins", advice.loss_heading())
        head = tag("tr", tag("td"), (tag("th.eyebrow", name, scope="col") for name in names))
        rows = (_row(one, advice) for one in advice.weighed)
        margin = max(one.high - one.low for one in advice.weighed) / 2
        basis = f"{advice.trials:,} fights each, ±{margin:.0%}, keeping to it until the end."
        return (
            tag("table", tag("thead", head), tag("tbody", rows)),
            tag("p", advice.verdict()) if advice.finished else None,
            tag("p.dim", basis, "" if advice.finished else " Still playing…"),
        )

    def _close(self) -> None:
        self._stop.set()
        self._revision = self._advice = None

    async def _weigh(self, _: Gesture) -> None:
        desk = self._desk
        self._close()
        self._revision, self._stop = desk.now.revision, (stop := Event())
        desk.paint()
        try:
            setup = await asyncio.to_thread(Setup.of, desk.now.history)
            with closing(watch_advice(setup, seed=1, apart=True, stop=stop)) as results:
                while (advice := await asyncio.to_thread(next, results, None)) and not stop.is_set():
                    self._advice = advice
                    desk.paint()
        finally:
            if stop is self._stop and self._advice is None:
                self._close()

    async def _take(self, gesture: Gesture) -> None:
        """A target is only picked out, as the attack on it is still to be made."""
        desk, weighed = self._desk, self._advice.weighed if self._advice else []
        for move in (one.move for one in weighed if one.move.words == gesture["move"]):
            if move.kind == TARGET:
                desk.choose(next(ship.id for ship in desk.board.group(str(move.action["target"])) if ship.fighting))
            else:
                await desk.act(gesture, move.action)


def _row(one: Weighed, advice: Advice) -> Html:
    move = one.move
    hint = "Pick this target" if move.kind == TARGET else "Give this order"
    words = move.words if move.kind == AS_NOW else button("take", move.words, "weigh-take", move=move.words, title=hint)
    figures = (tag("td", rough_percent(chance)) for chance in (one.win, one.lost))
    return tag("tr.best" if one.win and advice.ties_with_best(one) else "tr", tag("th", words, scope="row"), figures)
