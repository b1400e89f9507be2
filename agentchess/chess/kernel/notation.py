"""Between python-chess's boards and moves and the kernel's plain integers."""

from functools import cache
from typing import NamedTuple

import chess

from agentchess.chess.kernel.terms import (
    BLACK,
    CASTLING,
    EN_PASSANT,
    FIFTY_MOVES,
    KNIGHT,
    PLAIN,
    QUEEN,
    WHITE,
    Bitboard,
    Move,
)

HARMLESS = (
    chess.Status.INVALID_CASTLING_RIGHTS
    | chess.Status.INVALID_EP_SQUARE
    | chess.Status.IMPOSSIBLE_CHECK
    | chess.Status.TOO_MUCH_MATERIAL
)


class Game(NamedTuple):
    """The earliest position that could still be repeated, and the moves from there to the present."""

    kinds: tuple[Bitboard, ...]
    sides: tuple[Bitboard, Bitboard]
    turn: int
    castling: Bitboard
    en_passant: int  # 0 for none
    clock: int
    moves: tuple[Move, ...]
    chess960: bool


def signed(bitboard: int) -> Bitboard:
    """One of python-chess's bitboards as the kernel holds it."""
    return bitboard - (bitboard >> 63 << 64)


def game_of(board: chess.Board) -> Game:
    """Compiled code checks no bounds, so a position that could lead it astray is refused here."""
    if board.status() & ~HARMLESS:
        raise ValueError(f"this position cannot be searched: {board.fen()}")

    start = board.copy(stack=min(board.halfmove_clock, FIFTY_MOVES))
    moves: list[Move] = []
    while start.move_stack and start.peek():
        move = start.pop()
        if not start.is_legal(move) or start.was_into_check():
            start.push(move)
            break
        moves.append(encode(start, move))

    kinds = (0, start.pawns, start.knights, start.bishops, start.rooks, start.queens, start.kings)
    may_take = start.has_legal_en_passant() and not start.status() & chess.Status.INVALID_EP_SQUARE
    return Game(
        tuple(map(signed, kinds)),
        (signed(start.occupied_co[chess.WHITE]), signed(start.occupied_co[chess.BLACK])),
        WHITE if start.turn == chess.WHITE else BLACK,
        signed(start.clean_castling_rights()),
        start.ep_square or 0 if may_take else 0,
        min(start.halfmove_clock, FIFTY_MOVES),
        tuple(reversed(moves)),
        board.chess960,
    )


def encode(board: chess.Board, move: chess.Move) -> Move:
    """A move that is legal on this board."""
    origin, target, manner = move.from_square, move.to_square, move.promotion or PLAIN
    if board.is_en_passant(move):
        manner = EN_PASSANT
    elif board.is_castling(move):
        manner = CASTLING
        if board.piece_type_at(target) != chess.ROOK:
            target = origin | 7 if target > origin else origin & ~7
    return origin | target << 6 | manner << 12


@cache
def decode(move: Move, chess960: bool) -> chess.Move:
    origin, target, manner = move & 63, move >> 6 & 63, move >> 12
    if manner == CASTLING and not chess960:
        target = origin + 2 if target > origin else origin - 2
    return chess.Move(origin, target, manner if KNIGHT <= manner <= QUEEN else None)
