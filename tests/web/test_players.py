"""A fight followed from a second browser."""

import shutil
from pathlib import Path

from playwright.sync_api import expect
from web_table import players_link, serious_faults, visit

EXAMPLES = Path(__file__).parent.parent / "examples"
SHIP = """rules = "palladium"
name = "{name}"
notes = "SECRETNOTE"
main_body = 73100
doctrine = "civilian"
weapons = [{{ name = "Secretgun", kind = "capital", damage = "7D6x100" }}]
named_crew = [{{ name = "Secretcrew", station = "secretgun" }}]
"""


def test_a_player_follows_the_fight_and_is_sent_no_secret(shared_server, new_page, tmp_path):
    server = shared_server
    for name in ("Raider", "Secretship"):
        (tmp_path / f"{name}.toml").write_text(SHIP.format(name=name), encoding="utf-8")
    ours = shutil.copy(EXAMPLES / "pirate.toml", tmp_path)
    history = server.battle("secretfile", ours, "vs", tmp_path / "Raider.toml", tmp_path / "Secretship.toml")
    history.configure(name="Secrettitle")
    gm, player = new_page(), new_page(390, 844)
    gm.goto(server.link)
    visit(gm, f"{server.url}/battle/secretfile")
    link = players_link(gm, server)
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()
    gm.get_by_role("group", name="Red").get_by_label("Exact figures").check()
    gm.get_by_label("Hide Secretship").check()
    expect(gm.locator(".ship-card", has_text="Secretship")).to_contain_text("hidden")

    sent, responses = [link], []
    player.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(frame)))
    player.on("response", lambda response: responses.append(response))
    player.goto(link)
    history.act({"do": "next"})
    history.act({"do": "modifier", "modifier": "+1 spotting by Secretship", "who": "pirate"})
    for attacker in ("secretship", "raider"):
        history.act({"do": "attack", "attacker": attacker, "target": "pirate", "rolls": {"strike": 15, "damage": 10}})
    for target in ("secretship", "raider"):
        rolls = {"strike": 15, "damage": 4}
        history.act({"do": "attack", "attacker": "pirate", "target": target, "weapon": "heavy-laser", "rolls": rolls})
    expect(player.locator(".ship-card", has_text="Pirate")).to_contain_text("3,000 / 5,000")
    expect(player.locator(".ship-card", has_text="Raider")).to_contain_text("lightly damaged")
    expect(player.locator(".watch-log")).to_contain_text("Raider fires at Pirate: a hit")
    assert serious_faults(player) == []
    assert player.evaluate("document.documentElement.scrollWidth") <= 390

    own_files = [response for response in responses if "/static/" in response.url]
    everything = "\n".join([*sent, *(one.text() for one in responses if one not in own_files)]).lower()
    assert "3,000 / 5,000" in everything
    for secret in ("secret", "73,100", "73100", "72,700", "7d6", server.link.rpartition("=")[2]):
        assert secret not in everything

    gm.get_by_label("Hide Secretship").uncheck()
    expect(player.locator(".ship-card", has_text="Secretship")).to_be_visible()

    server.kill()
    expect(player.locator(".link-lost")).to_be_visible()
    history.act({"do": "repair", "target": "pirate"})
    server.start()
    expect(player.locator(".ship-card", has_text="Pirate")).to_contain_text("5,000 / 5,000")

    gm = gm.context.new_page()
    visit(gm, f"{server.url}/battle/secretfile")
    assert players_link(gm, server) == link
    gm.get_by_role("button", name="Make a new link").click()
    expect(player.locator("h1")).to_have_text("This link opens no battle")
    assert player.goto(f"{server.url}/battle/secretfile").status == 403
