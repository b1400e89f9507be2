"""Ctrl-C and requests to end: the first stops a command cleanly, and no later one spoils that."""

import atexit
import os
import signal
import time
from types import FrameType

GRACE_SECONDS = 5.0
"""A command that takes longer than this to stop is ended by the next signal, as it stands."""

_REQUESTS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Stopper:
    def __init__(self) -> None:
        self.signal_number: int = signal.SIGINT
        self._since: float | None = None
        self._pid = os.getpid()

    def listen(self, *, requests: bool) -> None:
        """With `requests`, SIGTERM and its like count as Ctrl-C. A signal that is ignored stays so."""
        atexit.register(self._ignore)
        for number in [signal.SIGINT, *(_REQUESTS if requests else ())]:
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                signal.signal(number, self._hear)

    def finish(self) -> None:
        """The command is over, and nothing is left to catch an interruption."""
        self._since = self._since or time.monotonic()

    def _ignore(self) -> None:
        """Python restores the default handlers as it exits, and a late signal would change the status."""
        for number in [signal.SIGINT, *_REQUESTS]:
            signal.signal(number, signal.SIG_IGN)

    def _hear(self, number: int, frame: FrameType | None) -> None:
        overdue = self._since is not None and time.monotonic() - self._since > GRACE_SECONDS
        if overdue or os.getpid() != self._pid:  # A forked worker inherits the handler.
            os._exit(128 + number)
        if self._since is None:
            self._since, self.signal_number = time.monotonic(), number
            raise KeyboardInterrupt
