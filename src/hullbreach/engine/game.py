"""The interface that a game's folder fills in. The rest of the program knows no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field, model_validator

from hullbreach.engine.design import ShipDesign
from hullbreach.engine.drawing import Drawing, Table
from hullbreach.engine.fight import Fight
from hullbreach.engine.house import House
from hullbreach.engine.schema import Amount, Choices, DiceText, Model, Name
from hullbreach.engine.ship import Crew, Ship, Weapon
from hullbreach.engine.steps import Modifier, Step
from hullbreach.engine.wording import Rule
from hullbreach.errors import Fault, HullbreachError

if TYPE_CHECKING:
    from hullbreach.engine.imports import Reader

S = TypeVar("S", bound=Ship)


class HitKeys(Model):
    """An attack that has already hit. A game adds `damage` and its own keys.

    Give each key a description: the web app makes its forms from them.
    """

    at: Name | None = Field(None, description="The place struck")


class AttackKeys(Model):
    """How one weapon is fired. A game adds its own keys; none may be required."""

    at: Name | None = Field(None, description="The place aimed at")


class RepairKeys(Model):
    """With no amount, the repair is complete. `dice` become `points` before a game sees them."""

    at: Name | None = Field(None, description="A place, group or section; the whole ship if left out")
    points: Amount | None = Field(None, description="Points restored to each place")
    percent: Annotated[Amount, Field(le=100)] | None = Field(None, description="Percent of full, to each place")
    dice: DiceText | None = Field(None, description="Dice to roll for the points, like 2D6x10")

    @model_validator(mode="after")
    def _one_amount(self) -> Self:
        if sum(amount is not None for amount in (self.points, self.percent, self.dice)) > 1:
            raise ValueError("Give points, a percentage or dice, and only one of them.")
        return self

    def restored(self, left: int, full: int) -> int:
        """What a track with these points has after the repair."""
        if self.points is not None:
            return min(full, left + self.points)
        return full if self.percent is None else min(full, left + full * self.percent // 100)


@dataclass
class Figures:
    """What `show` tells of a design, besides its drawing."""

    stats: dict[str, Any]
    # How each figure was reached.
    steps: list[Step] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass
class Preview:
    """An attack before it is rolled."""

    modifiers: list[Modifier]
    # "8 or more on D20+2"
    needs: str
    # The exact chance that the attack roll succeeds, before any defence.
    chance: float
    # "20 to 80 M.D. (2D4x10), doubled on a natural 20"
    damage: str
    lowest: int
    highest: int
    # The same after the defence roll that the target would make, if it has one.
    chance_after_defence: float | None = None
    notes: list[str] = field(default_factory=list)


@dataclass
class Order(Generic[S]):
    """An action that only this game has, such as moving a force field. `crew` is who does it, if named."""

    help: str
    keys: type[Model]
    run: Callable[[Fight, S, Crew | None, Any], None]


@dataclass
class Situation:
    """A kind of condition that this game's attacks read. `scope` is one of those in `situation`."""

    help: str
    scope: str
    # The first is the default. Empty for a number, which `read` checks.
    choices: tuple[str, ...] = ()
    # Makes a typed value regular, or raises HullbreachError.
    read: Callable[[str], str] | None = None

    def value(self, kind: str, written: str) -> str:
        yes_no = {"true": "yes", "false": "no"} if "yes" in self.choices else {}
        try:
            return (self.read or Choices(self.choices, yes_no))(written)
        except HullbreachError as error:
            raise HullbreachError(f"{kind}: {error}") from None


