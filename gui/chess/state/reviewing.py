"""The review of one game: read from its PGN, or made in the background."""

import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import Self

import chess.pgn
from chess.engine import Limit
from chess.pgn import GameNode

from agentchess import Engine
from agentchess.core.support.errors import InputError
from agentchess.review import MoveReview, Review, review_game
from agentchess.review.annotation import deepest
from agentchess.review.reading import has_review, review_in
from agentchess.review.stored import stored_review

from ...toolkit.background import Background
from .analyzers import ANALYSIS_MIND
from .review_digest import Digest
from .saving import copy_of

EFFORT = Limit(time=0.2)


class Reviewing:
    def __init__(
        self, record: chess.pgn.Game, background: Background, done: Callable[[Review], None] | None
    ) -> None:
        """With no `done`, it only reads the review that the game has in it."""
        self.nodes: list[GameNode] = [record, *record.mainline()]
        self.searches = done is not None
        self.done = 0
        self.status = ""
        self.began = time.monotonic()
        self.failure: str | None = None
        self.finished = False
        self.digest: Digest | None = None
        self.verdicts: dict[GameNode, MoveReview] = {}
        self._whole: Review | None = None
        self._background, self._done = background, done
        self._cancelled = False
        self._engine: Engine | None = None
        background.run(partial(self._work, copy_of(record)), self._finish, self._fail)

    @classmethod
    def kept_in(cls, record: chess.pgn.Game, background: Background) -> Self | None:
        return cls(record, background, None) if has_review(record) else None

    @property
    def review(self) -> Review | None:
        return self.digest.review if self.digest else None

    @property
    def total(self) -> int:
        return len(self.nodes) - 1

    def suffices(self, last: GameNode) -> bool:
        """Whether there is no need for another review of the game that ends there."""
        if not self.finished:
            return self.nodes[-1] is last
        return bool(self.review and self.review.effort and self.nodes[len(self.review.moves)] is last)

    def follow_edits(self) -> None:
        """Shows only as much as is still the game's main line, which may be cut short or replaced."""
        record = self.nodes[0]
        assert isinstance(record, chess.pgn.Game)
        if self._whole and (nodes := [record, *record.mainline()]) != self.nodes:
            self.nodes, review = nodes, self._whole.as_far_as(record.mainline_moves())
            self._show(Digest(record, review) if review.moves else None)

    def close(self) -> None:
        self._cancelled = True
        if self._engine is not None:
            self._background.run(self._engine.close, must_finish=True)

    def _work(self, record: chess.pgn.Game) -> Digest | None:
        if not self.searches:
            review = review_in(record)
            return Digest(record, review) if review else None
        review = self._search(record)
        with contextlib.suppress(InputError):
            if review.moves and (earlier := stored_review(record)):
                review = deepest(earlier, review)
        return Digest(record, review)

    def _search(self, record: chess.pgn.Game) -> Review:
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

    def _finish(self, digest: Digest | None) -> None:
        self.finished, self._whole = True, digest.review if digest else None
        self._show(digest)
        if digest and self._done and not self._cancelled:
            self._done(digest.review)

    def _show(self, digest: Digest | None) -> None:
        self.digest = digest
        self.verdicts = {self.nodes[move.ply]: move for move in digest.review.moves} if digest else {}

    def _fail(self, cause: str) -> None:
        self.finished, self.failure = True, cause
