"""A design's figures: by the book and by Armor Density, with how each was reached."""

from collections import defaultdict
from fractions import Fraction

from hullbreach.engine.drawing import Table
from hullbreach.engine.game import Figures
from hullbreach.engine.steps import Log
from hullbreach.games.gurps.design.density import Density, Row, ddr_chart, mixed, next_row, read, sm_chart, times
from hullbreach.games.gurps.design.drives import move_of
from hullbreach.games.gurps.design.framing import screen_ddr
from hullbreach.games.gurps.design.layout import Layout, hull_row, layout_of
from hullbreach.games.gurps.design.power import power_budget
from hullbreach.games.gurps.design.prices import bill_of
from hullbreach.games.gurps.design.quarters import load_of, occupancy_of, workspaces_of
from hullbreach.games.gurps.design.ratings import air_handling, complexity_of, ftl_of, ratings_of, sensors_of
from hullbreach.games.gurps.design.review import review
from hullbreach.games.gurps.design.tally import Tally
from hullbreach.games.gurps.rules.hull import SECTIONS, WHOLE
from hullbreach.games.gurps.rules.loads import BANDS, ONE_MPS
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.weapons import Battery
from hullbreach.games.gurps.telling.forum import forum_text
from hullbreach.games.gurps.telling.phrases import damage_words
from hullbreach.games.gurps.telling.stat_line import stat_line, stat_table, top_air_speed
from hullbreach.games.gurps.telling.working import bill_table, house_origin, price_origin, tell_design
from hullbreach.names import counted, listing

# The one number that would miss its own row if the article's decimals were read literally.
_EXACT_THIRD = Fraction(-490, 3)


def figures(ship: GurpsShip) -> Figures:
    layout = layout_of(ship)
    log = Log()
    _tell_number(log, ship.id, layout)
    _tell_charts(log, ship, layout)
    tell_design(log, ship.id, layout)
    tables = [side_by_side(layout), stat_table(layout), bill_table(layout)]
    stats = _stats(ship, layout) | _design_stats(layout)
    return Figures(stats, log.steps, tables, layout.warnings + review(layout), forum_text(layout))


def _stats(ship: GurpsShip, layout: Layout) -> dict[str, object]:
    design, row, density = layout.design, hull_row(layout), layout.in_play()
    return {
        "sm": design.sm,
        "combat_sm": ship.combat_sm,
        "dhp": ship.dhp.full,
        "ht": ship.ht,
        "hnd": ship.hnd,
        "sr": int(ratings_of(layout).sr.value),
        "tons": row.tons,
        "secret_number": str(density.number),
        "ddr_multiplier": float(density.multiplier),
        "ddr": {section.name: section.ddr for section in ship.frame.sections},
        "book_ddr": {name: layout.book_ddr(name) for name in SECTIONS},
        "screen_ddr": max((part.ddr for part in ship.frame.parts), default=0),
        "power_points": sum(part.power for part in ship.frame.plants) / WHOLE,
        "volume": round(float(density.volume), 4),
        "length_yd": round(row.length * density.scale, 1),
        "book_length_yd": row.length,
        "charts": {
            "ddr": _chart(ddr_chart(layout.tables), density.number),
            "sm": _chart(sm_chart(layout.tables), density.number),
        },
    }


def _design_stats(layout: Layout) -> dict[str, object]:
    def number(tally: Tally | None) -> int | None:
        return None if tally is None else int(tally.value)

    move = move_of(layout)
    air_hnd, air_sr = air_handling(layout)
    return {
        "price": bill_of(layout).total,
        "price_origin": price_origin(layout),
        "acceleration": float(move.acceleration),
        "delta_v": None if move.delta_v is None else float(move.delta_v),
        "load": float(load_of(layout).value),
        "occupancy": occupancy_of(layout).people,
        "ftl": float(ftl_of(layout).value),
        "workspaces": number(workspaces_of(layout)),
        "sensors": number(sensors_of(layout)),
        "complexity": number(complexity_of(layout)),
        "power_needed": float(power_budget(layout)[1].value),
        "air_speed": top_air_speed(layout),
        "air_hnd": air_hnd,
        "air_sr": air_sr,
        "stat_line": stat_line(layout, layout.in_play()),
        "book_stat_line": stat_line(layout),
    }


