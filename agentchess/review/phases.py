"""The opening, the middlegame and the endgame."""

from typing import Literal

import chess

Phase = Literal["opening", "middlegame", "endgame"]
PHASES: tuple[Phase, ...] = "opening", "middlegame", "endgame"

# Queens, rooks, bishops and knights, of both sides. There are fourteen at the start.
MIDDLEGAME_PIECES, ENDGAME_PIECES = 10, 6
LAST_OPENING_MOVE = 15
UNDEVELOPED = 1
"""The knights and bishops that the two sides together may have on their first ranks in a middlegame."""


def phase_of(board: chess.Board, so_far: Phase = "opening") -> Phase:
    """A game never returns to an earlier phase."""
    pieces = (board.occupied & ~board.pawns & ~board.kings).bit_count()
    if pieces <= ENDGAME_PIECES or so_far == "endgame":
        return "endgame"
    first_ranks = board.occupied_co[chess.WHITE] & chess.BB_RANK_1
    first_ranks |= board.occupied_co[chess.BLACK] & chess.BB_RANK_8
    is_developed = (first_ranks & (board.knights | board.bishops)).bit_count() <= UNDEVELOPED
    is_late = pieces <= MIDDLEGAME_PIECES or board.fullmove_number > LAST_OPENING_MOVE
    return "middlegame" if is_developed or is_late else so_far
