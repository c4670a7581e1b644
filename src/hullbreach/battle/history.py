"""A battle is its history. Every action, from any screen, goes through `History.act`."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import count, islice
from pathlib import Path
from typing import Any

from hullbreach.battle import state
from hullbreach.battle.actions import read_action
from hullbreach.battle.actions.plans import set_the_scene
from hullbreach.battle.actions.situation import grant_surprise
from hullbreach.battle.amending import Amend, Amendment, Replay
from hullbreach.battle.board import Board
from hullbreach.battle.differences import amendment_entry
from hullbreach.battle.entry import GM, Entry, Request
from hullbreach.battle.muster import muster, seat_players
from hullbreach.battle.pages import Damaged, Done, Pages
from hullbreach.battle.running import Deed, deed, run
from hullbreach.battle.store import WAIT_SECONDS, Store
from hullbreach.dice.answers import Answer, Roll
from hullbreach.dice.kept import Kept
from hullbreach.dice.table import Asking, TableRolls
from hullbreach.engine.game import Game
from hullbreach.engine.schema import MOST_FAULTS, check
from hullbreach.errors import Code, Fault, FaultsError, HullbreachError
from hullbreach.files.house_rules import HouseRules, own_house_rules
from hullbreach.files.reading import data_folder
from hullbreach.files.scenarios import Scenario
from hullbreach.files.ships import carried_rules
from hullbreach.games import game_named
from hullbreach.names import counted, listing, slug

SUFFIX = ".battle"


def battles_folder() -> Path:
    return data_folder() / "battles"


def find_battle(name: str) -> Path:
    """A path, or the name of a battle that the web app keeps in the data folder."""
    choices = (Path(name), Path(name + SUFFIX), battles_folder() / (name + SUFFIX), battles_folder() / name)
    return next((path for path in choices if os.path.isfile(path)), choices[0])  # noqa: PTH113 (never raises)


class StaleError(HullbreachError):
    """The action was made against a state that somebody has changed since."""

    def __init__(self, what: str = "The battle has changed") -> None:
        super().__init__(f"{what} since you began this, so it was not applied. Look, and try again.", Code.STALE)


class History:
    """`expect` on a method is the `revision` that the caller last saw; a changed battle then refuses."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._designs = state.Designs(self._design)
        self._seen = (-1, 0)
        self._state: state.State = {}
        self._board: Board | None = None
        # The board that the last action left, with its revision. It saves building every ship again.
        self._left: tuple[tuple[int, int], Board] | None = None

    @classmethod
    def open(cls, path: Path, wait: float = WAIT_SECONDS) -> "History":
        """`wait` is how many seconds to wait for another program that is writing to it."""
        return cls(Store(path, wait))

    @classmethod
    def begin(
        cls, scenario: Scenario, rules: HouseRules | None = None, seed: int | None = None, own_rules: bool = True
    ) -> "History":
        """A new battle in memory, before any of the scenario's actions.

        `rules` go over the scenario's, which go over those in the data folder.
        """
        beneath = own_house_rules() if own_rules else HouseRules()
        files = (arrival.file for arrival in scenario.arrivals)
        board = Board(scenario.game, beneath | carried_rules(files, scenario.rules | (rules or HouseRules())))
        board.players, board.fire = list(scenario.players), scenario.fire
        muster(board, scenario.arrivals)
        seat_players(board)
        set_the_scene(board, scenario)
        if scenario.surprise:
            grant_surprise(board, scenario.surprise)
        seed = next(each for each in (seed, scenario.seed, secrets.randbits(32)) if each is not None)
        history = cls(Store())
        with history.store.transaction(write=True) as pages:
            saved = state.save(board, history._designs)
            pages.write_state(saved, saved)
            pages.keep_designs(state.changes({}, saved), history._designs.texts)
            pages.set(
                name=scenario.name or listing((board.side_names.get(side, side) for side in board.sides), "vs"),
                seed=seed,
                revision=0,
                done=0,
            )
        return history

    @classmethod
    def play(
        cls,
        scenario: Scenario,
        rules: HouseRules | None = None,
        seed: int | None = None,
        answers: Iterable[Answer] = (),
        own_rules: bool = True,
    ) -> "History":
        """A new battle in memory, with the scenario's actions played. They share the `answers`."""
        history = cls.begin(scenario, rules, seed, own_rules)
        beside = Path(scenario.source).parent
        if faults := list(islice(_action_faults(scenario), MOST_FAULTS)):
            raise FaultsError(faults, scenario.source or "The scenario")
        spare = list(answers)
        for number, action in enumerate(scenario.actions):
            try:
                history.act(action, beside=beside, spare=spare)
            except HullbreachError as error:
                raise FaultsError([Fault(("actions", number), error)], scenario.source or "The scenario") from None
        if spare:
            raise HullbreachError(f"The roll {spare[0].name}={spare[0].value} was never used by the scenario.")
        return history

    def save_as(self, path: Path, force: bool = False) -> "History":
        self.store.copy_to(path, force)
        return History.open(path)

    # Reading.

    def setting(self, key: str, default: Any = None) -> Any:
        """`name`, `seed`, `done` (how many actions stand), `view` and the like. These are never undone."""
        with self.store.transaction() as pages:
            return pages.setting(key, default)

    @property
    def revision(self) -> int:
        """Rises with every action, undo and redo."""
        return int(self.setting("revision"))

    @property
    def board(self) -> Board:
        """The battle as it stands, for reading only."""
        with self.store.transaction() as pages:
            self._current(pages)
            if self._board is None:
                self._board = self.copy()
            return self._board

    @property
    def game(self) -> Game:
        with self.store.transaction() as pages, _reading(pages):
            return game_named(self._current(pages)["battle"]["rules"])

    def copy(self) -> Board:
        """The battle as it stands, to do with as one likes."""
        with self.store.transaction() as pages:
            saved = self._current(pages)
            left, self._left = self._left, None
            if left and left[0] == self._seen:
                return left[1].rested()
            with _reading(pages):
                return state.restore(saved, self._designs)

    def entries(self, last: int | None = None) -> list[Entry]:
        with self.store.transaction() as pages:
            done = pages.setting("done")
            return pages.entries(1 if last is None else done - last + 1, done)

    def undoable(self) -> tuple[str, str]:
        """The summaries of what undo and redo would act on; empty where there is nothing."""
        with self.store.transaction() as pages:
            done = pages.setting("done")
            return pages.summary(done), pages.summary(done + 1)

    def progress(self) -> tuple[int, int]:
        """The round, and how many turns have been taken in it. No ship is built to find them."""
        with self.store.transaction() as pages, _reading(pages):
            return state.progress(self._current(pages))

    def next_seed(self) -> int:
        """The seed of the next action's dice. It lasts until the battle changes, so giving up gains nothing."""
        with self.store.transaction() as pages:
            seed: int = (pages.setting("seed") << 32) + pages.setting("revision")
            # An action that is waiting for answers may have begun at this same revision.
            taken = {waiting["seed"] for waiting in pages.setting("waiting", [])}
        return next(each for each in count(seed, 1 << 96) if each not in taken)

    # Changing.

    def act(
        self,
        action: Mapping[str, Any],
        *,
        author: str = GM,
        asking: Asking = "nobody",
        kept: Sequence[Roll] = (),
        seed: int | None = None,
        expect: int | None = None,
        beside: Path | None = None,
        spare: list[Answer] | None = None,
    ) -> Entry:
        """Run an action, given as in a scenario's `[[actions]]`, and save it.

        Raises Waiting when `asking` leaves a question open; `table.Table` then calls again with the
        rolls `kept` so far. Ship files are looked for in `beside`, or only by name without it.
        Answers in `spare` need not be used; those that are, are taken out of it.
        """
        with self.store.transaction(write=True) as pages:
            self._unchanged(pages, expect)
            if slug(str(action.get("do"))) == "amend":
                return self._amend(pages, self.amendment(action, asking, kept, beside), author)
            board = self.copy()
            kind, keys = read_action(board.game, action, beside)
            seed = next(each for each in (keys.seed, seed, self.next_seed()) if each is not None)
            rolls = TableRolls(seed, keys.answers(), "nobody" if keys.roll_all else asking, Kept(kept), spare)
            return self._record(pages, board, deed(kind, keys), rolls, keys.request(kind), author, seed)

    def record(self, kind: str, do: Deed, rolls: TableRolls) -> Entry:
        """Save whatever `do` does to the board as one action, which cannot be amended."""
        with self.store.transaction(write=True) as pages:
            return self._record(pages, self.copy(), do, rolls, kind)

    def amendment(
        self,
        action: Mapping[str, Any],
        asking: Asking = "nobody",
        answers: Sequence[Roll] = (),
        beside: Path | None = None,
    ) -> Amendment:
        """What an `amend` action would do. Nothing is saved."""
        keys = check(Amend, {key: value for key, value in action.items() if key != "do" and value is not None})
        with self.store.transaction() as pages:
            if keys.number > (done := pages.setting("done")):
                raise HullbreachError(f"There is no action {keys.number:,}: the log has {counted(done, 'action')}.")
            actions = pages.done(keys.number, done)
            before = state.rewound(self._current(pages), [done.changes for done in actions])
            hidden = set(pages.setting("hidden", []))
            replay = Replay(before, self._designs, "nobody" if keys.roll_all else asking, answers, hidden)
            return replay.amend(keys, actions, beside)

    def undo(self, expect: int | None = None) -> Entry:
        return self._travel(undo=True, expect=expect)

    def redo(self, expect: int | None = None) -> Entry:
        return self._travel(undo=False, expect=expect)

    def configure(self, **settings: Any) -> None:
        with self.store.transaction(write=True) as pages:
            pages.set(**settings)

    def _record(
        self,
        pages: Pages,
        board: Board,
        do: Deed,
        rolls: TableRolls,
        request: Request | str,
        author: str = GM,
        seed: int = 0,
    ) -> Entry:
        """Run and save an action. For one that cannot be run again, `request` is just its name."""
        result = run(board, do, rolls)
        rolls.finish()
        kind, kept = (request, None) if isinstance(request, str) else (request["do"], request)
        number, id = pages.setting("done") + 1, pages.setting("revision") + 1
        entry = Entry(
            number, board.fight.round, kind, result.summary, result.steps, id, author, kept, seed, rolls.record
        )
        after = state.save(board, self._designs)
        changed = state.changes(self._current(pages), after)
        pages.append(Done(entry, changed))
        pages.keep_designs(changed, self._designs.texts)
        self._move_to(pages, after, changed, number)
        _hide(pages, result.arrived)
        # Ships are built for one set of house rules.
        self._left = None if "house_rules" in changed.get("battle", {}) else (self._seen, board)
        return entry

    def _amend(self, pages: Pages, amendment: Amendment, author: str) -> Entry:
        """The actions are rewritten where they stand, so the amendment's own entry changes nothing further."""
        number, id = pages.setting("done") + 1, pages.setting("revision") + 1
        entry = amendment_entry(amendment, self.board, number, id, author)
        if amendment.differences:
            changed = state.changes(self._current(pages), amendment.after)
            pages.append(Done(entry, {}))
            pages.supersede(number, amendment.actions)
            for done in amendment.actions:
                pages.keep_designs(done.changes, self._designs.texts)
            self._move_to(pages, amendment.after, changed, number)
            _hide(pages, amendment.hidden)
        return entry

    def _travel(self, undo: bool, expect: int | None) -> Entry:
        with self.store.transaction(write=True) as pages:
            self._unchanged(pages, expect)
            number = pages.setting("done") + (0 if undo else 1)
            if not pages.summary(number):
                raise HullbreachError(f"There is nothing to {'undo' if undo else 'redo'}.")
            ((entry, changed),) = pages.done(number, number)
            now = self._current(pages)
            with _reading(pages):
                after = _swapped(pages, entry, now) if entry.do == "amend" else state.applied(now, changed, undo)
            self._move_to(pages, after, state.changes(now, after), number - 1 if undo else number)
            return entry

    def _move_to(self, pages: Pages, after: state.State, changed: state.Changes, done: int) -> None:
        pages.write_state(after, changed)
        pages.set(done=done, revision=pages.setting("revision") + 1)
        self._state, self._board, self._seen = after, None, (pages.setting("revision"), self.store.rollbacks)

    def _current(self, pages: Pages) -> state.State:
        # A transaction that was rolled back may have shown this same revision with other contents.
        if (seen := (pages.setting("revision"), self.store.rollbacks)) != self._seen:
            self._state, self._board, self._seen = pages.state(), None, seen
        return self._state

    def _design(self, digest: str) -> str:
        with self.store.transaction() as pages:
            return pages.design(digest)

    @staticmethod
    def _unchanged(pages: Pages, expect: int | None) -> None:
        if expect is not None and expect != pages.setting("revision"):
            raise StaleError


