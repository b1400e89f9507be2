"""Slow work runs on threads, and its results come back to the window's thread as callbacks."""

import contextlib
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import TypeVar

from agentchess.core.support.errors import AgentChessError

T = TypeVar("T")
Callback = Callable[[], object]
Job = Callable[[], T]
"""A function that is handed to another thread."""


def cause(error: BaseException) -> str:
    """An error in one line. Only one that nobody foresaw is given with its type."""
    return str(error) if isinstance(error, AgentChessError) else f"{type(error).__name__}: {error}"


class Background:
    def __init__(self) -> None:
        self._callbacks: SimpleQueue[Callback] = SimpleQueue()
        self._must_finish: list[threading.Thread] = []

    def post(self, callback: Callback) -> None:
        """Has the window's thread call `callback`. Any thread may post, and so may a signal handler."""
        self._callbacks.put(callback)

    def deliver(self, seconds: float = 0.0) -> bool:
        """Calls what was posted, waiting this long for the first. Tells whether there was any."""
        try:
            first = self._callbacks.get(timeout=seconds)
        except Empty:
            return False
        first()
        with contextlib.suppress(Empty):
            for _ in range(self._callbacks.qsize()):
                self._callbacks.get_nowait()()
        return True

    def run(
        self,
        job: Job[T],
        done: Callable[[T], object] = lambda result: None,
        failed: Callable[[str], object] = lambda cause: None,
        *,
        must_finish: bool = False,
    ) -> None:
        """Runs a job on a thread of its own. Quitting waits for it only if it `must_finish`."""

        def work() -> None:
            try:
                result = job()
            except Exception as error:
                why = cause(error)
                self.post(lambda: failed(why))
            else:
                self.post(lambda: done(result))

        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        if must_finish:
            self._must_finish = [*filter(threading.Thread.is_alive, self._must_finish), thread]

    def finish(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        for thread in self._must_finish:
            thread.join(max(0, deadline - time.monotonic()))
