"""Keeps a finished review with its game, and the player's mistakes as puzzles."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import chess.pgn

from agentchess.review import Review
from agentchess.review.annotation import deepest
from agentchess.review.mistakes import mistakes
from agentchess.review.names import side_of
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.saving import save_review

from .game import LoadedGame
from .saving import Origin, copy_of, read_with_origin

if TYPE_CHECKING:
    from .session import Session


def keep_review(session: "Session", game: LoadedGame, review: Review) -> bool:
    """False for a game from outside the data folder, whose file is written only when the user saves it."""
    if game.review and (earlier := game.review.as_far_as(each.move for each in review.moves)).moves:
        review = deepest(earlier, review)
    game.review = game.saved_review = review
    record, side = copy_of(game.record), _own_side(session, game)
    if side is not None:
        puzzles = partial(_keep_puzzles, session.store.folder, record, review, side)
        session.background.run(puzzles, failed=session.complain, must_finish=True)
    if game.setup and game.kept:
        session.store.save_game(game)
    elif game.origin and game.origin.path.parent == session.store.games.resolve():
        job = partial(_save, game.origin, record, review)
        session.background.run(job, partial(setattr, game, "origin"), session.complain, must_finish=True)
    else:
        return False
    return True


def _own_side(session: "Session", game: LoadedGame) -> chess.Color | None:
    """An activity may have the board by the time that a review is done."""
    if game.setup:
        return game.humans[0] if len(game.humans) == 1 else None
    return side_of(game.record.headers, session.settings.names)


def _keep_puzzles(folder: Path, record: chess.pgn.Game, review: Review, side: chess.Color) -> None:
    PuzzleStore(folder).keep(mistakes(record, review.as_far_as(record.mainline_moves()), side))


def _save(origin: Origin, record: chess.pgn.Game, review: Review) -> Origin:
    save_review(origin.path, record, review, origin.number)
    return read_with_origin(origin.path, origin.number)[1]