class Game(ABC, Generic[S]):
    """Methods that take `keys` get an instance of the matching model.

    They raise HullbreachError for bad input. They need not put anything back first, because an
    action runs on a copy.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    # Holds `tables.toml`, `starter.toml`, `stock/*.toml` and `scenarios/*.toml`.
    folder: ClassVar[Path]

    design: ClassVar[type[ShipDesign]]
    options: ClassVar[type[Model]] = Model
    # A field for each table of `tables.toml`: a dict of rows.
    tables: ClassVar[type[Model]] = Model
    hit_keys: ClassVar[type[HitKeys]]
    attack_keys: ClassVar[type[AttackKeys]] = AttackKeys
    repair_keys: ClassVar[type[RepairKeys]] = RepairKeys
    advice_keys: ClassVar[type[Model]] = Model

    # Every rule that this game's steps name.
    rules: ClassVar[Mapping[str, Rule]]
    # Those whose steps are still told when many attacks are summed up: what is lost for good, or about to be.
    notable: ClassVar[tuple[str, ...]] = ()
    # The names of the simultaneous phases of a round; empty where ships act one by one.
    phases: ClassVar[tuple[str, ...]] = ()
    # What `Ship.hull` and damage dealt are counted in, and what a positive modifier means.
    unit: ClassVar[str]
    modifier_help: ClassVar[str] = "a positive modifier helps the attacker"
    situations: ClassVar[Mapping[str, Situation]] = {}
    orders: ClassVar[Mapping[str, Order[Any]]] = {}

    @abstractmethod
    def build(self, design: Any, house: House) -> S:
        """A whole, undamaged ship with its weapons, or FaultsError with all that is wrong.

        The caller adds the named crew, the craft and any saved state.
        """

    @abstractmethod
    def figures(self, ship: S) -> Figures: ...

    @abstractmethod
    def draw(self, ship: S) -> Drawing:
        """The ship as it stands."""

    def crib(self, ship: S) -> list[Table]:
        """This ship's own figures worked out, for playing from a record sheet."""
        return []

    def describe(self, weapon: Weapon) -> dict[str, Any]:
        """More keys for a weapon in JSON. `notes`, a short line, is shown in tables of weapons."""
        return {}

    def hangar_faults(self, carrier: S, craft: Sequence[S]) -> list[Fault]:
        """What is wrong with carrying these craft, where the game gives hangars a capacity."""
        return []

    @abstractmethod
    def hit(self, fight: Fight, target: S, keys: Any, facing: str) -> int:
        """Apply an attack that has already hit. Returns the points that it cost the target.

        `facing` is the one that the situation turns to the attacker; empty if it sets none.
        """

    @abstractmethod
    def attack(self, fight: Fight, attacker: S, weapon: Any, target: S, keys: Any, extra: list[Modifier]) -> None:
        """Make one whole attack, by the same code as `Weapon.fire`.

        The caller has checked `Weapon.fault` and `Weapon.out_of_reach`. Firing more often than the
        round allows is a `note` step, never a refusal.
        """

    @abstractmethod
    def preview(self, fight: Fight, attacker: S, weapon: Any, target: S, keys: Any, extra: list[Modifier]) -> Preview:
        """The same attack's modifiers and chances. Rolls nothing."""

    def firing_choices(self, weapon: Weapon) -> dict[str, list[str] | None]:
        """The attack keys that apply to this weapon, each with its choices if the weapon limits them."""
        return dict.fromkeys(self.attack_keys.model_fields)

    @abstractmethod
    def repair(self, fight: Fight, ship: S, keys: Any) -> None: ...

    @abstractmethod
    def override(self, fight: Fight, ship: S, place: str, key: str, value: str) -> tuple[str, str, Any, Any]:
        """Set one value of a place as the GM says; an empty `key` is the place's main one.

        Returns the regular place and key, and the values before and after. The caller logs it.
        """

    @abstractmethod
    def skill_check(
        self,
        fight: Fight,
        ship: S,
        crew: Crew,
        skill: str,
        score: int | None,
        extra: list[Modifier],
        need: int | None,
    ) -> bool:
        """A check in this game's dice. `score` is None for a skill that they do not list."""

    def advise(self, ship: S, house: House, keys: Any) -> list[Table]:
        """What a designer or gunner might change, and what it would give."""
        return []

    def make_way_for(self, key: str, keys: dict[str, Any]) -> None:
        """A comparison has set `key` in a ship file's `keys`. Take out of them whatever would contradict it."""

    def reader(self) -> "Reader | None":
        """What reads this game's stat blocks. Import it here, so that other commands start sooner."""
        return None
