"""What a post says of the whole ship: in a stat line, under labels, or in prose."""

from collections import defaultdict
from collections.abc import Sequence

from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.design.options import GurpsTables
from hullbreach.games.gurps.rules.hull import SECTIONS
from hullbreach.names import whole
from hullbreach.posts.aboard import ABOARD, price_in, read_aboard
from hullbreach.posts.account import Account
from hullbreach.posts.cleaning import Line
from hullbreach.posts.figures import DECIMAL, FIGURE, decimal, number, numbers
from hullbreach.posts.layout import LONGEST, Labels
from hullbreach.posts.text import Figure, Found, Text, joined, positions

LABELS = Labels(**ABOARD, features=r"(?:design |special )?(?:features|options|switches)")
GRAVITIES = rf"({DECIMAL})\s?G\b"
_N = r"\d[\d,]{0,12}"
# Each column of a stat line: its title, and the shape of what stands under it.
_COLUMNS = {
    "tl": ("TL", r"\d\d?(?:\+\d)?\^?"),
    "name": ("(?:space)?(?:craft|ship)|name|vehicle|class", r"[^\n\t]{1,60}?"),
    "hp": (r"d?ST\s?/\s?d?HP|d?HP", rf"(?:{_N}/)?{_N}"),
    "hnd": ("H(?:nd)?/SR", r"[+-]?\d\d?/\d"),
    "ht": ("HT", r"\d\d?[a-z]{0,2}"),
    "move": ("Move", r"[\d.,]{1,12}\s?G?(?:\s?/\s?(?:[\d.,]{1,12}(?:\s?(?:mps|c)\b)?|c\b|\S{1,3}))?"),
    "tons": (r"LWt\.?", r"\d[\d,.]{0,12}[km]?(?: ?tons?\b)?"),
    "load": ("Load", r"\d[\d,.]{0,12}[km]?(?: ?tons?\b)?"),
    "sm": ("SM", r"\+?\d\d?"),
    "occ": (r"Occ\.?", r"\d[\d,+ASV]{0,24}"),
    "ddr": ("d?DR", rf"{_N}(?:\s?/\s?{_N}){{0,2}}"),
    "range": ("Range", r"\d{1,3}x|[\d,.]{1,12}"),
    "price": ("Cost", r"\$?\d[\d,.]{0,14}(?:\s?(?:[mb]illion|[kmbt])\b)?"),
}
_TITLE = "|".join(rf"(?P<{name}>{title})(?![\w/])" for name, (title, _) in _COLUMNS.items())
_ANY_TITLE = "|".join(title for title, _ in _COLUMNS.values())
_HEADER = rf"(?<!\S)(?:(?:{_ANY_TITLE})\s{{1,3}}){{4,14}}"
_LABELLED = "|".join(
    rf"\b(?:{title})\s?[:=\s]\s?(?P<{name}>{shape})(?!\d)"
    for name, (title, shape) in _COLUMNS.items()
    if name != "name"
)
_FOOTNOTE_MARK = r"\*{0,3}(?:\s?\[[\d, ]{1,9}\])?"
_SM = r"\b(?:SM|size modifier)(?: of)?\s?[:=]?\s?\+?\s?(\d{1,2})(?![\d/])"
_OF_ANOTHER = (
    r"\b(?:carr(?:y|ies|ying)|hangars?|holds|launch(?:es)?|up to|against|than|dock(?:s|ing)?|room for)\b"
    r"(?:[^.,;(]{0,40}|[^.]{0,40}(?:\band|\bor) [^.,;]{0,12})$"
)

Stats = dict[str, list[Text]]


def is_stat_line(text: Text) -> bool:
    labelled = (found := text.match(_LABELLED)) and found.kind != "ddr"
    return bool(labelled or text[:LONGEST].search(r"\bd?ST\s?/\s?d?HP\b|\bH(?:nd)?/SR\b"))


def stats_in(lines: Sequence[Line], account: Account) -> Stats:
    """The text under each column's name, as often as it is given."""
    stats: Stats = defaultdict(list)
    first = next((at for at, line in enumerate(lines) if line[:LONGEST].search(r"\bd?HP\b")), len(lines))
    near = [line[:LONGEST] for line in lines[max(first - 2, 0) : first + 40] if not line.match("piloting/")]
    if (header := joined(near, "\n").search(_HEADER)) and (row := _row_under(header)):
        account.check(header)
        for name, cell in row.items():
            stats[name].append(cell)
    tabled = set(positions(*(cells[0] for cells in stats.values())))
    for line in lines:
        if (is_stat_line(line) or line.match(_LABELLED)) and tabled.isdisjoint(line.at[:LONGEST]):
            for found in line[:LONGEST].every(_LABELLED):
                stats[found.kind].append(found[found.kind].trim(",."))
    for cell in (*stats["load"], *stats["occ"], *stats["range"]):
        account.leave(cell)
    return stats


def _row_under(header: Found) -> dict[str, Text]:
    """Names have spaces, cells may be blank and each may have a line, so they are told apart by their shapes."""
    names = list(dict.fromkeys(found.kind for found in header[0].every(_TITLE)))
    cells = [rf"(?:(?P<{name}>{_COLUMNS[name][1]})|-{{1,2}}|n/a){_FOOTNOTE_MARK}(?:\s{{1,3}}|$)" for name in names]
    needed = [
        cell if name in ("tl", "hp", "hnd", "ht") else f"(?:{cell})?" for name, cell in zip(names, cells, strict=True)
    ]
    for end in (r"(?:(?<=\n)|$)", ""):
        if "hp" in names and (row := header.after[:LONGEST].search(r"(?<!\S)" + "".join(needed) + end)):
            return {name: row[name] for name in names if row[name]}
    return {}


