"""What holds for every built-in mind."""

import chess
import pytest
from chess.engine import Limit

from agentchess import Decision, Engine

MINDS = [
    "classic",
    "auction",
    "rules",
    "consensus",
    "greedy",
    "random",
    "lookahead:hash=1",
    "lookahead:level=1,hash=1",
]


@pytest.mark.parametrize("mind", MINDS)
@pytest.mark.parametrize(
    "fen",
    [
        "rnbqkbnr/pppppppp/8/8/8/4N3/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "4k3/pppppppp/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1",
        "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1",
        "rnbqkbnr/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "qqqqkqqq/qqqqqqqq/qqqq4/8/8/4QQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 1",
    ],
)
def test_any_material_is_played(mind, fen):
    board = chess.Board(fen)
    with Engine(mind, seed=1) as engine:
        decision = engine.decide(board, Limit(nodes=2000))
        assert len(engine.roster(chess.WHITE)) == board.occupied_co[chess.WHITE].bit_count()
    assert decision.move in board.legal_moves
    assert decision.choice.exact
    assert decision.explain(decision.choice).summary


@pytest.mark.parametrize("mind", ["classic", "auction", "greedy", "rules:radius=0", "rules:choose=hierarchy"])
@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"])
def test_a_mind_says_when_chance_chose_its_move(mind, fen):
    with Engine(mind, seed=1) as engine:
        decision = engine.decide(chess.Board(fen))
    said = [each.move for each in decision.ranking if "by chance" in decision.explain(each).summary]
    assert said == ([decision.move] if len(decision.tied) > 1 else [])
    assert {each.score for each in decision.ranking if each.move in decision.tied} == {decision.choice.score}


def test_classic_s_first_move_is_one_of_twenty_and_a_capture_is_no_tie():
    with Engine("classic", seed=1) as engine:
        first = Decision.from_record(engine.decide(chess.Board()).to_record())
        capture = engine.decide(chess.Board("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"))
    assert first.explain(first.choice).summary.endswith("= 0. Chosen by chance from 20 moves that tie")
    assert "chance" not in capture.explain(capture.choice).summary
