"""What the enemy attacks. Whether a move flees from that or walks into it says much about its worth."""

from agentchess.chess.kernel.bitboards import beside, forward, officer_attacks
from agentchess.chess.kernel.intrinsics import first, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.position import king_of, occupancy, pieces
from agentchess.chess.kernel.state import Frame, Position
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Bitboard


@inlined
def _attacks(position: Position, side: int, kind: int) -> Bitboard:
    men, attacks = pieces(position, side, kind), 0
    while men:
        attacks |= officer_attacks(kind, first(men), occupancy(position))
        men = rest(men)
    return attacks


@compiled
def find_threats(position: Position, frame: Frame) -> None:
    them, unsafe = position.turn ^ 1, frame.threatened
    unsafe[KNIGHT] = unsafe[BISHOP] = beside(forward(them, pieces(position, them, PAWN)))
    unsafe[ROOK] = unsafe[BISHOP] | _attacks(position, them, KNIGHT) | _attacks(position, them, BISHOP)
    unsafe[QUEEN] = unsafe[ROOK] | _attacks(position, them, ROOK)
    frame.threats = unsafe[QUEEN] | _attacks(position, them, QUEEN) | tables().king[king_of(position, them)]


@inlined
def is_threatened(position: Position, frame: Frame) -> bool:
    """Whether a cheaper piece attacks one of the mover's, by what `find_threats` found."""
    attacked = 0
    for kind in range(KNIGHT, KING):
        attacked |= frame.threatened[kind] & position.kinds[kind]
    return attacked & position.sides[position.turn] != 0
