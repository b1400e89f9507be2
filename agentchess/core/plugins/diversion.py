"""Keeps what users' files print out of the results on standard output."""

import sys
from types import FrameType
from typing import Any, TextIO

PREFIX = "agentchess_own_"
"""How the name of each module that comes from a user's file begins."""


def divert_output() -> None:
    if sys.stdout is not None and not isinstance(sys.stdout, Diversion):
        sys.stdout = Diversion(sys.stdout)


class Diversion:
    """Standard output, except that what a user's file prints goes to standard error.

    It goes by who is writing, as another thread may be printing results while the agents think.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        frame: FrameType | None = sys._getframe()
        while frame is not None and not str(frame.f_globals.get("__name__")).startswith(PREFIX):
            frame = frame.f_back
        return getattr(self._stream if frame is None else sys.stderr, name)
