"""Principal-variation search, below the root.

`search` may call itself, but nothing that calls it back: Numba cannot cache mutual recursion.
Its own calls must pass no literal, which Numba would take for another signature.
"""

import numpy as np

from agentchess.chess.kernel.correction import learn_from_error
from agentchess.chess.kernel.draws import is_draw
from agentchess.chess.kernel.exchange import wins_at_least
from agentchess.chess.kernel.fallibility import overlooks
from agentchess.chess.kernel.history import (
    NO_PLACING,
    learn_from_cutoff,
    learn_from_failure,
    learn_from_standing,
)
from agentchess.chess.kernel.jit import compiled
from agentchess.chess.kernel.moves import is_quiet
from agentchess.chess.kernel.nodes import arrive, descend, evaluation_of, extend_line, must_stop, standing_of
from agentchess.chess.kernel.ordering import ALL_QUIETS, LOSING, NO_QUIETS, next_move, start_picking
from agentchess.chess.kernel.position import gives_check, officers, pass_turn
from agentchess.chess.kernel.quiescence import quiesce
from agentchess.chess.kernel.selectivity import (
    is_futile,
    is_improving,
    is_safely_ahead,
    pass_reduction,
    reduction_for,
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
)
from agentchess.chess.kernel.threats import find_threats
from agentchess.chess.kernel.transposition import (
    EXACT,
    LOWER,
    UPPER,
    found_bound,
    found_depth,
    found_move,
    found_principal,
    found_score,
    look_up,
    remember,
    settles,
)

EXPECT_CUT, EXPECT_NO_CUT = np.True_, np.False_
VERIFY_PASS_DEPTH = 10
PROBE_DEPTH, PROBE_MARGIN = 5, 180
SINGULAR_DEPTH, DOUBLE_MARGIN, MAX_DOUBLE_EXTENSIONS = 5, 20, 5


