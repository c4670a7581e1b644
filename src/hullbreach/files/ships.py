"""Ship files."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from hullbreach.engine.blueprint import Blueprint
from hullbreach.engine.game import Game
from hullbreach.engine.house import House
from hullbreach.engine.schema import top_keys
from hullbreach.errors import MAX_SHIPS, Fault, FaultsError, HullbreachError
from hullbreach.files.catalogue import locate
from hullbreach.files.house_rules import HouseRules
from hullbreach.files.reading import read_toml
from hullbreach.games import GAMES, game_named
from hullbreach.names import listing, nearest

# A saved ship may carry the house rules that it cannot do without, under the keys that a scenario uses.
_RULE_KEYS = ("options", "tables")


@dataclass(frozen=True)
class ShipFile:
    """A ship's keys, not yet checked, with the keys of its craft in place of their names."""

    keys: dict[str, Any]
    game: Game
    source: str
    # The house rules that it and its craft carry.
    rules: HouseRules = field(default_factory=HouseRules)
    _blueprints: dict[House, Blueprint] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def find(cls, ship: Any, beside: Path | None, source: str = "") -> "ShipFile":
        """From a name, a path or the keys themselves. See `locate` for `beside`."""
        return _find(ship, beside, source, carried_by=None)

    def whole_keys(self) -> dict[str, Any]:
        """Keys from which `find` makes this again, with no other file."""
        return self.keys | rule_keys(self.rules)

    def check(self, own: HouseRules, given: HouseRules | None = None) -> Blueprint:
        """The rules that it carries go over the GM's `own`, and beneath those `given` for the occasion."""
        rules = own | self.rules | (given or HouseRules())
        return self.blueprint(rules.house(self.game))

    def blueprint(self, house: House) -> Blueprint:
        """It is checked only once, as a search for an encounter brings the same file to dozens of battles."""
        if house not in self._blueprints:
            self._blueprints[house] = Blueprint.check(self.game, house, self.keys, self.source)
        return self._blueprints[house]


def rule_keys(rules: HouseRules) -> dict[str, object]:
    """The keys under which a ship's file carries these rules."""
    return {key: values for key, values in rules.data().items() if values}


def carried_rules(files: Iterable[ShipFile], given: HouseRules | None = None) -> HouseRules:
    """All that these ships carry, with the `given` rules over them. Those must settle any on which two ships differ."""
    given = given or HouseRules()
    carried: dict[tuple[str, str], Any] = {}
    for file in files:
        for (table, key), value in file.rules.entries().items():
            if carried.setdefault((table, key), value) != value and (table, key) not in given.entries():
                what = f'the row "{key}" of the table {table}' if table else f"the option {key}"
                raise HullbreachError(
                    f"{file.keys.get('name', file.source)} and another ship were saved with different house rules for "
                    f"{what}. Set that rule for this battle, or make their files agree."
                )
    return HouseRules.from_entries(carried) | given


def _find(ship: Any, beside: Path | None, source: str, carried_by: Game | None) -> ShipFile:
    if isinstance(ship, str | PathLike):
        path = locate(str(ship), beside)
        ship, source = read_toml(path), str(path)
        beside = beside and path.parent
    if not isinstance(ship, dict):
        raise HullbreachError("This should be a ship's name or file, in quotes.")
    keys = top_keys(ship)
    if carried_by:
        keys.setdefault("rules", carried_by.name)
    game = _game_of(keys, source)
    if carried_by and game is not carried_by:
        raise HullbreachError(f"This craft is for {game.title}, and its carrier for {carried_by.title}.")
    if carried_by and keys.get("craft"):
        raise HullbreachError("A carried craft cannot carry craft of its own.")
    written = {key: keys.pop(key) for key in _RULE_KEYS if key in keys}
    rules = HouseRules.read(written, source) if written else HouseRules()
    found: dict[str, ShipFile | HullbreachError] = {}
    if isinstance(craft := keys.get("craft"), list) and len(craft) <= MAX_SHIPS:
        keys["craft"] = [_with_keys(entry, beside, game, found) for entry in craft]
    rules = carried_rules((file for file in found.values() if isinstance(file, ShipFile)), rules)
    return ShipFile(keys, game, source, rules)


def _with_keys(entry: Any, beside: Path | None, game: Game, found: dict[str, ShipFile | HullbreachError]) -> Any:
    if isinstance(entry, str):
        name, count = split_count(entry)
        entry = {"ship": name, "count": count}
    if not isinstance(entry, dict) or "ship" not in (entry := top_keys(entry)):
        return entry
    if (asked := repr(entry["ship"])) not in found:
        try:
            found[asked] = _find(entry["ship"], beside, "", game)
        except HullbreachError as error:
            # It is reported with the carrier's other faults.
            found[asked] = error
    file = found[asked]
    return {**entry, "ship": file.keys if isinstance(file, ShipFile) else file}


def split_count(written: str) -> tuple[str, int]:
    """`fighter:4` is four of them."""
    name, colon, count = written.rpartition(":")
    digits = count.strip().replace(",", "")
    if not colon or not digits.isdecimal():
        return written, 1
    if len(digits) > 9 or not 1 <= int(digits) <= MAX_SHIPS:
        raise HullbreachError(f"{written[:80]}: a count is from 1 to the limit of {MAX_SHIPS:,} ships in a battle.")
    return name.strip(), int(digits)


def _game_of(keys: dict[str, Any], source: str) -> Game:
    if "rules" in keys:
        try:
            return game_named(str(keys["rules"]))
        except HullbreachError as error:
            raise FaultsError([Fault(("rules",), error)], source) from None
    if "sides" in keys:
        raise HullbreachError(f"{source} is a scenario, and a ship is needed here.")
    message = "This is missing. Add " + listing((f'rules = "{name}"' for name in GAMES), "or") + "."
    if close := nearest("rules", keys, 1):
        message += f' Is "{close[0]}" a misspelling of it?'
    raise FaultsError([Fault(("rules",), message)], source)
