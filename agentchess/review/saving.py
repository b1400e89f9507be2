"""Saves a review into a PGN file, at no cost to what the file already holds."""

import contextlib
import warnings
from pathlib import Path

import chess.pgn

from agentchess.chess.formats.pgn import append_game, list_games, read_game, replace_game
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import has_contents, is_stream, reporting_failure
from agentchess.core.support.locks import locked
from agentchess.core.support.text import file_name
from agentchess.review.annotation import annotated, has_searched_evaluations, is_deepest
from agentchess.review.review import Review

_IDENTITY = "Event", "Site", "Date", "Round", "White", "Black"


def save_review(path: Path, game: chess.pgn.Game, review: Review, number: int | None = None) -> bool:
    """Annotates the game where the file has it, and adds it at the end otherwise.

    `number` says where to look, in a file that may have the game twice. Returns False if the file has a
    deeper review, which stays.
    """
    # Nobody may write between our reading the file and replacing it.
    with reporting_failure(path), contextlib.nullcontext() if is_stream(path) else locked(path):
        place, saved = _find(path, game, number)
        if saved is None:
            append_game(path, annotated(game, review))
            return is_deepest(game, review)
        if review.shallow and has_searched_evaluations(saved):
            raise InputError(
                f"{file_name(path)}, game {place} has evaluations, which a mind that does not search "
                "may not replace: give --out another file"
            )
        replace_game(path, place, annotated(saved, review))
        return is_deepest(saved, review)


def identity(game: chess.pgn.Game) -> tuple[object, ...]:
    """The same for a game and its annotated copy."""
    return *(game.headers.get(name) for name in _IDENTITY), game.board().fen(), *game.mainline_moves()


def _find(path: Path, game: chess.pgn.Game, number: int | None) -> tuple[int, chess.pgn.Game | None]:
    if not has_contents(path):
        return 0, None
    # Its doubts were reported when the game was first read, and a file may have only a heading so far.
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
        for place in [number] if number else _namesakes(path, game):
            with contextlib.suppress(InputError):
                saved = read_game(path, place)
                if (saved.board(), *saved.mainline_moves()) == (game.board(), *game.mainline_moves()):
                    return place, saved
    return 0, None


def _namesakes(path: Path, game: chess.pgn.Game) -> list[int]:
    return [
        number
        for number, tags in list_games(path)
        if all(tags.get(name, game.headers[name]) == game.headers[name] for name in _IDENTITY)
    ]
