"""Principal-variation search, below the root.

A function that calls `search` back must be `spliced`.
Its calls must pass no literal, which Numba would take for another signature.
"""

import numpy as np

from agentchess.chess.kernel.bishop_and_knight import MATE_IN_SIGHT, is_solved, solved_score
from agentchess.chess.kernel.correction import learn_from_error
from agentchess.chess.kernel.draws import can_repeat, is_draw
from agentchess.chess.kernel.exchange import wins_at_least
from agentchess.chess.kernel.fallibility import overlooks
from agentchess.chess.kernel.history import (
    NO_PIECE_TO,
    learn_from_cutoff,
    learn_from_failure,
    learn_from_static_eval,
    learn_from_table,
)
from agentchess.chess.kernel.jit import compiled, inlined, spliced
from agentchess.chess.kernel.moves import is_quiet, target_of
from agentchess.chess.kernel.nodes import (
    arrive,
    descend,
    evaluation_of,
    must_stop,
    prefetch_entry,
    static_eval_of,
    update_pv,
)
from agentchess.chess.kernel.ordering import ALL_QUIETS, LOSING, NO_QUIETS, next_move, start_picking
from agentchess.chess.kernel.position import gives_check, officers, play_null_move
from agentchess.chess.kernel.quiescence import NO_CHECKS, WITH_CHECKS, quiesce
from agentchess.chess.kernel.selectivity import (
    depth_to_confirm,
    is_far_behind,
    is_futile,
    is_improving,
    is_safely_ahead,
    late_move_reduction,
    may_be_zugzwang,
    may_try_null_move,
    null_move_reduction,
)
from agentchess.chess.kernel.state import MAX_TRIED, State
from agentchess.chess.kernel.terms import (
    DRAW,
    FIFTY_MOVES,
    INFINITE,
    MATE,
    MATE_FOUND,
    MAX_PLY,
    NO_MOVE,
    NO_SCORE,
    Move,
)
from agentchess.chess.kernel.threats import find_threats
from agentchess.chess.kernel.transposition import (
    EXACT,
    LOWER,
    UPPER,
    entry_bound,
    entry_depth,
    entry_move,
    entry_score,
    entry_was_pv,
    probe,
    settles,
    store,
)

Flag = bool | np.bool_
EXPECT_CUT, EXPECT_NO_CUT = np.True_, np.False_
LEAST_VERIFICATION = 2  # plies: a move, and the mate that it allows
PROBCUT_DEPTH, PROBCUT_MARGIN = 5, 160
SINGULAR_DEPTH, DOUBLE_MARGIN, MAX_DOUBLE_EXTENSIONS = 6, 14, 7
DENIAL_MARGIN = 12


@compiled
def search(state: State, ply: int, depth: int, alpha: int, beta: int, cut_node: Flag) -> int:
    """The position's score if it lies between alpha and beta, otherwise a bound on that side.

    At a `cut_node` a score of at least beta is expected. Once `state.stopped`, scores mean nothing.
    """
    position, frame = state.positions[ply], state.frames[ply]
    in_check, pv_node, excluded = position.checkers != 0, beta - alpha > 1, frame.excluded
    if depth <= 0:  # After a null move checks are tried too, or a threat of mate would go unseen.
        after_null_move = state.frames[ply - 1].move == NO_MOVE
        return quiesce(state, ply, WITH_CHECKS if after_null_move else NO_CHECKS, alpha, beta)
    frame.line_length = 0
    if must_stop(state) or ply >= MAX_PLY or is_draw(state, ply):
        return DRAW

    if is_solved(state, ply) and abs(solved_score(state, ply)) < MATE_IN_SIGHT:
        return solved_score(state, ply)

    # Mate distance pruning: no mate from here can be quicker than one that is already known.
    alpha, beta = max(alpha, ply - MATE), min(beta, MATE - ply - 1)
    # Upcoming repetition: a side that can repeat a position has at least a draw.
    least = DRAW if alpha < DRAW and can_repeat(state, ply) else -INFINITE
    alpha = max(alpha, least)
    if alpha >= beta:
        return alpha

    # Transposition cutoff: an earlier search has the answer, unless the fifty moves are about to change it.
    entry = probe(state, position.key)
    was_pv, may_prune = pv_node or entry_was_pv(entry), not pv_node and not excluded
    # A cutoff where none is expected must come from a ply deeper.
    cuts = entry_score(entry, ply) >= beta
    deep_enough = entry_depth(entry) >= depth + (cuts and not cut_node) and position.clock < FIFTY_MOVES - 10
    if may_prune and deep_enough and settles(entry, ply, beta):
        if cuts:
            learn_from_table(state, ply, entry_move(entry), depth)
        return entry_score(entry, ply)

    evaluation, estimate = _evaluate(state, ply, entry)
    improving = is_improving(state, ply)
    _reset_frames(state, ply)
    find_threats(position, frame)

    may_guess = may_prune and not in_check and not frame.verifying
    if may_guess and abs(beta) < MATE_FOUND and abs(estimate) < MATE_FOUND:
        # Reverse futility pruning: near the horizon, a large lead will last.
        if is_safely_ahead(state, ply, estimate - beta, evaluation, depth, improving):
            return (estimate + beta) // 2
        # Razoring: and a large deficit will too, unless captures or checks make it up.
        if is_far_behind(alpha - estimate, depth):
            score = quiesce(state, ply, WITH_CHECKS, alpha, beta)
            if score <= alpha:
                return score
        score = _null_move(state, ply, depth, beta, cut_node, estimate)
        if score < beta:
            score = _probcut(state, ply, depth, beta, cut_node, entry, evaluation)
        if score >= beta:
            return score

    # Internal iterative reduction: with no hash move the order is poor. Search less, and leave one.
    if entry_move(entry) == NO_MOVE and depth >= 5:
        depth -= 1

    extension, bound = _singular_extension(state, ply, depth, beta, pv_node, cut_node, entry)
    if bound >= beta:
        return bound

    best, best_move = _search_moves(
        state, ply, depth, alpha, beta, pv_node, cut_node, was_pv, improving, entry_move(entry), extension
    )
    if best == -INFINITE:  # There was no move.
        return alpha if excluded else ply - MATE if in_check else DRAW
    best = max(best, least)  # The move that repeats may have been pruned.
    if not excluded and not state.stopped:
        bound = LOWER if best >= beta else EXACT if best_move else UPPER
        store(state, ply, best_move, best, evaluation, depth, bound, was_pv)
        _learn(state, ply, depth, best, best_move, bound)
    return best


