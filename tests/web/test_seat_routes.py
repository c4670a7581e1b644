"""The players' HTTP routes, on a real server that is shared."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

import pytest

from hullbreach.api import players
from hullbreach.api.limits import Rate
from hullbreach.battle.history import History
from hullbreach.battle.view import EXACT, show_side
from hullbreach.errors import Code, HullbreachError
from hullbreach.files.scenarios import Scenario
from hullbreach.files.ships import ShipFile
from hullbreach.table.seating import Seating
from hullbreach.web.hosting import WebHost

CREWED = {"palladium": "palladium-frigate", "alternity": "alternity-crewed-destroyer", "gurps": "gurps-frigate"}
ENEMIES = {"palladium": "palladium-cruiser", "alternity": "alternity-frigate", "gurps": "gurps-corvette"}


def tokens(server, battle):
    return {
        seat["crew"]: seat["token"] for seat in server.call("GET", f"/api/battles/{battle}/seats", gm=True)[1]["seats"]
    }


def sable_to_act(server, name):
    history = server.battle(name, "palladium-carrier")
    history.act({"do": "next"})
    history.act({"do": "reorder", "who": "sable", "to": "first"})
    return history, tokens(server, name)


def test_every_route_refuses_no_token_anothers_and_a_revoked_one(shared_server):
    server = shared_server
    history, own = sable_to_act(server, "guarded")
    revoked, joining = own["sable"], server.access.joining_token("guarded", history)
    assert server.call("DELETE", "/api/battles/guarded/seats/sable", gm=True)[0] == 204
    history.configure(link=1)
    sable, imre = tokens(server, "guarded")["sable"], own["imre"]
    action = server.call("GET", f"/api/seats/{sable}")[1]["choices"][0]["action"]
    question = server.call("POST", f"/api/seats/{sable}/actions", action)[1]["questions"][0]["id"]
    bodies = {
        "actions": action,
        "preview": action,
        "answers": {"question": question, "answer": "1"},
        "seats": {"crew": "okoro"},
    }
    watching, before = server.access.players_token("guarded", history), history.setting("waiting")

    paths = server.call("GET", "/api/openapi.json", gm=True)[1]["paths"]
    routes = [(method.upper(), path) for path, methods in paths.items() for method in methods]
    assert len(routes) > 15
    for method, path in routes:
        body = bodies.get(path.rpartition("/")[2], {}) if method in ("POST", "PATCH") else None
        for token in ("", "0" * 32, revoked, joining, watching, imre):
            address = path.format(name="guarded", token=token, question=question, crew="sable")
            status, said = server.call(method, f"{address}?key={token}", body, Authorization=f"Bearer {token}")
            if (method, address) == ("GET", f"/api/seats/{imre}"):
                assert (said["crew"], said["questions"], said["choices"]) == ("imre", [], [])
            else:
                assert status == 403 or (status in (404, 405) and not token), (method, path, token)
                assert set(said) == {"code", "message"}
    assert history.setting("waiting") == before


def test_the_code_gives_each_seat_once(shared_server):
    history, own = sable_to_act(shared_server, "joined")
    table = f"/api/tables/{shared_server.access.joining_token('joined', history)}"
    with ThreadPoolExecutor(2) as pool:
        both = list(pool.map(lambda _: shared_server.call("POST", f"{table}/seats", {"crew": "Sable"}), range(2)))
    assert sorted((status, said.get("token")) for status, said in both) == [(200, own["sable"]), (409, None)]
    listed = shared_server.call("GET", table)[1]
    assert [seat["name"] for seat in listed["seats"] if seat["taken"]] == ["Sable"]
    assert not any(token in json.dumps(listed) for token in own.values())


def test_a_double_tap_acts_once_even_when_the_turn_has_come_round_again(shared_server):
    history, own = sable_to_act(shared_server, "tapped")
    seat = f"/api/seats/{own['sable']}"
    shared_server.call("POST", f"{seat}/actions", {"do": "standing", "dice": "none"})
    action = shared_server.call("GET", seat)[1]["choices"][0]["action"]

    def tap(_):
        return shared_server.call("POST", f"{seat}/actions", action, Idempotency_Key="tap")

    with ThreadPoolExecutor(2) as pool:
        assert [status for status, _ in pool.map(tap, range(2))] == [200, 200]
    history.act({"do": "next", "round": True})
    history.act({"do": "reorder", "who": "sable", "to": "first"})
    assert tap(3)[0] == 200
    assert [entry.do for entry in history.entries()].count("attack") == 1


def test_a_seat_is_held_to_the_limits(shared_server, monkeypatch):
    own = sable_to_act(shared_server, "limited")[1]
    seat = f"/api/seats/{own['sable']}"
    assert shared_server.call("POST", f"{seat}/actions", {"do": "x" * 8 * 1024})[0] == 413
    assert shared_server.call("POST", f"{seat}/actions", iter([b" " * 9_000]))[0] == 413

    # The clock is stopped, as a slow computer cannot send requests fast enough.
    monkeypatch.setenv("HULLBREACH_HOME", str(shared_server.home))
    monkeypatch.setattr(players, "Rate", partial(Rate, clock=lambda: 0.0))
    routes = players.seat_routes(WebHost(shared_server.access)).routes
    cancel = next(route.endpoint for route in routes if "DELETE" in route.methods)

    def refusal(crew):
        with pytest.raises(HullbreachError) as caught:
            cancel(own[crew])
        return caught.value

    refusals = [refusal("sable") for _ in range(101)]
    assert {one.code for one in refusals[:99]} == {Code.FORBIDDEN}
    assert "25 requests a second" in str(refusals[100])
    assert refusal("imre").code == Code.FORBIDDEN


def test_a_seat_taken_back_during_a_request_from_its_phone_stays_free(shared_server, monkeypatch):
    history, own = sable_to_act(shared_server, "crossed")
    monkeypatch.setenv("HULLBREACH_HOME", str(shared_server.home))
    host = WebHost(shared_server.access)
    seats = host.seats("crossed")
    hear = seats.hear

    def hear_after_the_gm_has_had_a_chance(tag):
        wait([gm.submit(seats.take_back, tag)], timeout=1)
        hear(tag)

    monkeypatch.setattr(seats, "hear", hear_after_the_gm_has_had_a_chance)
    cancel = next(route.endpoint for route in players.seat_routes(host).routes if "DELETE" in route.methods)
    with ThreadPoolExecutor(1) as gm, pytest.raises(HullbreachError, match="nothing to take back"):
        cancel(own["sable"])
    seating = Seating.of(history)
    assert (seating.taken, list(seating.renewals.values())) == ([], [1])


def planted(game, name):
    """A stock enemy with a secret in each thing that the players are not shown."""
    keys = ShipFile.find(ENEMIES[game], Path()).keys | {"name": name, "notes": "Secretnote"}
    crew = [{"name": "Secretpilot", "station": "pilot"}]
    weapons = [weapon | {"name": f"Secretgun {number}"} for number, weapon in enumerate(keys.get("weapons", []))]
    return keys | {"named_crew": crew} | ({"weapons": weapons} if weapons else {})


@pytest.mark.parametrize("game", CREWED)
def test_a_planted_secret_is_in_nothing_that_a_seat_is_sent(shared_server, game):
    server, name = shared_server, f"secretfile-{game}"
    sides = {"red": [CREWED[game]], "blue": [planted(game, "Raider")], "Secretside": [planted(game, "Secretship")]}
    scenario = Scenario.read({"name": "Secrettitle", "sides": sides, "players": ["red"]}, Path())
    history = History.begin(scenario, seed=3, own_rules=False).save_as(server.home / "battles" / f"{name}.battle")
    history.configure(hidden=["secretship"])
    history.act({"do": "track", "range": "4" if game == "alternity" else "short"})
    history.act({"do": "place", "who": "secretship", "position": 1})
    history.act({"do": "standing", "who": "red", "dice": "all", "dodge": "ask", "last_resort": "ask"})
    history.act({"do": "tactics", "who": "secretship", "target": "side:red"})
    history.act({"do": "modifier", "modifier": "+1 spotting by Secretship", "who": "red", "note": "Secretnote"})
    own, sent = tokens(server, name), []

    def call(method, path, body=None):
        sent.append(server.call(method, path, body)[1])
        return sent[-1]

    call("GET", f"/api/tables/{server.access.joining_token(name, history)}")
    server.call("POST", f"/api/battles/{name}/actions", {"do": "next", "play_on": True}, gm=True)
    for _ in range(80):
        for token in own.values():
            seat = f"/api/seats/{token}"
            station = call("GET", f"{seat}?pictures=ship&pictures=plot")
            if questions := station["questions"]:
                call("POST", f"{seat}/answers", {"question": questions[0]["id"], "answer": "99999"})
                call("POST", f"{seat}/answers", [{"question": one["id"], "answer": "roll"} for one in questions[:1]])
            elif station["choices"]:
                action = station["choices"][0]["action"]
                for wrong in ({"target": "secretshi"}, {"weapon": "x"}, {"on": "secretshi"}, {"at": "x"}):
                    call("POST", f"{seat}/actions", action | wrong)
                call("POST", f"{seat}/preview", action)
                call("POST", f"{seat}/actions", action)
        if station["view"]["round"] > 1 or station["view"]["outcome"]:
            break
    steps = [step for entry in history.entries() for step in entry.steps if step["rule"] == "attack"]
    assert {"secretship", "raider"} <= {step["ship"] for step in steps}
    history.store.path.write_bytes(b"torn" * 100)
    assert call("GET", seat)["code"] == "busy"
    everything = json.dumps(sent).lower()
    assert "raider" in everything
    assert "secret" not in everything, everything[everything.find("secret") - 300 :][:400]


def test_the_manuals_client_plays_a_seat_to_the_end(shared_server, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
    (tmp_path / "client.py").write_text(manual.partition("```python\n")[2].partition("```")[0], encoding="utf-8")
    history = shared_server.battle("bot", "pirate", "vs", "palladium-shuttle")
    show_side(history, "red", EXACT)
    history.act({"do": "dice", "who": "pirate"})
    shared_server.call("POST", "/api/battles/bot/actions", {"do": "next", "play_on": True}, gm=True)
    link = f"{shared_server.url}/seat/{tokens(shared_server, 'bot')['pirate']}"
    line, direct = [sys.executable, tmp_path / "client.py", link], {**os.environ, "no_proxy": "*"}
    printed = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=120, check=True, env=direct).stdout
    assert "Pirate rolls D20 for strike" in printed
    assert printed.splitlines()[-1] == "Victory to Red"
