"""What is typed at the browser's dice prompt, and the words of its errors."""

import pytest

from hullbreach.dice.table import Question
from hullbreach.web.battle.answers import Answers
from hullbreach.web.frame import without_commands

DAMAGE = Question("damage", "Sable", "Sable rolls d6 for damage", "d6")
ARMOR = Question("armor", "Harrier", "Harrier rolls d6 for armor", "d6")


def test_a_line_of_dice_answers_a_question_that_repeats():
    given = Answers()
    given.offer(DAMAGE)
    given.take("4 2, 6")
    assert [given.offer(DAMAGE), given.offer(DAMAGE), given.offer(ARMOR)] == [True, True, False]
    assert (given.so_far(), given.complaint) == (["damage 4, 2, 6"], "")


def test_a_die_too_many_is_told_and_never_used_for_another_roll():
    given = Answers()
    given.offer(DAMAGE)
    given.take("4 2")
    assert not given.offer(ARMOR)
    assert given.so_far() == ["damage 4"]
    assert given.complaint.endswith(": 2.")


def test_a_bad_die_takes_its_whole_line_back():
    given = Answers()
    given.offer(ARMOR)
    given.take("1")
    given.offer(DAMAGE)
    given.take("4 9 3")
    given.offer(DAMAGE)
    given.refuse("A d6 cannot be 9.")
    assert (given.question, given.so_far(), given.unused()) == (DAMAGE, ["armor 1"], "")


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("There is no battle x. `hullbreach start` begins one.", "There is no battle x."),
        ("a.toml exists. Choose another name, or add --force to replace it.", "a.toml exists. Choose another name."),
        ("Name one with --weapon.", "Name one with weapon."),
        ("A D20 cannot be 99. Give 1 to 20.", "A D20 cannot be 99. Give 1 to 20."),
    ],
)
def test_errors_leave_out_advice_for_terminals(message, shown):
    assert without_commands(message) == shown
