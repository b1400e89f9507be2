"""Quiescence search: play out the captures, so that no position is judged in mid-exchange."""

from agentchess.chess.kernel.draws import is_draw
from agentchess.chess.kernel.endings import holds_a_draw
from agentchess.chess.kernel.exchange import WORTH, wins_at_least
from agentchess.chess.kernel.fallibility import overlooks
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.moves import is_promotion, is_quiet, target_of, victim_of
from agentchess.chess.kernel.nodes import (
    descend,
    evaluation_of,
    must_stop,
    prefetch_entry,
    static_eval_of,
)
from agentchess.chess.kernel.ordering import (
    ALL_QUIETS,
    CHECKS_ONLY,
    LOSING,
    NO_QUIETS,
    next_move,
    start_picking,
)
from agentchess.chess.kernel.position import gives_check
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import DRAW, MATE, MATE_FOUND, MAX_PLY, NO_MOVE, NO_SCORE
from agentchess.chess.kernel.transposition import (
    LOWER,
    UPPER,
    entry_move,
    entry_score,
    entry_was_pv,
    probe,
    settles,
    store,
)

WITH_CHECKS, NO_CHECKS, RECAPTURE_ONLY = 0, -1, -6  # depths
FUTILITY_MARGIN = 130
CAPTURES_TRIED = 6  # after these, only recaptures, promotions and checks


@compiled
def quiesce(state: State, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The lower the `depth`, the fewer moves are tried: quiet checks only at 0, and at last one recapture."""
    position, frame = state.positions[ply], state.frames[ply]
    in_check, checks = position.checkers != 0, depth == WITH_CHECKS
    frame.line_length = 0
    if must_stop(state) or ply >= MAX_PLY or is_draw(state, ply):
        return DRAW

    # Transposition cutoff: any earlier search of this position went at least as deep, checks apart.
    entry = probe(state, position.key)
    stored = entry_score(entry, ply)
    if beta - alpha == 1 and settles(entry, ply, beta) and (not checks or stored >= beta):
        return stored

    # Stand pat: unless it is in check, the side to move may leave things as they stand.
    evaluation, static_eval, best = NO_SCORE, NO_SCORE, ply - MATE
    if not in_check:
        evaluation = evaluation_of(state, ply, entry)
        best = static_eval = static_eval_of(state, ply, evaluation)
        if abs(stored) < MATE_FOUND and settles(entry, ply, static_eval):
            best = stored
        if best >= beta:
            store(state, ply, NO_MOVE, best, evaluation, 0, LOWER, entry_was_pv(entry))
            return best
        alpha = max(alpha, best)

    quiets = ALL_QUIETS if in_check else CHECKS_ONLY if checks else NO_QUIETS
    hash_move, best_move, tried = entry_move(entry), NO_MOVE, 0
    start_picking(frame, hash_move if in_check or not is_quiet(position, hash_move) else NO_MOVE, quiets)
    while True:
        move = next_move(state, ply)
        if move == NO_MOVE:
            break
        if state.oversight and overlooks(state, ply, move):
            continue

        if best > -MATE_FOUND:
            # SEE pruning: once mate is no threat, skip what loses material, and quiet evasions.
            # In a textbook draw, though, only one of those may keep the king where it must stay.
            if frame.stage == LOSING or (
                in_check and is_quiet(position, move) and not holds_a_draw(position)
            ):
                break
            recapture = target_of(move) == target_of(state.frames[ply - 1].move)
            if depth <= RECAPTURE_ONLY and (tried or not recapture):  # or a crowded board would take for ever
                continue
            # Delta pruning and move count pruning: skip what cannot win enough, or comes late.
            if not (in_check or recapture or is_promotion(move) or gives_check(position, move)):
                futility = static_eval + FUTILITY_MARGIN
                if futility + WORTH[victim_of(position, move)] <= alpha:
                    best = max(best, futility + WORTH[victim_of(position, move)])
                    continue
                if tried >= CAPTURES_TRIED or (futility <= alpha and not wins_at_least(position, move, 1)):
                    continue

        tried += 1
        prefetch_entry(state, ply, move)
        descend(state, ply, move)
        score = -quiesce(state, ply + 1, depth - 1, -beta, -alpha)
        if state.stopped:
            return DRAW
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if score >= beta:
                break

    best = _tempered(best, beta)
    bound = LOWER if best >= beta else UPPER
    store(state, ply, best_move, best, evaluation, 0, bound, entry_was_pv(entry))
    return best


@inlined
def _tempered(score: int, beta: int) -> int:
    """With no quiet move searched, only half of a cutoff's margin is believed."""
    return (score + beta) // 2 if -MATE_FOUND < beta < score < MATE_FOUND else score
