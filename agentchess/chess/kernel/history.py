"""History heuristics: which moves tend to work, by themselves and (continuation history) after others."""

from agentchess.chess.kernel.intrinsics import address_of, prefetch
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.moves import is_quiet, origin_of, target_of, victim_of
from agentchess.chess.kernel.state import PIECE_TOS, Position, State
from agentchess.chess.kernel.terms import KING, NO_MOVE, NO_SCORE, PAWN, Move
from agentchess.chess.kernel.threats import find_threats

LIMIT = 16_384
LOOKS_BACK = (1, 2, 4)  # plies to the earlier moves that a move is taken to continue
NO_PIECE_TO = 0


@inlined
def piece_to(position: Position, move: Move) -> int:
    """Whose piece, of what kind, goes where."""
    return position.turn << 9 | position.squares[origin_of(move)] << 6 | target_of(move)


@inlined
def _butterfly(state: State, ply: int, move: Move) -> tuple[int, int]:
    """The index of butterfly history: the side, whether from and to an attacked square, and those squares."""
    threats = state.frames[ply].threats
    danger = 2 * (threats >> origin_of(move) & 1) + (threats >> target_of(move) & 1)
    return 4 * state.positions[ply].turn + danger, move & 0xFFF


@inlined
def quiet_score(state: State, ply: int, move: Move) -> int:
    position = state.positions[ply]
    placed = piece_to(position, move)
    history = state.quiet_history[_butterfly(state, ply, move)]
    for back in LOOKS_BACK:
        continuation = state.continuations[state.frames[ply - back].piece_to, placed]
        history += continuation // 2 if back == LOOKS_BACK[-1] else continuation
    return history


@inlined
def prefetch_continuations(state: State, ply: int) -> None:
    """Those of the last move. The earlier moves' were in use a moment ago."""
    row = PIECE_TOS * state.frames[ply - 1].piece_to + (state.positions[ply].turn << 9)
    for placed in range(PAWN << 6, KING + 1 << 6, 32):
        prefetch(address_of(state.continuations) + 2 * (row + placed))


@inlined
def capture_score(state: State, ply: int, move: Move) -> int:
    position = state.positions[ply]
    return state.capture_history[piece_to(position, move), victim_of(position, move)]


@inlined
def with_gravity(history: int, bonus: int, limit: int) -> int:
    """History gravity: the nearer to the limit, the less a bonus adds, so old results fade."""
    return history + bonus - history * abs(bonus) // limit


@compiled
def _reward(state: State, ply: int, move: Move, bonus: int) -> None:
    position = state.positions[ply]
    placed = piece_to(position, move)
    if not is_quiet(position, move):
        capture = placed, victim_of(position, move)
        state.capture_history[capture] = with_gravity(state.capture_history[capture], bonus, LIMIT)
        return
    butterfly = _butterfly(state, ply, move)
    state.quiet_history[butterfly] = with_gravity(state.quiet_history[butterfly], bonus, LIMIT)
    for back in LOOKS_BACK:
        earlier = state.frames[ply - back].piece_to
        if earlier != NO_PIECE_TO:
            pair = earlier, placed
            state.continuations[pair] = with_gravity(state.continuations[pair], bonus, LIMIT)


@inlined
def _bonus(depth: int) -> int:
    return min(475 * depth - 150, 4250)


@compiled
def learn_from_cutoff(state: State, ply: int, move: Move, depth: int, beta: int) -> None:
    """History bonus and malus: rewards the move that cut off, at the cost of those before it."""
    position, frame = state.positions[ply], state.frames[ply]
    surprise = frame.static_eval != NO_SCORE and frame.static_eval <= beta
    bonus, quiet = 2 * _bonus(depth + surprise), is_quiet(position, move)
    _reward(state, ply, move, bonus)
    for index in range(frame.tried_count):
        if quiet or not is_quiet(position, frame.tried[index]):
            _reward(state, ply, frame.tried[index], -bonus * 3 // 2)


@inlined
def learn_from_table(state: State, ply: int, move: Move, depth: int) -> None:
    """A quiet move that cuts off from the table would have done so in a search."""
    if move != NO_MOVE and is_quiet(state.positions[ply], move):
        find_threats(state.positions[ply], state.frames[ply])
        _reward(state, ply, move, _bonus(depth) // 2)


@inlined
def _came_by_quiet_move(state: State, ply: int) -> bool:
    move = state.frames[ply - 1].move
    return move != NO_MOVE and is_quiet(state.positions[ply - 1], move)


@inlined
def learn_from_static_eval(state: State, ply: int) -> None:
    """Static history: a quiet move that raised its side's evaluation is worth trying early elsewhere."""
    parent, static_eval = state.frames[ply - 1], state.frames[ply].static_eval
    if parent.static_eval != NO_SCORE and _came_by_quiet_move(state, ply):
        butterfly, gain = _butterfly(state, ply - 1, parent.move), -static_eval - parent.static_eval
        bonus = max(-900, min(8 * gain + 200, 900))
        state.quiet_history[butterfly] = with_gravity(state.quiet_history[butterfly], bonus, LIMIT)
        pair = state.frames[ply - 2].piece_to, parent.piece_to
        if pair[0] != NO_PIECE_TO:
            state.continuations[pair] = with_gravity(state.continuations[pair], bonus // 2, LIMIT)


@inlined
def learn_from_failure(state: State, ply: int, depth: int, best: int) -> None:
    """Fail-low bonus: rewards the quiet move to which there was no good reply. A check always surprises."""
    if _came_by_quiet_move(state, ply):
        parent, static_eval = state.frames[ply - 1], state.frames[ply].static_eval
        surprise = parent.tried_count > 5 or static_eval == NO_SCORE or best < static_eval - 50
        _reward(state, ply - 1, parent.move, min(165 * depth - 80, 1500) * (1 + surprise))
