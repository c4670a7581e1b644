"""Getting into a fight, with the house rules kept for every battle, and asking for its odds first."""

import csv
import json
import re
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect
from web_table import serious_faults, visit
from yard_user import box, choose, group, pick, plant, press

from hullbreach.battle.history import History
from hullbreach.battle.view import side_levels
from hullbreach.web.odds_charts import round_bands


def battles(server):
    return sorted(path.stem for path in (server.home / "battles").glob("*.battle"))


def status(server, battle):
    return json.loads(server.command("status", battle, "--json"))


def test_a_newcomer_is_in_a_fight_with_one_click_and_can_resume_or_delete_it(server, page):
    before = battles(server)
    visit(page, server.url)
    page.get_by_role("button", name="Corvette and privateer").dblclick()
    expect(page).to_have_url(f"{server.url}/battle/corvette-and-privateer")
    assert battles(server) == sorted([*before, "corvette-and-privateer"])
    visit(page, server.url)
    resume = page.get_by_role("link", name="Corvette and privateer")
    expect(resume).to_have_attribute("href", "/battle/corvette-and-privateer")
    assert serious_faults(page) == []
    press(page, "Delete Corvette and privateer")
    press(page, "Delete")
    expect(resume).to_have_count(0)
    assert battles(server) == before


def test_a_newcomer_sees_three_fights_a_game_and_the_rest_are_one_click_away(server, page):
    visit(page, server.url)
    expect(page.locator(".y-fight")).to_have_count(9)
    page.get_by_text("more fights").first.click()
    expect(page.get_by_role("button", name="Cut out the freighter")).to_be_visible()


def test_a_battle_of_three_sides_is_set_up(server, page):
    visit(page, f"{server.url}/new-battle?ships=pirate")
    press(page, "Start the battle")
    expect(page.get_by_text("Choose a ship for Blue.")).to_be_visible()
    choose(page, box(group(page, "Side 2"), "Ship"), "Fighter", "figh")
    box(group(page, "Side 2"), "How many").fill("2")
    press(page, "Add a side")
    third = group(page, "Side 3")
    box(third, "Side").fill("The Players")
    choose(page, box(third, "Ship"), "Corvette", "corv")
    third.get_by_text("Rolls real dice").click()
    page.get_by_text("Name, surprise and house rules").click()
    pick(page, "Surprise round for", "The Players")
    box(page, "Name of the battle").fill("Ambush")
    page.get_by_text("House rules for this battle").click()
    box(page, "Hit on").fill("5")
    assert serious_faults(page) == []
    expect(box(page, "Hit on")).to_have_value("5")
    press(page, "Start the battle")
    expect(page).to_have_url(f"{server.url}/battle/ambush")
    state = status(server, "ambush")
    assert {id: (ship["side"], ship["real_dice"]) for id, ship in state["ships"].items()} == {
        "pirate": ("red", False),
        "fighter-1": ("blue", False),
        "fighter-2": ("blue", False),
        "corvette": ("the-players", True),
    }
    assert state["options"]["hit_on"] == 5
    assert state["situation"] == ["Side The Players has surprise in round 1"]
    assert not (server.home / "house-rules.toml").exists()


def test_the_ticked_side_is_the_players_whatever_its_name_and_its_enemy(server, page):
    visit(page, f"{server.url}/new-battle?ships=palladium-corvette+vs+palladium-frigate+pirate")
    box(group(page, "Side 1"), "Side").fill("Pirate")
    box(group(page, "Side 2"), "Side").fill("CCW Navy")
    group(page, "Side 1").get_by_text("rolls real dice").click()
    page.get_by_text("Name, surprise and house rules").click()
    pick(page, "Surprise round for", "Pirate")
    box(page, "Name of the battle").fill("Namesakes")
    press(page, "Start the battle")
    expect(page).to_have_url(f"{server.url}/battle/namesakes")
    history = History.open(server.home / "battles" / "namesakes.battle")
    rolling = {ship.side for ship in history.board.fight.ships for one in (ship, *ship.crew) if one.real_dice}
    assert rolling == {"pirate"}
    assert side_levels(history) == {"pirate": "exact", "ccw-navy": "condition"}
    visit(page, server.url)
    expect(page.get_by_role("link", name="Namesakes")).to_contain_text("Pirate vs CCW Navy")
    visit(page, f"{server.url}/odds?battle=namesakes")
    page.get_by_text("Tactics, trials and seed").click()
    box(page, "Trials").fill("10")
    press(page, "Work out the odds")
    expect(page.locator(".y-bar").nth(1)).to_contain_text("CCW Navy")


