"""What the main search and the quiescence search both do at a node."""

from agentchess.chess.kernel.bishop_and_knight import is_solved, solved_score
from agentchess.chess.kernel.correction import correction, prefetch_corrections
from agentchess.chess.kernel.endings import scaled
from agentchess.chess.kernel.fallibility import misjudgement
from agentchess.chess.kernel.history import piece_to
from agentchess.chess.kernel.intrinsics import load_byte, prefetch, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.mop_up import mop_up
from agentchess.chess.kernel.network.evaluation import evaluate
from agentchess.chess.kernel.network.sums import bring_up_to_date
from agentchess.chess.kernel.position import likely_key, play
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import FIFTY_MOVES, NO_SCORE, Move
from agentchess.chess.kernel.transposition import bucket_address, entry_evaluation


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
    state.seldepth = max(state.seldepth, ply)


@inlined
def prefetch_entry(state: State, ply: int, move: Move) -> None:
    """Nothing here is as slow as memory, so the table's entry is sent for as soon as a move is picked."""
    prefetch(bucket_address(state, likely_key(state.positions[ply], move)))


@compiled
def descend(state: State, ply: int, move: Move) -> None:
    frame = state.frames[ply]
    play(state.positions[ply], state.positions[ply + 1], move)
    arrive(state, ply + 1)
    frame.move = move
    frame.piece_to = piece_to(state.positions[ply], move)
    # Most nodes need these, and the time would go on waiting for the table anyway.
    prefetch_corrections(state, ply + 1)
    for side in range(2):
        bring_up_to_date(state, ply + 1, side)


@inlined
def evaluation_of(state: State, ply: int, entry: int) -> int:
    """The table's, if it has one. This is the search's only use of the evaluation."""
    stored = entry_evaluation(entry)
    if stored != NO_SCORE:
        return stored
    position, evaluation = state.positions[ply], evaluate(state, ply) + misjudgement(state, ply)
    if not rest(position.sides[position.turn]):
        evaluation -= mop_up(position, position.turn ^ 1)
    elif not rest(position.sides[position.turn ^ 1]):
        evaluation += mop_up(position, position.turn)
    return evaluation


@inlined
def static_eval_of(state: State, ply: int, evaluation: int) -> int:
    """Corrected, scaled in a drawn ending, and faded as the fifty moves run out, which urges progress."""
    if is_solved(state, ply):
        return solved_score(state, ply)
    fading = int(evaluation * state.positions[ply].clock / (2 * FIFTY_MOVES))
    return scaled(state.positions[ply], evaluation - fading + correction(state, ply))


@inlined
def update_pv(state: State, ply: int, move: Move) -> None:
    frame, child = state.frames[ply], state.frames[ply + 1]
    frame.line[0] = move
    for index in range(child.line_length):
        frame.line[index + 1] = child.line[index]
    frame.line_length = child.line_length + 1
