"""Putting the web app together, and running it."""

import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from nicegui import app, ui
from starlette.applications import Starlette
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from hullbreach.api.apps import gm_app, players_app
from hullbreach.api.limits import PLAYER_BODY_BYTES, Limited
from hullbreach.errors import HullbreachError
from hullbreach.sheets.hull import SCRIPT
from hullbreach.web import encounters, home, house_rules, odds, phones, players
from hullbreach.web.access import Access
from hullbreach.web.battle import page
from hullbreach.web.frame import UNEXPECTED, error_page, notice
from hullbreach.web.guard import API, Guard
from hullbreach.web.hosting import WebHost
from hullbreach.web.listening import Server
from hullbreach.web.manual import pages as manual
from hullbreach.web.markup import tag
from hullbreach.web.shipyard import pages as shipyard
from hullbreach.web.voice import BROWSER

_STATIC = Path(__file__).with_name("static")
# A laptop that naps for less than this keeps its half-filled forms.
_RECONNECT_SECONDS = 30


def run(listener: socket.socket, access: Access, on_ready: Callable[[], None]) -> None:
    """Serve until interrupted."""
    for module in (home, shipyard, house_rules, odds, encounters):
        module.register()
    page.register(access)
    _hide_exceptions()
    _open_and_close_at_once()
    app.on_startup(on_ready)
    host = WebHost(access)
    gm = FastAPI(openapi_url=None)
    manual.register(gm)
    ui.run_with(
        gm,
        title="Hullbreach",
        favicon=_STATIC / "icon.svg",
        dark=True,
        language="en-US",
        tailwind=False,
        reconnect_timeout=_RECONNECT_SECONDS,
        show_welcome_message=False,
    )
    public = Starlette(
        routes=[
            *players.Watchers(host).routes(),
            *phones.routes(),
            Route("/static/hull.js", lambda _: FileResponse(SCRIPT, media_type="text/javascript")),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ]
    )
    config = uvicorn.Config(
        Guard(_beside(gm, gm_app(host)), Limited(_beside(public, players_app(host)), PLAYER_BODY_BYTES), access),
        log_level="warning",
        ws="wsproto",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    Server(config, access).serve_on(listener)


def _beside(pages: ASGIApp, api: ASGIApp) -> ASGIApp:
    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        await (api if scope["type"] == "http" and scope["path"].startswith(API) else pages)(scope, receive, send)

    return either


def _open_and_close_at_once() -> None:
    """Quasar moves the focus only once a list, menu or dialog has faded, by when the GM may be typing elsewhere."""
    for popup in (ui.select, ui.menu, ui.dialog):
        popup.default_props("transition-duration=0")


def _hide_exceptions() -> None:
    """NiceGUI's own error pages show the exception's text."""

    @app.on_page_exception
    def failed_page(error: Exception) -> None:
        error_page(BROWSER.tell(error) if isinstance(error, HullbreachError) else UNEXPECTED)

    @app.on_exception
    def failed_event(error: Exception) -> None:
        # Outside any page there is nobody to tell; NiceGUI has logged it.
        with suppress(RuntimeError):
            notice(BROWSER.tell(error) if isinstance(error, HullbreachError) else UNEXPECTED)

    @app.exception_handler(404)
    def missing(request: Request, error: Exception) -> Response:
        return _plain_page("There is no such page.", 404)

    @app.exception_handler(Exception)
    def failed(request: Request, error: Exception) -> Response:
        return _plain_page(UNEXPECTED, 500)


def _plain_page(message: str, status: int) -> Response:
    words = tag("main.panel.dead-end", tag("h1", message), tag("a", "Back to the battles", href="/"))
    return players.document("Hullbreach", words, status)
