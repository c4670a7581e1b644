"""Names as GMs type them, of systems, weapons and places. The hull is SM +10."""

import pytest
from gurps_table import Table, battery, build, condition, design, ship, stats

from hullbreach.errors import HullbreachError
from hullbreach.games.gurps.game import GAME

STEEL = "steel armor"


def warnings(*sections, **keys):
    return GAME.figures(ship(*sections, **keys)).warnings


def described(system, **keys):
    return GAME.describe(ship([system], **keys).weapons[0])


@pytest.mark.parametrize(
    ("system", "size", "shots", "mount"),
    [
        (battery(weapon="rapid fire laser"), "300 MJ", 10, "turret"),
        (battery(weapon="Very Rapid-Fire Laser"), "30 MJ", 100, "turret"),
        (battery(rate="very rapid fire"), "30 MJ", 100, "turret"),
        (battery(weapon="improved laser"), "3 GJ", 2, "turret"),
        (battery(weapon="fixed laser"), "3 GJ", 1, "fixed"),
        (battery(weapon="fixed laser", mount="turret"), "3 GJ", 1, "turret"),
        ("medium battery (3 fixed mount 1 GJ lasers)", "1 GJ", 1, "fixed"),
        ({"system": "major battery (fixed)", "weapon": "laser"}, "3 GJ", 1, "fixed"),
    ],
)
def test_a_word_in_a_weapons_name_stands_for_its_key(system, size, shots, mount):
    figures = described(system)
    assert (figures["size"], figures["shots"], figures["mount"]) == (size, shots, mount)
    assert warnings([system]) == []


@pytest.mark.parametrize(
    ("name", "number"),
    [("exotic laminate (gold)", "10"), ("Heavy Exotic Laminate Armour", "9"), ("light exotic laminate", "0")],
)
def test_an_exotic_laminates_class_is_read_from_its_name(name, number):
    figures = stats([name])
    assert (figures["secret_number"], figures["book_ddr"]["front"]) == (number, 100)


def test_super_heavy_is_not_taken_for_heavy():
    with pytest.raises(HullbreachError, match=r"lead \(9.5\), gold \(10\) or collapsed"):
        ship([{"system": "exotic laminate", "density": "super-heavy"}])
    assert "not a known system" in warnings(["super-heavy exotic laminate"])[0]


def test_volatile_is_read_from_the_name():
    one = ship(["fuel tank (volatile)", "fuel tank (non-volatile)", "volatile fusion reactor"])
    assert [one.frame.slots[f"front/{slot}"].volatile for slot in (1, 2, 3)] == [True, False, True]


@pytest.mark.parametrize(
    ("system", "warning"),
    [
        ("1/2 steel armor", "counts as a whole system"),
        ("steel armor (⅓)", "counts as a whole system"),
        ("half-size habitat", "counts as a whole system"),
        ("2 habitats", "counts as 1 system"),
        ("steel armor x2", "counts as 1 system"),
        ("medium battery (2 lasers)", "counts as 3 weapons"),
        (battery(weapon="10 GJ laser"), "is read as 3 GJ"),
        (battery(weapon="20cm missile launcher"), "is read as 48 cm"),
        ("de-rated fusion reactor", "full Power Points"),
        ("mass driver battery", "not a known system"),
        ("laser", "A weapon goes in a battery"),
    ],
)
def test_a_name_that_disagrees_with_the_design_is_a_warning(system, warning):
    assert [warning in told for told in warnings([system])] == [True]


def test_a_name_that_agrees_is_no_warning():
    data = design(central=["habitat (20 cabins)", ["smaller habitat", "cargo hold"], "500 tons cargo"])
    data["rear"]["1"] = "fusion torch (0.5 G)"
    data["front"] = {"1-4": "steel armor x4", "5-6": "2 fuel tanks (500 tons each)"}
    assert GAME.figures(build(data)).warnings == []


def test_a_spinal_battery_that_states_two_weapons_is_a_warning():
    cores = ("spinal battery", "fusion reactor")
    told = warnings([battery("spinal")], ["control room"], [battery("spinal", "particle")], cores=cores)
    assert ["is one weapon" in one for one in told] == [True]


def test_a_range_may_be_its_letter():
    assert described(battery(range="S"))["range"] == "short"


@pytest.mark.parametrize(
    ("slots", "message"),
    [
        ({f"k{number}": "habitat" for number in range(51)}, "There are 51 entries"),
        ({"1-6": ["habitat"] * 1_000}, "not 1,000"),
        ({"1," * 100 + "2-6": "habitat"}, "This is no slot"),
        (["habitat"] * 6, "a table of slots"),
    ],
)
def test_a_section_of_the_wrong_shape_is_refused(slots, message):
    with pytest.raises(HullbreachError, match=message):
        build(design() | {"front": slots})


@pytest.mark.parametrize("table", ["gurps_power_plants", "gurps_batteries"])
def test_a_row_that_no_ship_could_use_is_refused(table):
    with pytest.raises(HullbreachError, match=r'There is no \w+ "quantum"'):
        ship(tables={table: {"quantum": [9, 1]}})


@pytest.mark.parametrize(
    ("at", "place"),
    [("Lance", "front/2"), ("bridge", "central/core"), ("reactor", "rear/core"), ("engine", "rear/2")],
)
def test_a_slot_may_be_named_by_what_it_holds(at, place):
    one = ship([STEEL, battery(name="Lance")], [], ["engine room", "fusion torch"])
    Table(one).hit(15, at=at, divisor="ignores")
    assert [place for place in one.frame.slots if condition(one, place) == "disabled"] == [place]


def test_a_kind_of_system_is_repaired_together_but_hit_one_at_a_time():
    one = ship([STEEL, "habitat"], ["ice armor"])
    table = Table(one)
    for at in ("front/1", "front/2", "central/1"):
        table.hit(15, at=at, divisor="ignores")
    with pytest.raises(HullbreachError, match="front/1 and central/1"):
        table.hit(15, at="armour")
    table.repair(at="armour")
    assert [condition(one, at) for at in ("front/1", "front/2", "central/1")] == ["working", "disabled", "working"]


def test_a_section_before_a_system_is_not_passed_over():
    one = ship(["fuel tank"], ["fuel tank"])
    table = Table(one)
    table.hit(15, at="central fuel tank")
    assert condition(one, "central/1") == "disabled"
    with pytest.raises(HullbreachError, match="There is no place"):
        table.hit(15, at="rear control room")


def test_two_damage_types_for_one_hit_are_refused():
    with pytest.raises(HullbreachError, match="its own damage type"):
        Table(ship()).hit("4dx5(2) burn", type="crushing")
