"""The one thread that may touch an actor system."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from agentchess.errors import AgentChessError

T = TypeVar("T")


class OwnerThread:
    """Runs jobs one at a time. Its callers only wait, so Ctrl-C reaches them even during compiled code.

    It is a daemon, unlike an executor's threads: an inline agent that hangs must not keep the program alive.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._finished = False
        self._thread = threading.Thread(target=self._work, name="agentchess listener", daemon=True)
        self._thread.start()

    def call(self, job: Callable[[], T]) -> T:
        if threading.current_thread() is self._thread:
            raise AgentChessError("an engine cannot be called from one of its own callbacks")
        future: Future[T] = Future()
        self._jobs.put((job, future))
        while not wait([future], timeout=0.2).done:
            if self._finished:
                raise AgentChessError("the engine was closed")
        return future.result()

    def finish(self, last_job: Callable[[], None], seconds: float) -> None:
        """Ends the thread after one last job, and waits at most this long for that."""
        self._jobs.put((last_job, Future()))
        self._jobs.put(None)
        if threading.current_thread() is not self._thread:
            self._thread.join(seconds)
        self._finished = True

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)
            del job, future  # An idle thread must not keep the last caller's objects alive.
