"""The compiled functions that Python calls. Each takes the address of a `State`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from agentchess.chess.kernel.bishop_and_knight import solution_at, solve
from agentchess.chess.kernel.bitboards import EVERYWHERE
from agentchess.chess.kernel.draws import is_draw
from agentchess.chess.kernel.intrinsics import copy_struct, first, rest, struct_finder
from agentchess.chess.kernel.jit import compiled, entry, inlined, make_ready
from agentchess.chess.kernel.mate_in_two import MATE_IN_TWO, every_reply_is_mated
from agentchess.chess.kernel.movegen import ALL, generate, is_legal
from agentchess.chess.kernel.network.evaluation import evaluate, placement_of
from agentchess.chess.kernel.nodes import descend, evaluation_of, static_eval_of, update_pv
from agentchess.chess.kernel.position import (
    find_checks_and_pins,
    offer_en_passant,
    play,
    toggle,
    toggle_castling,
)
from agentchess.chess.kernel.search import search
from agentchess.chess.kernel.selectivity import late_move_reduction
from agentchess.chess.kernel.state import LOOK_BACK, PLIES, State
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import (
    BLACK,
    FIFTY_MOVES,
    INFINITE,
    KING,
    MATE,
    NO_MOVE,
    NO_SCORE,
    PAWN,
    WHITE,
    Move,
)
from agentchess.chess.kernel.threats import find_threats
from agentchess.chess.kernel.transposition import BUCKET_BYTES, NOTHING, entry_move, probe

state_at: Callable[[int], State] = struct_finder(State.dtype())


@entry
def begin(
    address: int,
    network_address: int,
    solution_address: int,
    table_address: int,
    table_bytes: int,
    stop_address: int,
    nodes: int,
) -> None:
    """The last to use this state may have been another process, where the addresses differ."""
    state = state_at(address)
    state.network_address, state.solution_address = network_address, solution_address
    state.table_address, state.table_buckets = table_address, table_bytes // BUCKET_BYTES
    state.stop_address, state.node_limit = stop_address, state.nodes + nodes
    state.seldepth, state.stopped = 0, False


@entry
def set_up(address: int, age: int) -> None:
    """Builds the root from the bitboards, turn, en passant square and clock left in the next position."""
    state = state_at(address)
    root, given = state.positions[0], state.positions[1]
    copy_struct(root, state.positions[PLIES - 1])  # which is never written
    for side in (WHITE, BLACK):
        for kind in range(PAWN, KING + 1):
            squares = given.sides[side] & given.kinds[kind]
            while squares:
                toggle(root, side, kind, first(squares))
                squares = rest(squares)
    toggle_castling(root, given.castling)
    root.turn, root.clock = given.turn, given.clock
    root.key ^= tables().turn_key if root.turn == BLACK else 0
    if given.en_passant:
        offer_en_passant(root, given.en_passant)
    find_checks_and_pins(root)
    state.keys[FIFTY_MOVES] = root.key
    for ply in range(-LOOK_BACK, PLIES):
        state.frames[ply].static_eval, state.frames[ply].excluded = NO_SCORE, NO_MOVE
        state.frames[ply].verifying = False
    state.no_null_move_before, state.age = 0, age


@entry
def advance(address: int, move: Move) -> None:
    """Plays a move of the game: the position after it becomes the root."""
    state = state_at(address)
    play(state.positions[0], state.positions[1], move)
    copy_struct(state.positions[0], state.positions[1])
    for index in range(FIFTY_MOVES):
        state.keys[index] = state.keys[index + 1]
    state.keys[FIFTY_MOVES] = state.positions[0].key


@entry
def list_moves(address: int, origins: int) -> int:
    """Puts the moves of the pieces on some squares into the root's frame, and returns their number."""
    return generate(state_at(address).positions[0], state_at(address).frames[0], 0, ALL, origins)


@inlined
def _prepare_root(state: State) -> None:
    """What `search` would have left in the root's frame for the next plies."""
    position, frame = state.positions[0], state.frames[0]
    frame.static_eval = NO_SCORE
    if not position.checkers:
        frame.static_eval = static_eval_of(state, 0, evaluation_of(state, 0, NOTHING))
    find_threats(position, frame)
    state.frames[1].cutoffs = state.frames[2].cutoffs = 0


@entry
def search_move(address: int, move: Move, number: int, depth: int, alpha: int, beta: int) -> int:
    """Searches the root's `number`th move, and leaves its line in the root's frame. NO_SCORE if stopped."""
    state = state_at(address)
    state.root_depth = depth
    alpha, beta = max(alpha, -INFINITE), min(beta, INFINITE)
    _prepare_root(state)
    descend(state, 0, move)
    if depth >= MATE_IN_TWO and not state.misjudgement and every_reply_is_mated(state):
        update_pv(state, 0, move)
        return MATE - MATE_IN_TWO
    score, cut_node = beta, beta - alpha == 1
    reduction = late_move_reduction(state, 0, move, number, depth, True, False, True) if number > 1 else 0
    if reduction:
        score = -search(state, 1, depth - 1 - reduction, -beta, -alpha, cut_node)
    if score > alpha:
        score = -search(state, 1, depth - 1, -beta, -alpha, cut_node)
    update_pv(state, 0, move)
    return NO_SCORE if state.stopped else score


@entry
def recall_line(address: int, move: Move, longest: int) -> None:
    """Puts into the root's frame the play that the table expects after a move."""
    state = state_at(address)
    root, ply = state.frames[0], 0
    while move != NO_MOVE and ply < longest and is_legal(state.positions[ply], state.frames[ply], move):
        root.line[ply] = move
        play(state.positions[ply], state.positions[ply + 1], move)
        ply += 1
        state.keys[FIFTY_MOVES + ply] = state.positions[ply].key
        move = NO_MOVE if is_draw(state, ply) else entry_move(probe(state, state.positions[ply].key))
    root.line_length = ply


@entry
def appraise(address: int, square: int) -> int:
    """The placement of the piece on a square; or, for -1, the root's evaluation.

    One entry does both, as each entry that evaluates takes seconds to compile.
    """
    state = state_at(address)
    return evaluate(state, 0) if square < 0 else placement_of(state, square)


@entry
def solve_bishop_and_knight(address: int) -> None:
    solve(solution_at(address))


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
def perft(address: int, depth: int) -> int:
    return _count_leaves(state_at(address), 0, depth)


ENTRIES: tuple[Any, ...] = (
    begin,
    set_up,
    advance,
    list_moves,
    search_move,
    recall_line,
    appraise,
    solve_bishop_and_knight,
    perft,
)


def load(folder: Path | None) -> None:
    """Takes the machine code from a folder, compiling and saving there whatever it lacks."""
    for function in ENTRIES:
        make_ready(function, folder)
