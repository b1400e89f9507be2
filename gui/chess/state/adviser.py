"""Judges and explains moves for the player, at full strength and off the window's thread."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple

import chess
from chess.engine import Limit

from agentchess import Engine
from agentchess.review.judgement import judge
from agentchess.review.reasons.explainer import why
from agentchess.review.reasons.probe import STUDY, Probe
from agentchess.review.reasons.reason import Why

from ...toolkit.background import Background
from .analyzers import ANALYSIS_MIND

EFFORT = Limit(nodes=300_000)


class Question(NamedTuple):
    board: chess.Board
    move: chess.Move | None
    """Without one, it is about the best."""
    done: Callable[[Why | None], object]
    only_errors: bool = False
    """Whether a move that a short search finds no mistake gets None, which is much quicker."""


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

    def ask(self, question: Question) -> None:
        self._questions.put(question)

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
            for question in iter(self._questions.get, None):
                if self._questions.empty():
                    post(partial(question.done, _answer(question, self._engine)))


def _answer(question: Question, engine: Engine) -> Why | None:
    board, move = question.board, question.move
    if question.only_errors and move:
        probe = Probe()
        best = probe.search(board, STUDY)
        played = best if best.line[0] == move else probe.search(board, STUDY // 2, [move])
        if judge(best.score, played.score) not in ("mistake", "blunder"):
            return None
    engine.new_game()  # A move is judged the same whatever was asked before.
    return why(board, move, engine=engine, limit=EFFORT)
