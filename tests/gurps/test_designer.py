"""The figures that the catalogue gives a design. Expected values are worked by hand from the book's tables."""

import tomllib

import pytest
from gurps_published import HEADINGS, LINES, SHIPS
from gurps_table import STOCK, battery, build, design, ship, stats

from hullbreach.engine.wording import tell
from hullbreach.errors import FaultsError
from hullbreach.files.house_rules import HouseRules
from hullbreach.files.ships import ShipFile
from hullbreach.games.gurps.design.cells import BySize
from hullbreach.games.gurps.game import GAME
from hullbreach.sheets.record import laid_out

TANKS = ["fuel tank"] * 6


def warnings(*sections, **keys):
    return GAME.figures(ship(*sections, **keys)).warnings


def told(one):
    return " | ".join(tell(step, GAME.rules, {})["text"] for step in GAME.figures(one).steps)


def extra_price(*sections, **keys):
    """Over the same hull with only holds and its two cores."""
    hull = {key: keys[key] for key in ("sm", "tl") if key in keys}
    return stats(*sections, **keys)["price"] - stats(**hull)["price"]


@pytest.mark.parametrize("data", SHIPS, ids=lambda data: data["name"])
def test_published_ships_give_their_stat_lines(data):
    figures = GAME.figures(build(data))
    line = figures.stats["book_stat_line"] | {"Air speed": figures.stats["air_speed"]}
    printed = {heading: cell for heading, cell in zip(HEADINGS, LINES[data["name"]], strict=True) if cell is not None}
    assert {heading: line[heading] for heading in printed} == printed
    assert figures.warnings == {
        "Typhoon": ["Emergency ejection needs a control room that is not in a core."],
        # Its one Power Point goes to its laser.
        "Anthem": ["No Power Point is left for its engines, so it drifts until they are given one."],
    }.get(data["name"], [])


def test_published_sensors_computers_and_air_handling():
    flower, orbiter = (GAME.figures(build(data)).stats for data in SHIPS[:2])
    assert (flower["complexity"], flower["sensors"]) == (9, 10)
    assert (orbiter["complexity"], orbiter["sensors"], orbiter["air_hnd"], orbiter["air_sr"]) == (5, 4, 4, 5)


@pytest.mark.parametrize(
    "path", [*sorted((GAME.folder / "stock").glob("*.toml")), GAME.folder / "starter.toml"], ids=lambda path: path.stem
)
def test_stock_ships_are_legal_designs(path):
    assert tomllib.loads(path.read_text(encoding="utf-8"))["derive"]
    one = ShipFile.find(str(path), path.parent).check(HouseRules(), HouseRules()).build()
    assert GAME.figures(one).warnings == []
    assert not one.drifting()


def test_the_ladder_grows_tenfold_with_every_two_sm():
    ladder = BySize.read("60K, 200K")
    assert [ladder.at(sm) for sm in (4, 5, 7, 8, 15)] == [20_000, 60_000, 600_000, 2_000_000, 6_000_000_000]
    assert BySize.read("1,500, 5,000").at(6) == BySize.read("$1.5k,5k").at(6) == 5_000


def test_every_row_of_the_catalogue_is_found_by_its_own_name():
    for name in [*STOCK.tables.gurps_systems, *STOCK.tables.gurps_engines]:
        fitted = ship(rear=[name]).layout.systems[13]
        assert fitted.entry.name == name
        assert (fitted.system.kind == "engine") == (name in STOCK.tables.gurps_engines)
        assert not any("not a known system" in warning for warning in warnings(rear=[name]))


def test_acceleration_comes_from_the_engines_only_when_asked_and_a_stated_one_wins():
    rear = ["chemical rocket"] * 4 + ["fuel tank"]
    figures = [stats(rear=rear, **keys) for keys in ({}, {"derive": True}, {"derive": True, "acceleration": "0.5 G"})]
    assert [(one["acceleration"], one["hnd"]) for one in figures] == [(1, -2), (12, -1), (0.5, -3)]


@pytest.mark.parametrize(
    ("engine", "tl", "move"),
    [
        ("Fusion Torch Engines (0.5G each)", 10, (0.5, 108)),
        ("fusion torch", 12, (0.5, 1080)),
        ("high-thrust fusion torch", 10, (1, 54)),
        ("fusion torch (no water)", 10, (0.5, 108)),
        ({"system": "fusion torch", "water": True, "high_thrust": True}, 10, (3, 18)),
        ("Engine (Super Fusion Torch)", 11, (50, 3240)),
        (["fusion torch", "cargo hold"], 10, (0.25, 108)),
        ("Reactionless Engine - Hot", 11, (2, None)),
        ("magsail", 10, (0.001, 375)),
        ("jet engine", 10, (0, 0)),
        ({"system": "pixie burner", "acceleration": 4, "delta_v": "10 mps"}, 10, (4, 72)),
    ],
)
def test_move_with_six_tanks(engine, tl, move):
    figures = stats(TANKS, rear=[engine], tl=tl, derive=True)
    assert (figures["acceleration"], figures["delta_v"]) == move


