"""What is hidden is not in the players' view at all."""

import pytest

from hullbreach import Battle
from hullbreach.battle import view
from hullbreach.battle.history import History
from hullbreach.battle.plot import plot_of
from hullbreach.battle.sight import EXACT, NOTHING
from hullbreach.errors import HullbreachError
from hullbreach.files.scenarios import Scenario


def begin(*words):
    history = History.begin(Scenario.from_words(words, None), seed=5)
    view.show_side(history, history.board.sides[0], EXACT)
    return history


def told(history):
    return [text for _, text in view.players_view(history).log]


def fire(history, attacker, target, **rolls):
    history.act({"do": "attack", "attacker": attacker, "target": target, "weapon": "heavy-laser", "rolls": rolls})


@pytest.mark.slow
@pytest.mark.parametrize("game", ["palladium", "alternity", "gurps"])
def test_a_whole_fight_names_nothing_of_a_hidden_side(game):
    history = begin(f"{game}-carrier")
    ours, theirs = history.board.sides
    view.show_side(history, theirs, NOTHING)
    own = {weapon.name for ship in history.board.group(ours) for weapon in ship.weapons}
    secrets = {theirs}
    for ship in history.board.group(theirs):
        secrets |= {ship.name, ship.id, ship.squadron, *(weapon.name for weapon in ship.weapons)} - own - {""}
    for _ in range(40):
        if history.board.over:
            break
        history.act({"do": "auto", "turn": True, "roll_all": True})
        seen = view.players_view(history)
        shown = repr((seen.turns, seen.log, seen.winner, [(ship.name, ship.side) for ship in seen.ships]))
        assert [secret for secret in secrets if secret in shown] == []
    assert any(text.endswith(" is hit") for text in told(history))


def test_a_condition_is_words_without_figures():
    history = begin("pirate", "vs", "destroyer")
    fire(history, "pirate", "destroyer", strike=15, damage=3)
    fire(history, "destroyer", "pirate", strike=15, damage=7)
    seen = view.players_view(history)
    assert seen.ships[1:] == [view.SeenShip("destroyer", "Destroyer", "blue", "lightly damaged")]
    log = "\n".join(told(history))
    assert "Destroyer fires at Pirate: a hit" in log
    assert "4,300" in log
    assert "7,700" not in log
    assert "2D6" not in log


def test_a_scratch_is_not_unharmed():
    history = begin("pirate", "vs", "destroyer")
    history.act({"do": "set", "target": "destroyer", "at": "main-body", "mdc": 7999})
    assert view.players_view(history).ships[1].condition == "lightly damaged"


def test_a_targets_defences_are_not_told_by_the_modifiers():
    history = begin("alternity-fighter", "vs", "alternity-fortress")
    history.act({"do": "attack", "attacker": "red", "target": "blue", "weapon": "plasma-cannon"})
    assert "displacer" not in "".join(told(history))
    view.show_side(history, "blue", EXACT)
    assert "displacer" in "".join(told(history))


def test_a_hidden_ships_doings_change_nothing_that_is_seen():
    history = begin("pirate", "vs", "palladium-cruiser", "destroyer")
    view.hide_ship(history, "destroyer", True)
    history.act({"do": "next", "rolls": {"initiative": [9, 3, 9]}})
    before = view.players_view(history)
    assert not any("tie" in text for _, text in before.log)
    fire(history, "destroyer", "pirate", strike=1)
    history.act({"do": "rename", "target": "destroyer", "name": "Ghost"})
    history.act({"do": "hit", "target": "ghost", "damage": 900, "capital": True, "note": "The ghost burns"})
    assert view.players_view(history) == before
    for _ in range(3):
        history.undo()
        assert view.players_view(history) == before


def test_the_gms_words_do_not_name_a_hidden_ship():
    history = begin("pirate", "vs", "palladium-cruiser", "destroyer")
    view.show_side(history, "blue", EXACT)
    view.hide_ship(history, "destroyer", True)
    history.act({"do": "modifier", "modifier": "-2 jammed by DESTROYER"})
    fire(history, "pirate", "cruiser", strike=3)
    assert "-2 jammed by something" in "".join(told(history))


def test_a_launch_counts_only_the_craft_that_are_seen():
    history = begin("pirate", "vs", "destroyer")
    view.hide_ship(history, "fighter-2", True)
    history.act({"do": "launch", "carrier": "destroyer"})
    history.act({"do": "rename", "target": "destroyer", "name": "Trader"})
    assert told(history) == ["Trader launches Fighter"]
    view.hide_ship(history, "fighter-squadron", True)
    assert told(history) == []


