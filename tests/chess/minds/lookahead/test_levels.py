import chess
import pytest

from agentchess import Engine
from agentchess.chess.minds.lookahead.levels import LEVELS

# The knight on d5 looks free, but the bishop on a2 guards it from afar, and backwards.
POISONED = "6k1/p4ppp/8/3n4/8/8/b4PPP/3R2K1 w - - 0 1"
HANGING_QUEEN = "6k1/p4ppp/8/3q4/4P3/8/5PPP/R5K1 w - - 0 1"


def choices(level, fen, seeds):
    moves = []
    with Engine(f"lookahead:level={level},hash=1") as engine:
        for engine.seed in seeds:
            engine.new_game()
            moves.append(engine.decide(chess.Board(fen)).move.uci())
    return moves


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_keeps_to_its_nodes(level):
    with Engine(f"lookahead:level={level}") as engine:
        effort = engine.decide(chess.Board()).effort
    assert 0 < effort.nodes < LEVELS[level].nodes + 50
    assert effort.depth <= LEVELS[level].depth


def test_the_seed_fixes_a_weak_level_s_mistakes():
    moves = choices(1, chess.STARTING_FEN, range(10))
    assert moves == choices(1, chess.STARTING_FEN, range(10))
    assert len(set(moves)) > 2


def test_a_beginner_overlooks_a_distant_defender_but_takes_a_queen():
    assert 0 < choices(1, POISONED, range(20)).count("d1d5") < 20
    assert "d1d5" not in choices(6, POISONED, range(10))
    assert set(choices(1, HANGING_QUEEN, range(20))) == {"e4d5"}
