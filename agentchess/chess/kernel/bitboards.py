"""Sets of squares, and the squares that each kind of piece attacks."""

import chess
import numpy as np

from agentchess.chess.kernel.intrinsics import shift_down, subtract, upside_down
from agentchess.chess.kernel.jit import inlined
from agentchess.chess.kernel.notation import signed
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import BISHOP, KNIGHT, QUEEN, ROOK, WHITE, Bitboard

EVERYWHERE = -1
FILE_A, FILE_H = signed(chess.BB_FILE_A), signed(chess.BB_FILE_H)
BACK_RANKS = signed(chess.BB_BACKRANKS)
THIRD_RANKS = np.array((chess.BB_RANK_3, chess.BB_RANK_6))  # by side
LIGHT_SQUARES = signed(chess.BB_LIGHT_SQUARES)


@inlined
def forward(side: int, squares: Bitboard) -> Bitboard:
    return squares << 8 if side == WHITE else shift_down(squares, 8)


@inlined
def west(squares: Bitboard) -> Bitboard:
    return shift_down(squares & ~FILE_A, 1)


@inlined
def east(squares: Bitboard) -> Bitboard:
    return (squares & ~FILE_H) << 1


@inlined
def beside(squares: Bitboard) -> Bitboard:
    return west(squares) | east(squares)


@inlined
def own_view(side: int, square: int) -> int:
    """The square as White would call it, were White in the place of `side`."""
    return square ^ (56 * side)


@inlined
def distance(a: int, b: int) -> int:
    """In king's moves."""
    return max(abs((a & 7) - (b & 7)), abs((a >> 3) - (b >> 3)))


@inlined
def _slide(square: int, line: Bitboard, occupied: Bitboard) -> Bitboard:
    """Hyperbola quintessence: a subtraction borrows from the first blocker, and upside down from the other.

    Magic bitboards take fewer steps but need large tables, and the search was no faster with them.
    """
    blockers = occupied & line
    upwards = subtract(blockers, 1 << square)
    return (upwards ^ upside_down(subtract(upside_down(blockers), 1 << (square ^ 56)))) & line


@inlined
def bishop_attacks(square: int, occupied: Bitboard) -> Bitboard:
    lines = tables().through[square]
    return _slide(square, lines.diagonal, occupied) | _slide(square, lines.antidiagonal, occupied)


@inlined
def rook_attacks(square: int, occupied: Bitboard) -> Bitboard:
    rank = square & 56
    along_rank = tables().along_rank[square & 7, occupied >> (rank + 1) & 63] << rank
    return along_rank | _slide(square, tables().through[square].file, occupied)


@inlined
def officer_attacks(kind: int, square: int, occupied: Bitboard) -> Bitboard:
    """Of a knight, bishop, rook or queen."""
    if kind == KNIGHT:
        return tables().knight[square]
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    if kind == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    return 0
