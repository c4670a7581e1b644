"""Steps, ships and battles in the terminal."""

import json
import sys
import textwrap
from collections.abc import Container, Iterable
from typing import Any

from hullbreach.battle.board import Board
from hullbreach.battle.entry import Entry
from hullbreach.battle.fates import fate_or_status
from hullbreach.battle.journal import damage_totals
from hullbreach.battle.outline import outline
from hullbreach.battle.reports import fight_report, ship_report, situation_lines
from hullbreach.battle.turns import beat_name, moment, turns
from hullbreach.cli.common import say, say_lines, say_table, width
from hullbreach.cli.plot import say_plans, say_plot
from hullbreach.engine.drawing import Table
from hullbreach.engine.fight import Fight
from hullbreach.engine.game import Game
from hullbreach.engine.goals import prize_of
from hullbreach.engine.jobs.wording import effect_lines
from hullbreach.engine.ship import ABOARD, SIDE, Ship
from hullbreach.engine.wording import Told, asides
from hullbreach.names import counted, listing
from hullbreach.sheets.terminal import bar, ship_lines

# An action with more attacks than this is summed up, unless every step is asked for.
_TOLD_IN_FULL = 4
# `status` draws every ship of a battle this small.
_DRAWN = 4
# The most lines for one ship in a summary.
_NOTABLE = 15
_ALWAYS_TOLD = (
    *("note", "said", "launch", "withdraw", "event"),
    *("escape", "run-down", "surrender", "alongside", "capture", "repelled", "ram"),
)


def say_steps(steps: Iterable[Told], indent: int = 0) -> None:
    columns = width() if sys.stdout.isatty() else 0
    for depth, step in outline(steps):
        margin = "  " * (indent + depth)
        line = f"{margin}{step['text']} {asides(step)}".rstrip()
        if columns:
            line = textwrap.fill(line, columns, subsequent_indent=margin + "    ")
        say(line, "bold" if step["rule"] in ("round", "attack", "hit") else "")


def say_entry(board: Board, entry: Entry, every_step: bool = False) -> None:
    """What an action did. Many attacks become one table, with what the GM must not miss."""
    texts = [step["text"] for step in entry.steps]
    if every_step or sum(step["rule"] == "attack" for step in entry.steps) <= _TOLD_IN_FULL:
        say_steps(entry.steps)
    else:
        _say_notable(board, entry)
        say_table(totals_table(board, entry.steps))
        say("`hullbreach log` has every step.\n", "dim")
    if entry.do != "hit" and not all(part in texts for part in entry.summary.split("; ")):
        say(entry.summary, "bold")


def _say_notable(board: Board, entry: Entry) -> None:
    """The launches, endings and the like, and then the serious damage to each ship that is still fighting."""
    ships = board.ships
    lines: dict[str, dict[str, None]] = {}
    for step in entry.steps:
        ship = ships.get(step["ship"])
        if step["rule"] in _ALWAYS_TOLD:
            lines.setdefault("", {})[step["text"]] = None
        elif ship and ship.fighting and step["rule"] in ("station-hit", *board.game.notable):
            lines.setdefault(ship.name, {})[step["text"]] = None
    for name, texts in sorted(lines.items(), key=lambda told: bool(told[0])):
        if name:
            say(name, "bold")
        for text in list(texts)[-_NOTABLE:]:
            say(f"  {text}" if name else text)


def totals_table(board: Board, steps: Iterable[Told]) -> Table:
    """Each ship's attacks, hits and damage, with a squadron in one row."""
    rows: dict[str, list[int]] = {}
    ships = board.ships
    for id, totals in damage_totals(board, steps).items():
        if any(totals.values()):
            row = rows.setdefault(ships[id].squadron_name or ships[id].name, [0, 0, 0, 0])
            row[:] = [a + b for a, b in zip(row, totals.values(), strict=True)]
    columns = ["Ship", "Attacks", "Hits", "Dealt", "Taken"]
    return Table(
        f"Damage ({board.game.unit})", columns, [[name, *(f"{n:,}" for n in row)] for name, row in rows.items()]
    )


def _standing(ship: Ship) -> str:
    word = fate_or_status(ship)
    return f"aboard {ship.carrier.id}" if word == ABOARD and ship.carrier else word


