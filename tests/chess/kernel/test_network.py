import platform
import random
import re
import subprocess
import sys

import chess
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.chess.kernel.memory import STATE_BYTES
from agentchess.chess.kernel.network.shape import MAX_OUTPUT, MAX_TERM, MAX_WIDTH
from agentchess.chess.kernel.network.weights import BUILTIN, image, read_weights
from agentchess.chess.kernel.notation import encode, game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import INFINITE
from tests.games import random_position, rare_or_random_move, start
from tests.networks import plain_evaluation, random_weights

positions = st.builds(random_position, st.integers(0, 10_000), st.integers(0, 120))
SHIPPED = read_weights()
NINE_QUEENS = "rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w - - 0 1"
CASTLES_AND_PROMOTES = "r3k2r/1P2p1P1/8/3P4/4p3/8/1p1P2p1/R3K2R w KQkq - 0 1"


def searcher_at(board, weights=None, state=None):
    searcher = Searcher(None, state, weights and bytearray(image(weights)))
    searcher.set_up(game_of(board))
    return searcher


def test_the_built_in_network_is_under_eight_megabytes():
    assert BUILTIN.stat().st_size < 8_000_000


def test_the_sums_follow_games_with_every_kind_of_move():
    seen = set()
    for seed in range(24):
        board = chess.Board(CASTLES_AND_PROMOTES) if seed % 4 == 0 else start(seed)
        dice, weights = random.Random(seed), random_weights(seed, (1, 4, 8)[seed % 3], 64 * (1 + seed % 2))
        searcher = searcher_at(board, weights)
        while not board.is_game_over() and len(board.move_stack) < 80:
            assert searcher.evaluation() == plain_evaluation(weights, board), board.fen()
            move = rare_or_random_move(board, dice)
            if board.is_castling(move):
                seen.add("Chess960 castling" if board.chess960 else "castling")
            seen.add(
                "en passant" if board.is_en_passant(move) else "promotion" if move.promotion else "plain"
            )
            searcher.advance(encode(board, move))
            board.push(move)
    assert seen == {"plain", "castling", "Chess960 castling", "en passant", "promotion"}


@pytest.mark.parametrize("seed", range(8))
def test_every_sum_that_a_search_leaves_equals_a_full_refresh(seed):
    """A search is stopped at many places, and what it holds at each ply is worked out again."""
    board = chess.Board(CASTLES_AND_PROMOTES) if seed % 4 == 0 else random_position(seed, 12)
    weights, state = random_weights(seed, output=8), bytearray(STATE_BYTES)
    searcher, state = searcher_at(board, weights, state), np.frombuffer(state, State.dtype())[0]
    dice, depths = random.Random(seed), set()
    for _ in range(60):
        searcher.begin(dice.randint(1, 400))
        searcher.search(encode(board, rare_or_random_move(board, dice)), 6, -INFINITE, INFINITE)
        current = state["summed"] == state["positions"]["key"][:, None]
        for ply, side in np.argwhere(current & (state["summed"] != 0)).tolist():
            position = state["positions"][ply]
            ours, turned = int(position["sides"][side]), 56 * side
            men = {at: kind for at, kind in enumerate(position["squares"].tolist()) if kind}
            (king,) = (at ^ turned for at, kind in men.items() if kind == chess.KING and ours >> at & 1)
            view = turned ^ (7 if king % 8 > 3 else 0)
            features = [64 * (6 * (~ours >> at & 1) + kind - 1) + (at ^ view) for at, kind in men.items()]
            kept = state["sums"].reshape(-1, weights.width)[2 * ply + side]
            assert (kept == weights.terms[weights.zones[king], features].sum(axis=0)).all()
            depths.add(ply)
    assert len(depths) > 5


def test_a_state_left_in_the_middle_of_a_sum_is_taken_up_safely():
    board, state = chess.Board(), bytearray(STATE_BYTES)
    true = searcher_at(board, None, state).evaluation()
    fields = np.frombuffer(state, State.dtype())[0]
    fields["sums"] += 50
    fields["kept_sums"] += 50
    assert searcher_at(board, None, state).evaluation() == true


@given(positions)
def test_the_built_in_network_is_evaluated_as_described(board):
    assert searcher_at(board).evaluation() == plain_evaluation(SHIPPED, board)