@inlined
def _evaluate(state: State, ply: int, entry: int) -> tuple[int, int]:
    """Static evaluation: the raw one, and the best estimate of the score, which may be the table's."""
    frame = state.frames[ply]
    if state.positions[ply].checkers:
        frame.static_eval = NO_SCORE
        return NO_SCORE, NO_SCORE
    evaluation = evaluation_of(state, ply, entry)
    estimate = frame.static_eval = static_eval_of(state, ply, evaluation)
    if settles(entry, ply, estimate):
        estimate = entry_score(entry, ply)
    if not frame.excluded:
        learn_from_static_eval(state, ply)
    return evaluation, estimate


@inlined
def _reset_frames(state: State, ply: int) -> None:
    state.frames[ply].double_extensions = state.frames[ply - 1].double_extensions
    state.frames[ply + 2].cutoffs = 0


@spliced
def _null_move(state: State, ply: int, depth: int, beta: int, cut_node: Flag, estimate: int) -> int:
    """Null move pruning, at cut nodes: if passing keeps the score at beta or above, a move will too.

    Not so in zugzwang, hence the need for an officer, and a verification search when much is at stake or
    there are few moves. That one tries the moves themselves, however large the lead.
    """
    if not cut_node or not may_try_null_move(state, ply, depth, beta, estimate):
        return -INFINITE
    shallow = depth - null_move_reduction(estimate - beta, depth)
    state.frames[ply].move, state.frames[ply].piece_to = NO_MOVE, NO_PIECE_TO
    play_null_move(state.positions[ply], state.positions[ply + 1])
    arrive(state, ply + 1)
    score = -search(state, ply + 1, shallow, -beta, 1 - beta, EXPECT_NO_CUT)
    if score >= beta and not state.no_null_move_before and may_be_zugzwang(state, ply, depth):
        shallow = max(shallow, LEAST_VERIFICATION)
        state.no_null_move_before, state.frames[ply].verifying = ply + 1 + shallow * 3 // 4, True
        score = min(score, search(state, ply, shallow, beta - 1, beta, EXPECT_NO_CUT))
        state.no_null_move_before, state.frames[ply].verifying = 0, False
    return score if score < MATE_FOUND else beta


@spliced
def _probcut(
    state: State, ply: int, depth: int, beta: int, cut_node: Flag, entry: int, evaluation: int
) -> int:
    """ProbCut: a capture that beats beta by a wide margin in a shallow search would beat it in a deep one."""
    frame, bar = state.frames[ply], beta + PROBCUT_MARGIN
    if depth < PROBCUT_DEPTH or (entry_depth(entry) >= depth - 3 and entry_score(entry, ply) < bar):
        return -INFINITE
    start_picking(frame, NO_MOVE, NO_QUIETS)
    while not state.oversight:
        move = next_move(state, ply)
        if move == NO_MOVE or frame.stage == LOSING:
            break
        prefetch_entry(state, ply, move)
        if wins_at_least(state.positions[ply], move, bar - frame.static_eval):
            descend(state, ply, move)
            score = -quiesce(state, ply + 1, NO_CHECKS, -bar, 1 - bar)
            if score >= bar:
                score = -search(state, ply + 1, depth - 4, -bar, 1 - bar, not cut_node)
            if score >= bar and not state.stopped:
                store(state, ply, move, score, evaluation, depth - 3, LOWER, entry_was_pv(entry))
                return score
    return -INFINITE


