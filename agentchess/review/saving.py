"""Saves a review into a PGN file, at no cost to what the file already holds."""

from pathlib import Path

import chess.pgn

from agentchess.errors import InputError
from agentchess.formats.files import check_writable, is_stream
from agentchess.formats.pgn import append_game, list_games, read_game, replace_game
from agentchess.review.annotation import annotated
from agentchess.review.reviewer import Review

_IDENTITY = "Event", "Site", "Date", "Round", "White", "Black"


def check_target(path: Path) -> None:
    """Refuses a file that cannot be written or is not PGN. Call it before the review, which takes long."""
    check_writable(path)
    if _has_contents(path):
        next(list_games(path))


def save_review(path: Path, game: chess.pgn.Game, review: Review, number: int | None = None) -> None:
    """Annotates the game where the file has it, and adds it at the end otherwise.

    `number` says where to look, in a file that may have the game twice.
    """
    if _has_contents(path):
        for place in [number] if number else _namesakes(path, game):
            try:
                saved = read_game(path, place)
            except InputError:
                continue
            if saved.board() == game.board() and list(saved.mainline_moves()) == list(game.mainline_moves()):
                replace_game(path, place, annotated(saved, review))
                return
    append_game(path, annotated(game, review))


def _has_contents(path: Path) -> bool:
    return not is_stream(path) and path.exists() and path.stat().st_size > 0


def _namesakes(path: Path, game: chess.pgn.Game) -> list[int]:
    return [
        number
        for number, tags in list_games(path)
        if all(tags.get(name, game.headers[name]) == game.headers[name] for name in _IDENTITY)
    ]
