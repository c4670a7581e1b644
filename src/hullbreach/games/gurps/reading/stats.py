"""The figures printed around a hull listing: in a stat line, as labels, or in prose."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hullbreach.engine.imports import Gap, Imported
from hullbreach.engine.posts import FIGURE, Line, number
from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.reading.batteries import table

_I = re.IGNORECASE
_HEADER = re.compile(r"\bd?ST\s?/\s?d?HP\b", _I)
_TITLES = r"d?ST/d?HP|d?HP|Hnd/SR|HT|Move|LWt|Load|SM|Occ|d?DR|Range|Cost|TL"
_LABELLED = re.compile(rf"(?:{_TITLES})\.?\s?[:=\t ]\s?[+-]?\d", _I)
_TITLE = re.compile(rf"({_TITLES})\.?", _I)
_NOISE = re.compile(r"\s?\[[\d, ]{1,9}\]|\*|\s(?=mps|tons?\b|g\b|c\b)", _I)
_DDR = r"(\d{1,3}(?:,\d{3})|\d{1,5})(?:\s?/\s?(\d{1,3}(?:,\d{3})|\d{1,5})\s?/\s?(\d{1,3}(?:,\d{3})|\d{1,5}))?(?![\d/])"
_GRAVITIES = r"(?<![\d.,])(\d{1,3},\d{3}|\d{1,5}(?:\.\d{1,6})?|\.\d{1,6})\s?G\b"
_SM = re.compile(r"\b(?:SM|size modifier)(?: of)?\s?[:=]?\s?\+?\s?(\d{1,2})(?![\d/])", _I)
_OF_THE_HULL = re.compile(r"\bhull|streamlined|-class\b|^\W{0,3}(?:SM|size)", _I)
_OF_ANOTHER = re.compile(r"\b(?:carr(?:y|ies|ying)|hangar|holds|launch|up to|against|than|dock)\w*\b[^.]{0,40}$", _I)
_STREAMLINED = re.compile(
    r"\b(un-?|non[- ]?|not (?:a |very )?|isn't )?streamlined\b(\??\s?[:=\t]\s?(?:no|false)\b)?", _I
)


@dataclass
class Stats:
    # By column title in lower case, without the "d".
    values: dict[str, str] = field(default_factory=dict)
    used: set[Line] = field(default_factory=set)
    # As the table's row has it.
    name: str = ""


def is_stat_line(text: str) -> bool:
    return bool(_HEADER.search(text) or (_LABELLED.match(text) and not re.match(r"d?dr\b", text, _I)))


def _key(title: str) -> str:
    return title.lower().rpartition("/")[2].removeprefix("d")


def stats_in(lines: Sequence[Line]) -> Stats:
    stats = Stats()
    header = next((at for at, line in enumerate(lines) if _HEADER.search(line.text[:1_000])), None)
    if header is not None:
        leading = [
            line for line in lines[max(header - 2, 0) : header] if re.fullmatch("TL|spacecraft|name", line.text, _I)
        ]
        _read_table([*leading, *lines[header : header + 40]], stats)
        stats.used.update(leading)
    for line in lines:
        if line not in stats.used and (is_stat_line(line.text) or _LABELLED.match(line.text.lstrip("*- "))):
            for title, value in re.findall(
                rf"\b({_TITLES})\.?\s?[:=\t ]\s?([+-]?[\d.][\d.,/]{{0,24}}\s?G?)", line.text[:1_000], _I
            ):
                stats.values.setdefault(_key(title), value.strip(" ,."))
                stats.used.add(line)
    return stats


def _read_table(lines: Sequence[Line], stats: Stats) -> None:
    """Names have spaces and cells may be blank, so the row is found by its Hnd/SR and not by counting."""
    words = [(line, word) for line in lines for word in _NOISE.sub("", line.text[:1_000]).split()]
    first = next((at for at, (_, word) in enumerate(words) if _HEADER.match(word)), len(words))
    end = next((at for at in range(first, len(words)) if not _TITLE.fullmatch(words[at][1])), len(words))
    titles = [_key(word.rstrip(".")) for _, word in words[first:end]]
    if titles[:3] != ["hp", "sr", "ht"]:
        return
    shapes = (r"\d[\d,/]{0,12}", r"[+-]?\d/\d|-{1,2}", r"\d\d?[a-z]{0,2}")
    start = next(
        (
            at
            for at in range(end, len(words) - 2)
            if all(re.fullmatch(shape, words[at + step][1], _I) for step, shape in enumerate(shapes))
        ),
        None,
    )
    if start is None:
        return
    row = words[start][0]
    # Unless each cell has a line of its own, the row ends with its line.
    cells = (
        words[start : start + len(titles)]
        if len(row.text.split()) == 1
        else [cell for cell in words[start:] if cell[0] == row]
    )
    values = [word for _, word in cells]
    stats.used |= {line for line, _ in words[first:start] + cells}
    stats.values |= dict(zip(titles[:4], values, strict=False))
    if len(values) == len(titles):
        stats.values |= dict(zip(titles, values, strict=True))
    else:
        signed = next((at for at, value in enumerate(values) if at > 2 and re.fullmatch(r"\+\d\d?", value)), None)
        sm = signed or next((at for at, value in enumerate(values) if at > 2 and _dhp_of(value) == values[0]), None)
        rest = values[sm + 1 :] if sm else values[4:]
        figures = [value for value in rest if re.fullmatch(_DDR, value)]
        stats.values |= {"sm": values[sm]} if sm else {}
        if ddr := next(
            (value for value in figures if "/" in value), rest[0] if sm and len(rest) == 1 and figures else ""
        ):
            stats.values["dr"] = ddr
    lead = [word for line, word in words[end:start] if line == row or len(row.text.split()) == 1]
    if lead and re.search(r"\bTL\b", lines[0].text, _I) and re.fullmatch(r"\d\d?\^?", lead[0]):
        stats.values["tl"] = lead.pop(0).rstrip("^")
    stats.name = " ".join(lead)


def _dhp_of(sm: str) -> str:
    return str(table("gurps_hulls").get(f"+{sm}", [0, 0, ""])[2])


def _figure(text: str) -> int | None:
    found = re.search(FIGURE, text.rpartition("/")[2], _I)
    return number(found[0]) if found else None


def read_printed(stats: Stats, imported: Imported) -> None:
    values = stats.values
    imported.printed |= {"dhp": _figure(values.get("hp", "")), "ht": _figure(values.get("ht", ""))}
    if handling := re.match(r"[+-]?\d(?=/\d)", values.get("sr", "")):
        imported.printed["hnd"] = int(handling[0])
    if found := re.match(_DDR, values.get("dr", "")):
        imported.printed["ddr"] = [number(figure or found[1]) for figure in found.groups()]


def read_sm(stats: Stats, prose: Sequence[Line], imported: Imported, answers: Mapping[str, str]) -> int | None:
    mentions = [(line, found) for line in prose for found in _SM.finditer(line.text)]
    own = [
        (line, found)
        for line, found in mentions
        if not _OF_ANOTHER.search(line.text[max(found.start() - 60, 0) : found.start()])
    ]
    own.sort(key=lambda one: not _OF_THE_HULL.search(one[0].text[max(one[1].start() - 60, 0) : one[1].end() + 30]))
    stated = list(dict.fromkeys(int(found[1]) for _, found in own))
    sized, why = _sm_by_size(stats, prose, imported)
    if column := re.fullmatch(r"\+?(\d\d?)", stats.values.get("sm", "")):
        stated = list(dict.fromkeys([int(column[1]), *stated]))
    elif sized in stated and not _OF_THE_HULL.search(own[0][0].text[:200]) and len(own[0][0].text) > 80:
        stated.sort(key=lambda sm: sm != sized)
    answer = answers.get("sm")
    if answer is None and not stated and sized is None:
        answer = imported.ask(answers, Gap("sm", "What is the ship's SM, from +4 to +15?", ("sm",)))
    if answer is not None:
        given = re.fullmatch(r"(?:sm ?)?\+?(\d\d?)", answer, _I)
        if not given or not _dhp_of(str(int(given[1]))):
            raise HullbreachError(f'"{answer[:40]}" is no SM of a hull. Give one from +4 to +15.')
        if stated and stated[0] != int(given[1]):
            imported.warnings.append(f"The post has SM +{stated[0]}, and you gave SM +{int(given[1])}.")
        imported.read.append(f"SM +{int(given[1])}, as you gave it")
        return int(given[1])
    if stated:
        imported.read.append(f"SM +{stated[0]}")
        if len(stated) > 1:
            imported.assume(("sm",), f"SM +{stated[0]} is the ship's, though SM +{stated[1]} is mentioned too")
        return stated[0]
    if sized is not None:
        imported.assume(("sm",), f"SM +{sized}, which is not stated, from its {why}")
    return sized


def _sm_by_size(stats: Stats, prose: Sequence[Line], imported: Imported) -> tuple[int | None, str]:
    hulls = table("gurps_hulls")
    dhp, tons = imported.printed["dhp"], _figure(stats.values.get("lwt", ""))
    for line in prose if tons is None else ():
        if found := re.search(
            rf"({FIGURE})[\s-]ton\s(?:[a-z]{{2,14}}\s)?hull|hull of ({FIGURE}) tons", line.text[:2_000], _I
        ):
            tons = number(found[1] or found[2])
            break
    for column, figure, why in ((2, dhp, f"dHP of {dhp}"), (0, tons, f"{tons or 0:,} tons")):
        if sm := next((key for key, row in hulls.items() if row[column] == figure), None):
            return int(sm), why
    return None, ""


def read_design(stats: Stats, prose: Sequence[Line], rows: Sequence[str], imported: Imported) -> None:
    """Tech level, streamlining and acceleration."""
    data = imported.data
    texts = [line.text for line in prose]
    level = next(
        (
            found
            for text in texts
            if (found := re.search(r"\b(?:TL|tech(?:nology)? level)\s?[:=]?\s?(\d\d?)(?:\+(\d))?(?!\d)", text, _I))
        ),
        None,
    )
    if stats.values.get("tl", "").isdecimal() or level:
        data["tl"] = (
            int(level[1]) + int(level[2] or 0)
            if level and not stats.values.get("tl", "").isdecimal()
            else int(stats.values["tl"])
        )
        imported.read.append(f"TL{data['tl']}")
    else:
        imported.assume(("tl",), "TL10, as none is given")

    shapes = [
        not (found[1] or found[2])
        for text in [*texts, *rows]
        for found in _STREAMLINED.finditer(text)
        if not _OF_ANOTHER.search(text[max(found.start() - 60, 0) : found.start()])
    ]
    data["streamlined"] = shapes[0] if shapes else any(re.search(r"\bwinged\b", text, _I) for text in texts)
    shape = "streamlined" if data["streamlined"] else "unstreamlined"
    if len(set(shapes)) == 1:
        imported.read.append(f"The hull is {shape}")
    else:
        imported.assume(("streamlined",), f"The hull is {shape}; the post says {'both' if shapes else 'neither'}")

    move = re.search(_GRAVITIES, stats.values.get("move", ""), _I)
    said = next(
        (found for text in texts if (found := re.search(rf"accel\w{{0,8}}(?: of| is|:)?\s{_GRAVITIES}", text, _I))),
        None,
    )
    if found := move or said:
        data["acceleration"] = float(found[1].replace(",", ""))
        imported.read.append(f"Acceleration {data['acceleration']:g}G")


def gravities_in(text: str) -> float | None:
    found = re.search(_GRAVITIES, text, _I)
    return float(found[1].replace(",", "")) if found else None
