"""A way to speak to a decision while it is being made."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass

from agentchess.core.actors.memory import SharedMemory

STOP, PONDERING = 0, 1


@dataclass(frozen=True)
class Signals:
    """Flags in shared memory. An agent that is busy thinking reads no messages, but can read these.

    Compiled code may poll the byte `memory.buffer[STOP]`. Both flags are set afresh for each decision.
    """

    memory: SharedMemory

    @property
    def stopped(self) -> bool:
        """Whether the answer is wanted now."""
        return bool(self.memory.buffer[STOP])

    @property
    def pondering(self) -> bool:
        """Whether this is the opponent's time. The limit starts to count when this turns false."""
        return bool(self.memory.buffer[PONDERING])

    def stop(self) -> None:
        self.memory.buffer[STOP] = 1

    def end_pondering(self) -> None:
        self.memory.buffer[PONDERING] = 0

    def reset(self, *, stopped: bool, pondering: bool) -> None:
        self.memory.buffer[STOP] = stopped
        self.memory.buffer[PONDERING] = pondering


class Control:
    """Give one to `Engine.decide`, and call it from any thread, even before the decision has begun."""

    def __init__(self, *, pondering: bool = False) -> None:
        self._lock = threading.RLock()
        self._stopped = False
        self._pondering = pondering
        self._signals: Signals | None = None

    def stop(self) -> None:
        """Asks for the best move found so far."""
        with self._lock:
            self._stopped = True
            if self._signals is not None:
                self._signals.stop()

    def ponderhit(self) -> None:
        """The opponent played the expected move: the limit counts from now."""
        with self._lock:
            self._pondering = False
            if self._signals is not None:
                self._signals.end_pondering()

    @contextlib.contextmanager
    def driving(self, signals: Signals) -> Iterator[None]:
        """Passes on to the agents what has been said so far, and what is said during the block."""
        with self._lock:
            self._signals = signals
            signals.reset(stopped=self._stopped, pondering=self._pondering)
        try:
            yield
        finally:
            with self._lock:
                self._signals = None
