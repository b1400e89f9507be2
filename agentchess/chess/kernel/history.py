"""What a searcher learns about which moves tend to work: by themselves, and after other moves."""

from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.moves import is_quiet, origin_of, target_of, victim_of
from agentchess.chess.kernel.state import Position, State
from agentchess.chess.kernel.terms import NO_MOVE, NO_SCORE, Move

LIMIT = 16_384
LOOKS_BACK = (1, 2, 4)  # plies to the earlier moves that a move is taken to continue
NO_PLACING = 0


@inlined
def placing(position: Position, move: Move) -> int:
    """Whose piece, of what kind, goes where."""
    return position.turn << 9 | position.squares[origin_of(move)] << 6 | target_of(move)


@inlined
def _path(state: State, ply: int, move: Move) -> tuple[int, int]:
    """Whose move it is, whether from and to an attacked square, and those squares."""
    threats = state.frames[ply].threats
    danger = 2 * (threats >> origin_of(move) & 1) + (threats >> target_of(move) & 1)
    return 4 * state.positions[ply].turn + danger, move & 0xFFF


@inlined
def quiet_merit(state: State, ply: int, move: Move) -> int:
    position = state.positions[ply]
    placed = placing(position, move)
    merit = state.quiet_history[_path(state, ply, move)]
    for back in LOOKS_BACK:
        merit += state.continuations[state.frames[ply - back].placing, placed]
    return merit


@inlined
def capture_merit(state: State, ply: int, move: Move) -> int:
    position = state.positions[ply]
    return state.capture_history[placing(position, move), victim_of(position, move)]


@inlined
def nudged(merit: int, bonus: int, limit: int) -> int:
    """The nearer to the limit, the less a bonus adds, so old lessons fade."""
    return merit + bonus - merit * abs(bonus) // limit


@compiled
def _reward(state: State, ply: int, move: Move, bonus: int) -> None:
    position = state.positions[ply]
    placed = placing(position, move)
    if not is_quiet(position, move):
        capture = placed, victim_of(position, move)
        state.capture_history[capture] = nudged(state.capture_history[capture], bonus, LIMIT)
        return
    path = _path(state, ply, move)
    state.quiet_history[path] = nudged(state.quiet_history[path], bonus, LIMIT)
    for back in LOOKS_BACK:
        earlier = state.frames[ply - back].placing
        if earlier != NO_PLACING:
            state.continuations[earlier, placed] = nudged(state.continuations[earlier, placed], bonus, LIMIT)


@compiled
def learn_from_cutoff(state: State, ply: int, move: Move, depth: int) -> None:
    """Rewards the move that refuted a position, at the cost of those tried before it."""
    position, frame = state.positions[ply], state.frames[ply]
    bonus = min(380 * depth - 120, 3400)
    quiet = is_quiet(position, move)
    if quiet and frame.killers[0] != move:
        frame.killers[1] = frame.killers[0]
        frame.killers[0] = move
    _reward(state, ply, move, bonus)
    for index in range(frame.tried_count):
        if quiet or not is_quiet(position, frame.tried[index]):
            _reward(state, ply, frame.tried[index], -bonus)


@inlined
def _came_by_quiet_move(state: State, ply: int) -> bool:
    move = state.frames[ply - 1].move
    return move != NO_MOVE and is_quiet(state.positions[ply - 1], move)


@inlined
def learn_from_standing(state: State, ply: int) -> None:
    """A quiet move that raised its side's evaluation is worth trying early elsewhere."""
    parent, standing = state.frames[ply - 1], state.frames[ply].standing
    if parent.standing != NO_SCORE and _came_by_quiet_move(state, ply):
        path, gain = _path(state, ply - 1, parent.move), -standing - parent.standing
        bonus = max(-900, min(8 * gain + 200, 900))
        state.quiet_history[path] = nudged(state.quiet_history[path], bonus, LIMIT)


@inlined
def learn_from_failure(state: State, ply: int, depth: int) -> None:
    """Rewards the quiet move to which there was no good reply."""
    if _came_by_quiet_move(state, ply):
        _reward(state, ply - 1, state.frames[ply - 1].move, min(120 * depth - 60, 1100))
