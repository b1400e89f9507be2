"""What a screen has read from an index, kept up to date while the screen is shown."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from agentchess.core.support.errors import AgentChessError
from agentchess.library.index import Advance, Index, State
from agentchess.library.indexer import Indexer

from ...toolkit.background import Background

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 2.0


class Indexed(Generic[T]):
    def __init__(self, background: Background, index: Index, read: Callable[[], T]) -> None:
        """`read` runs on another thread, whenever the index has been brought up to date."""
        self.index, self._background, self._read = index, background, read
        self.value: T | None = None
        self.left_out = ""
        """What is wrong with the games that it lacks."""
        self.failure = ""
        self._indexer: Indexer | None = None
        self._states: dict[str, State] | None = None
        self._cancelled, self._due = False, 0.0

    @property
    def advance(self) -> Advance | None:
        """How far a long reading has got."""
        return self._indexer.advance if self._indexer else None

    def follow(self) -> None:
        """Looks now and then whether the files have changed. Call it in each frame."""
        if self._indexer or self._cancelled or time.monotonic() < self._due:
            return
        indexer = self._indexer = Indexer(self.index)

        def job() -> tuple[T, str] | None:
            try:
                states = self.index.states()
            except AgentChessError:
                self._states = None  # The file may come back as it was.
                raise
            if states == self._states:
                return None
            self._states = states
            indexer.run()
            return self._read(), self.index.trouble()

        self._background.run(job, self._done, self._failed)

    def cancel(self) -> None:
        self._cancelled = True
        if self._indexer:
            self._indexer.cancel()

    def try_again(self) -> None:
        self._cancelled, self._states, self._due, self.failure = False, None, 0, ""

    def fail(self, cause: str) -> None:
        self.value, self.failure = None, cause

    def _done(self, news: tuple[T, str] | None) -> None:
        self._indexer, self._due = None, time.monotonic() + SECONDS_BETWEEN_LOOKS
        if news:
            (self.value, self.left_out), self.failure = news, ""

    def _failed(self, cause: str) -> None:
        self._done(None)
        self.fail(cause)
