import json
from pathlib import Path

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Engine
from agentchess.chess.bench.plain import plain_scores
from tests.games import random_position

# From an independent implementation of the rule: {"fen": …, "moves": {UCI: [capture, lowest, mean, legal]}}
REFERENCE = [json.loads(line) for line in Path(__file__).with_name("scores.jsonl").read_text().splitlines()]

AFTER_E4_D5 = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"


@pytest.fixture(scope="module")
def engine():
    with Engine(seed=1) as engine:
        yield engine


def verdicts(engine, board):
    return {verdict.move.uci(): verdict for verdict in engine.decide(board).ranking}


def test_every_reference_score(engine):
    assert len(REFERENCE) == 200
    for position in REFERENCE:
        found = verdicts(engine, chess.Board(position["fen"]))
        assert found.keys() == position["moves"].keys(), position["fen"]
        for move, (capture, lowest, mean, legal) in position["moves"].items():
            verdict = found[move]
            assert (verdict.capture, verdict.minimum, verdict.legal) == (capture, lowest, legal)
            assert verdict.mean == pytest.approx(mean, abs=1e-4)
            assert verdict.score == pytest.approx(capture + lowest + mean, abs=1e-4)


@given(seed=st.integers(0, 10_000), plies=st.integers(0, 160))
def test_the_agents_agree_with_the_plain_loop(engine, seed, plies):
    board = random_position(seed, plies)
    ranking = engine.decide(board).ranking
    assert {verdict.move: verdict.score for verdict in ranking} == pytest.approx(plain_scores(board))
    assert [verdict.score for verdict in ranking] == sorted((each.score for each in ranking), reverse=True)


def test_castling_in_chess960_captures_nothing(engine):
    board = chess.Board("1k6/8/8/8/8/8/8/RK5R w HA - 0 1", chess960=True)
    found = verdicts(engine, board)
    assert found["b1a1"].reasons()["opinions"].keys() == {"c1", "d1", "h1"}
    assert found["b1h1"].reasons()["opinions"].keys() == {"a1", "f1", "g1"}
    assert found["b1a1"].capture == found["b1h1"].capture == 0


def test_a_piece_gives_its_reason_in_a_sentence(engine):
    board = chess.Board(AFTER_E4_D5)
    explanation = verdicts(engine, board)["f1b5"].explain(board)
    sentences = {chess.square_name(voice.square): voice.sentence for voice in explanation.voices}
    assert sentences["b5"] == "Bishop b5: I attack the king, which is supported: 20 − 3 = 17"
    assert sentences["e4"] == "Pawn e4: I am attacked: −1"
    assert explanation.summary == "capture 0 + lowest −1 + mean 1 = 0"


def test_the_seed_orders_equal_scores():
    def first_move(seed):
        with Engine(seed=seed) as engine:
            return engine.decide(chess.Board()).move

    assert first_move(5) == first_move(5)
    assert len({first_move(seed) for seed in range(12)}) > 4


@pytest.mark.parametrize("seed", range(5))
def test_a_queen_goes_first_among_equal_promotions(seed):
    with Engine(seed=seed) as engine:
        assert engine.decide(chess.Board("8/P7/8/8/8/7k/8/K7 w - - 0 1")).move.uci() == "a7a8q"


def test_the_best_move_is_dropped_if_it_exposes_the_king(engine):
    decision = engine.decide(chess.Board("4r1k1/8/8/8/3q4/8/4N3/4K3 w - - 0 1"))
    assert [each.legal for each in decision.ranking if each.move.uci() == "e2d4"] == [False]
    assert decision.move == next(each.move for each in decision.ranking if each.legal)
    assert decision.move in decision.board.legal_moves
