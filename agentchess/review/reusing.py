"""Reviews games, unless they have been reviewed as well already."""

import contextlib
import warnings
from collections.abc import Callable, Iterable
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


def games_in(paths: Iterable[Path]) -> dict[object, chess.pgn.Game]:
    """By their `identity`. What is wrong with them is no concern of the games that are being reviewed."""
    games: dict[object, chess.pgn.Game] = {}
    for path in filter(has_contents, paths):
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
            for text in game_texts(path):
                with contextlib.suppress(InputError):
                    game = build_game(text)
                    games[identity(game)] = game
    return games


class Reviewer:
    """Its engine starts when it is first needed."""

    def __init__(self, mind: str = MIND, limit: Limit | None = None) -> None:
        """With the default mind and no limit, any thorough review will do. Otherwise only the same."""
        self._mind, self._limit = mind, limit or LIMIT
        self._takes_any = mind == MIND and limit is None
        self._search = f"{mind} {self._limit}"
        self._engine: Engine | None = None

    def kept(self, game: chess.pgn.Game, *copies: chess.pgn.Game | None) -> Review | None:
        """One that will do, from the game itself or from a copy of it."""
        plies = sum(1 for _ in game.mainline())
        for copy in filter(None, [game, *copies]):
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
