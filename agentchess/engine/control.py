"""A way to speak to a decision while it is being made."""

import threading

from agentchess.army.question import Signals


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

    def _connect(self, signals: Signals | None) -> None:
        with self._lock:
            self._signals = signals
            if signals is not None:
                signals.reset(stopped=self._stopped, pondering=self._pondering)
