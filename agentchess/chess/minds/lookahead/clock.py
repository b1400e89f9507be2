"""How long to think: a soft limit past which no auction is opened, and a hard one that cuts it short."""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import chess
import chess.engine

from agentchess.chess.army.question import Question
from agentchess.chess.minds.lookahead.bids import Bid

POLL_SECONDS = 0.001
MOVES_AHEAD = 27
"""The clock is spent as if this many moves were always still to come."""


class Margins(NamedTuple):
    handover: float
    """The seconds from the end of the search until the move is made."""
    reserve: float
    """The seconds kept on the clock against a busy machine."""


INLINE, PROCESSES = Margins(0.003, 0.2), Margins(0.04, 0.5)


class Allowance(NamedTuple):
    soft: float
    hard: float


def allowance(limit: chess.engine.Limit, turn: chess.Color, margins: Margins) -> Allowance:
    soft = hard = math.inf
    left, increment = (limit.white_clock, limit.white_inc) if turn else (limit.black_clock, limit.black_inc)
    if left is not None:
        usable = max(left - margins.reserve, left / 20, 0)
        moves = min(max(limit.remaining_moves or MOVES_AHEAD, 1), MOVES_AHEAD)
        income = max((increment or 0) - 2 * margins.handover, 0) * (moves - 1)
        share = (usable + income) / moves
        hard = min(4 * share, usable * (0.9 if moves == 1 else 0.6))
        soft = min(1.12 * share, hard / 2)  # More than a share, as most moves are settled sooner.
    if limit.time is not None:
        hard = min(hard, max(limit.time - margins.handover, limit.time / 2))
    return Allowance(soft, hard)


def patience(winners: Sequence[Bid], nodes: int) -> float:
    """What to multiply the soft limit by, given the winner of each auction and the nodes that all took."""
    best = winners[-1]
    agreed = best.depth - max((bid.depth for bid in winners if bid.move != best.move), default=0)
    unsettled = max(0.65, 1.5 - 0.12 * agreed)
    contested = 0.5 + 1.45 * (1 - best.nodes / max(nodes, 1))
    fall = (
        next((bid for bid in reversed(winners) if bid.depth <= best.depth - 3), winners[0]).score - best.score
    )
    worried = min(max(1 + fall / 45, 0.9), 1.8)
    return unsettled * contested * worried


class Clock:
    """One decision's time. It stands still while the agents ponder."""

    def __init__(self, question: Question, allowed: Allowance) -> None:
        self.allowed = allowed
        self._signals = question.signals
        self._began = None if question.signals.pondering else question.began

    @property
    def elapsed(self) -> float:
        if self._began is None and not self._signals.pondering:
            self._began = time.monotonic()
        return 0.0 if self._began is None else time.monotonic() - self._began

    @property
    def left(self) -> float:
        """The longest that the search can still take."""
        return math.inf if self._began is None else max(self.allowed.hard - self.elapsed, 0)

    @contextmanager
    def running(self) -> Iterator[None]:
        """A piece in mid-search hears no message, so a thread raises the stop flag at the hard limit."""
        if self.allowed.hard == math.inf:
            yield
            return
        done = threading.Event()
        alarm = threading.Thread(target=self._watch, args=(done,), daemon=True)
        alarm.start()
        try:
            yield
        finally:
            done.set()
            alarm.join()

    def _watch(self, done: threading.Event) -> None:
        while self._signals.pondering:
            if done.wait(POLL_SECONDS):
                return
        if not done.wait(min(self.allowed.hard - self.elapsed, threading.TIMEOUT_MAX)):
            self._signals.stop()
