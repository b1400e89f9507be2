"""Which positions are quiet. The others are for the search to judge, and would only confuse a network."""

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.bitboards import EVERYWHERE
from agentchess.chess.kernel.entries import state_at
from agentchess.chess.kernel.exchange import wins_at_least
from agentchess.chess.kernel.intrinsics import copy_struct, load_byte, store_word
from agentchess.chess.kernel.jit import compiled, entry
from agentchess.chess.kernel.movegen import NOISY, generate
from agentchess.chess.kernel.moves import is_promotion, make_move, origin_of, target_of
from agentchess.chess.kernel.position import find_checks_and_pins, toggle
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import PLAIN
from agentchess.chess.training.samples import Samples, unpack


def only_quiet(samples: Samples) -> Samples:
    """Those with no check, no capture that wins material, and no safe promotion."""
    squares, state = unpack(samples), State.allocate()
    quiet: NDArray[np.int64] = np.zeros(len(samples), np.int64)
    _mark(state.ctypes.data, squares.ctypes.data, len(samples), quiet.ctypes.data)
    return samples.compress(quiet)


@compiled
def _is_quiet(state: State, squares: int) -> bool:
    position, frame = state.positions[0], state.frames[0]
    copy_struct(position, state.positions[1])  # which is empty
    for square in range(64):
        man = load_byte(squares + square)
        if man:
            toggle(position, man >> 3, man & 7, square)
    find_checks_and_pins(position)
    for index in range(generate(position, frame, 0, NOISY, EVERYWHERE)):
        move = frame.moves[index]
        plain = make_move(origin_of(move), target_of(move), PLAIN)
        if wins_at_least(position, plain, 0 if is_promotion(move) else 1):
            return False
    return not position.checkers


@entry
def _mark(address: int, squares: int, count: int, marks: int) -> None:
    for index in range(count):
        store_word(marks + 8 * index, _is_quiet(state_at(address), squares + 64 * index))
