"""Starting, reading, undoing and ending a saved battle."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from hullbreach.battle import journal
from hullbreach.battle.entry import Entry
from hullbreach.battle.history import History, hidden_ships
from hullbreach.cli.acting import open_battle
from hullbreach.cli.common import (
    BattleName,
    Force,
    HouseRulesFile,
    Json,
    Options,
    Seed,
    StartRange,
    given_rules,
    say,
    say_json,
    say_table,
)
from hullbreach.cli.display import say_status, say_status_json, say_steps, totals_table
from hullbreach.errors import HullbreachError
from hullbreach.files.catalogue import own_ships_folder
from hullbreach.files.saving import write_file
from hullbreach.files.scenarios import Scenario
from hullbreach.names import slug

_RECENT = 50

Count = Annotated[int, typer.Argument(min=1, metavar="[COUNT]", help="How many actions.")]


def start(
    battle: Annotated[Path, typer.Argument(help="The new battle's file.")],
    ships: Annotated[list[str], typer.Argument(metavar="SHIP... vs SHIP... | SCENARIO")],
    real_dice: Annotated[list[str] | None, typer.Option(metavar="WHO", help="A side, ship or crew member.")] = None,
    surprise: Annotated[str | None, typer.Option(metavar="SIDE", help="The side that has a surprise round.")] = None,
    band: StartRange = None,
    seed: Seed = None,
    option: Options = None,
    house_rules: HouseRulesFile = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Start a saved battle. `fighter:4` is four fighters."""
    if battle.suffix.lower() == ".toml":
        raise HullbreachError(f"The battle's own file comes first: hullbreach start tonight.battle {battle} ...")
    scenario = Scenario.from_words(ships, Path())
    scenario = replace(scenario, range=band or scenario.range)
    if not scenario.source:
        sides = dict.fromkeys(arrival.side for arrival in scenario.arrivals)
        scenario = replace(scenario, players=[side for side in sides if side in map(slug, real_dice or [])])
    history = History.play(scenario, given_rules(option, house_rules), seed)
    for who in real_dice or []:
        history.act({"do": "dice", "who": who})
    if surprise:
        history.act({"do": "surprise", "side": surprise})
    history.configure(name=history.setting("name") if len(ships) == 1 else battle.stem)
    history.save_as(battle, force)
    if as_json:
        say_status_json(history.board)
        return
    say_status(history.board, hidden_ships(history), drawn=[])
    say(f"Saved as {battle}. `hullbreach next` rolls initiative; `attack`, `hit` and `auto` fight.")


def status(
    battle: BattleName,
    ships: Annotated[list[str] | None, typer.Argument(metavar="[SHIP]...", help="Ships or sides to draw.")] = None,
    as_json: Json = False,
) -> None:
    """Show how the battle stands, and whose turn it is."""
    history = open_battle(battle)
    board = history.board
    drawn = [ship for name in ships for ship in board.group(name)] if ships else None
    say_status_json(board) if as_json else say_status(board, hidden_ships(history), drawn)


def undo(battle: BattleName, count: Count = 1, as_json: Json = False) -> None:
    """Take back the last action."""
    history = open_battle(battle)
    with history.store.transaction(write=True):
        entries = [history.undo() for _ in range(count)]
    _say_travel(history, "undone", entries, as_json)


def redo(battle: BattleName, count: Count = 1, as_json: Json = False) -> None:
    """Put back an action that was undone, with the same dice."""
    history = open_battle(battle)
    with history.store.transaction(write=True):
        entries = [history.redo() for _ in range(count)]
    _say_travel(history, "redone", entries, as_json)


def _say_travel(history: History, word: str, entries: list[Entry], as_json: bool) -> None:
    if as_json:
        say_status_json(history.board, **{word: [entry.json() for entry in entries]})
        return
    for entry in entries:
        say(f"{word.capitalize()}: {entry.number}. {entry.summary}")


def log(
    battle: BattleName,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N actions.")] = None,
    everything: Annotated[bool, typer.Option("--all", help=f"Every action, not just the last {_RECENT}.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the whole log as Markdown.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the Markdown to a file.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show what happened and why, with each ship's damage dealt and taken."""
    history = open_battle(battle)
    whole = everything or markdown or output or as_json
    with history.store.transaction():
        board, entries, name = (
            history.board,
            history.entries(last or (None if whole else _RECENT)),
            history.setting("name"),
        )
    steps = [step for entry in entries for step in entry.steps]
    if output:
        write_file(output, journal.markdown(name, board, entries), force)
    if as_json:
        say_json({"actions": [entry.json() for entry in entries], "totals": journal.damage_totals(board, steps)})
    elif output:
        say(f"Wrote {output}.")
    elif markdown:
        print(journal.markdown(name, board, entries), end="")
    elif not entries:
        say("Nothing has happened yet.")
    else:
        for entry in entries:
            say(f"{entry.number}. {entry.summary}", "bold")
            say_steps((step for step in entry.steps if step["text"] != entry.summary), indent=1)
        if entries[0].number > 1:
            say(f"\nThese are the last {len(entries):,} actions. --all shows the rest, with the damage totals.")
        elif (totals := totals_table(board, steps)).rows:
            say_table(totals)


def end(
    battle: BattleName,
    save: Annotated[bool, typer.Option("--save", help="Save each surviving ship among your own ships.")] = False,
    to: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save them in this folder instead.")] = None,
    side: Annotated[str | None, typer.Option(help="Save only this side's ships.")] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Update the players' own ships and their logbooks, and keep their prizes.")
    ] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """End the battle, and save the survivors as they stand for the next one."""
    from hullbreach.battle.campaign import save_survivors
    from hullbreach.battle.homecoming import Homecoming

    if update and (save or to):
        raise HullbreachError("--update changes the ships' own files, and --save writes new ones. Give one at a time.")
    history = open_battle(battle)
    saved = []
    with history.store.transaction(write=True):
        board, homecoming = history.board, Homecoming(history, Path()) if update else None
        if not board.ended:
            history.act({"do": "end"})
        if homecoming:
            saved = homecoming.update(side, force)
        elif save or to or side:
            saved = save_survivors(board, Path(battle).stem, to or own_ships_folder(), side, force)
    if as_json:
        say_status_json(history.board, saved=[str(path) for path in saved])
        return
    say_status(history.board, hidden_ships(history), drawn=[])
    for path in saved:
        say(f"Saved {path}" + ("" if to else f"; its name for the next battle is {path.stem}"))
    if homecoming:
        for loss in homecoming.losses(side):
            say(loss)
        say("`hullbreach bill` prices the repairs, and `hullbreach logbook` shows each ship's story.")
    if not saved:
        say("No ship was saved." + ("" if save or to or side else " --save keeps the survivors for the next battle."))
