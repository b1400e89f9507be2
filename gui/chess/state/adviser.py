"""Judges and explains moves for the player, at full strength and off the window's thread."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

import chess
from chess.engine import Limit

from agentchess import Engine
from agentchess.review.reasons.explainer import why
from agentchess.review.reasons.reason import Why

from ...toolkit.background import Background
from .analyzers import ANALYSIS_MIND

EFFORT = Limit(nodes=300_000)

Question = tuple[chess.Board, chess.Move | None, Callable[[Why], object]]


class Adviser:
    """Answers the latest question. All but `_work` belongs to the window's thread."""

    def __init__(self, background: Background, failed: Callable[[str], object]) -> None:
        self.status = ""
        """What it is busy with while it is not ready."""
        self.began = time.monotonic()
        self._background = background
        self._questions: SimpleQueue[Question | None] = SimpleQueue()
        self._engine: Engine | None = None
        background.run(self._work, failed=failed)

    def ask(self, board: chess.Board, move: chess.Move | None, done: Callable[[Why], object]) -> None:
        """About a move, or else the best one."""
        self._questions.put((board, move, done))

    def close(self) -> None:
        self._questions.put(None)
        if self._engine is not None:
            self._background.run(self._engine.close, must_finish=True)

    def _work(self) -> None:
        post = self._background.post

        def tell(status: str) -> None:
            post(partial(setattr, self, "status", status))

        with Engine(ANALYSIS_MIND, seed=0, on_status=tell) as self._engine:
            tell("")
            for board, move, done in iter(self._questions.get, None):
                if self._questions.empty():
                    self._engine.new_game()  # A move is judged the same whatever was asked before.
                    post(partial(done, why(board, move, engine=self._engine, limit=EFFORT)))