def _chart(chart: list[Row], number: Fraction) -> dict[str, object]:
    """A chart as JSON, for drawing. `needs` is what the secret number lacks to reach the next row."""
    following = next_row(chart, number)
    return {
        "rows": [{"from": float(row.start), "gives": float(row.result)} for row in chart],
        "next": following and {"gives": float(following.result), "needs": str(following.start - number)},
    }


def side_by_side(layout: Layout) -> Table:
    density, row, sm = layout.density(), hull_row(layout), layout.design.sm
    rows = [["Secret number", "-", mixed(density.number)], ["dDR multiplier", "x1.0", times(density.multiplier)]]
    for name in SECTIONS:
        adjusted = layout.ddr(name, density.multiplier)
        rows.append([f"{name.title()} dDR", f"{layout.book_ddr(name):,}", f"{adjusted:,}"])
    for fitted in layout.of_kind("screen"):
        points = 2 if fitted.system.variety == "heavy" else 1
        both = (screen_ddr(layout, fitted, multiplier, points) for multiplier in (Fraction(1), density.multiplier))
        rows.append(["Force screen dDR", *(f"{ddr:,}" for ddr in both)])
    rows += [
        ["SM as a target", f"{sm:+}", f"{layout.combat_sm(density):+}"],
        ["Volume", "100%", f"{float(density.volume):.0%}"],
        ["Length", f"{row.length:,} yd", f"{row.length * density.scale:,.0f} yd"],
    ]
    note = "" if layout.options.armor_density else "Armor Density is off, so the book's figures are in play."
    return Table("Figures", ["", "Book", "Armor Density"], rows, note)


def _tell_number(log: Log, ship: str, layout: Layout) -> None:
    counts: dict[tuple[Fraction, str], Fraction] = defaultdict(Fraction)
    rulings: dict[str, None] = {}
    for fitted in layout.systems:
        if fitted.weight:
            counts[fitted.weight, "of their own weight" if fitted.density == "own" else fitted.density] += fitted.share
        open_case = fitted.system.kind == "seating" or fitted.system.variety == "exotic laminate"
        if fitted.density == "own":
            rulings[f"{fitted.name} weighs {mixed(fitted.weight)}"] = None
        elif open_case != (fitted.design.density is not None) and fitted.design.density != fitted.system.density:
            rulings[f"{fitted.name} counts as {fitted.density}"] = None
    terms = [
        f"{mixed(count)} {name} x {mixed(weight)}" for (weight, name), count in sorted(counts.items(), reverse=True)
    ]
    number = layout.density().number
    working = listing(terms) if terms else "no system weighs anything"
    text = f"The secret number is {mixed(number)}: {working}"
    log.add("secret-number", ship, "", number=str(number), text=text, **house_origin(layout, "density_weights"))
    if rulings:
        log.add("density-class", ship, text=f"Here {listing(rulings)}")


def _reading(chart: list[Row], density: Density) -> tuple[str, Row | None]:
    return f"The row from {mixed(read(chart, density.number).start)}", next_row(chart, density.number)