def test_reinforcements_can_arrive_unseen():
    history = begin("pirate", "vs", "fighter")
    before = view.players_view(history)
    history.act({"do": "join", "side": "ambush", "ships": ["destroyer"], "hidden": True})
    assert view.players_view(history) == before


def test_real_dice_for_the_enemy_do_not_reveal_it():
    history = History.begin(Scenario.from_words(["pirate", "vs", "destroyer"], None))
    history.act({"do": "dice", "who": "blue"})
    assert view.side_levels(history) == {"red": "condition", "blue": "condition"}


def test_the_players_own_side_is_shown_exactly_whoever_takes_up_dice_or_joins():
    history = History.begin(Scenario.from_words(["gurps-carrier"], None))
    ours, theirs = history.board.sides
    history.act({"do": "dice", "who": theirs})
    history.act({"do": "dice", "who": ours, "real": False})
    assert view.side_levels(history) == {ours: "exact", theirs: "condition"}
    view.fix_levels(history)
    history.act({"do": "join", "side": theirs, "ships": ["gurps-frigate"]})
    assert view.side_levels(history) == {ours: "exact", theirs: "condition"}


def test_an_unknown_level_is_refused():
    with pytest.raises(HullbreachError, match="exact"):
        view.show_side(begin("pirate"), "red", "exactly")


def test_a_ship_brought_in_openly_is_seen_though_one_with_its_id_was_hidden_before_an_undo():
    history = begin("pirate", "vs", "fighter")
    history.act({"do": "join", "side": "blue", "ships": ["palladium-corvette"], "hidden": True})
    history.undo()
    history.act({"do": "join", "side": "blue", "ships": ["palladium-corvette"]})
    assert len(view.players_view(history).ships) == 3


def test_sisters_are_numbered_as_if_the_hidden_ones_did_not_exist():
    history = begin("destroyer", "vs", "pirate:3")
    view.hide_ship(history, "pirate-1", True)
    fire(history, "pirate-3", "destroyer", strike=1)
    assert told(history) == ["Pirate 2 fires at Destroyer: no hit"]
    view.hide_ship(history, "pirate-2", True)
    seen = view.players_view(history)
    assert (seen.ships[-1].id, seen.ships[-1].name) == ("pirate", "Pirate")
    assert "Pirate 3" not in repr(seen)


def test_the_players_own_doings_are_all_told_while_a_ship_is_hidden():
    history = begin("alternity-crewed-destroyer", "vs", "alternity-frigate:2")
    view.hide_ship(history, history.board.group("blue")[0].id, True)
    entry = history.act({"do": "auto", "rounds": 2, "roll_all": True})
    ours = history.board.group("red")[0].id
    own = [step["text"] for step in entry.steps if step["ship"] == ours and step["rule"] in ("evade", "last-resort")]
    lines = [text for _, text in view.sight_of(history).lines(entry.steps)]
    assert own
    assert sum(line.startswith(tuple(own)) for line in lines) == len(own)


def test_the_players_are_told_of_surprise_modifiers_and_the_end():
    history = begin("pirate", "vs", "destroyer", "palladium-corvette")
    hidden = history.board.group("blue")[-1].id
    view.hide_ship(history, hidden, True)
    history.act({"do": "surprise", "side": "blue"})
    history.act({"do": "modifier", "modifier": "-2 dust"})
    history.act({"do": "modifier", "modifier": "+4 ambush", "who": hidden})
    seen = view.players_view(history)
    assert seen.situation == ["Side Blue has surprise in round 1", "-2 dust, on attacks by anyone at anyone"]
    assert seen.outcome == ""
    history.act({"do": "end"})
    assert view.players_view(history).outcome == "The battle is over"
    for ship in history.board.ships:
        history.act({"do": "set", "target": ship, "status": "destroyed"})
    assert view.players_view(history).outcome == "The battle is a draw"


def test_an_order_stops_naming_a_mark_that_has_surrendered():
    battle = Battle.start({"red": ["gurps-raider"], "blue": ["gurps-freighter", "gurps-corvette"]}, seed=1)
    battle.act("track", range="long")
    battle.act("helm", who="jackdaw", order="close", on="patient-mule")

    def order():
        return plot_of(battle._history.board).tokens[0].order_text

    assert order() == "close on Patient Mule"
    battle.act("surrender", who="patient-mule")
    assert order() == "close"
