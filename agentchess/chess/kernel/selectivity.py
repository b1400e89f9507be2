"""The search's judgements of what deserves less time: margins in centipawns, depths in plies."""

from agentchess.chess.kernel.exchange import WORTH, wins_at_least
from agentchess.chess.kernel.history import capture_merit, quiet_merit
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.moves import is_quiet, manner_of, victim_of
from agentchess.chess.kernel.ordering import GOOD_NOISY, NO_QUIETS
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import NO_SCORE, PLAIN, Move

PLY = 1024  # reductions are added up in fractions of a ply


@inlined
def is_improving(state: State, ply: int) -> bool:
    """Whether the side to move stands better than it did at its last turn out of check."""
    now, before = state.frames[ply].standing, state.frames[ply - 2].standing
    if before == NO_SCORE:
        before = state.frames[ply - 4].standing
    return now != NO_SCORE and (before == NO_SCORE or now > before)


@inlined
def is_safely_ahead(lead: int, depth: int, improving: bool) -> bool:
    return depth <= 5 and lead >= 80 * (depth - improving) + 10


@inlined
def pass_reduction(lead: int, depth: int) -> int:
    return 4 + depth // 4 + min(lead // 200, 2)


@inlined
def _lateness(depth: int, number: int) -> int:
    return tables().reductions[min(depth, 63), min(number, 63)]


@compiled
def is_futile(
    state: State, ply: int, move: Move, number: int, depth: int, alpha: int, improving: bool, checks: bool
) -> bool:
    """Whether the `number`th move is not worth a search. It may give up the other quiet moves too."""
    position, frame = state.positions[ply], state.frames[ply]
    likely_depth = max(depth - _lateness(depth, number) // PLY, 0)
    if number >= (6 + depth * depth) // (2 - improving):
        frame.quiets = NO_QUIETS

    if checks or not is_quiet(position, move):
        hope = frame.standing + 200 + 160 * likely_depth + WORTH[victim_of(position, move)]
        if not checks and likely_depth <= 5 and hope <= alpha and manner_of(move) == PLAIN:
            return True
        # A checking sacrifice is how many mates begin, so it gets a wider allowance.
        allowance = (140 if checks else 95) * depth
        return depth <= 8 and frame.stage != GOOD_NOISY and not wins_at_least(position, move, -allowance)

    merit = quiet_merit(state, ply, move)
    if likely_depth <= 3 and merit < -6500 * depth:
        return True
    if likely_depth <= 7 and frame.standing + 90 + 85 * likely_depth + merit // 256 <= alpha:
        return True
    return likely_depth <= 8 and not wins_at_least(position, move, -17 * likely_depth * (likely_depth + 1))


@compiled
def reduction_for(
    state: State, ply: int, move: Move, number: int, depth: int, principal: bool, cut: bool, improving: bool
) -> int:
    """How much less deeply to try the `number`th move, which has just been made."""
    position, frame = state.positions[ply], state.frames[ply]
    reduction = 300 + _lateness(depth, number) + PLY * (cut - principal) + PLY // 2 * (not improving)
    if state.frames[ply + 1].cutoffs > 3:  # The other moves here are being refuted with ease.
        reduction += 900
    if state.positions[ply + 1].checkers:
        reduction -= PLY
    if is_quiet(position, move):
        reduction -= quiet_merit(state, ply, move) // 12
        if move == frame.killers[0] or move == frame.killers[1]:
            reduction -= PLY
        if frame.hint and not is_quiet(position, frame.hint):
            reduction += PLY
    else:
        reduction -= PLY + capture_merit(state, ply, move) // 8
    return max(0, min(reduction // PLY, depth - 2))
