"""A chess clock."""

import math
import re
import time
from typing import NamedTuple

import chess
import chess.engine

from agentchess.errors import InputError
from agentchess.formats.text import quoted

LONGEST = 24 * 60 * 60
LOW = 10
"""Under this many seconds a clock shows tenths."""


class Pace(NamedTuple):
    """In seconds."""

    base: float
    increment: float


def read_clock(text: str) -> Pace | None:
    """Reads `MINUTES+SECONDS`, as players say it: 5+3. Nothing means no clock."""
    if text.strip().lower() in ("", "none"):
        return None
    number = r"\s*(\d{1,5}(?:[.,]\d{1,5})?)\s*"
    if found := re.fullmatch(rf"{number}(?:[+|]{number})?", text):
        minutes, increment = (float(part.replace(",", ".")) for part in found.groups("0"))
        if 0 < minutes * 60 <= LONGEST and increment <= LONGEST:
            return Pace(minutes * 60, increment)
    raise InputError(f"a clock is minutes plus seconds for each move, such as 5+3, not {quoted(text)}")


def clock_text(seconds: float) -> str:
    if seconds < LOW:
        return f"0:{math.floor(max(seconds, 0) * 10) / 10:04.1f}"
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


class Clocks:
    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self.running: chess.Color | None = None
        self._banked = dict.fromkeys(chess.COLORS, pace.base)
        self._since = 0.0

    def left(self, color: chess.Color) -> float:
        spent = time.monotonic() - self._since if color == self.running else 0
        return max(0, self._banked[color] - spent)

    def run(self, color: chess.Color | None) -> None:
        """Lets one side's time run, or nobody's."""
        if color != self.running:
            if self.running is not None:
                self._banked[self.running] = self.left(self.running)
            self.running, self._since = color, time.monotonic()

    def press(self, color: chess.Color) -> float:
        """Ends a side's move, and returns the time that it has left."""
        self.run(None)
        self._banked[color] += self.pace.increment
        return self._banked[color]

    def set(self, color: chess.Color, seconds: float) -> None:
        self.run(None)
        self._banked[color] = seconds

    def limit(self) -> chess.engine.Limit:
        return chess.engine.Limit(
            white_clock=self.left(chess.WHITE),
            black_clock=self.left(chess.BLACK),
            white_inc=self.pace.increment,
            black_inc=self.pace.increment,
        )
