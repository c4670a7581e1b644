"""The figures in a weapon's prose: damage, rate of fire, payload and bonuses."""

import re
from typing import NamedTuple

from hullbreach.dice.notation import parse_dice
from hullbreach.engine.posts import COUNT, FIGURE, masked, number
from hullbreach.errors import HullbreachError

_I = re.IGNORECASE
_MD = r"m\.? ?d\b\.?(?: ?c\b\.?)?"
_FACTOR = r"(?:\d{1,3}(?:,\d{3}|[ .]000){1,3}|\d{1,10})(?: ?(?:thousand|million|billion|k)\b)?"
DICE = re.compile(
    rf"(?<![\w.])(?P<dice>\d{{0,4}}d\d{{1,3}}(?:\s?(?:[x*]|times)\s?{_FACTOR})?(?:(?:\s?\+\s?|-){_FACTOR}(?!d\d))?)"
    r"(?![\d]|\s?%|\s(?:minutes?|melees?|hours?|feet|ft|miles?|seconds?)\b)",
    _I,
)
MISSILE = re.compile(r"(?<!anti-)(?<!anti )\b(?:(?:mini|micro)?missile|torpedo|rocket|bomb|icbm|[sml]rm)(?:e?s)?\b", _I)
GUN = re.compile(r"laser|cannon|gun|beam|blaster", _I)
_FLAT = re.compile(rf"(?<![\w+-])(?P<dice>{FIGURE})(?=\s?{_MD}|\.?$)", _I)
# What follows dice that were cut off or mistyped, or that go on in a way that was not read.
_BROKEN = re.compile(r"\s?(?:[x*+](?![a-z]{2})|times\b)|,\d{1,2}(?![\dd])|(?!md|sdc)[a-z]", _I)
_CLAUSE = re.compile(r";|\.\s|,\s|\sor\s|\sand\s|(?<![a-z])/|/(?=\s?\d)|\t|\((?![^()]{0,200}\))(?=[a-z])", _I)
# "M.D." ends a sentence only where what follows cannot go on with it.
_UNIT_WITHIN = re.compile(
    rf"{_MD}(?!\.?\s?c\b)(?!\.)(?=\S|$|\s(?:\(|(?:per|each|for|to|in|with|at|from|on|if|when|or|and)\b"
    r"|(?:single|double|dual|twin|triple|quad)(?:\s[a-z]{3,9})?(?:[.,;]|$|\sor\b)))",
    _I,
)
_NO_LABEL = re.compile(
    rf"\b(?:{_MD}|(?:mega-)?damage|points?|per|an?|the|each|for|of|does|do|inflicts?|or|and|is|with|from|if|when"
    r"|varies|types?|typical(?:ly)?|usually|commonly|but|to)\b|[()\[\]:;,.=*]|(?<!\w)-|-(?!\w)",
    _I,
)
_PER_ROUND = r"(?:per|an?|each|every|/|in (?:a|one))\s?(?:melee|round|turn)"
_SHOTS = r"times?|shots?|blasts?|attacks?|bursts?|volleys?|salvos?|actions?|pulses?"
_RATE = re.compile(
    rf"(?:\b(once|twice|thrice)|({COUNT})x?)(?:\s\(\d{{1,3}}\))?(?:\s(?:[a-z]{{2,9}}\s)?(?:{_SHOTS}))?"
    rf"(?:\s(?:per|each|for each) [a-z]{{3,10}},?)?(?:\seach)?\s?{_PER_ROUND}",
    _I,
)
_SLOW = re.compile(
    rf"\b(?:every|per|each)\s(?:(?:other|second|third|(?!one\b|1\b){COUNT})\s(?:melee|round)(?!\sburst)"
    rf"|(?:{COUNT}\s)?(?:minute|hour|day))",
    _I,
)
_PAUSE = re.compile(
    r"\b(?:melee|round|minute)s?\sto\s(?:re)?(?:load|charge|cool)"
    r"|\b(?:reload|recharg|cool)\w{0,4}\s(?:time|takes|for|down)",
    _I,
)
_GUNNER = re.compile(r"\b(?:equal|same as|hand[\s-]to[\s-]hand|h2h|hth|eg?chh|gunner|pilot|operator|standard)", _I)
_VOLLEY = re.compile(
    rf"(?:volleys?|salvos?)\s(?:of\s)?(?:up to\s)?((?:(?:\d{{1,4}}\b|{COUNT}|all\b)(?!\s(?:times|volleys))"
    r"(?:\s\(\d{1,4}\))?(?:,?\s(?:or|and|to)\s(?:up to\s)?|,\s?|\s?[-/]\s?|\s(?=all\b|\d))?){1,16})",
    _I,
)
_AT_ONCE = re.compile(rf"({COUNT})\s(?:missiles\s)?(?:at a time|at once|per volley|missile volleys?)", _I)
_IN_A_ROUND = re.compile(rf"({COUNT})\s(?:missiles|torpedoes|rockets)\s(?:each\s)?{_PER_ROUND}", _I)
_AMOUNT = rf"({COUNT})(?:\s\(\d{{1,6}}\))?(?:\s(?!each|per|total|in\b|on\b|for\b)[a-z-]{{2,20}}){{0,5}}"
_EACH = [
    re.compile(rf"{_AMOUNT}\s?(?:(?:(?:in|on|for)\s)?each\b|apiece|(?:per\s|/)(?!burst|melee|round|volley|shot))", _I),
    re.compile(rf"\beach\s(?:[a-z-]{{2,20}}\s){{0,4}}(?:holds|has|carries|contains|with)\s({COUNT})", _I),
]
_TOTAL = [
    re.compile(rf"\btotal(?: of|:)\s({COUNT})", _I),
    re.compile(rf"{_AMOUNT}\s(?:(?:in )?total|in all|altogether)", _I),
]
_BURSTS = re.compile(rf"({COUNT})\s(?:[a-z]{{3,6}}\s)?(?:bursts|blasts|shots)\b\)?(\s(?:each|per|total|in all))?", _I)
_SKILLS = r"(?:strike|hit|parry|(?:auto(?:matic)?[\s-])?dodge|roll|initiative|init)"
_BONUS = re.compile(
    rf"([+-])\s?(\d{{1,2}})(?:\sbonus)?\s((?:(?:to |on |for )?{_SKILLS}\b(?:,?\s(?:and|or|&)\s|,\s|/)?){{1,6}})"
    rf"|\b({_SKILLS})(?:\sbonus)?(?:\sof)?\s?[:=]?\s?([+-])(\d{{1,2}})\b(?!\s(?:to|on)\b|%)",
    _I,
)
_LIMIT = re.compile(
    r"\s?(?:against|vs|versus|when|while|if|at|beyond|within|only|for each|(?:star)?fighters?|small|large|capital"
    r"|moving|targets?|missiles|anything|ships|with (?:an? )?(?:single|aimed|called|burst))\b[^.,;()]{0,60}",
    _I,
)


