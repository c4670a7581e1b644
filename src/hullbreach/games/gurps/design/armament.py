"""A design's batteries as weapons, read from the tables."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from hullbreach.dice.notation import parse_dice
from hullbreach.engine.crew import STATIONS
from hullbreach.errors import FieldPath, HullbreachError
from hullbreach.games.gurps.design.asides import count_in, size_in, weapon_keys
from hullbreach.games.gurps.design.layout import Fitted, Layout
from hullbreach.games.gurps.design.options import TURN_LENGTHS, joules, nearest_key, row_near
from hullbreach.games.gurps.design.schema import IGNORES, RATES, ArmamentDesign, ModeDesign, WarheadDesign
from hullbreach.games.gurps.design.systems import LAUNCHER, read_section, recognise_weapon
from hullbreach.games.gurps.rules.hull import NO_DIVISOR, Divisor, Part
from hullbreach.games.gurps.rules.loads import BANDS, ONE_MPS, Mode, Warhead
from hullbreach.games.gurps.rules.ship import GurpsShip
from hullbreach.games.gurps.rules.weapons import TURRET_ARCS, Battery
from hullbreach.names import counted, listing, nearest, slug, unknown

T = TypeVar("T")

CONVENTIONAL = "conventional"
# A tenth of the output is two rows down.
_TENTH = 2
_GIGAJOULE = 10**9
_LARGE_MISSILE = 32


@dataclass
class Mounted:
    """Alike weapons in a battery. `kind` is empty for a beam that only its own keys describe."""

    fitted: Fitted
    design: ArmamentDesign
    path: FieldPath
    kind: str
    beam: bool
    count: int
    survivors: int
    row: int

    @property
    def name(self) -> str:
        name = self.design.name or self.kind or self.design.weapon or self.fitted.name
        return name if self.design.name else name[0].upper() + name[1:]


def divisor(text: str) -> Divisor:
    if text == IGNORES:
        return Divisor(1, 0, text)
    number = Fraction(text)
    return Divisor(number.numerator, number.denominator, f"{float(number):g}")


def mounted_in(layout: Layout, fitted: Fitted) -> list[Mounted]:
    """What a battery holds. One whose weapon is not stated holds nothing, with a warning."""
    full, row = _size(layout, fitted)
    designs = _designs(fitted)
    stray = sorted(fitted.design.model_fields_set & set(ArmamentDesign.model_fields))
    if stray and designs[0][0] is not fitted.design:
        layout.fault((*fitted.path, stray[0]), "This battery lists its weapons, so put this key on each of them.")
    uncounted = sum(design.count is None for design, _ in designs)
    spare = full - sum(design.count or 0 for design, _ in designs)
    mounted, total = [], 0
    for design, path in designs:
        kind = _kind(layout, fitted, design)
        if kind is None:
            _warn_unarmed(layout, fitted, design)
            continue
        count = design.count or max(1, spare // uncounted)
        if count_in(written := design.weapon or fitted.design.system) not in (None, count):
            layout.warn(fitted, f'"{written}" counts as {counted(count, "weapon")} unless you state its count.')
        # A disabled battery keeps half of all its weapons, however they are mixed.
        survivors = 0 if fitted.system.variety in ("major", "spinal") else (total + count) // 2 - total // 2
        beam = _is_beam(layout, kind)
        mounted.append(
            Mounted(fitted, weapon_keys(design, fitted.design.system), path, kind, beam, count, survivors, row)
        )
        total += count
    if total > full:
        layout.warn(fitted, f"this {fitted.system.name} has room for {full}, and holds {total} weapons.")
    return mounted


def _designs(fitted: Fitted) -> list[tuple[ArmamentDesign, FieldPath]]:
    """The keys of each kind of weapon in a battery, with where they stand in the file."""
    designs: list[tuple[ArmamentDesign, FieldPath]] = [
        (design, (*fitted.path, "weapons", number)) for number, design in enumerate(fitted.design.weapons)
    ]
    if not designs or fitted.design.weapon or fitted.design.damage:
        designs.insert(0, (fitted.design, fitted.path))
    return designs


def empty_mounts(layout: Layout, fitted: Fitted) -> int:
    """Weapons with no count fill whatever the others leave."""
    counts = [design.count for design, _ in _designs(fitted)]
    return 0 if None in counts else max(0, _size(layout, fitted)[0] - sum(filter(None, counts)))


def filled_share(layout: Layout, fitted: Fitted) -> Fraction:
    return 1 - Fraction(empty_mounts(layout, fitted), _size(layout, fitted)[0])


def weapon_kinds(layout: Layout, fitted: Fitted) -> list[str]:
    """The known kinds of weapon in a battery. A beam that only its own keys describe is empty."""
    return [kind for design, _ in _designs(fitted) if (kind := _kind(layout, fitted, design)) is not None]


def holds_a_beam(layout: Layout, fitted: Fitted) -> bool:
    return any(_is_beam(layout, kind) for kind in weapon_kinds(layout, fitted))


def _is_beam(layout: Layout, kind: str) -> bool:
    return kind != LAUNCHER and kind not in layout.tables.gurps_guns


def _size(layout: Layout, fitted: Fitted) -> tuple[int, int]:
    """How many weapons fill the battery, and their row in the table of weapon sizes."""
    count, offset = layout.tables.gurps_batteries[fitted.system.variety]
    if fitted.share == Fraction(1, 2) and count > 1:
        return count // 2, layout.design.sm + offset
    row = layout.design.sm + offset
    return count, row if fitted.share == 1 else row - 1


def _known_weapons(layout: Layout) -> list[str]:
    return [*layout.tables.gurps_beams, *layout.tables.gurps_guns, LAUNCHER]


def _kind(layout: Layout, fitted: Fitted, design: ArmamentDesign) -> str | None:
    known = _known_weapons(layout)
    if kind := recognise_weapon(design.weapon or fitted.design.system, known):
        return {slug(name): name for name in known}[slug(kind)]
    return None if design.damage is None else ""


def _warn_unarmed(layout: Layout, fitted: Fitted, design: ArmamentDesign) -> None:
    if design.weapon is None:
        layout.warn(fitted, 'the battery\'s weapon is not stated, so it cannot fire. Add weapon = "laser", say.')
    else:
        close = nearest(design.weapon, _known_weapons(layout))
        hint = f"Did you mean {listing(close, 'or')}?" if close else "State its damage."
        layout.warn(fitted, f'"{design.weapon}" is not a known weapon, so it cannot fire. {hint}')


def arm(ship: GurpsShip, layout: Layout, batteries: list[tuple[Mounted, Part]]) -> None:
    """Give the ship its weapons. Those that share a name are numbered from bow to stern."""
    namesakes = Counter(slug(mounted.name) for mounted, _ in batteries)
    seen: Counter[str] = Counter()
    taken = set(STATIONS)
    for mounted, part in batteries:
        name = mounted.name
        seen[slug(name)] += 1
        if namesakes[slug(name)] > 1:
            name += f" {seen[slug(name)]}"
        if slug(name) in taken:
            layout.fault((*mounted.path, "name"), f"The name {name} is taken. Choose another.")
            continue
        try:
            battery = _battery(ship, layout, mounted, part, name)
        except HullbreachError as error:
            layout.fault(mounted.path, str(error))
            continue
        taken.add(battery.id)
        ship.weapons.append(battery)
        ship.batteries += (battery,)
        if battery.beam:
            ship.beams.append(battery)


def _battery(ship: GurpsShip, layout: Layout, mounted: Mounted, part: Part, name: str) -> Battery:
    design = mounted.design
    modes = [_mode(layout, mounted, mode) for mode in [ModeDesign(name="standard"), *design.modes]]
    if len({slug(mode.name) for mode in modes[1:]}) < len(design.modes):
        layout.fault((*mounted.path, "modes"), "Two modes have one name. Rename one.")
    if any(slug(mode.name) == "standard" for mode in modes[1:]):
        modes = sorted(modes[1:], key=lambda mode: slug(mode.name) != "standard")
    if design.point_defense and not mounted.beam:
        layout.fault((*mounted.path, "point_defense"), "Only a beam can be held for point defence.")
    held = mounted.count if design.point_defense else 0
    battery = Battery(ship, slug(name), name, mounted.count, part, modes, held=held)
    battery.tl = layout.design.tl
    battery.kind = mounted.kind
    battery.guided = battery.kind == LAUNCHER
    battery.beam = mounted.beam
    battery.mount = "spinal" if mounted.fitted.system.variety == "spinal" else design.mount or "turret"
    battery.fixed = battery.mount != "turret"
    battery.survivors = mounted.survivors
    battery.arcs = [read_section(arc) or arc for arc in design.arcs]
    battery.mount_arcs = _mount_arcs(mounted, battery.mount)
    battery.estimated = _estimated(layout, mounted)
    written, size = design.weapon or mounted.fitted.design.system, modes[0].size
    if design.damage is None and size_in(written) not in (None, size_in(size)):
        layout.warn(mounted.fitted, f'"{written}" is read as {size}, which is the size that this battery holds.')
    if not mounted.beam:
        _fill_magazines(ship, layout, mounted, battery)
    elif design.warheads:
        layout.fault((*mounted.path, "warheads"), "A beam has no warheads. Remove them, or state a gun or launcher.")
    return battery


def _mount_arcs(mounted: Mounted, mount: str) -> list[str]:
    if mounted.kind == LAUNCHER:
        # A missile steers itself, so a launcher bears from any facing.
        return []
    if mount == "spinal":
        return ["front"]
    section = mounted.fitted.section
    return [section] if mount == "fixed" else TURRET_ARCS[section]


def _estimated(layout: Layout, mounted: Mounted) -> bool:
    """Whether the weapon's size comes from an estimated row. A rapid beam's does not: it is a tenth of a known one."""
    tenths = 0 if mounted.beam else RATES.index(mounted.design.rate or "standard")
    row = nearest_key(layout.tables.gurps_weapon_sizes, mounted.row - _TENTH * tenths)
    origin = layout.house.origin("gurps_weapon_sizes", f"{row:+}" if row else "0")
    return mounted.design.damage is None and origin == "estimate"


def size_of(layout: Layout, mounted: Mounted) -> str:
    """Its output or calibre: `300 MJ` or `20 cm`."""
    return _mode(layout, mounted, ModeDesign(name="standard")).size


def _listed(table: Mapping[Fraction, T], key: Fraction, name: str, words: str) -> T:
    if key not in table:
        raise HullbreachError(f"The table {name} has no row for {words}. Add one to the house rules.")
    return table[key]


def _first(*values: T | None) -> T:
    return next(value for value in values if value is not None)


def _mode(layout: Layout, mounted: Mounted, own: ModeDesign) -> Mode:
    """A mode's own figures come first, then the weapon's own, then the tables'."""
    design = mounted.design
    tenths = RATES.index(own.rate or design.rate or "standard")
    row = mounted.row - _TENTH * tenths
    if nearest_key(layout.tables.gurps_weapon_sizes, row) != row and not (own.damage or design.damage):
        layout.warn(mounted.fitted, f"no table has a weapon of row {row:+}, so the nearest row is used.")
    mode = _beam(layout, mounted.kind, row) if mounted.beam else _ballistic(layout, mounted.kind, row)
    mode.name = own.name
    mode.dice = parse_dice(own.damage or design.damage or mode.dice.text)
    if stated := own.divisor or design.divisor:
        mode.divisor = divisor(stated)
    mode.type = own.type or design.type or mode.type
    mode.sacc = _first(own.sacc, design.sacc, mode.sacc)
    mode.rcl = _first(own.rcl, design.rcl, mode.rcl)
    mode.shots = (own.shots or 10**tenths * (2 if design.improved else 1)) * TURN_LENGTHS[layout.options.turn_length][0]
    if design.range:
        mode.full = mode.reach = mode.track_reach = BANDS.index(design.range)
    return mode


