"""What the mediator announces on behalf of the targets, which have no agents of their own."""

from functools import cache
from typing import Any, NamedTuple

import chess

from agentchess.chess.minds.auction.danger import attack_map, room
from agentchess.chess.minds.auction.terms import Terms

Placement = tuple[chess.Bitboard, ...]


class Market(NamedTuple):
    pieces: dict[chess.Square, float]
    """The worth of capturing each enemy piece. The king's is that of checkmate."""
    rings: tuple[tuple[chess.Bitboard, float], ...]
    """The squares at each distance from the enemy king, and the worth of attacking one of them."""
    promotions: dict[chess.PieceType, float]
    """The worth of a promotion square, by the piece that the pawn becomes."""
    enemy_king: chess.Square
    room: int | None
    """How many squares the enemy king can walk to, once it is being hunted."""
    lead: float
    """In material."""
    enemy_map: chess.Bitboard
    seen: frozenset[Placement]
    """The positions that our moves have led to before."""

    def content(self) -> dict[str, Any]:
        return {
            "pieces": {chess.square_name(square): round(worth, 3) for square, worth in self.pieces.items()},
            "near_king": [round(worth, 4) for _, worth in self.rings],
            "promotion": self.promotions[chess.QUEEN],
            "room": self.room,
            "lead": self.lead,
        }


def survey(board: chess.Board, terms: Terms) -> Market:
    enemy = not board.turn
    king = board.king(enemy)
    assert king is not None
    theirs = board.piece_map(mask=board.occupied_co[enemy])
    pawns = terms.pawn * len(board.pieces(chess.PAWN, enemy))
    force = _material(board, enemy, terms)
    return Market(
        {square: _worth(square, piece, terms) for square, piece in sorted(theirs.items())},
        tuple((ring, terms.siege * terms.siege_fade**steps) for steps, ring in enumerate(_rings(king))),
        {kind: terms.promotion * (terms.values[kind] - terms.pawn) for kind in chess.PIECE_TYPES[1:-1]},
        king,
        room(board, enemy) if force - pawns <= terms.hunt else None,
        _material(board, board.turn, terms) - force,
        attack_map(board, enemy),
        _seen(board),
    )


def placement(board: chess.Board) -> Placement:
    return *board.occupied_co, board.pawns, board.knights, board.bishops, board.rooks, board.queens


def _worth(square: chess.Square, piece: chess.Piece, terms: Terms) -> float:
    if piece.piece_type == chess.KING:
        return terms.mate
    if piece.piece_type != chess.PAWN:
        return terms.values[piece.piece_type]
    ranks_back = 6 - chess.square_rank(square) if piece.color else chess.square_rank(square) - 1
    return terms.pawn + terms.runner * terms.runner_fade**ranks_back


def _material(board: chess.Board, color: chess.Color, terms: Terms) -> float:
    return sum(
        terms.values[kind] * board.pieces_mask(kind, color).bit_count() for kind in chess.PIECE_TYPES[:-1]
    )


@cache
def _rings(king: chess.Square) -> tuple[chess.Bitboard, ...]:
    rings = [chess.BB_EMPTY] * 8
    for square in chess.SQUARES:
        rings[chess.square_distance(king, square)] |= chess.BB_SQUARES[square]
    return tuple(filter(None, rings[1:]))


def _seen(board: chess.Board) -> frozenset[Placement]:
    past = board.copy(stack=board.halfmove_clock)
    seen = set()
    while past.move_stack:
        past.pop()
        if past.turn != board.turn:
            seen.add(placement(past))
    return frozenset(seen)
