"""What a searcher learns about which moves tend to work: by themselves, and after other moves."""

from agentchess.kernel.jit import compiled, inlined
from agentchess.kernel.moves import is_quiet, origin_of, target_of, victim_of
from agentchess.kernel.state import Position, State
from agentchess.kernel.terms import Move

HISTORY_LIMIT = 16_384
LOOKS_BACK = (1, 2, 4)  # plies to the earlier moves that a move is taken to continue
NO_PLACING = 0


@inlined
def placing(position: Position, move: Move) -> int:
    """Whose piece, of what kind, goes where."""
    return position.turn << 9 | position.squares[origin_of(move)] << 6 | target_of(move)


@inlined
def quiet_merit(state: State, ply: int, move: Move) -> int:
    position = state.positions[ply]
    placed = placing(position, move)
    merit = state.quiet_history[position.turn, move & 0xFFF]
    for back in LOOKS_BACK:
        merit += state.continuations[state.frames[ply - back].placing, placed]
    return merit


@inlined
def capture_merit(state: State, ply: int, move: Move) -> int:
    position = state.positions[ply]
    return state.capture_history[placing(position, move), victim_of(position, move)]


@inlined
def _nudged(merit: int, bonus: int) -> int:
    """The nearer to the limit, the less a bonus adds, so old lessons fade."""
    return merit + bonus - merit * abs(bonus) // HISTORY_LIMIT


@compiled
def _reward(state: State, ply: int, move: Move, bonus: int) -> None:
    position = state.positions[ply]
    placed = placing(position, move)
    if not is_quiet(position, move):
        capture = placed, victim_of(position, move)
        state.capture_history[capture] = _nudged(state.capture_history[capture], bonus)
        return
    path = position.turn, move & 0xFFF
    state.quiet_history[path] = _nudged(state.quiet_history[path], bonus)
    for back in LOOKS_BACK:
        earlier = state.frames[ply - back].placing
        if earlier != NO_PLACING:
            state.continuations[earlier, placed] = _nudged(state.continuations[earlier, placed], bonus)


@compiled
def learn_from_cutoff(state: State, ply: int, move: Move, depth: int) -> None:
    """Rewards the move that refuted a position, at the cost of those tried before it."""
    position, frame = state.positions[ply], state.frames[ply]
    bonus = min(220 * depth - 120, 2000)
    quiet = is_quiet(position, move)
    if quiet and frame.killers[0] != move:
        frame.killers[1] = frame.killers[0]
        frame.killers[0] = move
    _reward(state, ply, move, bonus)
    for index in range(frame.tried_count):
        if quiet or not is_quiet(position, frame.tried[index]):
            _reward(state, ply, frame.tried[index], -bonus)
