"""Threads that run jobs for others: the one that may touch an actor system, and the watchdog's."""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any, TypeVar

from agentchess.core.support.errors import AgentChessError, Hang
from agentchess.core.support.interrupts import raise_in
from agentchess.core.support.mistakes import users_line

T = TypeVar("T")


class JobThread:
    """Runs jobs one at a time. Its callers only wait, so Ctrl-C reaches them even during compiled code.

    It is a daemon, unlike an executor's threads: an inline agent that hangs must not keep the program alive.
    """

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], SimpleQueue[Any]] | None] = SimpleQueue()
        self._finished = False
        self._thread = threading.Thread(target=self._work, name=f"agentchess {name}", daemon=True)
        self._thread.start()

    def call(self, job: Callable[[], T], meanwhile: Callable[[], None] = lambda: None) -> T:
        """`meanwhile` is called now and then during the wait, and may end it by raising."""
        if threading.current_thread() is self._thread:
            raise AgentChessError("an engine cannot be called from one of its own callbacks")
        outcome: SimpleQueue[tuple[T, BaseException | None]] = SimpleQueue()
        self._jobs.put((job, outcome))
        while True:
            try:
                result, error = outcome.get(timeout=0.1)
            except Empty:
                if self._finished:
                    raise AgentChessError("the engine was closed") from None
            else:
                if error is not None:
                    raise error
                return result
            meanwhile()

    def finish(self, last_job: Callable[[], None] = lambda: None, seconds: float = 0.0) -> None:
        """Ends the thread after one last job, and waits at most this long for that."""
        self._jobs.put((last_job, SimpleQueue()))
        self._jobs.put(None)
        if threading.current_thread() is not self._thread:
            self._thread.join(seconds)
        self._finished = True

    def frame(self) -> FrameType | None:
        return sys._current_frames().get(self._thread.ident or 0)

    def interrupt(self) -> None:
        raise_in(self._thread, SystemExit)

    def _work(self) -> None:
        for job, outcome in iter(self._jobs.get, None):
            try:
                outcome.put((job(), None))
            except BaseException as error:
                outcome.put((None, error))
            del job, outcome  # An idle thread must not keep the last caller's objects alive.


class Watchdog:
    """The deadline of users' agents. They answer on a thread that can be left behind."""

    def __init__(self, on_hang: Callable[[float], None] | None = None) -> None:
        """`on_hang` is told how long an agent has kept the others waiting in vain."""
        self._thread: JobThread | None = None
        self._on_hang = on_hang

    def call(self, job: Callable[[], T], seconds: float, deadline: float) -> T:
        thread = self._thread = self._thread or JobThread("agents")
        due = time.monotonic() + seconds + deadline

        def check() -> None:
            nonlocal due
            stack = list(traceback.walk_stack(frame)) if (frame := thread.frame()) else []
            if any(each.f_trace for each, _ in stack):  # Someone is stepping through it in a debugger.
                due = time.monotonic() + deadline
            elif time.monotonic() > due:
                place = users_line(traceback.StackSummary.extract(reversed(stack), lookup_lines=False))
                thread.interrupt()
                self.close()
                if self._on_hang is not None:
                    self._on_hang(seconds + deadline)
                raise Hang(f"{place or 'the agent'}: no answer within the deadline of {deadline:g} s")

        return thread.call(job, check)

    def close(self) -> None:
        if self._thread is not None:
            self._thread.finish()
        self._thread = None
