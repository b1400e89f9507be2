"""Where the games begin. A network knows only what it has seen, so the starts are of every sort."""

import random
from collections.abc import Callable

import chess

from agentchess.chess.minds.book import balanced_openings

ENDGAME_KINDS = (chess.PAWN,) * 7 + (chess.KNIGHT, chess.BISHOP, chess.ROOK) * 2 + (chess.QUEEN,)


def random_start(dice: random.Random) -> chess.Board:
    """A legal position in which the game is not over."""
    while True:
        (make,) = dice.choices(list(SHARES), list(SHARES.values()))
        board = make(dice)
        if board.is_valid() and not board.is_game_over():
            return board


def _opening(dice: random.Random) -> chess.Board:
    board = chess.Board()
    for move in dice.choice(balanced_openings()).moves:
        board.push(move)
    return _random_moves(board, dice.randint(0, 3), dice)


def _irregular(dice: random.Random) -> chess.Board:
    return _random_moves(chess.Board(), dice.randint(2, 9), dice)


def _chess960(dice: random.Random) -> chess.Board:
    return _random_moves(chess.Board.from_chess960_pos(dice.randrange(960)), dice.randint(0, 4), dice)


def _lopsided(dice: random.Random) -> chess.Board:
    """An opening with some pieces gone, and now and then one changed for another."""
    board = _opening(dice).copy(stack=False)
    for color in chess.COLORS:
        squares = list(chess.SquareSet(board.occupied_co[color] & ~board.kings))
        for square in dice.sample(squares, dice.randint(1, 4)):
            changed = chess.Piece(dice.randint(chess.KNIGHT, chess.QUEEN), color)
            board.set_piece_at(square, changed if dice.random() < 0.15 else None)
    board.castling_rights, board.ep_square = board.clean_castling_rights(), None
    return board


def _endgame(dice: random.Random) -> chess.Board:
    board, size = chess.Board.empty(), dice.randint(1, 6)
    board.turn = dice.choice(chess.COLORS)
    for color in chess.COLORS:
        for kind in (chess.KING, *dice.sample(ENDGAME_KINDS, size + dice.randint(-1, 1))):
            allowed = ~chess.BB_BACKRANKS if kind == chess.PAWN else chess.BB_ALL
            square = dice.choice(list(chess.SquareSet(allowed & ~board.occupied & chess.BB_ALL)))
            board.set_piece_at(square, chess.Piece(kind, color))
    return board


def _random_moves(board: chess.Board, plies: int, dice: random.Random) -> chess.Board:
    for _ in range(plies):
        if moves := list(board.legal_moves):
            board.push(dice.choice(moves))
    return board


SHARES: dict[Callable[[random.Random], chess.Board], int] = {
    _opening: 40,
    _irregular: 18,
    _chess960: 8,
    _lopsided: 14,
    _endgame: 35,
}
