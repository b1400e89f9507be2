"""A review of one game, made in the background."""

import time
from collections.abc import Callable
from functools import partial

import chess.pgn
from chess.engine import Limit
from chess.pgn import GameNode

from agentchess import Engine
from agentchess.review import MoveReview, Review, review_game

from ...toolkit.background import Background
from .analyzers import ANALYSIS_MIND
from .line import numbered
from .saving import copy_of

EFFORT = Limit(time=0.2)


class Reviewing:
    def __init__(
        self, record: chess.pgn.Game, background: Background, done: Callable[[Review], None]
    ) -> None:
        self.nodes: list[GameNode] = [record, *record.mainline()]
        self.done = 0
        self.status = ""
        self.began = time.monotonic()
        self.failure: str | None = None
        self.review: Review | None = None
        self.verdicts: dict[GameNode, MoveReview] = {}
        self.labels = ["Start"]
        """Such as `3… a6`, by ply."""
        self.better: dict[int, str] = {}
        """The engine's own move in SAN, by ply."""
        self._start = record.board()
        self._background, self._done = background, done
        self._cancelled = False
        self._engine: Engine | None = None
        background.run(partial(self._work, copy_of(record)), self._finish, partial(setattr, self, "failure"))

    @property
    def total(self) -> int:
        return len(self.nodes) - 1

    def close(self) -> None:
        self._cancelled = True
        if self._engine is not None:
            self._background.run(self._engine.close, must_finish=True)

    def _work(self, record: chess.pgn.Game) -> Review:
        def tell(name: str, value: object) -> None:
            self._background.post(partial(setattr, self, name, value))

        with Engine(ANALYSIS_MIND, on_status=partial(tell, "status")) as self._engine:
            tell("status", "")
            return review_game(
                record,
                self._engine,
                EFFORT,
                on_move=lambda done, _: tell("done", done),
                cancelled=lambda: self._cancelled,
            )

    def _finish(self, review: Review) -> None:
        self.review = review
        self.verdicts = {self.nodes[move.ply]: move for move in review.moves}
        board = self._start
        for move in review.moves:
            self.labels.append(numbered(board, move.move))
            if move.best:
                self.better[move.ply] = board.san(move.best)
            board.push(move.move)
        if not self._cancelled:
            self._done(review)
