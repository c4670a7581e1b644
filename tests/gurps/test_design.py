"""Ship files as people write them, and what is wrong with them."""

import pytest
from gurps_table import battery, build, design, ship, stats

from hullbreach.engine.house import stock_tables
from hullbreach.errors import FaultsError
from hullbreach.files.house_rules import HouseRules
from hullbreach.games.gurps.design.systems import read_slots, recognise, recognise_weapon
from hullbreach.games.gurps.game import GAME


def faults(data):
    with pytest.raises(FaultsError) as caught:
        build(data)
    return {fault.field: fault.message for fault in caught.value.faults}


def warnings(*sections, **keys):
    return " ".join(GAME.figures(ship(*sections, **keys)).warnings)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Armour, nanocomposite", "nanocomposite armor"),
        ("NANO-COMPOSITE  ARMOR (total dDR 60).", "nanocomposite armor"),
        ("Adv. Metallic Laminate", "advanced metallic laminate armor"),
        ("Armor - Metallic Laminate (Hardened)", "metallic laminate armor"),
        ("Fuel Tanks (150 tons of hydrogen each)", "fuel tank"),
        ("fuel cells", "fuel cell power plant"),
        ("fusion torch engine", "reaction engine"),
        ("Power Plant - Super Fusion Reactor", "super fusion reactor"),
        ("Reactionless Engine - Standard", "reactionless engine"),
        ("Stardrive Engine", "stardrive"),
        ("Engine Rooms", "engine room"),
        ("Secondary Batteries", "secondary battery"),
        ("Force Screen (Heavy)", "heavy force screen"),
        ("Habitat (14 cabins, open space for games)", "habitat"),
    ],
)
def test_systems_are_recognised_however_spelt(written, name):
    assert recognise(written).name == name


@pytest.mark.parametrize("written", ["advnced metallic laminate armor", "supr fusion reactor", "hevy force screen"])
def test_a_misspelt_word_does_not_quietly_make_a_lesser_system(written):
    assert recognise(written) is None


def test_hardening_is_read_from_the_name():
    names = ("Hardened metallic laminate armor", "steel armor (hardened)", "unhardened steel armor", "steel")
    assert [recognise(name).hardened for name in names] == [True, True, False, False]


@pytest.mark.parametrize(
    ("written", "kind"),
    [("1x300MJ Laser Turret", "laser"), ("X-ray lasers", "x-ray laser"), ("plasma gun", "plasma"), ("phaser", None)],
)
def test_weapons_are_recognised(written, kind):
    assert recognise_weapon(written) == kind


@pytest.mark.parametrize("key", ["2-4", "2–4", "2 — 4", "[2−4]", "2, 3, 4", "2-4!"])
def test_a_range_of_slots_takes_any_dash(key):
    assert read_slots(key) == ["2", "3", "4"]


@pytest.mark.parametrize("key", ["0", "7", "4-2", "1-7", "cores", ""])
def test_other_keys_are_no_slots(key):
    assert read_slots(key) is None


def test_sections_and_figures_have_other_spellings():
    data = design(sm="SM +8", tl="10^", acceleration="1.5G")
    data["Aft"], data["Centre Hull"] = data.pop("rear"), data.pop("central")
    assert build(data).dhp.full == 70


def test_every_fault_is_reported_at_once():
    data = design([{"system": "habitat", "density": "heavy"}, {"system": "steel", "density": 11}], streamlind=True)
    data["central"] |= {"5-6": "habitat", "core": "steel armor"}
    data["rear"]["9"] = data["rear"].pop("3")
    found = faults(data)
    assert set(found) == {
        "streamlind",
        "front.1.density",
        "front.2.density",
        "central.5-6",
        "central.core",
        "rear.9",
        "rear",
    }
    assert "streamlined" in found["streamlind"]
    assert "filled twice" in found["central.5-6"]
    assert "Slot 3 is missing" in found["rear"]