@pytest.mark.parametrize(
    ("tanks", "multiplier"),
    [(5, 1), (6, 1.2), (8, 1.2), (9, 1.4), (12, 1.4), (13, 1.6), (14, 1.6), (15, 1.8), (16, 2), (17, 2.2)],
)
def test_many_tanks_multiply_the_delta_v(tanks, multiplier):
    slots = ["fuel tank"] * tanks
    figures = stats(slots[:6], slots[6:12], ["fusion torch", *slots[12:]], tl=10, derive=True)
    assert figures["delta_v"] == pytest.approx(tanks * 15 * multiplier)


def test_of_unlike_drives_the_strongest_gives_move():
    one = ship(["fuel tank"], rear=["ion drive", "chemical rocket"], derive=True)
    assert (one.full_acceleration, one.delta_v) == (3, 0.15)
    assert "and not 0.0005G from 1 x ion drive" in told(one)


def test_a_ship_with_no_drive_has_no_move_or_handling():
    line = stats(derive=True)["stat_line"]
    assert (line["Move"], line["Hnd/SR"]) == ("-", "-")


@pytest.mark.parametrize(
    ("system", "dollars"),
    [
        ("hardened steel armor", 4_000_000),
        ("fusion torch ram-rocket", 1_000_000_000),
        ({"system": "antimatter reactor", "power": 2}, 100_000_000),
        ("refrigerated cargo hold", 250_000),
        ({"system": "cargo hold", "cargo": "shielded"}, 1_000_000),
        (["habitat", "cargo hold"], 5_000_000),
        (["habitat", "cargo hold", "cargo hold"], 3_000_000),
        ({"system": "secondary battery", "weapons": [{"weapon": "laser", "count": 3}]}, 18_000_000),
        ("habitat (a physics lab and 2 automed beds)", 20_200_000),
        ({"system": "widget", "price": "$1.5M"}, 1_500_000),
    ],
)
def test_prices_at_sm_10(system, dollars):
    assert extra_price([system]) == dollars


def test_a_spinal_battery_is_paid_for_once_and_needs_three_points_when_derived():
    spinal = {"front": [battery("spinal")], "rear": ["spinal battery"], "cores": ("spinal battery", "fusion reactor")}
    assert stats(**spinal)["price"] == 150_000_000 + 100_000_000
    assert [ship(**spinal, derive=derive).beams[0].live for derive in (False, True)] == [True, False]


def test_automation_is_priced_on_the_workspaces_that_it_removes():
    # A control room and a reactor have 10 workspaces each at SM +12.
    assert [stats(sm=12, features=name)["workspaces"] for name in ([], "high automation", "total automation")] == [
        20,
        2,
        0,
    ]
    assert [extra_price(sm=12, features=name) for name in ("high automation", "total automation")] == [20e6, 100e6]
    assert stats(sm=12, tl=9, features="high automation")["ht"] == 12


def test_load_and_occupancy():
    # 60 cabins less 10 steerage sleep 100; 600 seats; 300 tons of hangar; 15 holds of 500 tons.
    figures = stats(["habitat (10 steerage)", "passenger seating", "hangar bay"])
    assert (figures["occupancy"], figures["stat_line"]["Occ."]) == (700, "100ASV+600SV")
    assert figures["load"] == 7_500 + 50 + 300 + 70
    assert stats(["habitat (14 cabins, sickbay)"])["occupancy"] == 28


def test_any_figure_may_be_stated():
    stated = {"dhp": 99, "ht": 11, "hnd": 1, "sr": 3, "combat_sm": 7, "tons": 9_000, "delta_v": 12.5, "load": 40}
    stated |= {"occupancy": 7, "ftl": 3, "workspaces": 5, "sensors": 14, "complexity": 2, "air_speed": 900}
    one = ship(rear=["fusion torch"], price="2.5B", **stated)
    figures = GAME.figures(one).stats
    assert {key: figures[key] for key in stated} == stated
    assert (figures["price"], figures["price_origin"]) == (2_500_000_000, "stated")
    assert (one.dhp.full, one.ht, one.handling(), one.combat_sm, one.delta_v) == (99, 11, 1, 7, 12.5)
    assert "HT 11 (as stated; the rules give 13)" in told(one)


def test_a_stated_ddr_is_the_books_and_armor_density_multiplies_it():
    # Six steel systems weigh 54, for x1.1.
    one = ship(["steel armor"] * 6, ddr="100/10/0")
    assert GAME.figures(one).stats["ddr"] == {"front": 110, "central": 11, "rear": 0}


