"""Where the games begin. A network knows only what it has seen, so the starts are of every sort."""

import random
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import chess

from agentchess.chess.minds.book import balanced_openings

ENDGAME_KINDS = (chess.PAWN,) * 7 + (chess.KNIGHT, chess.BISHOP, chess.ROOK) * 2 + (chess.QUEEN,)


class Start(NamedTuple):
    board: chess.Board
    """A legal position in which the game is not over. It must not be changed."""
    random_plies: int
    """To be played from it first."""


def random_start(dice: random.Random) -> Start:
    while True:
        (make,) = dice.choices(list(SHARES), list(SHARES.values()))
        start = make(dice)
        if start.board.is_valid() and not start.board.is_game_over():
            return start


@cache
def _book() -> list[chess.Board]:
    boards = []
    for opening in balanced_openings():
        board = chess.Board()
        for move in opening.moves:
            board.push(move)
        boards.append(board.copy(stack=False))
    return boards


def _opening(dice: random.Random) -> Start:
    return Start(dice.choice(_book()), dice.randint(0, 3))


def _irregular(dice: random.Random) -> Start:
    return Start(chess.Board(), dice.randint(2, 9))


def _chess960(dice: random.Random) -> Start:
    return Start(chess.Board.from_chess960_pos(dice.randrange(960)), dice.randint(0, 4))


def _lopsided(dice: random.Random) -> Start:
    """An opening with some pieces gone, and now and then one changed for another."""
    board = dice.choice(_book()).copy()
    for color in chess.COLORS:
        squares = list(chess.SquareSet(board.occupied_co[color] & ~board.kings))
        for square in dice.sample(squares, dice.randint(1, 4)):
            changed = chess.Piece(dice.randint(chess.KNIGHT, chess.QUEEN), color)
            board.set_piece_at(square, changed if dice.random() < 0.15 else None)
    board.castling_rights, board.ep_square = board.clean_castling_rights(), None
    return Start(board, dice.randint(0, 3))


def _endgame(dice: random.Random) -> Start:
    board, size = chess.Board.empty(), dice.randint(1, 6)
    board.turn = dice.choice(chess.COLORS)
    for color in chess.COLORS:
        for kind in (chess.KING, *dice.sample(ENDGAME_KINDS, size + dice.randint(-1, 1))):
            allowed = chess.SQUARES[8:56] if kind == chess.PAWN else chess.SQUARES
            while board.piece_type_at(square := dice.choice(allowed)):
                pass
            board.set_piece_at(square, chess.Piece(kind, color))
    return Start(board, 0)


SHARES: dict[Callable[[random.Random], Start], int] = {
    _opening: 40,
    _irregular: 18,
    _chess960: 8,
    _lopsided: 14,
    _endgame: 35,
}
