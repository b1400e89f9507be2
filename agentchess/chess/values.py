"""The textbook values of the pieces, in pawns."""

import chess

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}

WORTH = VALUES | {chess.KING: 20}
"""With the king, which is no material, but must outrank the rest when pieces are compared."""


def material(board: chess.BaseBoard, color: chess.Color) -> int:
    return sum(value * board.pieces_mask(kind, color).bit_count() for kind, value in VALUES.items())


def material_lead(board: chess.BaseBoard, color: chess.Color) -> int:
    return material(board, color) - material(board, not color)