def test_a_file_without_derive_fights_as_its_own_keys_say():
    rear = ["antimatter pion torch", "fuel tank", "ion drive", "cloaking device"]
    plain, derived = (ship(rear=rear, sm=4, derive=derive) for derive in (False, True))
    assert [(one.ht, one.frame.slots["rear/2"].volatile, len(one.frame.consumers)) for one in (plain, derived)] == [
        (13, False, 0),
        (12, True, 2),
    ]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"acceleration": 100}, "stated as 100G, but it has no engine"),
        ({"acceleration": 100, "rear": ["fusion torch", "fuel tank"]}, "but its engines give 0.5G"),
        ({"front": ["diamondoid armor"], "tl": 10}, "Front 1: diamondoid armor is TL11, and the ship is TL10"),
        ({"front": [battery(weapon="graser")], "derive": True}, "graser is TL12"),
        ({"front": ["force screen"], "derive": True}, "force screen is TL11^"),
        ({"front": ["engine room"]}, "engine room needs SM +5 to +9"),
        ({"sm": 9, "tl": 9}, "fusion reactor needs SM +10 or more at TL9"),
        ({"sm": 6, "front": [["habitat", "cargo hold", "cargo hold"]]}, "this one is SM +5"),
        ({"front": ["fusion torch", "fuel tank"]}, "belongs in the rear hull"),
        ({"cores": ("control room", "hangar bay")}, "belongs in one of slots 1 to 6"),
        ({"rear": ["chemical rocket"]}, "has no fuel tank"),
        ({"rear": ["high-thrust chemical rocket", "fuel tank"]}, "has no high-thrust version"),
        ({"rear": ["external pulsed plasma", "fuel tank"]}, "needs rear dDR 50"),
        ({"rear": ["supr fusion torch", "fuel tank"], "derive": True}, "left out of Move. Did you mean super fusion"),
        ({"rear": ["ion drive", "fuel tank"], "cores": ("control room", "fuel tank"), "derive": True}, "it drifts"),
        ({"rear": ["magsail"], "cores": ("habitat", "fusion reactor")}, "no control room"),
        ({"front": ["defensive ECM"] * 4}, "Only 3"),
        ({"front": ["hardened organic armor"]}, "cannot be hardened"),
        ({"front": ["stone armor"], "streamlined": True}, "cannot be streamlined"),
        ({"front": ["habitat (31 labs)"]}, "space for 60 cabins, and its rooms take 62"),
        ({"front": ["habitat (2 bunkroms)"]}, "Did you mean bunkroom?"),
        ({"front": ["control room (10 stations removed)"]}, "must keep one"),
        ({"front": ["orichalcum armor"]}, "The price leaves out orichalcum armor"),
        ({"front": ["widget"]}, "It is left out of the price"),
        ({"features": "winged"}, "needs the hull to be streamlined"),
        ({"features": "high automation"}, "needs SM +12 or more"),
        ({"features": "stelth"}, "Did you mean stealth?"),
    ],
)
def test_warnings(keys, words):
    assert warnings() == []
    assert words in " ".join(warnings(**keys))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"front": [{"system": "cargo hold", "rooms": {"lab": 1}}]}, "key of a habitat"),
        ({"front": [{"system": "habitat", "high_thrust": True}]}, "key of an engine"),
        ({"ddr": "1/2"}, "front, central and rear"),
        ({"price": "lots"}, "not an amount"),
        ({"delta_v": -1}, "out of range"),
    ],
)
def test_bad_keys_are_faults(keys, words):
    with pytest.raises(FaultsError, match=words):
        build(design(**keys))


def test_the_gm_may_add_rows_to_the_catalogue():
    tables = {
        "gurps_engines": {"Warp Thruster": ["^", "rear", "any", "1M", 1, "7", "c", ""]},
        "gurps_systems": {"Holodeck": ["10", "any", "any", "2M", 0, False, "-", ""]},
        "gurps_rooms": {"chapel": [0, 3, 0, 0, "50K"]},
    }
    keys = {"front": ["holodeck", "habitat (chapel)"], "rear": ["warp thruster"], "derive": True, "tables": tables}
    figures = stats(**keys)
    assert (figures["stat_line"]["Move"], figures["occupancy"], figures["price_origin"]) == ("7G/c", 114, "house")
    assert extra_price(**keys) == 13_050_000
    assert warnings(**keys) == []


def test_advice_gives_the_money_and_delta_v_of_each_change():
    one = ship(["steel armor", *TANKS[:5]], rear=["fusion torch", "fuel tank"], derive=True)
    rows = {row[0]: row[-2:] for table in GAME.advise(one, STOCK, None) for row in table.rows}
    # Steel is $2M, a tank $3M and nanocomposite $50M. Six tanks give 108 mps, and five give 75.
    assert rows["Fuel tank at front/2 to steel armor"] == ["-$1M", "-33 mps"]
    assert rows["All armour to nanocomposite"] == ["+$48M", "same"]
    assert rows["Harden it"] == ["+$2M", "same"]


@pytest.mark.parametrize(("name", "pages"), [("gurps-frigate", 1), ("gurps-cruiser", 1), ("gurps-battleship", 2)])
def test_a_record_sheet_has_the_stat_line_and_only_a_battleship_needs_a_second_page(name, pages):
    one = ShipFile.find(name, GAME.folder).check(HouseRules(), HouseRules()).build()
    assert GAME.crib(one)[-1].columns[-1] == "Cost"
    assert len(laid_out([(GAME, one)], "letter")) <= pages
