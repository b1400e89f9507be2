"""Who is ahead, and by which pieces."""

import chess

from agentchess.chess.minds.sparring import VALUES


def _surplus(board: chess.Board, kind: chess.PieceType, color: chess.Color) -> int:
    return board.pieces_mask(kind, color).bit_count() - board.pieces_mask(kind, not color).bit_count()


def lead(board: chess.Board, color: chess.Color) -> int:
    """In pawns."""
    return sum(value * _surplus(board, kind, color) for kind, value in VALUES.items())


def spoils(board: chess.Board, color: chess.Color) -> list[chess.Piece]:
    """The enemy pieces that a side has taken without losing the like."""
    return [chess.Piece(kind, not color) for kind in VALUES for _ in range(_surplus(board, kind, color))]
