"""The odds page: a fight or a comparison, simulated while its charts settle."""

import asyncio
from collections.abc import Generator
from contextlib import closing, suppress
from functools import partial
from threading import Event
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from nicegui import ui
from pydantic import Field

from hullbreach.battle.actions.rounds import TacticsKeys
from hullbreach.engine.schema import Amount, Model, Points, check
from hullbreach.errors import MAX_TRIALS, HullbreachError
from hullbreach.files.listing import listings
from hullbreach.files.scenarios import Scenario
from hullbreach.names import slug
from hullbreach.odds.compare import Comparison, Encounter, watch_even, watch_variants
from hullbreach.odds.result import TYPICAL, UPSET
from hullbreach.odds.run import Odds, Plan, Setup, watch
from hullbreach.web.battles import keep_battle, known_battles, open_battle
from hullbreach.web.bits import button, fold, heading, html
from hullbreach.web.fleet import find_scenario
from hullbreach.web.forms import KeysForm, picker
from hullbreach.web.frame import Problem, frame
from hullbreach.web.odds_charts import comparison_html, odds_html
from hullbreach.web.odds_variants import Question, VariantsForm
from hullbreach.web.sides import SidesForm

Result = Odds | Comparison

_SAMPLES = {TYPICAL: "a typical fight", UPSET: "the biggest upset"}


class _RunKeys(Model):
    trials: Annotated[Points, Field(le=MAX_TRIALS)] | None = Field(
        None, description="Fights to play; by default, enough to be within 1 point"
    )
    seed: Amount | None = Field(None, description="The same seed gives the same odds")


def register() -> None:
    ui.page("/odds")(_page)


def _page(ships: str = "", scenario: str = "", battle: str = "") -> None:
    with frame("Odds", "/odds"):
        heading("Odds")
        _OddsPage(ships, f"scenario/{scenario}" if scenario else f"battle/{battle}")


def _simulation(encounter: Encounter, question: Question | None, plan: Plan) -> Generator[Result, None, None]:
    how: dict[str, Any] = {"trials": plan.trials, "seed": plan.seed, "apart": True, "stop": plan.stop}
    if question is None:
        yield from watch(encounter.setup(plan.seed), **how)
        return
    varied = question.variation
    with closing(
        watch_variants(encounter, [varied], **how) if varied else watch_even(encounter, question.even, **how)
    ) as results:
        yield from map(question.worded, results)


class _OddsPage:
    def __init__(self, ships: str, source: str) -> None:
        self._stop = Event()
        self._more: tuple[KeysForm, KeysForm] | None = None
        sources = {"": "Ships that I choose"}
        sources |= {f"scenario/{one.name}": f"Scenario: {one.title}" for one in listings() if one.kind == "scenario"}
        sources |= {f"battle/{name}": f"Battle as it stands: {name}" for name in known_battles()}
        with ui.element().classes("panel y-stack"):
            with ui.element().classes("keys-form roomy"):
                self._source = picker("Fight", sources, source if source in sources else "", on_change=self._changed)
            self._sides = SidesForm(ships, self._changed)
            self._variants = VariantsForm()
            fold("Tactics, trials and seed", self._draw_more)
        self._problem = Problem()
        with ui.element().classes("y-line y-run") as self._controls:
            self._go = button("Work out the odds", self._run, "play_arrow", kind="primary")
            self._halt = button("Stop", lambda: self._stop.set(), "stop").set_visibility(False)
            self._status = ui.label().classes("dim col-grow")
            self._keepsakes = ui.element().classes("y-line")
        self._charts = html()
        ui.context.client.on_delete(lambda: self._stop.set())
        self._changed()

    def _draw_more(self) -> None:
        ui.label("Tactics are for every ship.").classes("dim y-small")
        self._more = KeysForm(TacticsKeys), KeysForm(_RunKeys)

    def _fight(self) -> Scenario | Setup:
        kind, _, name = self._source.value.partition("/")
        if kind == "battle":
            return Setup.of(open_battle(name))
        return find_scenario(name) if kind else self._sides.scenario()

    def _changed(self) -> None:
        self._sides.set_visibility(not self._source.value)
        if not self._source.value:
            chosen = [(slug(side.name), one.ship) for side in self._sides.sides for one in side.entries if one.ship]
            self._variants.offer(self._sides.game, chosen)
            return
        # Running it will say what is wrong.
        with suppress(HullbreachError):
            fight = self._fight()
            arrivals = fight.arrivals if isinstance(fight, Scenario) else []
            ships = [(one.side, slug(one.name or str(one.file.keys.get("name")))) for one in arrivals]
            self._variants.offer(Encounter(fight).game, ships)

    async def _run(self) -> None:
        if not self._go.enabled:
            return
        self._go.disable()
        try:
            with self._problem.catching():
                await self._simulate()
        finally:
            if not self._go.is_deleted:
                self._go.enable()
                self._halt.set_visibility(False)

    async def _simulate(self) -> None:
        self._keepsakes.clear()
        self._charts.content, self._status.text = "", ""
        tactics, run = (form.values() for form in self._more) if self._more else ({}, {})
        keys, fight = check(_RunKeys, run), self._fight()
        encounter = Encounter(fight, tactics=((check(TacticsKeys, tactics), None),) if tactics else ())
        question = self._variants.question(encounter)
        self._stop = Event()
        own_seed = fight.seed if isinstance(fight, Scenario) else None
        plan = Plan.check(keys.trials, own_seed if keys.seed is None else keys.seed, None, stop=self._stop)
        # So that Back, from a sample battle, finds the same fight.
        kind, _, name = self._source.value.partition("/")
        ui.navigate.history.replace(f"/odds?{urlencode({kind or 'ships': name or self._sides.words()})}")
        self._halt.set_visibility(True)
        last: Result | None = None
        with closing(_simulation(encounter, question, plan)) as results:
            while (result := await asyncio.to_thread(next, results, None)) and not self._charts.is_deleted:
                self._show(result, f"{result.progress:.0%} done")
                if last is None:
                    ui.run_javascript(f"getHtmlElement({self._controls.id}).scrollIntoView()")
                last = result
        if last and not self._charts.is_deleted:
            self._show(last, "Finished" if last.finished else "Stopped")
            self._offer_keepsakes(last)

    def _show(self, result: Result, standing: str) -> None:
        played = [result] if isinstance(result, Odds) else list(result.odds.values())
        self._charts.content = odds_html(result.report()) if isinstance(result, Odds) else comparison_html(result)
        self._status.text = f"{standing}: {sum(one.tally.trials for one in played):,} trials, seed {played[0].seed}"

    def _offer_keepsakes(self, result: Result) -> None:
        compared = isinstance(result, Comparison)
        if isinstance(result, Odds):
            result = Comparison("fight", result.setup.sides[0], {result.setup.name: result}, result.progress)
        with self._keepsakes:
            with button("Open a sample battle", icon="movie"), ui.menu():
                for name, odds in result.odds.items():
                    for trial, words in _SAMPLES.items():
                        if odds.report()[trial] is not None:
                            item = f"{name}: {words}" if compared else words.capitalize()
                            ui.menu_item(item, partial(self._open, odds, trial))
            button("CSV", partial(ui.download.content, result.csv().encode("utf-8-sig"), "odds.csv"), "download")

    def _open(self, odds: Odds, trial: str) -> None:
        with self._problem.catching():
            title = f"{odds.setup.name}, trial {odds.trial_number(trial):,}"
            ui.navigate.to(f"/battle/{quote(keep_battle(odds.replay(trial), title))}")
