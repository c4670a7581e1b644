"""Starting the web app."""

import threading
import webbrowser
from typing import Annotated
from urllib.parse import quote

import typer

from hullbreach.battle.history import find_battle


def serve(
    battles: Annotated[
        list[str] | None, typer.Argument(metavar="[BATTLE]...", help="Battle files from outside the data folder.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65_535, help="The port; it is kept for next time.")] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open the browser.")] = False,
    share: Annotated[bool, typer.Option("--share", help="Let phones on your network show the players' view.")] = False,
) -> None:
    """Open the web app in your browser. It needs no internet."""
    from hullbreach.web.battles import offer_battle

    names = [offer_battle(find_battle(battle)) for battle in battles or []]

    from hullbreach.web import server

    listener, access = server.listen(port, share)
    link = access.gm_link(f"/battle/{quote(names[0])}" if len(names) == 1 else "/")

    def ready() -> None:
        lines = [f"Hullbreach is at {link}"]
        if share:
            lines.append("That link is the GM's: keep it to yourself. Each battle's Players button has theirs.")
        print(*lines, "Leave this window open. Ctrl-C stops it; every action is already saved.", sep="\n", flush=True)
        if not no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    server.run(listener, access, ready)
