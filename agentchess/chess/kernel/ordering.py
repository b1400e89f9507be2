"""Handing out moves, the most promising first, and listing them only when they are needed.

A listed move carries its promise in the bits above it. Captures that lose material are put back
at the front of the list, where the moves already handed out were, and come last.
"""

from agentchess.chess.kernel.bitboards import EVERYWHERE, bishop_attacks, rook_attacks
from agentchess.chess.kernel.exchange import WORTH, wins_at_least
from agentchess.chess.kernel.history import capture_merit, quiet_merit
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.movegen import NOISY, QUIET, generate, is_legal
from agentchess.chess.kernel.moves import is_promotion, manner_of, origin_of, target_of, victim_of
from agentchess.chess.kernel.position import king_of, occupancy
from agentchess.chess.kernel.state import Frame, Position, State
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import BISHOP, KING, KNIGHT, NO_MOVE, PAWN, QUEEN, ROOK, Move

HINT, LIST_NOISY, GOOD_NOISY, LIST_QUIET, QUIETS, LOSING = range(6)
NO_QUIETS, CHECKS_ONLY, ALL_QUIETS = range(3)  # which quiet moves are wanted
MOVE_BITS, MOVE_MASK = 16, 0xFFFF
KILLER_PROMISE = 1 << 20
CHECK_PROMISE, FLIGHT_PROMISE = 16_000, 12_000


@inlined
def start_picking(frame: Frame, hint: Move, quiets: int) -> None:
    frame.stage = HINT
    frame.hint = hint
    frame.quiets = quiets


@inlined
def _take_best(frame: Frame) -> Move:
    best, where = frame.moves[frame.cursor], frame.cursor
    for index in range(frame.cursor + 1, frame.end):
        if frame.moves[index] > best:
            best, where = frame.moves[index], index
    frame.moves[where] = frame.moves[frame.cursor]
    frame.cursor += 1
    return best & MOVE_MASK


@compiled
def _list_noisy(state: State, ply: int) -> None:
    position, frame = state.positions[ply], state.frames[ply]
    frame.cursor = frame.losing = 0
    frame.end = generate(position, frame, 0, NOISY, EVERYWHERE)
    for index in range(frame.end):
        move = frame.moves[index]
        gain = WORTH[victim_of(position, move)] + (WORTH[QUEEN] if manner_of(move) == QUEEN else 0)
        promise = 16 * gain + capture_merit(state, ply, move) // 4 - 64 * position.squares[origin_of(move)]
        frame.moves[index] = promise << MOVE_BITS | move


@inlined
def _find_checking_squares(position: Position, frame: Frame) -> None:
    them, occupied = position.turn ^ 1, occupancy(position)
    king = king_of(position, them)
    diagonal, straight = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    frame.checking[PAWN], frame.checking[KNIGHT] = tables().pawn[them, king], tables().knight[king]
    frame.checking[BISHOP], frame.checking[ROOK] = diagonal, straight
    frame.checking[QUEEN] = diagonal | straight


@compiled
def _list_quiet(state: State, ply: int) -> None:
    position, frame = state.positions[ply], state.frames[ply]
    _find_checking_squares(position, frame)
    end, movers = frame.cursor, ~position.kinds[KING] if frame.quiets == CHECKS_ONLY else EVERYWHERE
    for index in range(frame.cursor, generate(position, frame, frame.cursor, QUIET, movers)):
        move = frame.moves[index]
        checks = frame.checking[position.squares[origin_of(move)]] >> target_of(move) & 1
        if frame.quiets == CHECKS_ONLY and not (checks and wins_at_least(position, move, 0)):
            continue
        promise = quiet_merit(state, ply, move) + CHECK_PROMISE * checks
        if move == frame.killers[0]:
            promise = KILLER_PROMISE + 1
        elif move == frame.killers[1]:
            promise = KILLER_PROMISE
        # An officer should flee from lesser men, not walk into them.
        harried = frame.harried[position.squares[origin_of(move)]]
        promise += FLIGHT_PROMISE * ((harried >> origin_of(move) & 1) - (harried >> target_of(move) & 1))
        frame.moves[end] = promise << MOVE_BITS | move
        end += 1
    frame.end = end


@compiled
def next_move(state: State, ply: int) -> Move:
    """The next legal move, or NO_MOVE. `frame.stage` then tells of what sort it is."""
    position, frame = state.positions[ply], state.frames[ply]
    if frame.stage == HINT:
        frame.stage = LIST_NOISY
        if frame.hint != NO_MOVE and is_legal(position, frame, frame.hint):
            return frame.hint

    if frame.stage == LIST_NOISY:
        _list_noisy(state, ply)
        frame.stage = GOOD_NOISY

    if frame.stage == GOOD_NOISY:
        while frame.cursor < frame.end:
            move = _take_best(frame)
            if move == frame.hint:
                continue
            if manner_of(move) == QUEEN or (not is_promotion(move) and wins_at_least(position, move, 0)):
                return move
            frame.moves[frame.losing] = move
            frame.losing += 1
        frame.stage = LIST_QUIET

    if frame.stage == LIST_QUIET:
        if frame.quiets != NO_QUIETS:
            _list_quiet(state, ply)
        frame.stage = QUIETS

    if frame.stage == QUIETS:
        while frame.cursor < frame.end and frame.quiets != NO_QUIETS:
            move = _take_best(frame)
            if move != frame.hint:
                return move
        frame.cursor = 0
        frame.stage = LOSING

    if frame.cursor < frame.losing:
        frame.cursor += 1
        return frame.moves[frame.cursor - 1]
    return NO_MOVE
