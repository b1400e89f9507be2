"""The pieces by which a side is ahead."""

import chess

from agentchess.chess.values import VALUES


def _surplus(board: chess.Board, kind: chess.PieceType, color: chess.Color) -> int:
    return board.pieces_mask(kind, color).bit_count() - board.pieces_mask(kind, not color).bit_count()


def captured(board: chess.Board, color: chess.Color) -> list[chess.Piece]:
    """The enemy pieces that a side has taken without losing the like."""
    return [chess.Piece(kind, not color) for kind in VALUES for _ in range(_surplus(board, kind, color))]
