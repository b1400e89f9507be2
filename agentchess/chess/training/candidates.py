"""The moves that a teacher is asked about: the one that was played, and others at random."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.bitboards import EVERYWHERE
from agentchess.chess.kernel.entries import state_at
from agentchess.chess.kernel.exchange import wins_at_least
from agentchess.chess.kernel.intrinsics import load_word, store_word, struct_finder
from agentchess.chess.kernel.jit import entry
from agentchess.chess.kernel.movegen import ALL, generate
from agentchess.chess.kernel.moves import is_quiet
from agentchess.chess.kernel.state import Position, State
from agentchess.chess.kernel.terms import NO_MOVE

OTHERS, OTHERS_THAN_A_CAPTURE = 15, 2
"""How many are drawn. Where a capture is best, most other moves are blunders."""
LOSING_KEPT = 8
"""One in so many of the moves that give material away."""

position_at = struct_finder(Position.dtype())
POSITION_BYTES = Position.dtype().itemsize


def candidates(positions: NDArray[Any], played: NDArray[Any], dice: np.random.Generator) -> NDArray[np.int64]:
    """A row of moves for each position, which may hold one twice, or NO_MOVE."""
    moves = dice.integers(1 << 30, size=(len(played), 1 + OTHERS))
    moves[:, 0] = played
    state = State.allocate()
    _draw(state.ctypes.data, positions.ctypes.data, len(positions), moves.ctypes.data)
    return moves


@entry
def _draw(address: int, positions: int, count: int, moves: int) -> None:
    """Turns the random numbers after each row's first move into moves."""
    frame = state_at(address).frames[0]
    for index in range(count):
        position, row = position_at(positions + POSITION_BYTES * index), moves + 8 * (1 + OTHERS) * index
        legal = generate(position, frame, 0, ALL, EVERYWHERE)
        wanted = OTHERS if is_quiet(position, load_word(row)) else OTHERS_THAN_A_CAPTURE
        for column in range(1, 1 + OTHERS):
            roll = load_word(row + 8 * column)
            move = frame.moves[roll // LOSING_KEPT % legal]
            kept = column <= wanted and (roll % LOSING_KEPT == 0 or wins_at_least(position, move, 0))
            store_word(row + 8 * column, move if kept else NO_MOVE)
