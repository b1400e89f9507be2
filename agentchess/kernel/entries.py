"""The compiled functions that Python calls. Each takes an array of one `State`, the cheapest to pass."""

from pathlib import Path
from typing import Any

import numba
import numpy as np

from agentchess.kernel.bitboards import EVERYWHERE
from agentchess.kernel.draws import is_draw
from agentchess.kernel.evaluation import gather_opinions
from agentchess.kernel.generation import ALL, generate, is_legal
from agentchess.kernel.intrinsics import copy_record, first, rest
from agentchess.kernel.jit import compiled, entry
from agentchess.kernel.nodes import descend, extend_line
from agentchess.kernel.position import find_checks_and_pins, offer_en_passant, play, toggle, toggle_castling
from agentchess.kernel.records import Array
from agentchess.kernel.search import search
from agentchess.kernel.selectivity import reduction_for
from agentchess.kernel.state import PLIES, State
from agentchess.kernel.tables import tables
from agentchess.kernel.terms import BLACK, FIFTY_MOVES, KING, NO_MOVE, NO_SCORE, PAWN, WHITE, Move
from agentchess.kernel.transposition import found_move, look_up


@entry
def set_up(states: Array[State]) -> None:
    """Builds the root from the bitboards, turn, en passant square and clock left in the next position."""
    state = states[0]
    root, sketch = state.positions[0], state.positions[1]
    copy_record(root, state.positions[-1])  # which is never written
    for side in (WHITE, BLACK):
        for kind in range(PAWN, KING + 1):
            squares = sketch.sides[side] & sketch.kinds[kind]
            while squares:
                toggle(root, side, kind, first(squares))
                squares = rest(squares)
    toggle_castling(root, sketch.castling)
    root.turn, root.clock = sketch.turn, sketch.clock
    root.key ^= tables().turn_key if root.turn == BLACK else 0
    if sketch.en_passant:
        offer_en_passant(root, sketch.en_passant)
    find_checks_and_pins(root)
    state.keys[FIFTY_MOVES] = root.key
    for ply in range(PLIES):
        state.frames[ply].standing, state.frames[ply].excluded = NO_SCORE, NO_MOVE
    state.no_pass_before = 0


@entry
def advance(states: Array[State], move: Move) -> None:
    """Plays a move of the game: the position after it becomes the root."""
    state = states[0]
    play(state.positions[0], state.positions[1], move)
    copy_record(state.positions[0], state.positions[1])
    for index in range(FIFTY_MOVES):
        state.keys[index] = state.keys[index + 1]
    state.keys[FIFTY_MOVES] = state.positions[0].key


@entry
def list_moves(states: Array[State], square: int) -> int:
    """Puts the moves of the piece on a square into the root's frame, and returns their number."""
    return generate(states[0].positions[0], states[0].frames[0], 0, ALL, 1 << square)


@entry
def search_move(states: Array[State], move: Move, number: int, depth: int, alpha: int, beta: int) -> int:
    """Searches the root's `number`th move. If it scores inside the window, its line is in the root's frame."""
    state = states[0]
    state.horizon, state.stopped = depth, False
    descend(state, 0, move)
    cut = beta - alpha == 1
    reduction = reduction_for(state, 0, move, number, depth, True, False, True) if number > 1 else 0
    if reduction:
        score = -search(state, 1, depth - 1 - reduction, -beta, -alpha, cut)
        if score <= alpha:
            return score
    score = -search(state, 1, depth - 1, -beta, -alpha, cut)
    extend_line(state, 0, move)
    return score


@entry
def recall_line(states: Array[State], move: Move, longest: int) -> None:
    """Puts into the root's frame the play that the table expects after a move."""
    state = states[0]
    root, ply = state.frames[0], 0
    while move != NO_MOVE and ply < longest and is_legal(state.positions[ply], state.frames[ply], move):
        root.line[ply] = move
        play(state.positions[ply], state.positions[ply + 1], move)
        ply += 1
        state.keys[FIFTY_MOVES + ply] = state.positions[ply].key
        move = NO_MOVE if is_draw(state, ply) else found_move(look_up(state, state.positions[ply].key))
    root.line_length = ply


@entry
def appraise(states: Array[State]) -> int:
    return gather_opinions(states[0], 0)


@compiled
def _count_leaves(state: State, ply: int, depth: int) -> int:
    position, frame = state.positions[ply], state.frames[ply]
    end = generate(position, frame, 0, ALL, EVERYWHERE)
    if depth == 1:
        return end
    leaves = 0
    for index in range(end):
        play(position, state.positions[ply + 1], frame.moves[index])
        leaves += _count_leaves(state, ply + 1, depth - 1)
    return leaves


@entry
def perft(states: Array[State], depth: int) -> int:
    return _count_leaves(states[0], 0, depth)


ENTRIES: tuple[Any, ...] = (set_up, advance, list_moves, search_move, recall_line, appraise, perft)


def load(folder: Path | None) -> None:
    """Takes the machine code from a folder, compiling and saving there whatever it lacks."""
    states = numba.typeof(np.empty(0, State.dtype()))  # type: ignore[no-untyped-call]
    config: Any = numba.config
    users_own, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        for function in ENTRIES:
            if folder is not None:
                function.enable_caching()
            function.compile((states, *[numba.int64] * (function.py_func.__code__.co_argcount - 1)))
            function.disable_compile()
    finally:
        config.CACHE_DIR = users_own