def say_ship(game: Game, ship: Ship, fight: Fight | None = None) -> None:
    drawing = game.draw(ship)
    say(ship.name + (f" ({ship.id}, {ship.side}): {_standing(ship)}" if fight else ""), "bold")
    say(drawing.summary)
    say()
    say_lines(ship_lines(drawing, width()))
    if ship.weapons:
        rows = []
        for weapon in ship.weapons:
            ammo = ", ".join(f"{track.left:,}/{track.full:,} {kind}" for kind, track in weapon.ammo.items())
            note = (fight and weapon.fault(fight)) or str(game.describe(weapon).get("notes", ""))
            rows.append([weapon.name, f"{weapon.count:,}", weapon.damage, "; ".join(filter(None, [ammo, note]))])
        say_table(Table("Weapons", ["Weapon", "Count", "Damage", "Notes"], rows))
    if ship.crew:
        rows = []
        for member in ship.crew:
            notes = [
                "real dice" if member.rolls_real_dice() else "",
                counted(member.last_resorts.left, "Last Resort") if member.last_resorts.full else "",
                "" if member.unhurt.on else "STATION HIT",
                "OUT" if member.out.on else "",
            ]
            rows.append([member.name, ship.station_name(member.station), ", ".join(filter(None, notes))])
        say_table(Table("Crew", ["Name", "Station", "Notes"], rows))
    for line in effect_lines(ship):
        say(line)


def _say_roster(board: Board, hidden: Container[str]) -> None:
    for side in board.sides:
        say(f"Side {board.title(SIDE + side)}", "bold")
        ships = [ship for ship in board.fight.ships if ship.side == side]
        widest = max(len(ship.id) for ship in ships)
        for ship in ships:
            if ship.presence == ABOARD:
                continue
            left, full = ship.hull()
            aboard = [craft.id for craft in ship.craft if craft.presence == ABOARD]
            notes = [
                "hidden from the players" if ship.id in hidden else "",
                "" if ship.fighting else _standing(ship).upper(),
                f"prize of {board.title(SIDE + captor)}" if (captor := prize_of(ship, board.fight)) else "",
                f"jump {ship.course.plotted} of {board.fight.helm.jump_checks}"
                if ship.fighting and ship.course.plotted
                else "",
                ship.squadron,
                f"{len(aboard)} craft aboard" if aboard else "",
                *(f"{member.name}'s station hit" for member in ship.crew if not member.unhurt.on),
                *(f"{member.name} is out" for member in ship.crew if member.out.on),
                *effect_lines(ship),
                *(board.game.draw(ship).alerts if ship.fighting else []),
            ]
            points = f"{bar(left, full, 20).plain}  {left:,} of {full:,} {board.game.unit}"
            say(f"  {ship.id:<{widest}}  {points}  {'; '.join(filter(None, notes))}".rstrip())


def say_status_json(board: Board, **more: Any) -> None:
    """Print the status ship by ship, because a fleet's regions can be too many to hold in memory at once."""
    print(json.dumps(fight_report(board) | more).removesuffix("}"), end=', "ships": {')
    for number, ship in enumerate(board.fight.ships):
        print(f"{', ' if number else ''}{json.dumps(ship.id)}: {json.dumps(ship_report(board, ship))}", end="")
    print("}}")


def say_status(board: Board, hidden: Container[str], drawn: list[Ship] | None = None, with_turn: bool = True) -> None:
    """The ships in `drawn`, or a small battle's, are drawn above the list of them all. `hidden` holds ids."""
    if drawn is None:
        present = [ship for ship in board.fight.ships if not ship.carrier]
        drawn = present if len(present) <= _DRAWN else []
    for ship in drawn:
        say_ship(board.game, ship, board.fight)
        say()
    _say_roster(board, hidden)
    for line in situation_lines(board):
        say(line)
    if board.fight.track is not None:
        say()
        say_plot(board)
    say_plans(board)
    if not with_turn:
        return
    say()
    say(moment(board), "bold")
    if not board.finished and len(waiting := turns(board)) > 1:
        names = [
            turn.name
            + (
                f" in the {when}"
                if board.game.phases and turn.beat != waiting[0].beat and (when := beat_name(board, turn.beat))
                else ""
            )
            for turn in waiting[1:]
        ]
        say(f"Then {listing(names)}")