@spliced
def _singular_extension(
    state: State, ply: int, depth: int, beta: int, pv_node: bool, cut_node: Flag, entry: int
) -> tuple[int, int]:
    """Singular extension: if every other move falls well short of the hash move, it is searched deeper.

    Returns the plies to add, and a score that another move reaches too. That is multi-cut: if it is
    beta or more, one of the two moves will hold.
    """
    frame, stored = state.frames[ply], entry_score(entry, ply)
    if frame.excluded or not _may_extend(state, ply):
        return 0, -INFINITE
    if depth < SINGULAR_DEPTH:  # Too shallow to test. A move that cut off against the evaluation will do.
        denied = frame.static_eval != NO_SCORE and frame.static_eval < beta - DENIAL_MARGIN
        return 1 if denied and not pv_node and entry_bound(entry) == LOWER else 0, -INFINITE
    if not _has_trusted_move(entry, ply, depth):
        return 0, -INFINITE
    bar = stored - depth
    frame.excluded = entry_move(entry)
    score = search(state, ply, (depth - 1) // 2, bar - 1, bar, cut_node)
    frame.excluded = frame.line_length = 0
    if score >= bar:  # Negative extension: the hash move is not the only good one.
        return -2 if stored >= beta or cut_node else 0, bar
    if score < bar - DOUBLE_MARGIN and not pv_node and frame.double_extensions < MAX_DOUBLE_EXTENSIONS:
        frame.double_extensions += 1
        return 2, -INFINITE
    return 1, -INFINITE


@inlined
def _may_extend(state: State, ply: int) -> bool:
    return ply < 2 * state.root_depth


@inlined
def _has_trusted_move(entry: int, ply: int, depth: int) -> bool:
    reliable = entry_bound(entry) & LOWER != 0 and entry_depth(entry) >= depth - 3
    return reliable and entry_move(entry) != NO_MOVE and abs(entry_score(entry, ply)) < MATE_FOUND


@spliced
def _search_moves(
    state: State,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
    pv_node: bool,
    cut_node: Flag,
    was_pv: bool,
    improving: bool,
    hash_move: Move,
    extension: int,
) -> tuple[int, Move]:
    """The move loop: the best score, and its move if that beats alpha. `extension` is the hash move's."""
    position, frame = state.positions[ply], state.frames[ply]
    has_officers = officers(position, position.turn) != 0
    best, best_move, number = -INFINITE, NO_MOVE, 0
    frame.tried_count = 0
    start_picking(frame, hash_move, ALL_QUIETS)
    while True:
        move = next_move(state, ply)
        if move == NO_MOVE:
            break
        if move == frame.excluded:
            continue
        prefetch_entry(state, ply, move)
        number += 1

        # Forward pruning: once one move escapes mate, the unpromising ones may be left out.
        checks = gives_check(position, move)
        if best > -MATE_FOUND:
            if state.oversight and overlooks(state, ply, move):
                continue
            if has_officers and is_futile(state, ply, move, number, depth, alpha, improving, checks):
                number -= checks  # Checks come early whatever their worth, and must not make others late.
                continue

        # Extensions: on the principal variation, a safe check or taking the last mover costs no depth.
        next_depth = depth - 1
        if move == hash_move and extension:
            next_depth += extension
        elif pv_node and _may_extend(state, ply):
            takes_mover = move == hash_move and target_of(move) == target_of(state.frames[ply - 1].move)
            next_depth += takes_mover or (checks and wins_at_least(position, move, 0))
        descend(state, ply, move)

        # Late move reductions: a late move is first tried less deeply.
        score = alpha + 1
        if number > 1 and depth >= 2:
            reduction = late_move_reduction(
                state, ply, move, number, depth, was_pv, bool(cut_node), improving
            )
            if reduction:
                score = -search(state, ply + 1, next_depth - reduction, -alpha - 1, -alpha, EXPECT_CUT)
                if score > alpha:
                    next_depth = depth_to_confirm(next_depth, reduction, score - best)

        # Principal variation search: a null window shows that a move is worse than the first, as most are.
        if score > alpha and (number > 1 or not pv_node):
            score = -search(state, ply + 1, next_depth, -alpha - 1, -alpha, not cut_node)
        if score > alpha and pv_node:
            score = -search(state, ply + 1, next_depth, -beta, -alpha, EXPECT_NO_CUT)
        if state.stopped:
            return DRAW, NO_MOVE

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if pv_node:
                update_pv(state, ply, move)
            if score >= beta:
                frame.cutoffs += 1
                learn_from_cutoff(state, ply, move, depth, beta)
                break
            if 2 < depth < 14 and abs(score) < MATE_FOUND:  # With a good move in hand, the rest get less.
                depth -= 1
        elif frame.tried_count < MAX_TRIED:
            frame.tried[frame.tried_count] = move
            frame.tried_count += 1
    return best, best_move


@inlined
def _learn(state: State, ply: int, depth: int, best: int, best_move: Move, bound: int) -> None:
    position, static_eval = state.positions[ply], state.frames[ply].static_eval
    if not best_move:
        learn_from_failure(state, ply, depth, best)
    # Correction history: the evaluation erred only if no capture made the difference, and the bound shows it.
    quiet = not position.checkers and (not best_move or is_quiet(position, best_move))
    if quiet and abs(best) < MATE_FOUND and bound & (LOWER if best > static_eval else UPPER):
        learn_from_error(state, ply, best - static_eval, depth)