def _beam(layout: Layout, kind: str, row: int) -> Mode:
    tables = layout.tables
    output = row_near(tables.gurps_weapon_sizes, row).output
    mode = Mode("", parse_dice(0), NO_DIVISOR, "burn", sacc=0, rcl=1, shots=1)
    mode.size = output
    mode.gigajoule = joules(output) >= _GIGAJOULE
    if not kind:
        return mode
    beam = tables.gurps_beams[kind]
    figures = _listed(tables.gurps_beam_outputs, joules(output), "gurps_beam_outputs", output)
    mode.full, mode.reach = getattr(figures, beam.reach)
    mode.divisor, mode.type, mode.sacc, mode.rcl = divisor(beam.divisor), beam.type, beam.sacc, beam.rcl
    if beam.damage == "tenth":
        output = row_near(tables.gurps_weapon_sizes, row - _TENTH).output
        figures = _listed(tables.gurps_beam_outputs, joules(output), "gurps_beam_outputs", output)
    if beam.damage != "none":
        mode.dice = parse_dice(figures.doubled if beam.damage == "doubled" else figures.normal)
    return mode


def _ballistic(layout: Layout, kind: str, row: int) -> Mode:
    size = row_near(layout.tables.gurps_weapon_sizes, row)
    caliber = size.launcher if kind == LAUNCHER else size.gun
    words = f"{float(caliber):g} cm"
    dice = parse_dice(_listed(layout.tables.gurps_calibers, caliber, "gurps_calibers", words))
    missile_sacc = layout.design.tl - (7 if caliber >= _LARGE_MISSILE else 8)
    mode = Mode("", dice, divisor("2"), "crushing", sacc=missile_sacc, rcl=1, shots=1)
    mode.size = words
    mode.least_speed = ONE_MPS
    if kind == LAUNCHER and caliber < _LARGE_MISSILE:
        mode.track_reach = BANDS.index("long")
    if gun := layout.tables.gurps_guns.get(kind):
        mode.least_speed = gun.least_speed * ONE_MPS
        mode.full = mode.reach = BANDS.index(gun.reach)
        if caliber <= 6:
            mode.sacc, mode.rcl = gun.small_sacc, gun.small_rcl
        elif caliber <= 14:
            mode.sacc, mode.rcl = gun.middle_sacc, gun.middle_rcl
        else:
            mode.sacc, mode.rcl = gun.large_sacc, gun.large_rcl
    return mode


