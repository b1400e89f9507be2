"""Pruning and reductions. Margins are in centipawns, depths in plies."""

from agentchess.chess.kernel.bitboards import EVERYWHERE
from agentchess.chess.kernel.exchange import WORTH, wins_at_least
from agentchess.chess.kernel.history import capture_score, quiet_score
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.movegen import ALL, generate
from agentchess.chess.kernel.moves import is_quiet, manner_of, victim_of
from agentchess.chess.kernel.ordering import GOOD_NOISY, NO_QUIETS
from agentchess.chess.kernel.position import officers
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import NO_MOVE, NO_SCORE, PLAIN, Move
from agentchess.chess.kernel.threats import is_threatened

PLY = 1024  # reductions are added up in fractions of a ply
FEW_MOVES = 16


@inlined
def is_improving(state: State, ply: int) -> bool:
    """Whether the side to move stands better than it did at its last turn out of check."""
    now, before = state.frames[ply].static_eval, state.frames[ply - 2].static_eval
    if before == NO_SCORE:
        before = state.frames[ply - 4].static_eval
    return now != NO_SCORE and (before == NO_SCORE or now > before)


@inlined
def is_safely_ahead(state: State, ply: int, lead: int, evaluation: int, depth: int, improving: bool) -> bool:
    """More is needed where a piece is threatened, and where the evaluation has needed much correction."""
    frame = state.frames[ply]
    doubt = 37 * is_threatened(state.positions[ply], frame) + abs(frame.static_eval - evaluation) * 2 // 3
    return depth <= 6 and lead >= 64 * depth - 32 * improving + doubt - 7


@inlined
def is_far_behind(deficit: int, depth: int) -> bool:
    return deficit > 70 + 60 * depth * depth


@inlined
def may_try_null_move(state: State, ply: int, depth: int, beta: int, estimate: int) -> bool:
    position = state.positions[ply]
    if depth < 3 or estimate < beta or state.frames[ply].static_eval < beta - 20 * depth + 100:
        return False
    if depth < 7 and is_threatened(position, state.frames[ply]):
        return False
    allowed = state.frames[ply - 1].move != NO_MOVE and ply >= state.no_null_move_before
    return allowed and officers(position, position.turn) != 0


@compiled
def may_be_zugzwang(state: State, ply: int, depth: int) -> bool:
    """Whether a null move's cutoff should be verified."""
    if depth >= 10:
        return True
    return depth >= 5 and generate(state.positions[ply], state.frames[ply], 0, ALL, EVERYWHERE) <= FEW_MOVES


@inlined
def null_move_reduction(lead: int, depth: int) -> int:
    return 6 + depth // 3 + min(lead // 160, 3)


@inlined
def _base_reduction(depth: int, number: int) -> int:
    return tables().reductions[min(depth, 63), min(number, 63)]


@compiled
def is_futile(
    state: State, ply: int, move: Move, number: int, depth: int, alpha: int, improving: bool, checks: bool
) -> bool:
    """Whether the `number`th move is not worth a search. It may give up the other quiet moves too."""
    position, frame = state.positions[ply], state.frames[ply]
    likely_depth = max(depth - _base_reduction(depth, number) // PLY, 0)

    # Late move pruning: after so many moves, no quiet one will be best.
    if number >= (5 + depth * depth) // (2 - improving):
        frame.quiets = NO_QUIETS

    if checks or not is_quiet(position, move):
        # Futility pruning of captures: even with its victim, the move cannot reach alpha.
        history = capture_score(state, ply, move)
        futility = (
            frame.static_eval + 140 + 110 * likely_depth + WORTH[victim_of(position, move)] + history // 60
        )
        if not checks and likely_depth <= 5 and futility <= alpha and manner_of(move) == PLAIN:
            return True
        # SEE pruning. A checking sacrifice is how many mates begin, so it gets a wider allowance.
        allowance = (140 if checks else 95) * depth + history // 80
        return depth <= 8 and frame.stage != GOOD_NOISY and not wins_at_least(position, move, -allowance)

    # History pruning: the move has kept failing.
    history = quiet_score(state, ply, move)
    if likely_depth <= 3 and history < -13_000 * depth:
        return True
    likely_depth = max(likely_depth + (history + 8000) // 16_000, 0)
    # Futility pruning: a quiet move will not make up so much.
    if likely_depth <= 7 and frame.static_eval + 75 + 48 * likely_depth + history // 256 <= alpha:
        return True
    # SEE pruning: the move gives material away.
    return likely_depth <= 8 and not wins_at_least(position, move, -17 * likely_depth * (likely_depth + 1))


@compiled
def late_move_reduction(
    state: State,
    ply: int,
    move: Move,
    number: int,
    depth: int,
    was_pv: bool,
    cut_node: bool,
    improving: bool,
) -> int:
    """How much less deeply to try the `number`th move, which has just been made."""
    position, frame = state.positions[ply], state.frames[ply]
    reduction = 250 + _base_reduction(depth, number) + 1400 * cut_node - PLY * was_pv + 800 * (not improving)
    if state.frames[ply + 1].cutoffs > 3:  # The other moves here are being refuted with ease.
        reduction += 950
    if state.positions[ply + 1].checkers:
        reduction -= 300
    if is_quiet(position, move):
        reduction -= quiet_score(state, ply, move) // 12
        if frame.hash_move and not is_quiet(position, frame.hash_move):
            reduction += 350
    else:
        reduction -= PLY + capture_score(state, ply, move) // 8
    return max(0, min(reduction // PLY, depth - 2))


@inlined
def depth_to_confirm(depth: int, reduction: int, gain: int) -> int:
    """For a reduced move that beat the best so far: a ply more if by much, and a ply less if barely."""
    return depth + int(gain > 39 + depth) - int(gain < 4 and reduction > 1)
