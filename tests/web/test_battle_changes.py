import pytest

from hullbreach.battle.history import History
from hullbreach.files.scenarios import Scenario
from hullbreach.web.changes import changed_places


@pytest.mark.parametrize(
    ("ship", "keys", "lit"),
    [
        ("destroyer", {"at": "engines/3", "mdc": 5}, {"engines/3"}),
        ("destroyer", {"at": "cargo", "mdc": 5}, {"cargo"}),
        ("destroyer", {"at": "main-body", "mdc": 8000}, set()),
        ("alternity-frigate", {"at": "fore", "stun": 100}, {"fore"}),
        ("gurps-raider", {"at": "front/1", "condition": "destroyed"}, {"front/1"}),
    ],
)
def test_only_what_changed_lights_up(ship, keys, lit):
    history = History.begin(Scenario.from_words([ship], None))
    before = history.board.fight.ships[0]
    history.act({"do": "set", "target": before.id, **keys})
    assert changed_places(history.game.draw(before), history.game.draw(history.board.fight.ships[0])) == lit
