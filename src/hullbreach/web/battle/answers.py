"""What has been typed in answer to one action's questions."""

import re
from itertools import groupby

from hullbreach.dice.table import ROLL_IT, Answer, Prompted, Question

# Takes back the last answer.
BACK = "back"

_ONE_DIE = re.compile(r"1?D\d+", re.IGNORECASE)
_FACES = re.compile(r"\d{1,3}(,? +\d{1,3})+")


class Answers:
    def __init__(self) -> None:
        # What is being asked, and what was wrong with the last answer to it.
        self.question = Question("", "", "")
        self.complaint = ""
        self._given: list[tuple[Question, Answer]] = []
        # Dice typed in one line, for when the same question comes again, as it does for linked guns.
        self._ahead: list[str] = []
        self._line_starts = 0

    @property
    def all(self) -> list[Answer]:
        return [answer for _, answer in self._given]

    @property
    def repeats(self) -> bool:
        """Whether the question is for one die, and the same as the last."""
        question = self.question
        return bool(_ONE_DIE.fullmatch(question.dice)) and any(
            one.prompt == question.prompt for one, _ in self._given[-1:]
        )

    def offer(self, question: Question) -> bool:
        """Put the next question. True if a die that was typed ahead answers it."""
        if self._ahead and question.prompt == self.question.prompt:
            self._given.append((question, Prompted.read(question.name, self._ahead.pop(0))))
            return True
        self.question, self.complaint = question, self.unused()
        return False

    def take(self, typed: str) -> None:
        question, self._line_starts = self.question, len(self._given)
        if typed.lower() == BACK:
            del self._given[-1:]
            return
        if _ONE_DIE.fullmatch(question.dice) and _FACES.fullmatch(typed):
            typed, *self._ahead = re.findall(r"\d+", typed)
        self._given.append((question, Prompted.read(question.name, typed or default(question))))

    def refuse(self, complaint: str) -> None:
        """Drop the whole of the last line, and ask its question again."""
        self.question, self.complaint, self._ahead = self._given[self._line_starts][0], complaint, []
        del self._given[self._line_starts :]

    def unused(self) -> str:
        """Forget any dice still typed ahead, and say so."""
        left, self._ahead = self._ahead, []
        return f"Not used, as that roll was not asked for again: {' '.join(left)}." if left else ""

    def so_far(self) -> list[str]:
        """Like `strike 14` and `damage 4, 2, 6`."""
        runs = groupby(self.all, lambda answer: answer.name)
        return [
            f"{name.replace('-', ' ')} {', '.join('=' * one.total + one.value for one in run)}" for name, run in runs
        ]


def default(question: Question) -> str:
    """What Enter alone means. It never spends a player's points, as the tactics might."""
    if not question.choices:
        return ROLL_IT
    return "no" if question.optional else question.default
