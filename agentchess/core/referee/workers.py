"""Worker processes on this machine, each with a pool of its own."""

import contextlib
import multiprocessing
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection
from types import ModuleType

from agentchess.core.record import Record
from agentchess.core.referee.fixture import Fixture
from agentchess.core.referee.pool import PlayerPool
from agentchess.core.support.interrupts import deaf_to_ctrl_c, stay_deaf
from agentchess.core.support.lifeline import exit_with_owner

MOST_ON_WINDOWS = 61
"""Python refuses a larger pool there."""

_pool: PlayerPool


class LocalWorkers:
    def __init__(self, count: int) -> None:
        self._count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._lifeline, self._owner_end = multiprocessing.Pipe(duplex=False)
        self._executor = self._start()

    def capacity(self) -> int:
        return self._count + 1

    def submit(self, fixture: Fixture) -> Future[Record]:
        try:
            with deaf_to_ctrl_c(), _without_main():
                return self._executor.submit(_play, fixture)
        except BrokenExecutor:
            self._executor.shutdown()
            self._executor = self._start()
            return self.submit(fixture)

    def close(self) -> None:
        self._owner_end.close()
        self._executor.shutdown(cancel_futures=True)
        self._lifeline.close()

    def _start(self) -> ProcessPoolExecutor:
        # Forking hangs among threads.
        return ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _set_up, (self._lifeline,)
        )


@contextlib.contextmanager
def _without_main() -> Iterator[None]:
    """A new worker would run the user's script again. It needs nothing of it, as classes travel whole."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _set_up(lifeline: Connection) -> None:
    global _pool
    _pool = PlayerPool()
    stay_deaf()
    exit_with_owner(lifeline.recv_bytes, _pool.close)


def _play(fixture: Fixture) -> Record:
    return _pool.play(fixture)
