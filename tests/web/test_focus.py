"""The focus stays in the box that a quick GM has moved on to. The page's clock is ours, so no test depends on speed."""

from playwright.sync_api import expect
from web_table import visit
from yard_user import box, group

MOMENT = 50


def stop_the_clock(page, url):
    page.clock.install()
    visit(page, url)
    page.clock.pause_at(page.evaluate("Date.now()") / 1_000 + 10)


def quickly_click(page, *targets):
    for target in targets:
        target.click()
        page.clock.run_for(MOMENT)


def assert_typing_stays_in(page, field):
    field.fill("Dawn")
    page.clock.run_for(1_000)
    page.keyboard.type(" Treader")
    expect(field).to_have_value("Dawn Treader")


def test_a_list_does_not_take_the_focus_back(server, page):
    stop_the_clock(page, f"{server.url}/new-battle?ships=pirate")
    for side, ship in (("Side 1", "Corvette"), ("Side 2", "Fighter")):
        quickly_click(page, box(group(page, side), "Ship"), page.get_by_role("option", name=ship, exact=True))
    assert_typing_stays_in(page, box(group(page, "Side 2"), "Side"))


def test_a_menu_does_not_take_the_focus_back(server, page):
    stop_the_clock(page, f"{server.url}/shipyard/new/palladium")
    opener = page.get_by_role("button", name="Record sheet", exact=True)
    quickly_click(page, opener, opener)
    assert_typing_stays_in(page, box(page, "Name").first)
