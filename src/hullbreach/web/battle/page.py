from nicegui import ui

from hullbreach.web.access import Access
from hullbreach.web.battles import open_battle
from hullbreach.web.frame import frame


def register(access: Access) -> None:
    @ui.page("/battle/{name}")
    def battle(name: str) -> None:
        with frame(name):
            ui.html(tag("h1", open_battle(name).setting("name")), sanitize=False)
from hullbreach.web.markup import tag
