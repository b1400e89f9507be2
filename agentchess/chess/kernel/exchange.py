"""Static exchange evaluation: what a move wins if both sides keep taking there, cheapest piece first."""

import numpy as np

from agentchess.chess.kernel.bitboards import bishop_attacks, rook_attacks
from agentchess.chess.kernel.intrinsics import first
from agentchess.chess.kernel.jit import compiled
from agentchess.chess.kernel.moves import manner_of, origin_of, target_of
from agentchess.chess.kernel.position import attackers, diagonal_sliders, occupancy, straight_sliders
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.terms import BLACK, KING, PAWN, PLAIN, WHITE, Move

WORTH = np.array((0, 100, 325, 325, 500, 975, 0))  # by kind


@compiled
def wins_at_least(position: Position, move: Move, threshold: int) -> bool:
    """Pins are ignored. Castling, en passant and promotion count as even."""
    if manner_of(move) != PLAIN:
        return threshold <= 0
    origin, target = origin_of(move), target_of(move)
    surplus = WORTH[position.squares[target]] - threshold
    if surplus < 0:
        return False
    surplus -= WORTH[position.squares[origin]]
    if surplus >= 0:
        return True

    # From here on, `side` must take or lose the exchange, and `surplus` is what it is short of.
    occupied = occupancy(position) ^ 1 << origin
    takers = attackers(position, WHITE, target, occupied) | attackers(position, BLACK, target, occupied)
    side = position.turn ^ 1
    while takers & occupied & position.sides[side]:
        ours, kind = takers & occupied & position.sides[side], PAWN
        while not ours & position.kinds[kind]:
            kind += 1
        occupied ^= 1 << first(ours & position.kinds[kind])
        takers |= bishop_attacks(target, occupied) & diagonal_sliders(position)
        takers |= rook_attacks(target, occupied) & straight_sliders(position)
        if kind == KING and takers & occupied & position.sides[side ^ 1]:
            break
        side ^= 1
        surplus = -surplus - 1 - WORTH[kind]
        if surplus >= 0:
            break
    return side != position.turn
