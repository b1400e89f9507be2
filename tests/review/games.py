"""What the tests of reviews share."""

import functools
import re

import chess
from chess.engine import Limit

from agentchess import Engine
from agentchess.chess.formats.pgn import parse_games
from agentchess.review import review_game


def without_data(text):
    """PGN without the comment that holds the whole review."""
    return re.sub(r"\s\{ \[%agentchess [^\]]*\] \}", "", text)


SCHOLAR = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n'


def game_of(text):
    return next(parse_games(text))


def position(moves="", fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for san in moves.split():
        board.push_san(san)
    return board


@functools.cache
def searched(text, depth=4):
    with Engine("lookahead", seed=0) as engine:
        return review_game(game_of(text), engine, Limit(depth=depth))


def evaluated(*scores, moves="Nf3 Nf6 Nc3 Nc6 a3 a6 b3 b6 h3 h6"):
    """Quiet moves with these evaluations. None is a gap."""
    pairs = zip(moves.split(), scores, strict=False)
    return game_of(
        " ".join(san + f" {{ [%eval {score}] }}" * (score is not None) for san, score in pairs) + " *"
    )
