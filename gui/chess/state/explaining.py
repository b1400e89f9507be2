"""The reasons for the moves that are looked at, found in the background."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue

import chess

from agentchess import Decision
from agentchess.review.reasons.explainer import Explainer
from agentchess.review.reasons.probe import STUDY
from agentchess.review.reasons.reason import Reason, Why

from ...toolkit.background import Background
from .report import MoveReport

KEPT = 400
STEP, DWELL = 0.8, 1.6
"""The seconds for each move of a line, and those added where its motif stands on the board."""


class Explaining:
    """All but `_work` belongs to the window's thread."""

    def __init__(self, background: Background, complain: Callable[[str], None]) -> None:
        self._background, self._complain = background, complain
        self._known: OrderedDict[Hashable, Why] = OrderedDict()
        self._asked: Hashable = None
        self._requests: SimpleQueue[tuple[Hashable, Decision, chess.Move] | None] | None = None

    def of_decision(self, report: MoveReport, move: chess.Move) -> Why | None:
        """None until it is known, and for a mind that gives reasons of its own."""
        return self._get((report.decision.board.fen(), report.decision.effort, move), report, move)

    def of_best_line(self, report: MoveReport) -> Why | None:
        """While a search goes on, each move that leads is explained once."""
        decision = report.decision
        if decision.move is None or (report.unfinished and decision.effort.nodes < 5 * STUDY):
            return None
        return self._get((decision.board.fen(), decision.move), report, decision.move)

    def close(self) -> None:
        if self._requests:
            self._requests.put(None)

    def _get(self, key: Hashable, report: MoveReport, move: chess.Move) -> Why | None:
        if key not in self._known and key != self._asked and report.has_bids:
            if not report.decision.board.is_legal(move):
                return None
            if self._requests is None:
                self._requests = SimpleQueue()
                self._background.run(partial(self._work, self._requests), failed=self._failed)
            self._asked = key
            self._requests.put((key, report.decision, move))
        return self._known.get(key)

    def _work(self, requests: SimpleQueue[tuple[Hashable, Decision, chess.Move] | None]) -> None:
        with Explainer() as explainer:
            for key, decision, move in iter(requests.get, None):
                if requests.empty():  # Otherwise the mouse has moved on.
                    self._background.post(
                        partial(self._keep, key, explainer.explain_decision(decision, move))
                    )

    def _keep(self, key: Hashable, why: Why) -> None:
        self._known[key] = why
        if len(self._known) > KEPT:
            self._known.popitem(last=False)

    def _failed(self, cause: str) -> None:
        """The next move starts it afresh."""
        self._requests = None
        self._complain(f"This move could not be explained: {cause}")


@dataclass(frozen=True)
class Demonstration:
    """A reason's line, which plays on the board from the moment that it is made."""

    board: chess.Board
    reason: Reason
    began: float = field(default_factory=time.monotonic, compare=False)

    @property
    def plies(self) -> int:
        """How many have been played."""
        elapsed, motif = time.monotonic() - self.began, self.reason.ply
        if elapsed >= (motif + 1) * STEP:
            elapsed = max(elapsed - DWELL, (motif + 0.5) * STEP)
        return min(int(elapsed / STEP), len(self.reason.shown))
