"""From the two sums to centipawns."""

from agentchess.chess.kernel.bitboards import BACK_RANKS
from agentchess.chess.kernel.intrinsics import address_of, copy_struct, count, first, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.network.shape import BUCKETS, CENTIPAWNS, ONE, OUTPUT_ONE
from agentchess.chess.kernel.network.sums import bring_up_to_date, network_at, row, sum_at
from agentchess.chess.kernel.network.vectors import weigh
from agentchess.chess.kernel.position import attackers, occupancy, toggle
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import BLACK, MAX_EVALUATION, PAWN

UNIT = ONE * ONE * OUTPUT_ONE // CENTIPAWNS


@compiled
def evaluate(state: State, ply: int) -> int:
    """Centipawns for the side to move."""
    network, position = network_at(state.network_address), state.positions[ply]
    bucket, total = min((count(occupancy(position)) - 1) >> 2, BUCKETS - 1), UNIT // 2
    for theirs in range(2):
        side = position.turn ^ theirs
        bring_up_to_date(state, ply, side)
        outputs = row(network, address_of(network.outputs), 2 * bucket + theirs)
        total += weigh(sum_at(state, ply, side), outputs, network.width)
    return max(-MAX_EVALUATION, min(total // UNIT + network.biases[bucket], MAX_EVALUATION))


@inlined
def placement_of(state: State, square: int) -> int:
    """For the owner of a piece at the root: the evaluation, less its mean over the piece's other squares.

    Those are the empty squares that the enemy does not attack.
    """
    root, position = state.positions[0], state.positions[1]
    side, kind = root.sides[BLACK] >> square & 1, root.squares[square]
    others = occupancy(root) ^ 1 << square
    targets = ~(occupancy(root) | (BACK_RANKS if kind == PAWN else 0))
    here, total, tried = evaluate(state, 0), 0, 0
    while targets:
        if not attackers(root, side ^ 1, first(targets), others):
            copy_struct(position, root)
            toggle(position, side, kind, square)
            toggle(position, side, kind, first(targets))
            total += here - evaluate(state, 1)
            tried += 1
        targets = rest(targets)
    return int(total / max(tried, 1)) * (1 if side == root.turn else -1)
