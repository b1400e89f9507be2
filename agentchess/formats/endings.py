"""How a game has ended, in the words that players use."""

from typing import NamedTuple

import chess

DRAW = "1/2-1/2"


class Ending(NamedTuple):
    result: str
    reason: str


def ending(board: chess.Board, *, claim_draw: bool = False) -> Ending | None:
    """The ending that stands on the board, if any.

    With `claim_draw`, a threefold repetition or fifty moves end the game too, but only once they have
    happened. python-chess also grants a claim that the next move could bring about.
    """
    if not any(board.generate_legal_moves()):
        if board.is_check():
            return Ending("0-1" if board.turn == chess.WHITE else "1-0", "checkmate")
        return Ending(DRAW, "stalemate")
    if not (board.pawns or board.rooks or board.queens) and board.is_insufficient_material():
        return Ending(DRAW, "insufficient material")

    # A position needs four reversible plies to come back.
    quiet_plies = board.halfmove_clock
    if quiet_plies >= 150:
        return Ending(DRAW, "seventy-five-move rule")
    if quiet_plies >= 16 and board.is_repetition(5):
        return Ending(DRAW, "fivefold repetition")
    if claim_draw and quiet_plies >= 100:
        return Ending(DRAW, "fifty-move rule")
    if claim_draw and quiet_plies >= 8 and board.is_repetition(3):
        return Ending(DRAW, "threefold repetition")
    return None
