"""The player's rating, as this window knows it."""

import datetime
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess

from agentchess.chess.endings import DRAW
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST
from agentchess.review import rated_games
from agentchess.review.glicko import Rating
from agentchess.review.rated_games import RatedGame

from ...toolkit.background import Background
from .game import LoadedGame, side, stamp

STEP = 50
FIRST_OPPONENT = 1200


class Profile:
    def __init__(self, folder: Path, background: Background, complain: Callable[[str], object]) -> None:
        self.games: list[RatedGame] = []
        self._folder, self._background, self._complain = folder, background, complain
        background.run(partial(rated_games.history, folder), self._hear)

    @property
    def rating(self) -> Rating:
        return rated_games.rating_at(self.games, datetime.datetime.now())

    @property
    def suggestion(self) -> int:
        """The next opponent: an even match, rounded up after a win and down after a loss."""
        if not self.games:
            return FIRST_OPPONENT
        last = self.games[-1]
        rounded = math.floor(last.rating.value / STEP + last.score)
        return max(LOWEST, min(rounded * STEP, HIGHEST))

    def refresh(self) -> None:
        """Before a rated game. Another window may have counted some, or the file may be of no use."""
        self._background.run(partial(rated_games.history, self._folder), self._hear, self._failed)

    def count(self, game: LoadedGame) -> None:
        """Counts a rated game that has ended, and writes the ratings into its tags."""
        assert game.setup and game.ending
        (color,), name, now = game.humans, stamp(game.began), datetime.datetime.now()
        opponent, result = game.setup.rating(not color), game.ending.result
        if any(each.name == name for each in self.games):
            return
        score = 0.5 if result == DRAW else float((result == "1-0") == (color == chess.WHITE))
        before = self.rating
        after = rated_games.rating_after(before, opponent, score)
        self.games.append(RatedGame(name, now, opponent, score, after))
        game.record.headers[f"{side(color)}Elo"] = f"{before.value:.0f}"
        game.record.headers[f"{side(color)}RatingDiff"] = f"{round(after.value) - round(before.value):+}"
        job = partial(rated_games.count, self._folder, name, now, opponent, score)
        self._background.run(job, self._hear, self._failed, must_finish=True)

    def _hear(self, games: list[RatedGame]) -> None:
        if len(games) >= len(self.games):  # Otherwise it was read before the last game was counted.
            self.games = games

    def _failed(self, cause: str) -> None:
        self._complain(f"Your rating cannot be kept: {cause}")