@pytest.mark.parametrize("term", [MAX_TERM, -MAX_TERM])
@pytest.mark.parametrize("outputs", [(1, 1), (-1, -1), (1, -1)])
def test_the_largest_weights_do_not_overflow_with_nine_queens_a_side(term, outputs):
    weights, board = random_weights(0, 1, MAX_WIDTH), chess.Board(NINE_QUEENS)
    weights.terms[:] = term
    weights.outputs[:] = MAX_OUTPUT * np.array(outputs)[:, None]
    # With opposite signs the two sides all but cancel, and the small rest is not hidden by the clamp.
    weights.outputs[:, 1, :5] = 0
    assert searcher_at(board, weights).evaluation() == plain_evaluation(weights, board)


def test_nine_queens_win():
    board = chess.Board("7k/6pp/8/8/8/8/QQQQ4/KQQQQQ2 w - - 0 1")
    assert searcher_at(board).evaluation() > 500


@given(positions)
def test_a_position_and_its_colour_mirror_score_the_same(board):
    searcher, mirrored = searcher_at(board), searcher_at(board.mirror())
    assert searcher.evaluation() == mirrored.evaluation()
    for square in board.piece_map():
        assert searcher.worth(square) == mirrored.worth(chess.square_mirror(square))


def test_a_piece_is_worth_about_its_book_value():
    board = chess.Board()
    searcher, book = searcher_at(board), (0, 100, 300, 300, 500, 900)
    for square, piece in board.piece_map(mask=board.occupied & ~board.kings).items():
        assert abs(searcher.worth(square) - book[piece.piece_type]) <= 60


@pytest.mark.parametrize("turn", chess.COLORS)
@pytest.mark.parametrize(
    ("square", "book"), [(chess.G1, 0), (chess.F3, 300), (chess.D4, 100), (chess.D8, 900)]
)
def test_worth_is_book_value_plus_placement(turn, square, book):
    board = chess.Board("r1bq1rk1/pp3ppp/2n1pn2/3p4/1bPP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9")
    board.turn, elsewhere = turn, []
    without = board.copy()
    piece = without.remove_piece_at(square)
    for target in chess.SquareSet(~board.occupied & chess.BB_ALL):
        if not without.is_attacked_by(not piece.color, target) and (book != 100 or 8 <= target < 56):
            moved = without.copy()
            moved.set_piece_at(target, piece)
            elsewhere.append(plain_evaluation(SHIPPED, moved))
    placement = (plain_evaluation(SHIPPED, board) - np.mean(elsewhere)) * (1 if piece.color == turn else -1)
    assert searcher_at(board).worth(square) == pytest.approx(book + placement, abs=1)


@given(positions)
def test_no_piece_is_worth_less_than_half_its_book_value(board):
    searcher = searcher_at(board)
    for square, piece in board.piece_map(mask=board.occupied & ~board.kings).items():
        assert searcher.worth(square) >= (0, 50, 150, 150, 250, 450)[piece.piece_type]


def test_the_built_in_network_holds_a_full_board():
    by_square = np.abs(SHIPPED.terms).reshape(len(SHIPPED.terms), 12, 64, -1).max(axis=1)
    assert by_square.astype(int).sum(axis=1).max() < 2**15
    board = chess.Board("rnbqkbnr/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w - - 0 1")
    searcher = searcher_at(board)
    assert searcher.evaluation() == plain_evaluation(SHIPPED, board)
    assert (searcher.worth(chess.E1), searcher.worth(chess.B1)) == (0, 300)


def test_an_empty_square_has_no_worth():
    with pytest.raises(ValueError, match="no piece"):
        searcher_at(chess.Board()).worth(chess.E4)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the instructions named are x86-64's")
@pytest.mark.parametrize(("processor", "register"), [("haswell", "ymm"), ("x86-64", "xmm")])
def test_the_evaluation_is_compiled_to_vector_instructions(processor, register):
    code = f"""
import os
os.environ.update(NUMBA_CPU_NAME="{processor}", NUMBA_CPU_FEATURES="")
from agentchess.chess.kernel import entries, jit
jit.make_ready(entries.appraise, None)
print(*entries.appraise.inspect_asm().values())
"""
    assembly = subprocess.check_output([sys.executable, "-c", code], text=True)
    for instruction in ("paddw", "psubw", "pmaxsw", "pminsw", "pmullw", "pmaddwd"):
        assert re.search(rf"{instruction}\s.*%{register}", assembly), instruction
