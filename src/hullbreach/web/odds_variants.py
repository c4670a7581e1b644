"""Choosing what a comparison varies."""

from dataclasses import dataclass, field, replace
from typing import Any

from nicegui import ui
from pydantic.fields import FieldInfo

from hullbreach.battle.actions.rounds import TacticsKeys
from hullbreach.engine.design import ShipDesign
from hullbreach.engine.game import Game
from hullbreach.errors import HullbreachError
from hullbreach.names import label
from hullbreach.odds.compare import Comparison, Encounter, Variation
from hullbreach.web.fleet import ship_options
from hullbreach.web.forms import Shape, caption, picker, text_box

_NOTHING = ""
_EVEN = "even"
_KINDS = {
    _NOTHING: "Nothing: just the odds",
    _EVEN: "How many of a ship make it even",
    "count": "Several numbers of a ship",
    "swap": "Other ships in one's place",
    "design": "A change to a ship's design",
    "option": "A house rule",
    "tactic": "A tactic",
}
_ABOUT_A_SHIP = (_EVEN, "count", "swap", "design")


@dataclass(frozen=True)
class Question:
    """What to compare. With `even` there is no variation: it is the ship whose number is sought."""

    title: str
    variation: Variation | None = None
    even: str = ""
    names: dict[str, str] = field(default_factory=dict)

    def worded(self, comparison: Comparison) -> Comparison:
        """In the form's words, and not the command's."""
        words = [self.names.get(name, name) for name in comparison.odds]
        odds = dict(zip(words, comparison.odds.values(), strict=True))
        return replace(comparison, varied=self.title, odds=odds if len(odds) == len(words) else comparison.odds)


def _choices(about: FieldInfo) -> dict[str, str]:
    shape = Shape.of(about)
    if shape.types == {bool}:
        return {"true": "Yes", "false": "No"}
    return {one: one for one in shape.choices.choices} if shape.choices else {}


class VariantsForm(ui.element):
    def __init__(self) -> None:
        super().__init__()
        self.classes("keys-form roomy")
        self._game: Game[Any] | None = None
        self._ships: dict[str, str] = {}
        with self:
            self._kind = picker("Compare", _KINDS, _NOTHING, on_change=self._draw)
            self._details = ui.element().classes("y-contents")

    def offer(self, game: Game[Any] | None, ships: list[tuple[str, str]]) -> None:
        """The fight's game, and its ships by side and catalogue name."""
        titles = ship_options(game) if game else {}
        offered = {f"{side}/{name}": f"{titles.get(name, label(name))} of {label(side)}" for side, name in ships}
        if (game, offered) != (self._game, self._ships):
            self._game, self._ships = game, offered
            self._draw()

    def _fields(self) -> dict[str, FieldInfo]:
        if self._game is None:
            return {}
        design = {
            key: about
            for key, about in self._game.design.model_fields.items()
            if key not in ShipDesign.model_fields and Shape.of(about).container is None and Shape.of(about).simple
        }
        by_kind = {"design": design, "option": self._game.options.model_fields, "tactic": TacticsKeys.model_fields}
        return by_kind.get(self._kind.value, {})

    def _draw(self) -> None:
        with self._details.clear():
            if self._kind.value in _ABOUT_A_SHIP:
                self._ship = picker("Which ship", self._ships, next(reversed(self._ships), None))
            if fields := self._fields():
                self._key = picker("What", {key: caption(key) for key in fields}, next(iter(fields)))
                self._key.on_value_change(self._draw_values)
            self._holder = ui.element().classes("y-contents")
        self._draw_values()

    def _draw_values(self) -> None:
        kind, fields = self._kind.value, self._fields()
        self._names = _choices(fields[self._key.value]) if fields else {}
        self._values: ui.select | ui.input
        with self._holder.clear():
            if kind == "swap" and self._game:
                self._names = ship_options(self._game)
                self._values = picker("Ships to try", self._names, [], multiple=True)
            elif self._names:
                self._values = picker("Values to try", self._names, list(self._names), multiple=True)
            elif kind == "count" or fields:
                self._values = text_box("Values to try", "1 to 4" if kind == "count" else "")
                self._values.props["placeholder"] = "2, 4, 8 or 2 to 6"

    def question(self, encounter: Encounter) -> Question | None:
        kind = self._kind.value
        if kind == _NOTHING:
            return None
        if kind in _ABOUT_A_SHIP and not self._ships:
            raise HullbreachError("A saved battle's ships are fixed. Compare a house rule or a tactic.")
        if kind == _EVEN:
            return Question(self._ships[self._ship.value], even=self._ship.value)
        if kind == "option" and not self._fields():
            raise HullbreachError(f"{encounter.game.title} has no options to compare.")
        if not self._values.value:
            raise HullbreachError("Say which values or ships to try.")
        parts = [self._ship.value] if kind in _ABOUT_A_SHIP else []
        parts += [self._key.value] if self._fields() else []
        title = caption(self._key.value) if self._fields() else self._ships[self._ship.value]
        variation = Variation.read(encounter, ".".join(parts), self._values.value, None)
        return Question(title, variation, names=self._names)
