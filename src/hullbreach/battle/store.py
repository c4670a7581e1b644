"""The battle file: one SQLite database, changed only in whole transactions."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

from hullbreach.battle.pages import FORMAT, FORMAT_1_SCHEMA, Damaged, Pages
from hullbreach.errors import Code, HullbreachError
from hullbreach.files.saving import write_file

WAIT_SECONDS = 60.0

_APPLICATION_ID = b"Hulb"
_TROUBLES = {
    "FULL": "The disk is full. Free some space and try again.",
    "IOERR": "The disk could not be read or written. It may be full or unplugged.",
    "READONLY": "The file or its disk is read-only. Copy it to a folder that you can write to.",
    "CANTOPEN": "It cannot be opened for writing. Its folder may be read-only, or its disk full.",
    "BUSY": "Another program is holding it. Close that and try again.",
}


def is_battle(path: Path) -> bool:
    try:
        return _header(path)[68:72] == _APPLICATION_ID
    except HullbreachError:
        return False


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses `file://host/share`, and takes a network path as `file:////host/share`."""
    return "file:///" + quote(path.as_posix().removeprefix("/"), safe="/:", errors="surrogateescape") + "?mode=rw"


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        raise HullbreachError(f"There is no battle {path}.", Code.NO_BATTLE, path=path) from None
    except OSError as error:
        raise HullbreachError(f"Cannot read {path}: {error.strerror}.") from None
    return header if header.startswith(b"SQLite format 3\0") else b""


class Store:
    """A battle file, or with no path a battle in memory. The file is open only during a transaction.

    `wait` is how many seconds to wait for another program that is writing to it.
    """

    def __init__(self, path: Path | None = None, wait: float = WAIT_SECONDS) -> None:
        self.path = path
        self.rollbacks = 0
        self._wait = wait
        self._lock = threading.RLock()
        self._open: Pages | None = None
        self._memory: sqlite3.Connection | None = None
        if path is None:
            # A new battle is made by the migration too, so that there is one definition of each format.
            self._memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            application = f"PRAGMA page_size = 1024; PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)};"
            self._memory.executescript(application + FORMAT_1_SCHEMA)
            Pages(self._memory, lambda: None).migrate()
            return
        # The header is read without SQLite, so that somebody else's database is never touched.
        header = _header(path)
        if header[68:72] != _APPLICATION_ID:
            raise HullbreachError(f"{path} is not a Hullbreach battle.", Code.NOT_A_BATTLE, path=path)
        self._refuse_if_newer(int.from_bytes(header[60:64]))

    def __del__(self) -> None:
        if self._memory is not None:
            self._memory.close()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Pages]:
        """All of the block's writes are saved, or none. A read may be nested in another transaction."""
        with self._lock:
            if self._open is not None:
                yield self._open
                return
            try:
                with self._connect() as connection:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    changes = connection.total_changes
                    try:
                        with connection:
                            self._open = self._pages(connection)
                            yield self._open
                    except BaseException:
                        # A refusal that wrote nothing leaves what was read before it good.
                        self.rollbacks += connection.total_changes != changes
                        raise
            except (sqlite3.Error, Damaged, zlib.error, json.JSONDecodeError, UnicodeError) as error:
                raise self._trouble(error) from None
            finally:
                self._open = None

    @contextmanager
    def alone(self) -> Iterator[None]:
        """No other thread's transaction comes between this block's. The file stays free for other programs."""
        with self._lock:
            yield

    def copy_to(self, path: Path, force: bool = False) -> None:
        with self._lock, self._connect() as connection:
            write_file(path, connection.serialize(), force)
        # A journal left by a crash of the battle that was replaced would be played into this one.
        path.with_name(path.name + "-journal").unlink(missing_ok=True)

    def _pages(self, connection: sqlite3.Connection) -> Pages:
        pages = Pages(connection, lambda: self._keep_old(connection.serialize()))
        self._refuse_if_newer(pages.format)
        if pages.format < 1:
            raise Damaged("its format number cannot be read")
        if self.path is not None:
            (size,) = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            # SQLite reads the missing end of a last page as zeros.
            if self.path.stat().st_size < size[0]:
                raise Damaged("its end is missing")
        return pages

    def _keep_old(self, content: bytes) -> None:
        """A copy that the earlier release can still open. An interrupted migration may have made it already."""
        assert self.path is not None
        for number in count(1):
            copy = self.path.with_name(f"{self.path.name}.format-1" + (f"-{number}" if number > 1 else ""))
            if not copy.exists():
                write_file(copy, content)
            if copy.read_bytes() == content:
                return

    def _refuse_if_newer(self, format: int) -> None:
        if format > FORMAT:
            raise HullbreachError(
                f"{self.path} is from a newer Hullbreach (format {format}; this one reads {FORMAT}). Update Hullbreach."
            )

    def _trouble(self, error: Exception) -> HullbreachError:
        kind = getattr(error, "sqlite_errorname", "_").split("_")[1]
        if kind not in _TROUBLES:
            message = f"{self.path} is damaged: {error}. Nothing was changed. Use a backup of it."
            return HullbreachError(message, Code.DAMAGED, path=self.path)
        code = Code.BUSY if kind == "BUSY" else Code.REFUSED
        return HullbreachError(f"{self.path}: {_TROUBLES[kind]} The battle is as it was.", code, path=self.path)

    def _connect(self) -> "closing[sqlite3.Connection] | nullcontext[sqlite3.Connection]":
        if self._memory is not None:
            return nullcontext(self._memory)
        assert self.path is not None
        uri = sqlite_uri(self.path.resolve())
        return closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=self._wait))
