"""A design's stat line, as the books print it."""

from decimal import Decimal
from fractions import Fraction

from hullbreach.engine.drawing import Table, Worksheet
from hullbreach.games.gurps.design.catalogue import SAIL
from hullbreach.games.gurps.design.cells import MAGNITUDES
from hullbreach.games.gurps.design.density import Density
from hullbreach.games.gurps.design.drives import air_speed, move_of
from hullbreach.games.gurps.design.layout import Layout, hull_row
from hullbreach.games.gurps.design.prices import bill_of
from hullbreach.games.gurps.design.quarters import Occupancy, load_of, occupancy_of
from hullbreach.games.gurps.design.ratings import ftl_of, ratings_of
from hullbreach.games.gurps.design.review import levels_in
from hullbreach.games.gurps.rules.hull import SECTIONS

NONE = "-"


def decimal(number: Fraction | int, places: int = 2) -> str:
    """`1,815.8`. A figure below 1 keeps three digits, however small it is."""
    exactly = Decimal(number.numerator) / number.denominator
    places = max(places, 2 - exactly.adjusted()) if 0 < abs(exactly) < 1 else places
    return f"{exactly:,.{places}f}".rstrip("0").removesuffix(".")


def money(dollars: int) -> str:
    """`$42.5M`"""
    letter, size = next(((letter, size) for letter, size in MAGNITUDES.items() if abs(dollars) >= size), ("", 1))
    return f"{'-' if dollars < 0 else ''}${decimal(Fraction(abs(dollars), size), 4)}{letter}"


def tech_level(layout: Layout) -> str:
    """`10^` if anything in it is superscience."""
    levels = [level for fitted in layout.systems for _, level in levels_in(layout, fitted)]
    levels += [layout.tables.gurps_features[name].level for name in layout.features]
    return f"{layout.design.tl}{'^' if any(level.superscience for level in levels) else ''}"


def move_words(layout: Layout) -> str:
    """`1G/75 mps`, or `2G/c` if it needs no fuel."""
    move = move_of(layout)
    if not move.has_drive and layout.design.acceleration is None:
        return NONE
    if move.delta_v is not None:
        return f"{decimal(move.acceleration)}G/{decimal(move.delta_v)} mps"
    unlimited = move.drive is not None and SAIL not in move.drive.traits
    return f"{decimal(move.acceleration)}G" + ("/c" if unlimited else "")


def occupancy_words(occupancy: Occupancy) -> str:
    """A is accommodation, S is sealed, and V is vacuum support."""
    sleepers, stations, seats, stated = occupancy
    if stated is not None:
        return f"{stated:,}{'ASV' if sleepers else 'SV'}"
    if sleepers:
        return f"{sleepers:,}ASV" + (f"+{seats:,}SV" if seats else "")
    if seats:
        return f"{stations:,}+{seats:,}SV"
    return f"{stations:,}SV" if stations else "0"


def ddr_words(layout: Layout, multiplier: Fraction) -> str:
    figures = [f"{layout.ddr(name, multiplier):,}" for name in SECTIONS]
    return figures[0] if len(set(figures)) == 1 else "/".join(figures)


def top_air_speed(layout: Layout) -> int:
    return air_speed(layout) if layout.design.air_speed is None else layout.design.air_speed


def stat_line(layout: Layout, density: Density | None = None) -> dict[str, str]:
    """Each cell by its heading: the book's, or with that Armor Density."""
    design, hull, ratings = layout.design, hull_row(layout), ratings_of(layout)
    steered = move_of(layout).has_drive or design.hnd is not None or design.sr is not None
    ftl = ftl_of(layout).value
    return {
        "TL": tech_level(layout),
        "dST/HP": f"{hull.dhp:,}",
        "Hnd/SR": f"{int(ratings.hnd.value):+}/{ratings.sr.value}".replace("+0/", "0/") if steered else NONE,
        "HT": str(ratings.ht.value),
        "Move": move_words(layout),
        "LWt.": f"{hull.tons:,}",
        "Load": decimal(load_of(layout).value),
        "SM": f"{layout.combat_sm(density) if density else design.sm:+}",
        "Occ.": occupancy_words(occupancy_of(layout)),
        "dDR": ddr_words(layout, density.multiplier if density else Fraction(1)),
        "Range": f"{decimal(ftl)}x" if ftl else NONE,
        "Cost": money(bill_of(layout).total),
    }


def sheet_line(layout: Layout) -> Table:
    """The figures in play on one line, for a record sheet."""
    line = stat_line(layout, layout.in_play())
    return Table("Stat line in play", list(line), [list(line.values())])


def stat_table(layout: Layout) -> Worksheet:
    """A row for each cell, as twelve columns fit neither a terminal nor a phone."""
    book, dense = stat_line(layout), stat_line(layout, layout.density())
    rows = [[heading, cell, dense[heading]] for heading, cell in book.items()]
    note = "With Armor Density, SM is the size as a target."
    if not layout.options.armor_density:
        note = "Armor Density is off, so the book's figures are in play."
    return Worksheet("Stat line", ["", "Book", "Armor Density"], rows, note)
