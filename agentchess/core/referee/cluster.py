"""The workers of a Dask scheduler. Each needs AgentChess, and the engines and files that the players name."""

import contextlib
import functools
import importlib.metadata
import logging
import re
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from typing import Any, NamedTuple

from agentchess.core.game import Game
from agentchess.core.record import Record
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.fingerprints import digest_of, player_files
from agentchess.core.referee.fixture import Fixture
from agentchess.core.referee.pool import PlayerPool
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.text import file_name, printable, quoted

CONNECT_SECONDS = 10
IDLE_SECONDS = 10
"""A worker's players are closed after this long without a game, in case their referee has been killed."""

_lock = threading.Lock()
_pools: dict[str, PlayerPool] = {}
_timers: dict[str, threading.Timer] = {}


class Original(NamedTuple):
    """What a worker must have as the referee has it, or it would field another mind under the same name."""

    version: str
    files: tuple[tuple[str, str], ...]
    """Paths and digests. Engines are left out, as each machine may need a build of its own."""


class Cluster:
    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask: pip install 'agentchess[cluster]'") from None
        if not re.fullmatch(r"((tcp|tls)://)?(\[[^\]\s]+\]|[\w.-]+):[0-9]{1,5}", address):
            raise InputError(f"a cluster's address is HOST:PORT, not {quoted(address)}")
        # It would log tracebacks for a lost scheduler, which is reported here in one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        connect: Callable[..., Any] = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise InputError(f"{quoted(address)} is not a cluster's address: {error}") from None
        except OSError:
            raise AgentChessError(f"no Dask scheduler answers at {printable(address)}") from None
        self._lost = (distributed.KilledWorker, distributed.CancelledError)
        self._address, self._notify = printable(address), notify
        self._run = uuid.uuid4().hex
        self._original = functools.cache(_original)
        self._threads = -1
        self._pending: set[Any] = set()

    def capacity(self) -> int:
        try:
            threads = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError):
            raise AgentChessError(f"the scheduler at {self._address} is gone") from None
        if not threads and self._threads:
            self._notify(f"Waiting for workers to join {self._address}")
        self._threads = threads
        return 2 * max(threads, 1)

    def submit(self, fixture: Fixture) -> Future[Record]:
        """The scheduler hands a dead worker's games to another, until it takes the game to be the killer."""
        future: Future[Record] = Future()

        def settle(task: Any) -> None:
            try:
                future.set_result(task.result())
            except self._lost as error:
                future.set_exception(BrokenExecutor(error))
            except AgentChessError as error:
                future.set_exception(error)
            except Exception as error:
                future.set_exception(AgentChessError(f"a worker failed: {type(error).__name__}: {error}"))
            self._pending.discard(task)

        originals = [self._original(fixture.game, entrant) for entrant in fixture.entrants]
        task = self._client.submit(_play, fixture, originals, self._run, str(Path.cwd()), pure=False)
        self._pending.add(task)
        task.add_done_callback(settle)
        return future

    def close(self) -> None:
        with contextlib.suppress(Exception):  # The cluster may be gone already.
            self._client.cancel(list(self._pending.copy()))
            self._client.run(_dismiss, self._run, on_error="ignore", callback_timeout=CONNECT_SECONDS)
        self._client.close()


def _original(game: Game, entrant: Entrant) -> Original:
    paths = player_files(game, entrant).values() if entrant.kind == MIND else ()
    digests = tuple((str(path), digest_of(game, path)) for path in paths)
    return Original(importlib.metadata.version("agentchess"), digests)


@functools.cache
def _compare(game: Game, original: Original, run: str, folder: str) -> None:
    """Once for each run."""
    if (version := importlib.metadata.version("agentchess")) != original.version:
        raise AgentChessError(f"a worker has AgentChess {version}, and this machine has {original.version}")
    for name, digest in original.files:
        path = Path(folder if Path(folder).is_dir() else ".", name)
        if path.is_file() and digest_of(game, path) != digest:
            raise AgentChessError(f"a worker's {file_name(name)} differs from the one on this machine")


def _play(fixture: Fixture, originals: list[Original], run: str, folder: str) -> Record:
    for original in originals:
        _compare(fixture.game, original, run, folder)
    with _lock:
        pool = _pools.setdefault(run, PlayerPool(folder if Path(folder).is_dir() else None))
    try:
        return pool.play(fixture)
    finally:
        with _lock:
            if run in _timers:
                _timers[run].cancel()
            _timers[run] = threading.Timer(IDLE_SECONDS, pool.rest_if_idle)
            _timers[run].daemon = True
            _timers[run].start()


def _dismiss(run: str) -> None:
    # The closed pool stays, to turn away any game of this run that is still on its way.
    with _lock:
        pool = _pools.setdefault(run, PlayerPool())
    pool.close()
