"""The odds from here on. They are worked out in another process, and dropped as soon as the battle moves."""

import threading
from typing import Any

from hullbreach.errors import HullbreachError
from hullbreach.names import label
from hullbreach.odds.run import Setup, watch
from hullbreach.web.live import Live, Snapshot
from hullbreach.web.markup import Html, joined, tag
from hullbreach.web.readouts import meter, side_mark

_TRIALS = 2_000
# A GM who is entering one hit after another should not start a simulation with each.
_QUIET_SECONDS = 1.0
_LONGEST_SECONDS = 30
_FEWEST_SHOWN = 30


class Forecast:
    """One for each battle, however many screens show it."""

    _all: dict[str, "Forecast"] = {}

    def __init__(self) -> None:
        self._wanted: tuple[object, int] | None = None
        self._stop = threading.Event()
        self._report: dict[str, Any] | None = None
        self._fresh = False

    @classmethod
    def of(cls, live: Live) -> "Forecast":
        return cls._all.setdefault(live.name, cls())

    def follow(self, now: Snapshot) -> None:
        if self._wanted != (now.history, now.revision):
            self._wanted = now.history, now.revision
            self._stop.set()
            self._stop, self._fresh = threading.Event(), False
            if now.board.fight.muster() > 1 and not now.board.over:
                threading.Thread(target=self._work, args=(now, self._stop), daemon=True).start()

    def _work(self, now: Snapshot, stop: threading.Event) -> None:
        if stop.wait(_QUIET_SECONDS):
            return
        limit = threading.Timer(_LONGEST_SECONDS, stop.set)
        limit.daemon = True
        limit.start()
        try:
            for odds in watch(Setup.of(now.history), trials=_TRIALS, seed=1, workers=1, apart=True, stop=stop):
                if stop is self._stop and (odds.tally.trials >= _FEWEST_SHOWN or stop.is_set()):
                    self._report, self._fresh = odds.report(), True
        except HullbreachError:
            self._report = None
        finally:
            limit.cancel()

    def html(self, now: Snapshot) -> Html:
        if now.board.over or now.board.fight.muster() < 2:
            return Html()
        report, sides = self._report, now.board.sides
        title = tag("h2.eyebrow", "Odds from here")
        if report is None:
            return joined(title, tag("p.dim", "Working them out…"))
        chances = {side: one["win"] for side, one in report["sides"].items() if side in sides}
        rows = [
            tag(
                "div.odds-row",
                tag("span", side_mark(side, sides), label(side)),
                meter(win, 1, "plain"),
                tag("b", f"{win:.0%}"),
            )
            for side, win in chances.items()
        ]
        margin = max(one["high"] - one["low"] for one in report["sides"].values()) / 2
        draw = f"Draw {report['draw']:.0%}. " if report["draw"] >= 0.005 else ""
        basis = (
            f"{draw}{report['trials']:,} auto-played fights, ±{max(margin, 0.01):.0%}" if self._fresh else "Updating…"
        )
        return joined(title, rows, tag("p.dim", basis))