def _fill_magazines(ship: GurpsShip, layout: Layout, mounted: Mounted, battery: Battery) -> None:
    shells, missiles = row_near(layout.tables.gurps_magazines, mounted.row)
    each = missiles if mounted.kind == LAUNCHER else shells
    full = each * mounted.count * 10 ** RATES.index(mounted.design.rate or "standard")
    nuclear = {warhead_id(name): name for name in layout.tables.gurps_warheads}
    for number, design in enumerate(mounted.design.warheads or [WarheadDesign(name=CONVENTIONAL, count=full)]):
        path = (*mounted.path, "warheads", number, "name")
        bomb = nuclear.get(warhead_id(design.name))
        name = bomb or (CONVENTIONAL if slug(design.name) == CONVENTIONAL else design.name)
        damage = design.damage or (bomb and layout.tables.gurps_warheads[bomb])
        if not damage and name != CONVENTIONAL and design.divisor is None:
            layout.fault(path, f"{unknown('warhead', name, [CONVENTIONAL, *nuclear.values()])} Or state its damage.")
        elif slug(name) in battery.ammo:
            layout.fault(path, f"{name} is listed twice. Keep one.")
        elif design.count:
            battery.ammo[slug(name)] = ship.track(f"weapons/{battery.id}/{slug(name)}", design.count)
            met = divisor(design.divisor) if design.divisor else NO_DIVISOR if bomb else None
            dice = parse_dice(damage) if damage else None
            warhead = Warhead(slug(name), name, dice, met, design.type or ("burn" if bomb else ""))
            warhead.nuclear = bomb is not None
            battery.warheads.append(warhead)


def warhead_id(name: str) -> tuple[str, str]:
    """`25kt nuclear` and `25 kilotons` are both `25 kt`. The figure stays whole, so 2.5 is not 25."""
    words = slug(name).replace("kiloton", "kt").replace("megaton", "mt")
    for filler in ("nuclear", "nuke", "warhead"):
        words = words.replace(filler, "")
    letters = "".join(letter for letter in words if letter.isalpha()).removesuffix("s")
    return "".join(letter for letter in words if not letter.isalpha()).strip("-"), letters
