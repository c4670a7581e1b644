from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from web_table import Server, launch_chromium

PATIENCE = 30_000

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop running, so it is stopped before other modules' tests.
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


def _serving(folder, *flags):
    running = Server(folder, *flags)
    yield running
    running.kill()
    assert list(running.work.iterdir()) == []
    assert "Traceback" not in running.errors.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`.url`, `.home` (its data folder) and `.command(...)`."""
    yield from _serving(tmp_path_factory.mktemp("server"))


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """Started with --share; `.link` is the GM's."""
    yield from _serving(tmp_path_factory.mktemp("shared"), "--share")


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. The test fails if a script fails or another host is asked for anything."""
    contexts, troubles = [], []

    def note_stranger(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            troubles.append(request.url)

    def open_page(width=1366, height=768):
        context = browser.new_context(viewport={"width": width, "height": height}, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE)
        context.on("request", note_stranger)
        context.on("weberror", lambda error: troubles.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def page(new_page):
    return new_page()
