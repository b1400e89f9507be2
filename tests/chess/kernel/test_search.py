import random

import chess
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from agentchess.chess.kernel.correction import GRAIN
from agentchess.chess.kernel.draws import can_repeat
from agentchess.chess.kernel.entries import state_at
from agentchess.chess.kernel.jit import entry, make_ready
from agentchess.chess.kernel.memory import STATE_BYTES, fullness, private_memory
from agentchess.chess.kernel.nodes import descend
from agentchess.chess.kernel.notation import decode, encode, game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import INFINITE, MAX_DEPTH
from tests.games import random_position

positions = st.builds(random_position, st.integers(0, 10_000), st.integers(0, 120))
E4 = encode(chess.Board(), chess.Move.from_uci("e2e4"))


def searcher_at(board, *memory):
    searcher = Searcher(*memory)
    searcher.set_up(game_of(board))
    return searcher


@given(positions)
def test_lines_are_legal_even_when_every_position_shares_one_bucket(board):
    assume(not board.is_game_over())
    searcher, move = searcher_at(board), encode(board, next(iter(board.legal_moves)))
    assert abs(searcher.search(move, 5, -INFINITE, INFINITE)) < INFINITE
    for line in (searcher.line(), searcher.recall(move, 20)):
        assert line[0] == move
        board.variation_san([decode(code, board.chess960) for code in line])


def test_a_search_gives_up_at_its_node_limit(at):
    searcher = at(chess.Board())
    searcher.begin(5000)
    assert searcher.search(E4, MAX_DEPTH, -INFINITE, INFINITE) is None
    assert searcher.gave_up
    assert 5000 <= searcher.nodes < 5020


def test_a_search_gives_up_at_its_flag(at):
    searcher = at(chess.Board())
    searcher.begin(flags=bytearray([0, 1]), stop=1)
    assert searcher.search(E4, MAX_DEPTH, -INFINITE, INFINITE) is None
    searcher.begin(flags=bytearray([0, 1]), stop=0)
    assert searcher.search(E4, 3, -INFINITE, INFINITE) is not None


def test_one_searcher_gains_from_what_another_left_in_the_table():
    table = private_memory(1 << 20)
    first, second = (searcher_at(chess.Board(), table, private_memory(STATE_BYTES)) for _ in range(2))
    assert fullness(table, 0) == 0
    score = first.search(E4, 10, -INFINITE, INFINITE)
    alone = searcher_at(chess.Board(), private_memory(1 << 20))
    for each in (second, alone):
        assert each.search(E4, 9, score - 50, score - 49) > score - 50
    assert second.nodes < alone.nodes / 5
    assert fullness(table, 0) > fullness(table, 1) == 0


def best_score(board, depth):
    searcher = searcher_at(board)
    return max(searcher.search(move, depth, -INFINITE, INFINITE) for move in searcher.moves())


@pytest.mark.parametrize("rank", ["R7", "Q7"])
@pytest.mark.parametrize("prey", ["8/8/8/8/8/3BKN2/{}/7k", "7k/8/8/8/8/3BKN2/{}/8", "8/1k6/8/8/8/3BKN2/{}/8"])
def test_a_lone_king_s_hunter_gains_nothing_by_losing_a_piece(prey, rank):
    with_it, without = (best_score(chess.Board(f"{prey.format(each)} w - -"), 1) for each in (rank, "8"))
    assert with_it > without


def test_a_search_s_corrections_are_added_to_later_evaluations():
    state, scores = private_memory(STATE_BYTES), []
    corrections = np.frombuffer(state, State.dtype(), 1)["corrections"]
    searcher_at(chess.Board(), None, state).search(E4, 10, -INFINITE, INFINITE)
    assert -1024 <= corrections.min() < 0 < corrections.max() <= 1024
    for each in (0, 25 * GRAIN):
        corrections[:] = each
        scores.append(searcher_at(chess.Board(), None, state).search(E4, 1, -INFINITE, INFINITE))
    assert scores[0] - scores[1] == 150  # Six likenesses of 25 centipawns each, in favour of the replier.


@given(positions)
def test_the_threats_are_the_squares_that_the_enemy_attacks(board):
    assume(not board.is_game_over())
    state, move = private_memory(STATE_BYTES), next(iter(board.legal_moves))
    searcher_at(board, None, state).search(encode(board, move), 2, -INFINITE, INFINITE)
    board = board.copy()
    board.push(move)
    assume(not board.is_game_over(claim_draw=True))
    found = np.frombuffer(state, State.dtype(), 1)["frames"][0][1]["threats"]
    attacked = [square for square in chess.SQUARES if board.is_attacked_by(not board.turn, square)]
    assert chess.SquareSet(int(found) % 2**64) == chess.SquareSet(attacked)


def test_the_root_leaves_its_evaluation_and_threats_to_the_next_plies_and_no_old_cutoffs():
    board, state = chess.Board("4k3/8/8/3p4/8/8/8/R3K3 w - - 0 1"), private_memory(STATE_BYTES)
    searcher, frames = searcher_at(board, None, state), np.frombuffer(state, State.dtype(), 1)["frames"][0]
    frames["cutoffs"] = 1000
    searcher.search(searcher.moves()[0], 1, -INFINITE, INFINITE)
    assert frames[0]["static_eval"] == searcher.evaluation()
    assert frames[0]["threats"] == board.attacks_mask(chess.D5) | board.attacks_mask(chess.E8)
    assert not frames["cutoffs"][1:3].any()


@entry
def descend_and_ask(address, ply, move):
    descend(state_at(address), ply, move)
    return can_repeat(state_at(address), ply + 1)


def test_an_upcoming_repetition_is_a_move_back_to_a_position_of_the_search():
    make_ready(descend_and_ask, None)
    dice, answers = random.Random(0), []
    for _ in range(60):
        board, state = chess.Board("k7/p7/P7/8/8/7p/6NP/1b5K w - - 0 1"), State.allocate()
        searcher_at(board, None, state)
        seen = []
        while len(seen) < 30 and not board.is_game_over():
            move = dice.choice(list(board.legal_moves))
            answers.append(descend_and_ask(state.ctypes.data, len(seen), encode(board, move)))
            board.push(move)
            reached = []
            for reply in board.legal_moves:
                board.push(reply)
                reached.append(board.epd())
                board.pop()
            assert answers[-1] == any(each in seen for each in reached), board.move_stack
            seen.append(board.epd())
    assert sum(answers) > 20
