"""The encounter builder's page, and advice on the battle screen."""

from playwright.sync_api import expect
from web_gm import latest, press
from web_table import serious_faults, visit


def keep_ship(server, stem, name, damage):
    gun = f'weapons = [{{ name = "Gun", kind = "capital", damage = "{damage}" }}]'
    text = f'rules = "palladium"\nname = "{name}"\nmain_body = 1000\ndoctrine = "civilian"\n{gun}\n'
    (server.home / "ships").mkdir(parents=True, exist_ok=True)
    (server.home / "ships" / f"{stem}.toml").write_text(text, encoding="utf-8")


def pick(page, label, option):
    page.get_by_label(label, exact=True).click()
    page.get_by_role("option", name=option).click()
    page.keyboard.press("Escape")


def test_a_fight_is_built_to_order_and_starts_with_one_click(server, page):
    keep_ship(server, "hero", "Hero", "1D6x100")
    keep_ship(server, "brute", "Brute <i>", "1D6x100")
    visit(page, f"{server.url}/new-battle")
    page.get_by_role("link", name="Build an encounter").click()
    page.wait_for_url("**/encounter")
    page.wait_for_function("window.did_handshake === true")
    pick(page, "Ship", "Hero")
    pick(page, "Enemy ships to draw on", "Brute <i>")
    pick(page, "Starting range", "No range track")
    page.get_by_label("Players' chance to win").fill("most")
    press(page, "Find three fights")
    expect(page.get_by_text("a percentage from 1 to 99")).to_be_visible()

    # Twins are evenly matched.
    page.get_by_label("Players' chance to win").fill("50")
    press(page, "Find three fights")
    expect(page.get_by_role("status").filter(has_text="tried")).to_be_visible()
    first = page.locator("section.panel").first
    expect(first.get_by_role("heading")).to_have_text("Brute <i>")
    assert serious_faults(page) == []
    first.get_by_role("button", name="Start this fight").click()
    expect(page.locator(".ship-card")).to_contain_text(["Hero", "Brute <i>"])


def test_advice_is_given_on_request_and_its_order_with_a_click(server, page):
    keep_ship(server, "hero", "Hero", "1D6x100")
    history = server.battle("advice", server.home / "ships/hero.toml", "vs", server.home / "ships/hero.toml")
    history.act({"do": "next"})
    visit(page, f"{server.url}/battle/advice")
    page.get_by_role("button", name="What could Hero").click()
    expect(page.locator(".weighed")).to_contain_text("400 fights each")
    expect(page.locator(".weighed thead th")).to_have_text(["Side wins", "Ship lost"])
    assert serious_faults(page) == []
    press(page, "Leave the battle")
    expect(latest(page)).to_contain_text("Hero")
    expect(page.locator(".weighed")).to_have_count(0)
    assert sum(ship.fighting for ship in history.board.fight.ships) == 1
