"""Handing out moves, the most promising first, and listing them only when they are needed.

A listed move carries its promise in the bits above it. Captures that lose material are put back
at the front of the list, where the moves already handed out were, and come last.
"""

from agentchess.kernel.bitboards import EVERYWHERE, beside, forward
from agentchess.kernel.exchange import WORTH, wins_at_least
from agentchess.kernel.generation import NOISY, QUIET, generate, is_legal
from agentchess.kernel.history import capture_merit, quiet_merit
from agentchess.kernel.jit import compiled, inlined
from agentchess.kernel.moves import is_promotion, manner_of, origin_of, target_of, victim_of
from agentchess.kernel.position import officers, pieces
from agentchess.kernel.state import Frame, State
from agentchess.kernel.terms import NO_MOVE, PAWN, QUEEN, Move

HINT, LIST_NOISY, GOOD_NOISY, LIST_QUIET, QUIETS, LOSING = range(6)
MOVE_BITS, MOVE_MASK = 16, 0xFFFF
KILLER_PROMISE = 1 << 20
PAWN_THREAT_PROMISE = 12_000


@inlined
def start_picking(frame: Frame, hint: Move, skip_quiets: bool) -> None:
    frame.stage = HINT
    frame.hint = hint
    frame.skip_quiets = skip_quiets


@inlined
def _take_best(frame: Frame) -> Move:
    best, where = frame.moves[frame.cursor], frame.cursor
    for index in range(frame.cursor + 1, frame.end):
        if frame.moves[index & MOVE_MASK] > best:
            best, where = frame.moves[index & MOVE_MASK], index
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


@compiled
def _list_quiet(state: State, ply: int) -> None:
    position, frame = state.positions[ply], state.frames[ply]
    them = position.turn ^ 1
    harried, ours = beside(forward(them, pieces(position, them, PAWN))), officers(position, position.turn)
    frame.end = generate(position, frame, frame.cursor, QUIET, EVERYWHERE)
    for index in range(frame.cursor, frame.end):
        move = frame.moves[index & MOVE_MASK]
        promise = quiet_merit(state, ply, move)
        if move == frame.killers[0]:
            promise = KILLER_PROMISE + 1
        elif move == frame.killers[1]:
            promise = KILLER_PROMISE
        # An officer should flee from pawns, not walk into them.
        flight = (harried >> origin_of(move) & 1) - (harried >> target_of(move) & 1)
        promise += PAWN_THREAT_PROMISE * flight * (ours >> origin_of(move) & 1)
        frame.moves[index & MOVE_MASK] = promise << MOVE_BITS | move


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
        if not frame.skip_quiets:
            _list_quiet(state, ply)
        frame.stage = QUIETS

    if frame.stage == QUIETS:
        while frame.cursor < frame.end and not frame.skip_quiets:
            move = _take_best(frame)
            if move != frame.hint:
                return move
        frame.cursor = 0
        frame.stage = LOSING

    if frame.cursor < frame.losing:
        frame.cursor += 1
        return frame.moves[frame.cursor - 1]
    return NO_MOVE
