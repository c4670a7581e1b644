"""Reads a GURPS Spaceships hull listing, in the layouts of the books, the forums and the design tools."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from hullbreach.games.gurps.design.catalogue import row_named
from hullbreach.games.gurps.design.options import GurpsTables
from hullbreach.games.gurps.reading.details import read_details, without_details
from hullbreach.games.gurps.reading.fitting import Fitter, ask_for_absent, run_together
from hullbreach.games.gurps.reading.layouts import BRACKETED, DECKS, SPELLINGS, regular
from hullbreach.games.gurps.reading.listing import Listing
from hullbreach.games.gurps.reading.slots import fill, rows_of_a_list
from hullbreach.games.gurps.reading.stats import (
    LABELS,
    read_design,
    read_printed,
    read_sm,
    stats_in,
)
from hullbreach.games.gurps.reading.systems import Systems
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.posts.account import Account
from hullbreach.posts.cleaning import Line, Post
from hullbreach.posts.figures import decimal
from hullbreach.posts.layout import LONGEST
from hullbreach.posts.naming import UNNAMED, as_name, title_of
from hullbreach.posts.reader import Reader, sightings
from hullbreach.posts.text import Figure, Found, Text

_SYSTEM = r"\b(?:armou?r|control room|habitat|cargo|fuel tank|batter(?:y|ies)|reactor|engine|hangar)"
_ROW = rf"(?:{BRACKETED}|\n[-*• ]{{0,4}}(?:[1-6](?:-[1-6])?|core|\d\d? ?x)\W)[^\n\[]{{0,40}}?{_SYSTEM}"
_SECTION = (
    r"\b(?:front|forward|upper|cent(?:ral|er|re)|middle|rear|aft)(?: hull| section)?(?:\ssystems?)?"
    rf"[:\t\n][\s\S]{{0,60}}?{_SYSTEM}"
)
_SIGNS = r"\bdST/d?HP\b|\bdDR\b|\[core|\bcontrol room\b|\bSM ?\+?\d"
_NOT_OF_NAME = (
    r"\[(?:gurps|spaceships?)\]|\((?:TL|SM)[^()]{0,40}\)|,?\s?\b(?:TL|SM)\s?\+?\d[\d+^]{0,4}|,\s(?:un)?streamlined"
)
_ONLY_STATS = r"(?:TL|SM|(?:un)?streamlined|tons?|hull|[\W\d]){1,60}"
_FEATURED = r"\b(?:has|have|with|features?|includes?|equipped)\b"
_NOT_FEATURED = r"\b(?:no|not|without|lacks?|could|may|variants?|versions?|option\w*|some|unlike)\b|n't"
_COMPARED = {"dhp": "dHP", "ht": "HT", "hnd": "Hnd", "sr": "SR", "screen_ddr": "a force screen of dDR"}
_OVERRIDDEN = {"acceleration": "its acceleration in G", "delta_v": "its delta-V", "price": "its price"}
# How far a printed figure may be from the exact one.
_ROUNDING = 0.006


class GurpsReader(Reader):
    looks_for = 'a GURPS hull listing with rows such as "[1] Steel Armor" under "Front Hull"'
    titles = {"sm": "SM", "tl": "TL", "ddr": "dDR", "power": "Power Points"}
    once = (
        r"(?m)^[-*•#\t ]{0,6}(?:"
        + "|".join(
            f"(?P<{name}>{'|'.join(word for word in SPELLINGS if SPELLINGS[word] == name)})" for name in SECTIONS
        )
        + rf")(?: hull| section)?(?:\ssystems?)?[-:*•\s]{{1,16}}(?:\[1\b|1[-.:)\s][^\n/]{{0,30}}?{_SYSTEM})"
        # Alternity's rows have ratings such as 8/8/4.
        + r"(?![^\n]{0,60}\d/\d{1,3}/\d)"
    )
    block_line = rf"{BRACKETED}|(?:[1-6]|core)\W.{{0,40}}{_SYSTEM}|mounted:"

    def evidence(self, post: Post) -> int:
        rows, sections, signs = (sightings(pattern, post.text, 10) for pattern in (_ROW, _SECTION, _SIGNS))
        # Palladium's footnote marks look like slots, so those alone count for little.
        return rows + 2 * sections + 2 * signs if (rows or sections) and (signs or sections or rows > 2) else 0

    def name_of(self, post: Post, lines: Sequence[Line], above: int) -> Text:
        lore = [line for line in lines[:above] if not line.fullmatch("|".join([*SPELLINGS, _ONLY_STATS]))]
        if titles := [found[1] for line in lore if (found := line.fullmatch(r"(.{1,110}) \(TL ?\d\d?\^?\)"))]:
            return as_name(titles[-1].without(_NOT_OF_NAME, ""), UNNAMED)
        return as_name((title_of(lore) or Text()).without(_NOT_OF_NAME, ""), UNNAMED)

    def read(self, account: Account) -> None:
        ship, systems = account.ship, Systems(tuple(account.tables(GurpsTables).gurps_armor))
        lines, details = without_details(account)
        listing = Listing(regular(lines, account), systems)
        prose = listing.above + listing.below
        rows = listing.rows or rows_of_a_list(prose, systems, account)
        if not any(systems.named(row.text) for row in rows):
            raise self.nothing_found()
        stats = stats_in(prose, account)
        # In a stat line with a cell on each line, a column's title is no name.
        lore = list(takewhile(lambda line: not line.fullmatch("TL|dST/d?HP"), listing.above))
        ship["name"] = self.name_of(account.post, lore, len(lore))
        if ship["name"] == UNNAMED and stats["name"]:
            ship["name"] = as_name(stats["name"][0])
        read_printed(stats, account)
        sm = read_sm(stats, prose, account)
        read_design(stats, prose, [row.text for row in rows], account)

        ship["derive"] = True if details is None else None
        hardened = _read_features(prose, account, details is not None)
        fitter, fitted = Fitter(account, systems, sm, hardened), {}
        for name in SECTIONS:
            section = fill([row for row in rows if row.section == name], name, systems, account)
            ship[name] = ask_for_absent(name, section, account)
            fitted[name] = fitter.fit(name, section, [line for under, line in listing.weapons if under == name])
        fitter.fit_spinal()
        read_details(
            details or (),
            {one.handle: one for slots in fitted.values() for held in slots.values() for one in held},
            account,
        )
        for name in SECTIONS:
            run_together(ship[name], fitted[name])
        if (
            (thrusts := fitter.thrusts)
            and all(found for _, _, found in thrusts)
            and len({one[0] for one in thrusts}) == 1
        ):
            total = decimal(f"{sum(gravities for _, gravities, _ in thrusts):f}")
            account.overrides["acceleration"].append((total, Figure(0, *(found for _, _, found in thrusts))))
        _account_for_rest(listing, account)

    def compare(self, account: Account, stats: Mapping[str, Any]) -> bool:
        overrides, account.overrides = account.overrides, {}
        if [key for key, stated in overrides.items() if stated and _override(key, stated, stats[key], account)]:
            return True
        for key, figures in account.printed.items():
            computed = stats["book_ddr"][key] if key in SECTIONS else stats[key]
            for figure in figures if computed is not None else ():
                account.check(figure)
                # A heavy screen is twice as strong with a second Power Point, and a post may print either figure.
                if figure == computed or (key == "screen_ddr" and 2 * figure == computed):
                    continue
                if key in SECTIONS:
                    differs = f"dDR {figure:,} for the {key} hull, and its armour gives"
                else:
                    differs = f"{_COMPARED[key]} {figure:,}, and the rules give"
                account.warnings.append(f"The post prints {differs} {computed:,}, which is used.")
        return False


def _read_features(prose: Sequence[Line], account: Account, exported: bool) -> Found | None:
    """Returns where the post says that its armour is hardened."""
    items = [
        item for kind, value in map(LABELS.of, prose) if kind == "features" for item in value.trim(".").parts("[,;]")
    ]
    # Design tools write "hardenedArmor".
    items = [item.without(r"(?-i:(?<=[a-z])(?=[A-Z]))") for item in items]
    rows = account.tables(GurpsTables).gurps_features
    named = [(row_named(item, rows) or (exported and item), item) for item in items[:50]]
    # The books give them in a sentence: "It has artificial gravity and a stealth hull."
    for sentence in (one for line in prose[:200] for one in line[:LONGEST].parts(r"[.;]\s") if not items):
        if sentence.search(_FEATURED) and not sentence.search(_NOT_FEATURED):
            named += [(row, found[0]) for row in rows if (found := sentence.search(rf"\b{re.escape(row)}\b"))]
            if named:
                account.ship.assume("features", f'It has the features that this names: "{sentence[:120]}"')
                break
    account.ship.read("features", [name for name, _ in named if name], *(item for name, item in named if name))
    return next((found for item in items if (found := item.match("hardened"))), None)


def _override(key: str, stated: list[tuple[float, object]], computed: float | None, account: Account) -> bool:
    """A figure that the rules give too is left to them, so that it follows a change of design."""
    if account.ship.get(key) is not None or (
        computed is not None and all(abs(value - computed) <= _ROUNDING * computed for value, _ in stated)
    ):
        account.leave(Figure(0, *(source for _, source in stated)))
        return False
    what, parse = _OVERRIDDEN[key], lambda text: decimal(text.trim("$Gg"))
    for value, source in stated:
        account.ship.offer(key, what, value, parse, source)
    if key == "acceleration" and computed:
        account.ship.offer(key, f"{what}, going by its engines too", decimal(f"{computed:f}"), parse)
    return True


def _account_for_rest(listing: Listing, account: Account) -> None:
    if listing.headless and listing.rows and not listing.headings:
        account.ship.assume("front", "Rows under no heading are the front, central and rear hull, in that order")
    for word in dict.fromkeys(word for word in listing.headings if word in DECKS):
        account.ship.assume(DECKS[word], f'"{word.title()}" is the {DECKS[word]} hull')
    # The rest of what stands above the listing is lore.
    unplaced = [line for line in listing.above if line.match(BRACKETED) or line.search("/hp")]
    for line in [*unplaced, *listing.notes, *listing.below]:
        if line.search(r"workspace|technician|^(?:the |typical )?crew\b|^piloting/tl|^notes$"):
            account.leave(line)
        account.expect(line)


READER = GurpsReader()
