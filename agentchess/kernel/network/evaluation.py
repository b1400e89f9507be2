"""From the two sums to centipawns."""

from agentchess.kernel.intrinsics import address_of, copy_record, count
from agentchess.kernel.jit import compiled, inlined
from agentchess.kernel.network.shape import CENTIPAWNS, ONE, OUTPUT_ONE
from agentchess.kernel.network.sums import bring_up_to_date, network_at, row, sum_at
from agentchess.kernel.network.vectors import weigh
from agentchess.kernel.position import occupancy, toggle
from agentchess.kernel.state import State
from agentchess.kernel.terms import BLACK, MAX_EVALUATION, NOWHERE

UNIT = ONE * ONE * OUTPUT_ONE // CENTIPAWNS


@compiled
def evaluate(state: State, ply: int) -> int:
    """Centipawns for the side to move."""
    network, position = network_at(state.network_address), state.positions[ply]
    bucket, total = (count(occupancy(position)) - 1) >> 2, UNIT // 2
    for theirs in range(2):
        side = position.turn ^ theirs
        bring_up_to_date(state, ply, side)
        outputs = row(network, address_of(network.outputs), 2 * bucket + theirs)
        total += weigh(sum_at(state, ply, side), outputs, network.width)
    return max(-MAX_EVALUATION, min(total // UNIT + network.biases[bucket], MAX_EVALUATION))


@inlined
def evaluate_with_change(state: State, origin: int, target: int) -> int:
    """The root's evaluation, were the piece on `origin` put on `target`. Either may be NOWHERE."""
    position = state.positions[1]
    copy_record(position, state.positions[0])
    if origin != NOWHERE:
        side, kind = position.sides[BLACK] >> origin & 1, position.squares[origin]
        toggle(position, side, kind, origin)
        if target != NOWHERE:
            toggle(position, side, kind, target)
    return evaluate(state, 1)
