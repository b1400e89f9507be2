"""Staged move ordering: the hash move, good captures, quiet moves by history, losing captures.

Moves are generated only when their stage comes, each with its priority in the bits above it. Captures
that lose material are put back at the front of the list, where the moves already picked were.
"""

from agentchess.chess.kernel.bitboards import EVERYWHERE, bishop_attacks, rook_attacks
from agentchess.chess.kernel.exchange import WORTH, wins_at_least
from agentchess.chess.kernel.history import capture_score, prefetch_continuations, quiet_score
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.movegen import NOISY, QUIET, generate, is_legal
from agentchess.chess.kernel.moves import is_promotion, manner_of, origin_of, target_of, victim_of
from agentchess.chess.kernel.position import king_of, occupancy
from agentchess.chess.kernel.state import Frame, Position, State
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import BISHOP, KING, KNIGHT, NO_MOVE, PAWN, QUEEN, ROOK, Move

HASH_MOVE, LIST_NOISY, GOOD_NOISY, LIST_QUIET, QUIETS, LOSING = range(6)
NO_QUIETS, CHECKS_ONLY, ALL_QUIETS = range(3)  # which quiet moves are wanted
MOVE_BITS, MOVE_MASK = 16, 0xFFFF
INDEX_BITS, INDEX_MASK = 16, 0xFFFF
CHECK_PRIORITY, ESCAPE_PRIORITY = 13_000, 24_000


@inlined
def start_picking(frame: Frame, hash_move: Move, quiets: int) -> None:
    frame.stage = HASH_MOVE
    frame.hash_move = hash_move
    frame.quiets = quiets


@inlined
def _take_best(frame: Frame) -> Move:
    """Each is compared with its index below it, so that the loop has no branch to guess."""
    best = frame.moves[frame.cursor] << INDEX_BITS | frame.cursor
    for index in range(frame.cursor + 1, frame.end):
        best = max(best, frame.moves[index] << INDEX_BITS | index)
    frame.moves[best & INDEX_MASK] = frame.moves[frame.cursor]
    frame.cursor += 1
    return best >> INDEX_BITS & MOVE_MASK


@compiled
def _list_noisy(state: State, ply: int) -> None:
    position, frame = state.positions[ply], state.frames[ply]
    frame.cursor = frame.losing = 0
    frame.end = generate(position, frame, 0, NOISY, EVERYWHERE)
    for index in range(frame.end):
        move = frame.moves[index]
        gain = WORTH[victim_of(position, move)] + (WORTH[QUEEN] if manner_of(move) == QUEEN else 0)
        # MVV-LVA, with capture history.
        priority = 16 * gain + capture_score(state, ply, move) // 3 - 64 * position.squares[origin_of(move)]
        frame.moves[index] = priority << MOVE_BITS | move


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
    prefetch_continuations(state, ply)
    _find_checking_squares(position, frame)
    end, movers = frame.cursor, ~position.kinds[KING] if frame.quiets == CHECKS_ONLY else EVERYWHERE
    for index in range(frame.cursor, generate(position, frame, frame.cursor, QUIET, movers)):
        move = frame.moves[index]
        checks = frame.checking[position.squares[origin_of(move)]] >> target_of(move) & 1
        safe_check = checks != 0 and wins_at_least(position, move, 0)
        if frame.quiets == CHECKS_ONLY and not safe_check:
            continue
        priority = quiet_score(state, ply, move) + CHECK_PRIORITY * safe_check
        # Threats: a piece should escape from cheaper ones, not walk into them.
        unsafe = frame.threatened[position.squares[origin_of(move)]]
        priority += ESCAPE_PRIORITY * ((unsafe >> origin_of(move) & 1) - (unsafe >> target_of(move) & 1))
        frame.moves[end] = priority << MOVE_BITS | move
        end += 1
    frame.end = end


@inlined
def _is_good(state: State, ply: int, move: Move) -> bool:
    """Whether a capture comes before the quiet moves. The better its history, the more it may lose.

    In check its history does not count, or quiescence would skip an even capture of the checker.
    """
    position, allowance = state.positions[ply], 0
    if state.frames[ply].quiets == ALL_QUIETS and not position.checkers:
        allowance = WORTH[victim_of(position, move)] // 4 + capture_score(state, ply, move) // 60
    return wins_at_least(position, move, -allowance)


@compiled
def next_move(state: State, ply: int) -> Move:
    """The next legal move, or NO_MOVE. `frame.stage` then tells of what sort it is."""
    position, frame = state.positions[ply], state.frames[ply]
    if frame.stage == HASH_MOVE:
        frame.stage = LIST_NOISY
        if frame.hash_move != NO_MOVE and is_legal(position, frame, frame.hash_move):
            return frame.hash_move

    if frame.stage == LIST_NOISY:
        _list_noisy(state, ply)
        frame.stage = GOOD_NOISY

    if frame.stage == GOOD_NOISY:
        while frame.cursor < frame.end:
            move = _take_best(frame)
            if move == frame.hash_move:
                continue
            if manner_of(move) == QUEEN or (not is_promotion(move) and _is_good(state, ply, move)):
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
            if move != frame.hash_move:
                return move
        frame.cursor = 0
        frame.stage = LOSING

    if frame.cursor < frame.losing:
        frame.cursor += 1
        return frame.moves[frame.cursor - 1]
    return NO_MOVE
