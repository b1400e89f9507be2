"""Mop-up evaluation. To the network a lone king is lost wherever it stands, which shows no way to mate."""

from agentchess.chess.kernel.bitboards import LIGHT_SQUARES
from agentchess.chess.kernel.jit import compiled
from agentchess.chess.kernel.position import king_of
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.terms import BISHOP, KNIGHT, QUEEN, ROOK

TO_THE_EDGE, TO_THE_CORNER, CLOSING_IN = 40, 160, 30


@compiled
def mop_up(position: Position, strong: int) -> int:
    """A bonus for driving the king to the edge and bringing one's own up, given the means to mate."""
    weak_king, strong_king = king_of(position, strong ^ 1), king_of(position, strong)
    file, rank = weak_king & 7, weak_king >> 3
    closeness = CLOSING_IN * (14 - abs(file - (strong_king & 7)) - abs(rank - (strong_king >> 3)))
    light, dark = position.kinds[BISHOP] & LIGHT_SQUARES, position.kinds[BISHOP] & ~LIGHT_SQUARES
    # Each means of mating adds to the bonus, so that giving a piece away never raises it.
    can_mate, cornered = False, 0
    if position.kinds[ROOK] | position.kinds[QUEEN] or (light and dark):
        can_mate, cornered = True, TO_THE_EDGE * (abs(2 * file - 7) + abs(2 * rank - 7)) // 2
    if position.kinds[KNIGHT] and light | dark:  # These two mate only in a corner of the bishop's colour.
        can_mate = True
        cornered += TO_THE_CORNER * max(abs(file - rank) if light else 0, abs(7 - file - rank) if dark else 0)
    return closeness + cornered if can_mate else 0