def _swapped(pages: Pages, amendment: Entry, now: state.State) -> state.State:
    """Undo or redo an amendment, by exchanging the actions that stand for those that were set aside."""
    assert amendment.request is not None
    first, last = amendment.request["number"], amendment.number - 1
    before = state.rewound(now, [done.changes for done in pages.done(first, last)])
    pages.swap_back(amendment.number, first)
    return reduce(state.applied, (done.changes for done in pages.done(first, last)), before)


def hidden_ships(history: History) -> set[str]:
    ids = history.board.current_ids()
    return {ids[id] for id in history.setting("hidden", []) if id in ids}


def _hide(pages: Pages, arrived: Mapping[str, bool]) -> None:
    """Record whether each new ship is hidden. One that is not may have the id of a hidden ship that was undone."""
    hidden = [id for id in pages.setting("hidden", []) if id not in arrived] + [id for id in arrived if arrived[id]]
    if hidden != pages.setting("hidden", []):
        pages.set(hidden=hidden)


@contextmanager
def _reading(pages: Pages) -> Iterator[None]:
    """Format 1 has no checksums, so damage there shows only as a state that makes no sense."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        if pages.format > 1:
            raise
        raise Damaged("the ships' state cannot be read") from error


def _action_faults(scenario: Scenario) -> Iterator[Fault]:
    """Misspelt keys and the like, all found before the first action is played."""
    for number, action in enumerate(scenario.actions):
        try:
            read_action(scenario.game, action)
        except FaultsError as error:
            yield from (Fault(("actions", number, *fault.path), fault.problem) for fault in error.faults)
        except HullbreachError as error:
            yield Fault(("actions", number), error)