class Damage(NamedTuple):
    dice: str
    # "twin blast" or "plasma": the words of its clause.
    label: str
    clause: str


def damages(text: str) -> list[Damage] | None:
    """Each damage in the text; None if one of them cannot be read whole."""
    found = list(DICE.finditer(text)) or list(_FLAT.finditer(masked(text)))
    if len(found) > 20:
        return None
    mask = _UNIT_WITHIN.sub(lambda unit: "_" * len(unit[0]), text)
    label_first = len(found) > 1 and bool(_label(text[: found[0].start()])) and not _label(text[found[-1].end() :])
    results, start = [], 0
    for at, match in enumerate(found):
        dice = _dice(match)
        if not dice:
            return None
        limit = found[at + 1].start() if at + 1 < len(found) else len(text)
        stop = _CLAUSE.search(mask, match.end(), limit)
        end = stop.start() if stop else match.end() if label_first else limit
        before = _CLAUSE.split(mask[start : match.start()])[-1]
        before, behind = text[match.start() - len(before) : match.start()], text[match.end() : end]
        clause = f"{before}{match[0]}{behind}".strip(" ,.;")
        clause = clause if "(" in clause else clause.rstrip(")")
        results.append(Damage(dice, _label(before) or _label(behind), clause))
        start = end
    return results