@pytest.mark.parametrize(
    ("system", "field"),
    [
        ({"system": "habitat", "density": 0.5}, "front.1.density"),
        ({"system": "habitat", "density": -31}, "front.1.density"),
        ({"system": "habitat", "weapon": "laser"}, "front.1.weapon"),
        (["habitat"] * 4, "front.1"),
        ([], "front.1"),
        (battery(divisor=0), "front.1.divisor"),
        (battery(weapon="missile", warheads=[{"name": "26 kt", "count": 1}]), "front.1.warheads[1].name"),
        (battery(weapon="missile", point_defense=True), "front.1.point_defense"),
    ],
)
def test_a_bad_system_is_named(system, field):
    assert field in faults(design([system]))


@pytest.mark.parametrize("sm", [3, 16])
def test_there_is_no_hull_outside_the_table(sm):
    assert "+4 to +15" in faults(design(sm=sm))["sm"]


def test_an_invented_system_is_kept_with_the_nearest_names():
    assert "Did you mean habitat" in warnings(["habitatt"])
    assert stats(["habitatt"])["secret_number"] == "0"
    assert stats([{"system": "adamantium", "ddr": 99, "density": "gold"}])["ddr"]["front"] == 99


def test_broken_placement_and_gaps_are_warnings():
    assert "unknown" in warnings(["unknown"])
    assert "not available" in warnings(["wood armor"])
    assert "not available" in warnings(["steel armor"], sm=5, streamlined=True)
    assert "streamlined hull needs armour" in warnings(streamlined=True)
    assert "weapon is not stated" in warnings(["major battery"])
    assert "spinal battery takes" in warnings([battery("spinal")])
    data = design()
    data["front"]["core"] = "habitat"
    assert "has 3" in GAME.figures(build(data)).warnings[0]


def test_namesakes_are_numbered_and_a_battery_may_mix_weapons():
    mixed = {"system": "medium battery", "weapons": [{"weapon": "laser"}, {"weapon": "missile", "count": 1}]}
    found = [(weapon.id, weapon.count) for weapon in ship([battery(), mixed]).weapons]
    assert found == [("laser-1", 1), ("laser-2", 2), ("missile-launcher", 1)]


def test_a_weapon_may_state_its_own_figures_as_the_book_prints_them():
    own = GAME.describe(ship([battery(weapon="phaser", damage="4dx5(3) cor sur", sacc=-1, rcl=2)]).weapons[0])
    assert (own["divisor"], own["type"], own["sacc"], own["rcl"]) == (3, "corrosion", -1, 2)


def test_craft_need_a_hangar_and_an_overfull_one_is_a_warning():
    fighter = design(sm=4, name="Fighter")

    def warnings(count, bay="hangar bay", sm=8):
        return GAME.figures(build(design([bay], sm=sm, craft=[{"ship": fighter, "count": count}]))).warnings

    assert warnings(3) == warnings(5, {"system": "hangar bay", "tons": 50}) == []
    assert warnings(4) == ["Its craft weigh 40 tons, and its hangar bays hold 30. Add a bay, or state a bay's tons."]
    assert "hold 50." in warnings(6, ["hangar bay", "cargo hold"], sm=9)[0]
    assert "hold 30." in warnings(4, ["hangar bay", "cargo hold", "cargo hold"], sm=9)[0]
    assert "no hangar" in faults(design(craft=[{"ship": fighter}]))["craft"]


def test_house_rules_replace_and_add_rows():
    tables = {
        "density_weights": {"Heavy": [12]},
        "density_ddr": {"1.1": [20]},
        "gurps_armor": {"neutronium": ["gold", "none", *["40/30"] * 12]},
        "gurps_beams": {"phaser": [1, 1, 5, "doubled", "R2", "burn"]},
    }
    built = ship(["steel armor", "Neutronium armour", battery(weapon="phasers")], tables=tables)
    assert (built.section("front").ddr, built.weapons[0].damage) == (55, "6dx10")


@pytest.mark.parametrize("name", list(stock_tables(GAME.folder / "tables.toml")))
@pytest.mark.parametrize("row", [["nonsense"], [], {"a": 1}])
def test_a_bad_row_of_any_table_is_a_clear_fault(name, row):
    key = next(iter(stock_tables(GAME.folder / "tables.toml")[name].rows), "new-row")
    with pytest.raises(FaultsError, match=name):
        HouseRules(tables={name: {key: row}}).house(GAME)
