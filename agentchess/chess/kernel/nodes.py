"""What the main search and the quiescence search both do at a node."""

from agentchess.chess.kernel.correction import correction
from agentchess.chess.kernel.endings import tempered
from agentchess.chess.kernel.fallibility import misjudgement
from agentchess.chess.kernel.history import placing
from agentchess.chess.kernel.intrinsics import load_byte, prefetch, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.mop_up import hunt
from agentchess.chess.kernel.network.evaluation import evaluate
from agentchess.chess.kernel.position import likely_key, play
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import FIFTY_MOVES, NO_SCORE, Move
from agentchess.chess.kernel.transposition import bucket_address, found_evaluation


@inlined
def must_stop(state: State) -> bool:
    if state.nodes >= state.node_limit or load_byte(state.stop_address):
        state.stopped = True
        return True
    return False


@inlined
def arrive(state: State, ply: int) -> None:
    """Counts the position that has just been made at `ply`."""
    state.keys[FIFTY_MOVES + ply] = state.positions[ply].key
    state.nodes += 1
    state.farthest = max(state.farthest, ply)


@compiled
def descend(state: State, ply: int, move: Move) -> None:
    frame = state.frames[ply]
    # Nothing here is as slow as memory, so the table's entry is sent for first.
    prefetch(bucket_address(state, likely_key(state.positions[ply], move)))
    play(state.positions[ply], state.positions[ply + 1], move)
    arrive(state, ply + 1)
    frame.move = move
    frame.placing = placing(state.positions[ply], move)


@inlined
def evaluation_of(state: State, ply: int, finding: int) -> int:
    """The table's, if it has one. This is the search's only use of the evaluation."""
    known = found_evaluation(finding)
    if known != NO_SCORE:
        return known
    position, evaluation = state.positions[ply], evaluate(state, ply) + misjudgement(state, ply)
    if not rest(position.sides[position.turn]):
        evaluation -= hunt(position, position.turn ^ 1)
    elif not rest(position.sides[position.turn ^ 1]):
        evaluation += hunt(position, position.turn)
    return evaluation


@inlined
def standing_of(state: State, ply: int, evaluation: int) -> int:
    """Corrected, tempered in a drawn ending, and faded as the fifty moves run out, which urges progress."""
    fading = int(evaluation * state.positions[ply].clock / (2 * FIFTY_MOVES))
    return tempered(state.positions[ply], evaluation - fading + correction(state, ply))


@inlined
def extend_line(state: State, ply: int, move: Move) -> None:
    frame, child = state.frames[ply], state.frames[ply + 1]
    frame.line[0] = move
    for index in range(child.line_length):
        frame.line[index + 1] = child.line[index]
    frame.line_length = child.line_length + 1
