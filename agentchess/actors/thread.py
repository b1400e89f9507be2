"""The one thread that may touch an actor system."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from agentchess.errors import AgentChessError

T = TypeVar("T")

Outcome = tuple[Any, BaseException | None]


class OwnerThread:
    """Runs jobs one at a time. Its callers only wait, so Ctrl-C reaches them even during compiled code.

    It is a daemon, unlike an executor's threads: an inline agent that hangs must not keep the program alive.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], SimpleQueue[Outcome]] | None] = SimpleQueue()
        self._finished = False
        self._thread = threading.Thread(target=self._work, name="agentchess listener", daemon=True)
        self._thread.start()

    def call(self, job: Callable[[], T]) -> T:
        if threading.current_thread() is self._thread:
            raise AgentChessError("an engine cannot be called from one of its own callbacks")
        outcome: SimpleQueue[tuple[T, BaseException | None]] = SimpleQueue()
        self._jobs.put((job, outcome))
        while True:
            try:
                result, error = outcome.get(timeout=0.2)
            except Empty:
                if self._finished:
                    raise AgentChessError("the engine was closed") from None
            else:
                if error is not None:
                    raise error
                return result

    def finish(self, last_job: Callable[[], None], seconds: float) -> None:
        """Ends the thread after one last job, and waits at most this long for that."""
        self._jobs.put((last_job, SimpleQueue()))
        self._jobs.put(None)
        if threading.current_thread() is not self._thread:
            self._thread.join(seconds)
        self._finished = True

    def _work(self) -> None:
        for job, outcome in iter(self._jobs.get, None):
            try:
                outcome.put((job(), None))
            except BaseException as error:
                outcome.put((None, error))
            del job, outcome  # An idle thread must not keep the last caller's objects alive.