@compiled
def search(state: State, ply: int, depth: int, alpha: int, beta: int, cut: bool | np.bool_) -> int:
    """The position's score if it lies between alpha and beta, otherwise a bound on that side.

    `cut` says that a score of at least beta is expected. Once `state.stopped`, scores mean nothing.
    """
    position, frame = state.positions[ply], state.frames[ply]
    in_check, open_window, excluded = position.checkers != 0, beta - alpha > 1, frame.excluded
    if depth <= 0:
        return quiesce(state, ply, alpha, beta)
    frame.line_length = 0
    if must_stop(state) or ply >= MAX_PLY or is_draw(state, ply):
        return DRAW

    # No mate from here can be quicker than one that is already known.
    alpha, beta = max(alpha, ply - MATE), min(beta, MATE - ply - 1)
    if alpha >= beta:
        return alpha

    # An earlier search may have the answer, unless the fifty moves are about to change it.
    finding = look_up(state, position.key)
    hint, known = found_move(finding), found_score(finding, ply)
    principal = open_window or found_principal(finding)
    may_skip = not open_window and not excluded
    deep_enough = found_depth(finding) >= depth and position.clock < FIFTY_MOVES - 10
    if may_skip and deep_enough and settles(finding, ply, beta):
        return known

    # Take stock. A searched score is a better guess than the evaluation.
    evaluation = frame.standing = guess = NO_SCORE
    if not in_check:
        evaluation = evaluation_of(state, ply, finding)
        guess = frame.standing = standing_of(state, ply, evaluation)
        if settles(finding, ply, guess):
            guess = known
        if not excluded:
            learn_from_standing(state, ply)
    improving, has_officers = is_improving(state, ply), officers(position, position.turn) != 0
    state.frames[ply + 1].killers[0] = state.frames[ply + 1].killers[1] = NO_MOVE
    state.frames[ply + 2].cutoffs = 0
    frame.double_extensions = state.frames[ply - 1].double_extensions

    if may_skip and not in_check and abs(beta) < MATE_FOUND and abs(guess) < MATE_FOUND:
        # Near the horizon, a large lead will last.
        if is_safely_ahead(guess - beta, depth, improving):
            return (guess + beta) // 2

        # If passing keeps the lead, a move will too. Not so in zugzwang, hence the need for an
        # officer, and a second opinion when much is at stake.
        may_pass = has_officers and state.frames[ply - 1].move != NO_MOVE and ply >= state.no_pass_before
        if may_pass and depth >= 3 and guess >= beta and frame.standing >= beta - 20 * depth + 100:
            shallow = depth - pass_reduction(guess - beta, depth)
            frame.move, frame.placing = NO_MOVE, NO_PLACING
            pass_turn(position, state.positions[ply + 1])
            arrive(state, ply + 1)
            score = -search(state, ply + 1, shallow, -beta, -alpha, not cut)
            if score >= beta and depth >= VERIFY_PASS_DEPTH and not state.no_pass_before:
                state.no_pass_before = ply + 1 + shallow * 3 // 4
                score = min(score, search(state, ply, shallow, alpha, beta, EXPECT_NO_CUT))
                state.no_pass_before = 0
            if score >= beta:
                return score if score < MATE_FOUND else beta

        # A capture that wins by a wide margin in a shallow search would win in a deep one.
        bar = beta + PROBE_MARGIN
        if depth >= PROBE_DEPTH and not (found_depth(finding) >= depth - 3 and known < bar):
            start_picking(frame, NO_MOVE, NO_QUIETS)
            while not state.oversight:
                move = next_move(state, ply)
                if move == NO_MOVE or frame.stage == LOSING:
                    break
                if wins_at_least(position, move, bar - frame.standing):
                    descend(state, ply, move)
                    score = -quiesce(state, ply + 1, -bar, 1 - bar)
                    if score >= bar:
                        score = -search(state, ply + 1, depth - 4, -bar, 1 - bar, not cut)
                    if score >= bar and not state.stopped:
                        remember(state, ply, move, score, evaluation, depth - 3, LOWER, principal)
                        return score

    # Without a hint the moves come in poor order. Search less now, and leave a hint for next time.
    if hint == NO_MOVE and depth >= 4:
        depth -= 1

    # If every other move falls well short of the hint, all hangs on it: look deeper. If another
    # is good enough too, one of the two will hold.
    hint_extension = 0
    may_extend = ply < 2 * state.horizon
    trusted = found_bound(finding) & LOWER and found_depth(finding) >= depth - 3 and abs(known) < MATE_FOUND
    if depth >= SINGULAR_DEPTH and hint and trusted and may_extend and not excluded:
        bar = known - 3 * depth // 2
        frame.excluded = hint
        score = search(state, ply, (depth - 1) // 2, bar - 1, bar, cut)
        frame.excluded = frame.line_length = 0
        if score < bar:
            hint_extension = 1
            may_double = not open_window and frame.double_extensions < MAX_DOUBLE_EXTENSIONS
            if may_double and score < bar - DOUBLE_MARGIN:
                hint_extension = 2
                frame.double_extensions += 1
        elif bar >= beta:
            return bar
        elif known >= beta or cut:
            hint_extension = -1

    best, best_move, number = -INFINITE, NO_MOVE, 0
    frame.tried_count = 0
    find_threats(position, frame)
    start_picking(frame, hint, ALL_QUIETS)
    while True:
        move = next_move(state, ply)
        if move == NO_MOVE:
            break
        if move == excluded:
            continue
        number += 1

        # Once one move escapes mate, the unpromising ones may be left out.
        checks = gives_check(position, move)
        if best > -MATE_FOUND:
            if state.oversight and overlooks(state, ply, move):
                continue
            if has_officers and is_futile(state, ply, move, number, depth, alpha, improving, checks):
                number -= checks  # Checks come early whatever their merit, and must not make the others late.
                continue

        # On the best line, a safe check costs no depth.
        next_depth = depth - 1
        if move == hint and hint_extension:
            next_depth += hint_extension
        elif checks and open_window and may_extend and wins_at_least(position, move, 0):
            next_depth += 1
        descend(state, ply, move)

        # The first move is presumed best. The others need only be shown worse, which takes a null
        # window and, for late ones, less depth. One that surprises is searched again in full.
        score = alpha + 1
        if number > 1 + open_window and depth >= 2:
            reduction = reduction_for(state, ply, move, number, depth, principal, bool(cut), improving)
            if reduction:
                score = -search(state, ply + 1, next_depth - reduction, -alpha - 1, -alpha, EXPECT_CUT)
        if score > alpha and (number > 1 or not open_window):
            score = -search(state, ply + 1, next_depth, -alpha - 1, -alpha, not cut)
        if score > alpha and open_window:
            score = -search(state, ply + 1, next_depth, -beta, -alpha, EXPECT_NO_CUT)
        if state.stopped:
            return DRAW

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if open_window:
                extend_line(state, ply, move)
            if score >= beta:
                frame.cutoffs += 1
                learn_from_cutoff(state, ply, move, depth)
                break
        elif frame.tried_count < MAX_TRIED:
            frame.tried[frame.tried_count] = move
            frame.tried_count += 1

    if number == 0:
        return alpha if excluded else ply - MATE if in_check else DRAW
    if not excluded:
        bound = LOWER if best >= beta else EXACT if best_move else UPPER
        remember(state, ply, best_move, best, evaluation, depth, bound, principal)
        if not best_move:
            learn_from_failure(state, ply, depth)
        # The evaluation is to blame only if no capture made the difference, and the bound shows one.
        quiet = not in_check and (not best_move or is_quiet(position, best_move))
        if quiet and abs(best) < MATE_FOUND and bound & (LOWER if best > frame.standing else UPPER):
            learn_from_error(state, ply, best - frame.standing, depth)
    return best