def _tell_charts(log: Log, ship: GurpsShip, layout: Layout) -> None:
    density, sm = layout.in_play(), layout.design.sm
    if layout.options.armor_density:
        row, following = _reading(ddr_chart(layout.tables), density)
        text = f"{row} gives dDR {times(density.multiplier)}"
        if following:
            text += f"; {mixed(following.start - density.number)} more would give {times(following.result)}"
        multiplier = float(density.multiplier)
        log.add("ddr-multiplier", ship.id, "", multiplier=multiplier, text=text, **house_origin(layout, "density_ddr"))
        row, following = _reading(sm_chart(layout.tables), density)
        text = f"{row} {'makes' if density.sm_change else 'leaves'} it SM {sm + density.sm_change:+} as a target"
        if following:
            text += f"; {mixed(following.start - density.number)} more would make it {sm + int(following.result):+}"
        origin = house_origin(layout, "density_sm") or ({"origin": "ruling"} if density.number == _EXACT_THIRD else {})
        log.add("combat-sm", ship.id, "", sm=ship.combat_sm, text=text, **origin)
    exact = "article" if layout.options.armor_density else "book"
    armor = "the stated" if layout.design.ddr else "armour of"
    if layout.design.combat_sm is not None:
        log.add(
            "combat-sm",
            ship.id,
            "",
            sm=ship.combat_sm,
            text=f"It is stated to be SM {ship.combat_sm:+} as a target",
            origin="gm",
        )
    for section in ship.frame.sections:
        name = section.name
        plates = layout.plating(name)
        product = plates * density.multiplier
        text = f"{name.title()} dDR is {section.ddr:,}: {armor} {mixed(plates)} {times(density.multiplier)}"
        text += f" is {float(product):,.2f}".rstrip("0") + ", rounded" if product != section.ddr else ""
        origin = house_origin(layout, "gurps_armor") or ({"origin": exact} if product == section.ddr else {})
        if section.hardened:
            text += ", hardened"
        elif any(fitted.hardened for fitted in layout.armor_of(name)):
            text, origin = f"{text}; it is not hardened, as only some of its armour is", {}
        log.add("section-ddr", ship.id, name, ddr=section.ddr, text=text, **origin)
    if layout.options.armor_density and density.number:
        length = hull_row(layout).length
        real = round(length * density.scale)
        yards = f"{real:,} yards long" + (f", not {length:,}" if real != length else "")
        text = f"It has {float(density.volume):.0%} of the usual volume, and is about {yards}"
        log.add("real-size", ship.id, text=text)


def arc_words(battery: Battery) -> str:
    """Where its mount lets it fire. A weapon's own `arcs` are shown by what every game shares."""
    if battery.arcs or len(battery.mount_arcs) in (0, len(SECTIONS)):
        return ""
    return f"bears {listing(battery.mount_arcs, 'or')}"


def reach_words(battery: Battery) -> str:
    mode = battery.modes[0]
    if mode.full == len(BANDS) - 1:
        return "any range"
    return f"to {BANDS[mode.full]} range" + (f", half at {BANDS[mode.reach]}" if mode.reach > mode.full else "")


def describe(battery: Battery) -> dict[str, object]:
    mode = battery.modes[0]
    speed = "x speed" + (f" of at least {mode.least_speed // ONE_MPS}," if mode.least_speed > ONE_MPS else "")
    notes = [
        f"{mode.size} {battery.mount}" + (" (estimated)" if battery.estimated else ""),
        damage_words("" if battery.beam else speed, mode.divisor, mode.type).strip() if mode.dice.highest else "",
        f"sAcc {mode.sacc:+}, Rcl {mode.rcl}",
        counted(mode.shots, "shot") if mode.shots > 1 else "",
        reach_words(battery),
        arc_words(battery),
        f"modes {listing(one.name for one in battery.modes)}" if len(battery.modes) > 1 else "",
        f"{battery.held.left} held for point defence" if battery.held.left else "",
    ]
    return {
        "place": battery.place,
        "weapon": battery.kind or None,
        "size": mode.size,
        "mount": battery.mount,
        "divisor": mode.divisor.top / mode.divisor.bottom if mode.divisor.bottom else mode.divisor.text,
        "type": mode.type,
        "sacc": mode.sacc,
        "rcl": mode.rcl,
        "shots": mode.shots,
        "range": BANDS[mode.reach],
        "modes": [one.name for one in battery.modes],
        "held": battery.held.left,
        "notes": "; ".join(filter(None, notes)),
    }
