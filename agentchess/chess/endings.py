"""How a game has ended, in the words that players use."""

from typing import NamedTuple

import chess

from agentchess.chess.blockade import rules_out_mate

DRAW = "1/2-1/2"

MOST_POSITIONS, MOST_OPEN_LINES = 3000, 150
"""Where `can_mate` gives up. An ordinary position branches past the second within a few plies."""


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


def can_mate(board: chess.Board, color: chess.Color) -> bool:
    """False only if it is proved that no series of legal moves lets that side mate.

    A flag or a resignation of the other side is then a draw (FIDE 5.1.2 and 6.9).
    """
    if is_hopeless(board, color):
        return False
    waiting = [board.copy(stack=False)]
    seen = {board.epd()}
    while waiting:
        position = waiting.pop()
        if position.turn != color and position.is_checkmate():
            return True
        for move in position.legal_moves:
            after = position.copy(stack=False)
            after.push(move)
            if (key := after.epd()) not in seen:
                seen.add(key)
                # A quiet move seldom settles anything, and the proof is the costly part.
                if not ((after.halfmove_clock == 0 or position.is_check()) and is_hopeless(after, color)):
                    waiting.append(after)
        if len(seen) > MOST_POSITIONS or len(waiting) > MOST_OPEN_LINES:
            return True
    return False


def is_hopeless(board: chess.Board, color: chess.Color) -> bool:
    """The quick part of `can_mate`: whether the material or the pawns rule out a mate by that side."""
    return board.has_insufficient_material(color) or rules_out_mate(board, color)
