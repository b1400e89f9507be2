"""The games in a file or in pasted text, listed so that one can be chosen. A large file takes a while."""

import itertools
import warnings
from functools import partial
from pathlib import Path

import chess
import chess.pgn

from agentchess.chess.formats.addresses import local_lines
from agentchess.chess.formats.pgn import list_games, parse_games
from agentchess.chess.formats.positions import pasted_position, read_positions
from agentchess.core.support.errors import InputError, InputWarning

from ...toolkit.paths import unpacked
from .chapters import Listing, Row, listing_of
from .game import LoadedGame
from .saving import read_with_origin
from .traced import traced_games

POSITIONS = (".fen", ".epd")
SUFFIXES = (".pgn", ".jsonl", *POSITIONS)
MOST_LISTED = 100_000


def games_in_file(path: Path) -> list[Listing]:
    """A trace is known by its first line, and a file of positions by its name. All else is read as PGN."""
    if _is_trace(path):
        return [_ready(game) for game in traced_games(path)]
    if unpacked(path).suffix.lower() in POSITIONS:
        listings = (Listing(Row(board.fen()), partial(_position, board)) for board in read_positions(path))
    else:
        whole = path.resolve()
        listings = (
            listing_of(tags, partial(open_game, path, number), whole) for number, tags in list_games(path)
        )
    listed = list(itertools.islice(listings, MOST_LISTED))
    if next(listings, None):
        warnings.warn(f"Only the first {MOST_LISTED:,} games are listed.", InputWarning, stacklevel=2)
    return listed


def games_in_text(text: str) -> list[Listing]:
    if not text.strip():
        raise InputError("There is nothing to paste: copy a FEN or a PGN first")
    if (board := pasted_position(text)) is not None:
        return [_ready(_position(board))]
    return [_ready(LoadedGame(record)) for record in parse_games(text)]


def analysis_row(path: Path) -> Row:
    """Its name begins with the date and the time."""
    occasion = f"{path.name[:10]} {path.name[11:13]}:{path.name[13:15]} · analysis"
    try:
        return games_in_file(path)[0].row._replace(occasion=occasion)
    except InputError:
        return Row(path.name, occasion)


def _is_trace(path: Path) -> bool:
    first = next((line for line in local_lines(path) if line.strip()), "")
    return path.suffix.lower() == ".jsonl" or first.lstrip().startswith('{"')


def open_game(path: Path, number: int) -> LoadedGame:
    record, origin = read_with_origin(path, number)
    game = LoadedGame(record)
    game.origin = origin
    return game


def _position(board: chess.Board) -> LoadedGame:
    return LoadedGame(chess.pgn.Game.from_board(board))


def _ready(game: LoadedGame) -> Listing:
    return listing_of(game.record.headers, lambda: game)