def _dice(match: re.Match[str]) -> str:
    written = re.sub(r"\s?(?:[x*]|times)\s?", "x", match["dice"].lower()).replace("d", "D", 1)
    if match.re is _FLAT:
        return str(number(match["dice"]) or "")
    written = re.sub(r"\s?\+\s?", "+", re.sub(r"[ .]000", ",000", written)).replace("thousanD", "thousand")
    if _BROKEN.match(match.string, match.end()) or written.endswith("x1"):
        return ""
    try:
        parse_dice(written)
    except HullbreachError:
        return ""
    return written


def _label(text: str) -> str:
    text = re.sub(r"(?i)\(?counts as.{0,60}|^\s?[a-h][.)]\s", "", text)
    return " ".join(_NO_LABEL.sub(" ", text).lower().split()[:5])


def volley(text: str) -> tuple[int | None, bool, str]:
    """The largest volley, whether all can go at once, and the rest of the text."""
    lists = " ".join(found[1] for found in _VOLLEY.finditer(text))
    rest = " ".join(_VOLLEY.sub("salvo ", text).split())
    sizes = [number(size) for size in re.findall(rf"\d{{1,4}}|{COUNT}", lists, _I) + _AT_ONCE.findall(rest)]
    if max(sizes, default=1) == 1:
        sizes += map(number, _IN_A_ROUND.findall(rest))
    return max(sizes, default=None), bool(re.search(r"\ball\b", lists, _I) or "all at once" in text.lower()), rest


def rate(text: str) -> int | str | None:
    """Shots a round, "gunner", or "slow" for less than one a round."""
    stated, gunner, slow = _RATE.search(text), _GUNNER.search(text), _SLOW.search(text)
    if slow and not (stated and stated.start() < slow.start()):
        return "slow"
    if gunner and (not stated or gunner[0].lower() in ("equal", "same as") or "(" in text[: stated.start()]):
        return "gunner"
    if stated:
        return ("once", "twice", "thrice").index(stated[1].lower()) + 1 if stated[1] else number(stated[2])
    if re.search(r"per (?:melee )?(?:attack|action)|counts as (?:one|a|1)", text, _I):
        return "gunner"
    alone = re.fullmatch(rf"({COUNT})\.?", text, _I)
    return number(alone[1]) if alone else None


def pauses(text: str) -> bool:
    """Whether the weapon must wait to reload or recharge."""
    return bool(_PAUSE.search(text))


def payload(text: str) -> tuple[int, str] | None:
    """A number of shots, and whether it is for `each`, the `total`, or unsaid."""
    if bursts := _BURSTS.search(text):
        scope = (bursts[2] or "").strip().lower()
        each = scope in ("each", "per") or (not scope and any(pattern.search(text) for pattern in _EACH))
        return number(bursts[1]), "each" if each else "total" if scope else ""
    for scope, patterns in (("each", _EACH), ("total", _TOTAL)):
        for pattern in patterns:
            if found := pattern.search(text):
                return number(found[1]), scope
    first = re.search(COUNT, text, _I)
    return (number(first[0]), "") if first else None


def sharers(text: str) -> int:
    """How many launchers `64, or 32 per launcher` makes; 1 if the text does not tell."""
    figures = [number(figure) for figure in re.findall(COUNT, text, _I)]
    each = payload(text)
    if len(figures) != 2 or not each or each[1] != "each" or not 0 < each[0] < max(figures) or "burst" in text.lower():
        return 1
    count, spare = divmod(max(figures), each[0])
    return 1 if spare or count > 100 else count


def strikes(text: str) -> list[tuple[int, str]]:
    """Each bonus to strike, with the words that limit it, as in `-2 to strike fighters`."""
    found = []
    for match in _BONUS.finditer(text):
        limit = _LIMIT.match(text, match.end())
        found += [(value, limit[0].strip() if limit else "") for value in bonuses(match[0]).get("strike", [])]
    return found


def bonuses(text: str) -> dict[str, list[int]]:
    """`+1 to strike and dodge` as the bonuses to each, in the order given."""
    found: dict[str, list[int]] = {}
    for match in _BONUS.finditer(text):
        value = int(match[1] + match[2] if match[1] else match[5] + match[6])
        for skill in re.findall(r"strike|hit|dodge|init", (match[3] or match[4]).lower()):
            found.setdefault({"hit": "strike", "init": "initiative"}.get(skill, skill), []).append(value)
    return found
