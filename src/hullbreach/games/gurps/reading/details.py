"""Hullbreach's own forum text, whose last lines hold the keys that its rows cannot."""

import json
from collections.abc import Sequence
from itertools import accumulate

from hullbreach.games.gurps.design.schema import GurpsDesign
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.games.gurps.telling.forum import DETAILS
from hullbreach.posts.account import Account, Keys
from hullbreach.posts.cleaning import Line

_WORKED_OUT = r"with armor density: secret number"
_DEEPEST = 12


def without_details(account: Account) -> tuple[Sequence[Line], Sequence[Line] | None]:
    """The listing's lines, and those from its figures under Armor Density on; None for anyone else's post."""
    lines = account.lines
    at = next((at for at, line in enumerate(lines) if line.match(f"{_WORKED_OUT}|{DETAILS}$")), None)
    return (lines, None) if at is None else (lines[:at], lines[at:])


def read_details(lines: Sequence[Line], slots: dict[str, Keys], account: Account) -> None:
    """Each is `key: JSON`, perhaps wrapped. It is read as it was pasted, since JSON can look like markup."""
    start = next((at + 1 for at, line in enumerate(lines) if line.fullmatch(DETAILS)), len(lines))
    entries: list[list[Line]] = []
    for line in lines[start:]:
        if line.match(r'[\w/]{1,40}:(?:$|\s(?:[\d"{\[-]|true|false))') or not entries:
            entries.append([])
        entries[-1].append(line)
    for entry in entries:
        text = " ".join(account.post.pasted(line).strip() for line in entry[:200]).partition(":")[2]
        key = entry[0].before(":").lower()
        try:
            value = json.JSONDecoder().raw_decode(text.strip())[0]
        except (ValueError, RecursionError):
            value = None
        shallow = max(accumulate((mark in "[{") - (mark in "]}") for mark in text), default=0) <= _DEEPEST
        if shallow and key in slots and isinstance(value, dict):
            slots[key].gaps.clear()
            slots[key].update(value)
            slots[key].cite("system", *entry[: len(entry) if text.endswith("}") else 1])
        elif shallow and value is not None and key in GurpsDesign.model_fields.keys() - {"rules", "name", *SECTIONS}:
            account.ship.read(key, value, entry[0])
        else:
            account.puzzle(entry[0])
