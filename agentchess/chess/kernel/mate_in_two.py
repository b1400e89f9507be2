"""Mates in two from the root, with no pruning. A search is slow to believe a sacrifice or a waiting move."""

from agentchess.chess.kernel.bitboards import EVERYWHERE
from agentchess.chess.kernel.draws import is_draw
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.movegen import ALL, generate
from agentchess.chess.kernel.moves import manner_of
from agentchess.chess.kernel.position import gives_check, play
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import FIFTY_MOVES, NO_MOVE, PLAIN, Move

MATE_IN_TWO = 3  # plies


@compiled
def every_reply_is_mated(state: State) -> bool:
    """At ply 1, whose frame is then left with one such line. Nearly always the first reply tells."""
    position, frame = state.positions[1], state.frames[1]
    replies = 0 if is_draw(state, 1) else generate(position, frame, 0, ALL, EVERYWHERE)
    for index in range(replies):
        play(position, state.positions[2], frame.moves[index])
        state.keys[FIFTY_MOVES + 2] = state.positions[2].key
        mate = NO_MOVE if is_draw(state, 2) else _mating_move(state, 2)
        if mate == NO_MOVE:
            return False
        frame.line[0], frame.line[1], frame.line_length = frame.moves[index], mate, 2
    return replies > 0


@inlined
def _mating_move(state: State, ply: int) -> Move:
    position, after, frame = state.positions[ply], state.positions[ply + 1], state.frames[ply]
    for index in range(generate(position, frame, 0, ALL, EVERYWHERE)):
        move = frame.moves[index]
        if manner_of(move) != PLAIN or gives_check(position, move):
            play(position, after, move)
            if after.checkers and not generate(after, state.frames[ply + 1], 0, ALL, EVERYWHERE):
                return move
    return NO_MOVE
