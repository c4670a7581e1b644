"""The catalogue with each file's name, game and notes, for choosing from."""

from dataclasses import dataclass
from typing import Any

from hullbreach.engine.schema import top_keys
from hullbreach.errors import HullbreachError
from hullbreach.files.catalogue import Listed, catalogue
from hullbreach.files.reading import read_toml
from hullbreach.files.scenarios import Scenario
from hullbreach.names import label, slug


@dataclass(frozen=True)
class Listing(Listed):
    title: str
    # Empty for a file that cannot be read, whose notes then say why.
    rules: str
    notes: str

    def json(self) -> dict[str, Any]:
        return {"name": self.name, "title": self.title, "rules": self.rules, "notes": self.notes, "stock": self.stock}


def listings() -> list[Listing]:
    return [_listing(one) for one in catalogue().values()]


def _listing(one: Listed) -> Listing:
    kind, title = one.kind, label(one.name)
    try:
        keys = top_keys(read_toml(one.path))
        kind, title = "scenario" if "sides" in keys else "ship", str(keys.get("name", title))
        if one.stock:
            rules = one.path.parent.parent.name
        else:
            rules = (
                Scenario.read(keys, one.path.parent).game.name if "sides" in keys else slug(str(keys.get("rules", "")))
            )
        notes = " ".join(str(keys.get("notes", "")).split())
    except HullbreachError as error:
        rules, notes = "", str(error)
    return Listing(one.name, one.path, kind, one.stock, title, rules, notes)