def test_damaged_and_locked_battles_are_named_and_stop_no_page(server, page):
    faulty = Path(__file__).parents[1] / "battle" / "faulty"
    locked = server.battle("locked", "pirate", "vs", "destroyer").store.path
    planted = [Path(shutil.copy(path, locked.parent)) for path in faulty.glob("*.battle")]
    with closing(sqlite3.connect(locked, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        visit(page, server.url)
        expect(page.get_by_text("Another program is holding locked.battle")).to_be_visible()
        for name in ("cut-512-bytes", "one-bit-flipped"):
            expect(page.get_by_text(f"The file {name}.battle is damaged")).to_be_visible()
        for name, fault in (("locked", "is holding locked.battle"), ("cut-512-bytes", "is damaged")):
            visit(page, f"{server.url}/odds?battle={name}")
            press(page, "Work out the odds")
            expect(page.get_by_text(fault)).to_be_visible()
            visit(page, f"{server.url}/battle/{name}")
            expect(page.get_by_text(fault)).to_be_visible()
    visit(page, server.url)
    expect(page.get_by_role("link", name="red vs blue").first).not_to_contain_text("holding")
    for path in (locked, *planted):
        path.unlink()


def test_house_rules_and_book_tables_are_kept(server, page):
    path = plant(server, "house-rules.toml", "# Agreed in March.\nhit_on = 5\n\n[options]\narmor_density = false\n")
    visit(page, f"{server.url}/house-rules")
    box(page, "Hit on").fill("6")
    press(page, "Alternity")
    page.get_by_text("Tables", exact=True).locator("visible=true").click()
    page.get_by_text("Table G38").click()
    cell = box(page, "41-50, -3")
    cell.fill("2")
    expect(page.get_by_text('The row "41-50" should be 7 needs, the lowest first.')).to_be_visible()
    cell.fill("13")
    press(page, "My book agrees with row 1-10")
    expect(page.get_by_text("2 rows of yours")).to_be_visible()
    expect(cell).to_have_value("13")
    page.get_by_text("Armour", exact=True).click()
    armor = page.locator("details").filter(has_text="light polymeric").last
    box(armor, "New row").fill("heavy alloy")
    press(armor, "Add a row")
    for column in ("li", "hi", "en"):
        box(page, f"heavy alloy, {column}").fill("d6+2")
    assert serious_faults(page) == []
    press(page, "Save")
    expect(page.get_by_text("House rules saved")).to_be_visible()
    text = path.read_text(encoding="utf-8")
    path.unlink()
    assert text.startswith("# Agreed in March.")
    assert tomllib.loads(text) == {
        "hit_on": 6,
        "options": {"armor_density": False},
        "tables": {
            "g38": {"41-50": [1, 3, 3, 4, 5, 8, 13], "1-10": [1, 1, 1, 1, 1, 2, 2]},
            "alternity_armor": {"heavy alloy": ["d6+2"] * 3},
        },
    }


def test_the_odds_page_agrees_with_the_command_and_opens_a_sample_battle(server, page):
    visit(page, f"{server.url}/odds?ships=pirate+vs+fighter:6")
    page.get_by_text("Tactics, trials and seed").click()
    box(page, "Seed").fill("7")
    box(page, "Trials").fill("5,000,000")
    press(page, "Work out the odds")
    expect(page.get_by_role("heading", name="Who wins")).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_text("Stopped:")).to_be_visible()

    box(page, "Trials").fill("100")
    press(page, "Work out the odds")
    expect(page.get_by_text("Finished: 100 trials, seed 7")).to_be_visible()
    told = json.loads(server.command("odds", "pirate", "vs", "fighter:6", "--trials", 100, "--seed", 7, "--json"))
    expect(page.locator(".y-bar").first).to_contain_text(f"Red{told['sides']['red']['win']:.1%}")
    assert serious_faults(page) == []

    pick(page, "Compare", "Several numbers of a ship")
    box(page, "Values to try").fill("1, 6")
    press(page, "Work out the odds")
    expect(page.get_by_text("Finished: 200 trials")).to_be_visible()
    assert serious_faults(page) == []
    with page.expect_download() as download:
        press(page, "CSV")
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [row["side"] for row in rows] == ["red", "blue"] * 2
    assert float(rows[2]["win"]) == told["sides"]["red"]["win"]
    press(page, "Open a sample battle")
    page.get_by_text("6: a typical fight").click()
    expect(page).to_have_url(re.compile("/battle/"))
    sample = status(server, page.url.rpartition("/")[2])
    assert (sample["over"], len(sample["ships"])) == (True, 7)


def test_a_long_fights_rounds_are_banded_without_losing_any():
    bands = dict(round_bands({"3": 0.25, "4": 0.25, "50": 0.5}))
    assert (len(bands), bands["3-4"], bands["49-50"], sum(bands.values())) == (24, 0.5, 0.5, 1)


def test_misspelt_house_rules_can_be_removed(server, page):
    text = "hit_on = 5\nHit-Onn = 3\n[options]\narmor_densty = false\n[tables.g83]\nrow = [1]\n"
    path = plant(server, "house-rules.toml", text)
    try:
        visit(page, f"{server.url}/house-rules")
        for key in ("hit_onn", "armor_densty", "g83"):
            press(page, f"Remove {key}")
        press(page, "Save")
        expect(page.get_by_text("House rules saved")).to_be_visible()
        assert tomllib.loads(path.read_text(encoding="utf-8")) == {"hit_on": 5}
    finally:
        path.unlink()
