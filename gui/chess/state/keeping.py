"""Keeps what is added to a game: variations, notes, its review, and the player's mistakes as puzzles."""

import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import chess.pgn

from agentchess.review import Review
from agentchess.review.annotation import deepest
from agentchess.review.mistakes import mistakes
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.saving import save_review

from .game import LoadedGame, stamp
from .saving import Origin, analysis_name, copy_of, read_with_origin

if TYPE_CHECKING:
    from .session import Session


class Keeping:
    def __init__(self, session: "Session") -> None:
        self._session = session

    def keep(self) -> None:
        """Stores the game shown after a change to its variations or comments."""
        session = self._session
        if session.game.live:
            session.store.save_game(session.game)
        elif not session.activity:
            self.keep_analysis(session.game)

    def keep_analysis(self, game: LoadedGame) -> None:
        game.analysis = game.analysis or analysis_name(stamp(datetime.datetime.now()), game.origin)
        self._session.store.keep_analysis(game.analysis, game.text(game.review))

    def keep_review(self, game: LoadedGame, review: Review) -> None:
        """An activity may have the board by now. A file outside the data folder waits until it is saved."""
        session = self._session
        if game.review and (earlier := game.review.as_far_as(each.move for each in review.moves)).moves:
            review = deepest(earlier, review)
        game.review = game.saved_review = review
        record, side = copy_of(game.record), game.side_of(session.settings.names)
        if side is not None:
            puzzles = partial(_keep_puzzles, session.store.folder, record, review, side)
            session.background.run(puzzles, failed=session.complain, must_finish=True)
        if game.setup and game.kept:
            session.store.save_game(game)
        elif game.origin and game.origin.path.parent == session.store.games.resolve():
            job = partial(_save, game.origin, record, review)
            session.background.run(job, partial(setattr, game, "origin"), session.complain, must_finish=True)
        else:
            self.keep_analysis(game)
            return
        if game.analysis:
            self.keep_analysis(game)


def _keep_puzzles(folder: Path, record: chess.pgn.Game, review: Review, side: chess.Color) -> None:
    PuzzleStore(folder).keep(mistakes(record, review.as_far_as(record.mainline_moves()), side))


def _save(origin: Origin, record: chess.pgn.Game, review: Review) -> Origin:
    save_review(origin.path, record, review, origin.number)
    return read_with_origin(origin.path, origin.number)[1]
