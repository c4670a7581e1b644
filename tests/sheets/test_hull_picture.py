import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright
from sheets_drawings import ALL, ODD_NAME, regions

from hullbreach.engine.drawing import Drawing, Grid, Panel, Run
from hullbreach.files.catalogue import catalogue
from hullbreach.files.house_rules import HouseRules
from hullbreach.files.ships import ShipFile
from hullbreach.sheets.hull import SCRIPT, hull_svg

# The words that leave the picture or lie on other words.
MISPLACED = """() => {
  const frame = document.querySelector("svg").getBoundingClientRect();
  const all = [...document.querySelectorAll("text")].map(text => [text.textContent, text.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 4 && b.top < a.bottom - 4;
  return all.filter(([, a], at) => a.left < frame.left || a.right > frame.right || a.bottom > frame.bottom
    || all.slice(at + 1).some(([, b]) => meet(a, b))).map(([said]) => said);
}"""


def parsed(drawing, **keys):
    return ElementTree.fromstring(hull_svg(drawing, **keys))


def with_class(picture, name):
    return [one for one in picture.iter() if name in one.get("class", "").split()]


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport={"width": 1000, "height": 1400})
        browser.close()


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("narrow", [False, True])
def test_every_place_can_be_clicked_in_one_spot(name, narrow):
    drawing = ALL[name]
    panels = [*drawing.panels, *drawing.fittings]
    wanted = {part.place for part in [*drawing.bars, *panels, *(cell for one in panels for cell in one.cells)]} - {""}
    found = [one.get("data-place") for one in parsed(drawing, narrow=narrow).iter() if one.get("data-place")]
    assert wanted <= set(found)
    assert name == "crowded" or len(found) == len(wanted)


@pytest.mark.parametrize("count", [1750, 100_000])
def test_regions_are_not_an_element_each(count):
    everything = [f"hull/{number}" for number in range(1, count + 1)]
    assert len(list(parsed(regions(count), changed=everything).iter())) < 400


def test_a_hull_where_every_region_differs_stays_small():
    grid = Grid("hull", "Hull", [Run(n, 1, n % 101, 100) for n in range(1, 20_001)])
    assert len(hull_svg(Drawing("", [Panel("", "Hull", grids=[grid])]))) < 150_000


def test_what_changed_and_what_is_aimed_at_are_marked():
    picture = parsed(ALL["slots"], changed=["front/3", "hull"], aimed="rear/2")
    assert {one.get("data-place") for one in with_class(picture, "changed")} == {"front/3", "hull"}
    assert [one.get("data-place") for one in with_class(picture, "aimed")] == ["rear/2"]
    assert len(with_class(picture, "reticle")) == 1
    assert not with_class(parsed(ALL["slots"]), "reticle")


def test_an_aimed_region_tells_its_points():
    assert "Aimed at 4: 25/100" in parsed(regions(1750), aimed="hull/4").itertext()
    assert not with_class(parsed(regions(1750), aimed="hull/1751"), "reticle")


def test_names_are_text():
    name = f'{ODD_NAME}"<script/>'
    drawing = regions(10, name)
    drawing.summary = name + "\x00"
    picture = parsed(drawing)
    assert name in picture.itertext()
    assert picture.get("aria-label").startswith(name)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("narrow", [False, True])
def test_no_words_overlap_or_are_cut_off(page, name, narrow):
    page.set_content(f'<div style="width: {380 if narrow else 900}px">{hull_svg(ALL[name], narrow=narrow)}</div>')
    assert page.evaluate(MISPLACED) == []


def test_no_stock_ship_has_words_that_overlap(page):
    for name, listed in catalogue().items():
        if listed.stock and listed.kind == "ship":
            blueprint = ShipFile.find(name, None).check(HouseRules())
            page.set_content(hull_svg(blueprint.game.draw(blueprint.build())))
            assert page.evaluate(MISPLACED) == [], name


@pytest.mark.parametrize(
    ("count", "place"),
    [(65, "hull/1"), (65, "hull/65"), (1750, "hull/1234"), (100_000, "hull/50001"), (65, "turret/5")],
)
@pytest.mark.parametrize("width", [500, 980])
def test_a_click_on_the_reticle_finds_the_place_aimed_at(page, count, place, width):
    page.set_content(f'<div style="width: {width}px">{hull_svg(regions(count), aimed=place)}</div>')
    page.add_script_tag(path=SCRIPT)
    page.evaluate("document.onclick = event => { window.clicked = hullbreach.placeAt(event) }; window.clicked = null")
    box = page.locator(".reticle").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.evaluate("window.clicked") == place