def _own(lines: Sequence[Text], pattern: str) -> list[Found]:
    """The mentions that are of this ship, and not of one that it carries or fights. Its title is always its own."""
    return [
        found
        for at, line in enumerate(lines)
        for found in line.every(pattern)
        if (not at and len(line.split()) < 9 and not line.endswith("."))
        or not (found.lead(60).search(_OF_ANOTHER) or found.lead(1) == "[" or _many(found))
    ]


def _many(found: Found) -> object:
    return found.after[:20].match(r" (?:ships|craft|vessels|targets|fighters|shuttles|boats|each|systems|or )")


def read_sm(stats: Stats, prose: Sequence[Line], account: Account) -> int | None:
    ship, tables = account.ship, account.tables(GurpsTables)

    def hull_sm(answer: Text) -> int:
        given = answer.fullmatch(r"(?:sm ?)?\+?(\d\d?)")
        if not given or int(given[1]) not in tables.gurps_hulls:
            raise HullbreachError(f'"{answer[:40]}" is no SM of a hull. Give one from +4 to +15.')
        return int(given[1])

    stated = [number(cell) for cell in stats["sm"]] + [number(found[1]) for found in _own(prose, _SM)]
    tons = [figure for cell in stats["tons"] for figure in numbers(cell, f"({FIGURE})")]
    hull_tons = rf"({FIGURE})[\s-]ton\s(?:[a-z]{{2,14}}\s)?hull|hull of ({FIGURE}) tons"
    tons += [figure for line in prose if "ton" in line.lower() for figure in numbers(line, hull_tons)]
    by_size = (
        {row.dhp: sm for sm, row in tables.gurps_hulls.items()},
        {r.tons: sm for sm, r in tables.gurps_hulls.items()},
    )
    sized = [
        (Figure(int(sms[figure]), figure), f"{figure:,} {unit}")
        for figures, sms, unit in zip((account.printed["dhp"], tons), by_size, ("dHP", "tons"), strict=True)
        for figure in figures
        if figure in sms
    ]
    for sm in [*stated, *(sm for sm, _ in sized)][:50]:
        ship.offer("sm", "the ship's SM", sm, hull_sm)
    if sized and not stated:
        ship.assume("sm", f"SM +{ship['sm']}, which is not stated, from its {sized[0][1]}")
    if "sm" not in ship:
        ship["sm"] = ship.ask("sm", "What is the ship's SM, from +4 to +15?", hull_sm)
    elif (given := ship.given("sm", hull_sm)) is not None:
        ship["sm"] = given
        if stated and given not in stated:
            account.warnings.append(f"The post has SM +{stated[0]}, and you gave SM +{given}.")
    return None if ship["sm"] is None else int(ship["sm"])


def read_printed(stats: Stats, account: Account) -> None:
    printed = account.printed
    printed["dhp"] += [figure for cell in stats["hp"] for figure in numbers(cell, f"({_N})$")]
    printed["ht"] += [figure for cell in stats["ht"] for figure in numbers(cell, r"(\d+)")]
    printed["hnd"] += [figure for cell in stats["hnd"] for figure in numbers(cell, r"([+-]?\d+)/")]
    for cell in stats["ddr"]:
        if len(figures := numbers(cell, f"({_N})")) != 2:
            for section, figure in zip(SECTIONS, figures * 3, strict=False):
                printed[section].append(figure)
    printed["sr"] += [figure for cell in stats["hnd"] for figure in numbers(cell, r"/(\d+)")]


def read_design(stats: Stats, prose: Sequence[Line], rows: Sequence[Text], account: Account) -> None:
    """Tech level, streamlining, acceleration, price and those aboard."""
    ship = account.ship
    levels = [
        found[1] for found in _own(prose, r"(?<!/)\b(?:TL|tech(?:nology)? level)\s?[:=]?\s?(\d\d?(?:\+\d)?)(?!\d)")
    ]
    # Further down, a TL is mostly that of one system.
    for level in [*stats["tl"][:1], *levels[:1]]:
        ship.offer("tl", "its TL", Figure(sum(numbers(level, r"(\d+)")), level), whole)
    if "tl" not in ship:
        ship.assume("tl", "TL10, as none is given")

    streamlined = r"\b(un-?|non[- ]?|not (?:a |very )?|isn't )?streamlined\b(\??\s?[:=\t]\s?(?:no|false)\b)?"
    for found in _own([*prose, *rows], streamlined)[:20]:
        ship.offer(
            "streamlined", "whether it is streamlined", not found.groups, lambda text: bool(text.match("y|true")), found
        )
    if "streamlined" not in ship:
        ship["streamlined"] = any(line.search(r"\bwinged\b") for line in prose)
        ship.assume(
            "streamlined", f"The hull is {'' if ship['streamlined'] else 'un'}streamlined; the post says neither"
        )

    moves = [move for cell in stats["move"] if (move := cell.match(GRAVITIES))]
    for found in moves or _own(prose, rf"accel\w{{0,8}}(?: of| is|:)?\s{GRAVITIES}")[:1]:
        account.overrides["acceleration"].append((decimal(found[1]), found))
    for found in (found for cell in stats["move"] for found in cell.every(rf"/\s?({DECIMAL})\s?mps")):
        account.overrides["delta_v"].append((decimal(found[1]), found))
    for found in _own(prose, rf"\bdelta[ -]?v(?: of| is|:)?\s({DECIMAL})\s?mps")[:1]:
        account.overrides["delta_v"].append((decimal(found[1]), found))
    account.overrides["price"] += [(price, price) for cell in stats["price"] for price in price_in(cell)]
    for line in prose:
        kind, value = LABELS.of(line)
        if kind in ABOARD and not (kind == "price" and stats["price"]) and not read_aboard(kind, value, account):
            account.leave(line)
