"""Sharing batches of trials among processes. Run as a module, this is one worker.

A worker is a fresh interpreter that talks through its standard streams. `multiprocessing` would
run a user's script again in each worker, unless the script had a `__main__` guard.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from hullbreach.odds.setup import Setup
from hullbreach.odds.staging import player
from hullbreach.odds.tally import Tally

# The first trial, and how many.
Batch = tuple[int, int]
# A setup and a seed.
Job = tuple[Setup, int]


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    def __init__(self, replies: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A worker that fails leaves its batches to the caller, which meets any error itself.
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self.ready = False
        self.job: Job | None = None
        self.owed: list[tuple[Job, Batch]] = []
        self._listener = threading.Thread(target=self._listen, args=(replies,), daemon=True)
        self._listener.start()

    def _listen(self, replies: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        assert self.process.stdout is not None
        with self.process.stdout as stream, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                replies.put((self, pickle.load(stream)))
        replies.put((self, None))

    def give(self, job: Job, batch: Batch) -> None:
        assert self.process.stdin is not None
        self.owed.append((job, batch))
        with suppress(OSError):
            pickle.dump((None if job is self.job else job, batch), self.process.stdin)
            self.process.stdin.flush()
        self.job = job

    def end(self) -> None:
        assert self.process.stdin is not None
        self.process.kill()
        with suppress(OSError):
            self.process.stdin.close()
        self.process.wait()
        self._listener.join()


class Pool:
    """Worker processes, started only when `start` is called. One pool can serve several jobs in turn."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.workers: list[_Worker] = []
        self._started = False
        self._replies: SimpleQueue[tuple[_Worker, Any]] = SimpleQueue()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        while self.workers:
            self.workers.pop().end()

    def start(self) -> None:
        if not self._started:
            self._started = True
            with suppress(OSError):
                for _ in range(self.size):
                    self.workers.append(_Worker(self._replies))

    def least_busy(self, most_owed: int) -> _Worker | None:
        """A worker that owes fewer batches than that."""
        free = (worker for worker in self.workers if worker.ready and len(worker.owed) < most_owed)
        return min(free, key=lambda worker: len(worker.owed), default=None)

    def collect(self, job: Job, wait: float) -> list[tuple[Batch, Tally | None]]:
        """The job's batches that have come back, with no tally where the worker has died."""
        back: list[tuple[Batch, Tally | None]] = []
        with suppress(Empty):
            while True:
                worker, reply = self._replies.get(timeout=wait) if wait else self._replies.get_nowait()
                wait = 0
                if reply is None:
                    back += [(batch, None) for owner, batch in worker.owed if owner is job]
                    self.workers.remove(worker)
                    worker.end()
                elif worker.ready:
                    owner, batch = worker.owed.pop(0)
                    back += [(batch, reply)] if owner is job else []
                worker.ready = True
        return back


def _work() -> None:
    # Ctrl-C reaches every process at the terminal, and is the caller's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What has been imported lasts as long as the worker, so the garbage collector need not keep looking at it.
    gc.freeze()
    reply: object = "ready"
    with suppress(EOFError):
        while True:
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            job, batch = pickle.load(sys.stdin.buffer)
            if job is not None:
                trials = player(*job)
            reply = trials.play(*batch)


if __name__ == "__main__":
    _work()
