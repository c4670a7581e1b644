"""Ships joining, leaving, launching and changing their names."""

from typing import Annotated

import typer

from hullbreach.cli.acting import RollAll, Rolls, dice_keys, open_battle, perform
from hullbreach.cli.common import BattleName, Json, Seed

Ship = Annotated[str, typer.Argument(help="A ship in the battle.")]
Craft = Annotated[list[str] | None, typer.Argument(metavar="[CRAFT]...", help="Craft or squadrons; all if left out.")]
Count = Annotated[int | None, typer.Option(metavar="N", help="How many.")]


def join(
    battle: BattleName,
    side: Annotated[str, typer.Argument(help="A side of the battle, or a new one.")],
    ships: Annotated[list[str], typer.Argument(metavar="SHIP...", help="Files or names; fighter:4 is four.")],
    hidden: Annotated[bool, typer.Option("--hidden", help="Keep them out of the players' view.")] = False,
    roll: Rolls = None,
    roll_all: RollAll = False,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Bring in reinforcements."""
    action = {"do": "join", "side": side, "ships": ships, "hidden": hidden, **dice_keys(roll, seed, roll_all)}
    perform(open_battle(battle), action, as_json)


def leave(
    battle: BattleName,
    ship: Annotated[str, typer.Argument(help="A ship, squadron or side.")],
    back: Annotated[bool, typer.Option("--back", help="Bring it back instead.")] = False,
    as_json: Json = False,
) -> None:
    """Take a ship out of the fight."""
    perform(open_battle(battle), {"do": "leave", "target": ship, "back": back}, as_json)


def rename(battle: BattleName, ship: Ship, name: str, as_json: Json = False) -> None:
    """Give a ship a new name."""
    perform(open_battle(battle), {"do": "rename", "target": ship, "name": name}, as_json)


def squadron(
    battle: BattleName,
    name: Annotated[str, typer.Argument(help="The squadron's name.")],
    ships: Annotated[list[str] | None, typer.Argument(metavar="[SHIP]...", help="None breaks it up.")] = None,
    as_json: Json = False,
) -> None:
    """Make alike ships a squadron, which shares initiative and attacks as one."""
    perform(open_battle(battle), {"do": "squadron", "name": name, "ships": ships}, as_json)


def launch(
    battle: BattleName,
    carrier: Ship,
    craft: Craft = None,
    count: Count = None,
    roll: Rolls = None,
    roll_all: RollAll = False,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Launch a carrier's craft, up to its launch rate."""
    action = {"do": "launch", "carrier": carrier, "craft": craft, "count": count, **dice_keys(roll, seed, roll_all)}
    perform(open_battle(battle), action, as_json)


def recover(battle: BattleName, carrier: Ship, craft: Craft = None, count: Count = None, as_json: Json = False) -> None:
    """Take a carrier's craft back aboard."""
    perform(open_battle(battle), {"do": "recover", "carrier": carrier, "craft": craft, "count": count}, as_json)
