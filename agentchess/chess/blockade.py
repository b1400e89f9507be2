"""Proves that locked pawns keep a side from ever mating, from the squares that each piece can reach.

Suppose that no pawn ever captures or promotes. Each piece then keeps to a region, bounded by the pawns that
cannot move. If those regions offer no pawn a capture, the supposition holds for the rest of the game.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

import chess


class _Reach(NamedTuple):
    """Every square that a piece might ever stand on or attack. Either may hold too many, never too few."""

    piece: chess.Piece
    squares: chess.Bitboard
    attacks: chess.Bitboard


def rules_out_mate(board: chess.Board, color: chess.Color) -> bool:
    """True only if that side can never mate."""
    white, black = board.pieces_mask(chess.PAWN, chess.WHITE), board.pieces_mask(chess.PAWN, chess.BLACK)
    if not chess.shift_up(white) & black or board.has_legal_en_passant() or board.kings.bit_count() != 2:
        return False
    # Take every pawn to be safe from capture, and drop those that are not, until the rest are.
    safe = board.pawns
    while (files := _pawn_squares(board, safe)) is not None:
        reaches = _reaches(board, files, safe)
        stands = {side: [reach for reach in reaches if reach.piece.color == side] for side in chess.COLORS}
        exposed = chess.BB_EMPTY
        for square, squares in files.items():
            side = bool(board.color_at(square))
            victims = (reach.squares for reach in stands[not side] if reach.piece.piece_type != chess.KING)
            if _pawn_attacks(side, squares) & _union(victims):
                return False
            takers = (reach.squares for reach in stands[not side] if reach.piece.piece_type != chess.PAWN)
            if squares & _union(takers):
                exposed |= chess.BB_SQUARES[square]
        if not safe & exposed:
            return not _might_mate(stands[color], stands[not color])
        safe &= ~exposed
    return False


def _pawn_squares(board: chess.Board, safe: chess.Bitboard) -> dict[chess.Square, chess.Bitboard] | None:
    """How far along its file each pawn might go. None if one might promote."""
    files: dict[chess.Square, chess.Bitboard] = {}
    for side, step in ((chess.WHITE, 8), (chess.BLACK, -8)):
        stops = safe & board.occupied_co[not side]
        # The foremost first, since one that is stuck stops those behind it.
        for start in sorted(board.pieces(chess.PAWN, side), reverse=side):
            square, squares = start, chess.BB_EMPTY
            while not stops & chess.BB_SQUARES[square]:
                if chess.BB_BACKRANKS & chess.BB_SQUARES[square]:
                    return None
                squares |= chess.BB_SQUARES[square]
                square += step
            files[start] = squares
            if squares.bit_count() == 1:
                stops |= squares & safe
    return files


def _reaches(
    board: chess.Board, files: dict[chess.Square, chess.Bitboard], safe: chess.Bitboard
) -> list[_Reach]:
    walls = safe & _union(squares for squares in files.values() if squares.bit_count() == 1)
    bare = chess.BaseBoard.empty()
    bare.set_piece_map(dict.fromkeys(chess.scan_forward(walls), chess.Piece(chess.PAWN, chess.WHITE)))
    reaches = []
    for start, piece in board.piece_map().items():
        if piece.piece_type == chess.PAWN:
            reaches.append(_Reach(piece, files[start], _pawn_attacks(piece.color, files[start])))
            continue
        barred = walls & board.occupied_co[piece.color]
        if piece.piece_type == chess.KING:
            barred |= _pawn_attacks(not piece.color, walls & board.occupied_co[not piece.color])
        squares = fresh = chess.BB_SQUARES[start]
        attacks = chess.BB_EMPTY
        # A piece that reaches a wall takes it, and the caller starts again without that wall.
        while fresh := fresh & ~walls:
            for square in chess.scan_forward(fresh):
                bare.set_piece_at(square, piece)
                attacks |= bare.attacks_mask(square)
                bare.remove_piece_at(square)
            fresh = attacks & ~barred & ~squares
            squares |= fresh
        reaches.append(_Reach(piece, squares, attacks))
    return reaches


def _might_mate(attackers: list[_Reach], defenders: list[_Reach]) -> bool:
    """Whether the king can be checked on a square whose every way out can be attacked or blocked."""
    region = _union(reach.squares for reach in defenders if reach.piece.piece_type == chess.KING)
    blockers = [reach.squares for reach in defenders if reach.piece.piece_type != chess.KING]
    checks = _union(reach.attacks for reach in attackers if reach.piece.piece_type != chess.KING)
    attacked = _union(reach.attacks for reach in attackers)
    for square in chess.scan_forward(region & checks):
        flights = chess.BB_KING_ATTACKS[square] & region & ~attacked
        enough = sum(bool(squares & flights) for squares in blockers) >= flights.bit_count()
        if enough and not flights & ~_union(blockers):
            return True
    return False


def _pawn_attacks(color: chess.Color, squares: chess.Bitboard) -> chess.Bitboard:
    return _union(chess.BB_PAWN_ATTACKS[color][square] for square in chess.scan_forward(squares))


def _union(sets: Iterable[chess.Bitboard]) -> chess.Bitboard:
    return reduce(or_, sets, chess.BB_EMPTY)
