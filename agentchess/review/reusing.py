"""Reviews games, unless they have been reviewed as well already."""

import contextlib
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Self

import chess.pgn
from chess.engine import Limit

from agentchess.chess.engine import Engine
from agentchess.chess.formats.pgn.parser import build_game
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import has_contents
from agentchess.review.collection import game_texts
from agentchess.review.reading import review_in
from agentchess.review.reasons.probe import STUDY
from agentchess.review.review import Review
from agentchess.review.reviewer import review_game
from agentchess.review.saving import identity

MIND, LIMIT = "lookahead", Limit(time=0.25)


class Reviewer:
    """Its engine starts when it is first needed."""

    def __init__(self, mind: str = MIND, limit: Limit | None = None) -> None:
        """With the default mind and no limit, any thorough review will do. Otherwise only the same."""
        self._mind, self._limit = mind, limit or LIMIT
        self._takes_any = mind == MIND and limit is None
        self._search = f"{mind} {self._limit}"
        self._engine: Engine | None = None
        self._elsewhere: dict[object, chess.pgn.Game] = {}

    def remember(self, path: Path) -> None:
        """The reviews in this file count too."""
        if not has_contents(path):
            return
        # What is wrong with its games is no concern of those that are being reviewed.
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
            for text in game_texts(path):
                with contextlib.suppress(InputError):
                    game = build_game(text)
                    self._elsewhere[identity(game)] = game

    def remembered(self, game: chess.pgn.Game) -> chess.pgn.Game | None:
        return self._elsewhere.get(identity(game))

    def kept(self, game: chess.pgn.Game) -> Review | None:
        plies = sum(1 for _ in game.mainline())
        for copy in filter(None, [game, self.remembered(game)]):
            review = review_in(copy)
            if review is None or len(review.moves) < plies:
                continue
            if review.search == self._search or (self._takes_any and review.effort >= STUDY):
                return review
        return None

    def search(self, game: chess.pgn.Game, on_move: Callable[[int, int], None]) -> Review:
        self._engine = self._engine or Engine(self._mind, seed=0)
        self._engine.new_game()
        return replace(review_game(game, self._engine, self._limit, on_move=on_move), search=self._search)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._engine:
            self._engine.close()
