"""Plays many games: in this process, in local workers, or on a cluster."""

import contextlib
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import replace
from typing import Protocol, Self

from agentchess.core.game import Game
from agentchess.core.record import Record
from agentchess.core.referee.arbiter import Observer
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.fixture import Fixture, Key
from agentchess.core.referee.limits import Caps, Limits
from agentchess.core.referee.pool import PlayerPool, Verdict
from agentchess.core.referee.workers import LocalWorkers
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.status import say

ATTEMPTS = 5
"""How often a game is begun before the death of its workers is taken to be no accident."""


class Workers(Protocol):
    def capacity(self) -> int:
        """How many games to hand out ahead, so that no worker waits."""

    def submit(self, fixture: Fixture) -> Future[Record]:
        """The future raises `BrokenExecutor` if the game was lost with its worker."""

    def close(self) -> None:
        """Drops the games that are not finished."""


class Arena:
    """Its workers and their players stay alive from one call of `play` to the next."""

    def __init__(
        self, concurrency: int = 1, cluster: str | None = None, notify: Callable[[str], None] = say
    ) -> None:
        self._concurrency, self._cluster, self._notify = concurrency, cluster, notify
        self._pool = PlayerPool()
        self._workers: Workers | None = None
        self.memories: dict[Entrant, bytes] = {}
        """What each player that learns has learned. Such a player has one game at a time, in order."""

    @property
    def parallel(self) -> bool:
        return self._concurrency > 1 or self._cluster is not None

    def admit(
        self,
        game: Game,
        entrants: Iterable[Entrant],
        limits: Limits,
        caps: Caps = Caps(),  # noqa: B008
        vetted: Mapping[Entrant, Verdict] = {},
    ) -> list[str]:
        """Raises `InputError` for a player who cannot play. A mind that has to compile does so now.

        Returns the caveats that belong beside the result. The files that are `vetted` are not loaded again.
        """
        caveats = []
        for entrant in entrants:
            if entrant.attended and self.parallel:
                raise InputError(
                    f"{entrant.kind} plays one game at a time: leave out --concurrency and --cluster"
                )
            if entrant in vetted:
                learns = vetted[entrant].learns
            elif entrant.is_file:
                with self._waiting(f"Waiting for {entrant.name} to load"):
                    refusal, learns, *_ = self._pool.vet(game, entrant, caps, self._notify)
                if refusal:
                    raise InputError(refusal)
            else:
                caveats += self._try_out(game, entrant, limits)
                learns = entrant.kind == MIND and game.minds.learns(entrant.target)
            if learns:
                self.memories.setdefault(entrant, b"")
        if self.parallel:
            self._pool.rest()
        return caveats

    def play(self, fixtures: Iterable[Fixture], observer: Observer | None = None) -> Iterator[Record]:
        """Yields each game as it ends. Fixtures are taken only as they are needed. Leave the loop to stop.

        The observer sees only games that are played in this process, one at a time.
        """
        if not self.parallel:
            return (self._learn(each, self._pool.play(self._remind(each), observer)) for each in fixtures)
        if self._workers is None:
            self._workers = self._hire()
        return self._hand_out(iter(fixtures), self._workers)

    def close(self) -> None:
        self._pool.close()
        workers, self._workers = self._workers, None
        if workers is not None:
            workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _try_out(self, game: Game, entrant: Entrant, limits: Limits) -> list[str]:
        with self._waiting(f"Waiting for {entrant.name} to answer in {entrant.kind}" * entrant.is_engine):
            return self._pool.admit(game, entrant, limits, self._notify)

    @contextlib.contextmanager
    def _waiting(self, line: str) -> Iterator[None]:
        notice = threading.Timer(5, self._notify, [line])
        if line:
            notice.start()
        try:
            yield
        finally:
            notice.cancel()

    def _hire(self) -> Workers:
        if self._cluster is None:
            return LocalWorkers(self._concurrency)
        from agentchess.core.referee.cluster import Cluster

        return Cluster(self._cluster, self._notify)

    def _remind(self, fixture: Fixture) -> Fixture:
        memories = tuple(map(self.memories.get, fixture.entrants))
        return replace(fixture, memories=memories) if self._learners(fixture) else fixture

    def _learn(self, fixture: Fixture, record: Record) -> Record:
        for entrant, memory in zip(fixture.entrants, record.memories, strict=False):
            if memory is not None and entrant in self.memories:
                self.memories[entrant] = memory
        return replace(record, memories=()) if record.memories else record

    def _learners(self, fixture: Fixture) -> set[Entrant]:
        return self.memories.keys() & fixture.entrants

    def _hand_out(self, fixtures: Iterator[Fixture], workers: Workers) -> Iterator[Record]:
        running: dict[Future[Record], Fixture] = {}
        failures: Counter[Key] = Counter()
        waiting = None
        while True:
            for _ in range(workers.capacity() - len(running)):
                if (waiting := waiting or next(fixtures, None)) is None:
                    break
                if any(self._learners(waiting) & self._learners(each) for each in running.values()):
                    break
                running[workers.submit(self._remind(waiting))], waiting = waiting, None
            if not running:
                return
            done = wait(running, timeout=1, return_when=FIRST_COMPLETED).done
            # Finished games come first, so that none is lost to another's error.
            for future in sorted(done, key=lambda each: each.cancelled() or each.exception() is not None):
                fixture = running.pop(future)
                if future.cancelled() or isinstance(future.exception(), BrokenExecutor):
                    failures[fixture.key] += 1
                    if failures[fixture.key] == ATTEMPTS:
                        raise AgentChessError(
                            f"{ATTEMPTS} workers died in game {fixture.number} of {fixture.series}"
                        )
                    running[workers.submit(self._remind(fixture))] = fixture
                else:
                    yield self._learn(fixture, future.result())
