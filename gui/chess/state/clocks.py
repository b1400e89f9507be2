"""A chess clock."""

import contextlib
import itertools
import math
import re
import time

import chess
import chess.engine
from chess.pgn import GameNode

from agentchess.chess.referee.openings import moves_made
from agentchess.core.referee.limits import Clock, Periods, TimeControl
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted

LONGEST = 24 * 60 * 60
LOW = 10
"""Under this many seconds a clock shows tenths."""


_NUMBER = r"\s*(\d{1,5}(?:[.,]\d{1,5})?)\s*"
_PERIOD = re.compile(rf"(?:\s*(\d{{1,3}})\s*/)?{_NUMBER}(?:[+|]{_NUMBER})?")


def read_clock(text: str) -> TimeControl | Periods | None:
    """Reads `MINUTES+SECONDS`, such as 5+3, or 40/90+30:30+30 in periods. Nothing means no clock."""
    if text.strip().lower() in ("", "none"):
        return None
    fields = text.split(":")
    periods = [period for period in map(_read_period, fields) if period]
    if len(periods) < len(fields) or not all(period.moves for period in periods[:-1]):
        raise InputError(f"a clock is minutes plus seconds for each move, such as 5+3, not {quoted(text)}")
    return periods[0] if len(periods) == 1 else Periods(tuple(periods))


def _read_period(text: str) -> TimeControl | None:
    if found := _PERIOD.fullmatch(text):
        moves, minutes, increment = (float(part.replace(",", ".")) for part in found.groups("0"))
        if 0 < max(minutes * 60, increment) <= LONGEST:
            return TimeControl(minutes * 60, increment, int(moves))
    return None


def clock_text(seconds: float) -> str:
    if seconds < LOW:
        return f"0:{math.floor(max(seconds, 0) * 10) / 10:04.1f}"
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def clock_then(node: GameNode, color: chess.Color) -> float | None:
    """What a side's clock showed in a position of a recorded game. In a variation it stands still."""
    record, step, mover = node.game(), node, not node.turn()
    while step.parent:
        if mover == color and (seconds := _recorded(step)) is not None:
            return seconds
        step, mover = step.parent, not mover
    if any(_recorded(each) is not None for each in itertools.islice(record.mainline(), 2)):
        with contextlib.suppress(InputError):
            return TimeControl.read(record.headers.get("TimeControl", "")).periods[0].seconds
    return None


def _recorded(node: GameNode) -> float | None:
    with contextlib.suppress(OverflowError, ValueError):
        return node.clock() if node.comments else None
    return None


class Clocks:
    """The referee's two clocks, of which one may be running."""

    def __init__(self, control: TimeControl | Periods, board: chess.Board) -> None:
        self.running: chess.Color | None = None
        self._clocks = {color: Clock(control, moves_made(board, color)) for color in chess.COLORS}
        self._since = 0.0

    def left(self, color: chess.Color) -> float:
        spent = time.monotonic() - self._since if color == self.running else 0
        return max(0, self._clocks[color].left - spent)

    def run(self, color: chess.Color | None) -> None:
        """Lets one side's time run, or nobody's."""
        if color != self.running:
            if self.running is not None:
                self._clocks[self.running].left = self.left(self.running)
            self.running, self._since = color, time.monotonic()

    def press(self, color: chess.Color) -> float:
        """Ends a side's move, and returns the time that it has left."""
        self.run(None)
        self._clocks[color].press()
        return self.left(color)

    def set(self, color: chess.Color, seconds: float) -> None:
        self.run(None)
        self._clocks[color].left = seconds

    def limit(self, mover: chess.Color) -> chess.engine.Limit:
        return chess.engine.Limit(
            white_clock=self.left(chess.WHITE),
            black_clock=self.left(chess.BLACK),
            white_inc=self._clocks[chess.WHITE].period.increment,
            black_inc=self._clocks[chess.BLACK].period.increment,
            remaining_moves=self._clocks[mover].moves_to_go,
        )
