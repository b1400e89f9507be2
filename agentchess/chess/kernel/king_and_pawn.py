"""King and pawn against king, solved backwards from the promotion. The pawn is White's."""

from typing import Any

import chess
import numpy as np

KING_STEPS = np.array(chess.BB_KING_ATTACKS, np.uint64)
SQUARES = np.array(chess.BB_SQUARES, np.uint64)
PAWN_ATTACKS = np.array(chess.BB_PAWN_ATTACKS[chess.WHITE], np.uint64)
NEIGHBOURS = np.array([(list(chess.SquareSet(steps)) * 3)[:8] for steps in chess.BB_KING_ATTACKS])
NOT_FILE_A, NOT_FILE_H = ~np.uint64(chess.BB_FILE_A), ~np.uint64(chess.BB_FILE_H)
ONE, EIGHT = np.uint64(1), np.uint64(8)


def _beside(squares: Any) -> Any:
    """The squares from which a king can step onto one of these."""
    sideways = (squares & NOT_FILE_A) >> ONE | (squares & NOT_FILE_H) << ONE
    return sideways | (sideways | squares) << EIGHT | (sideways | squares) >> EIGHT


def solve() -> Any:
    """By the side to move, the pawn's square and White's king's: the squares where Black's king is lost."""
    pawn, attacked = SQUARES[:, None], PAWN_ATTACKS[:, None]
    possible = ~(KING_STEPS | SQUARES | pawn) * (pawn != SQUARES)
    steps = ~(KING_STEPS | SQUARES | attacked)  # where Black's king may go, which may be onto the pawn
    can_move = possible & _beside(steps)
    white, black = wins = np.zeros((2, 64, 64), np.uint64)

    # A promotion wins unless the queen is taken. Where it would stalemate, a rook or a wait wins instead.
    undefended = KING_STEPS & pawn == 0
    black[56:] = (possible & ~(KING_STEPS[:, None] * undefended))[56:]
    while True:
        before = wins.copy()
        moved = np.bitwise_or.reduce(black[8:56, NEIGHBOURS], axis=2) | black[16:]
        moved[:8] |= black[24:32] & possible[16:24]
        white[8:56] = moved & (possible & ~attacked)[8:56]
        black[8:56] = (can_move & ~_beside(steps & ~white))[8:56]
        if (wins == before).all():
            return wins
