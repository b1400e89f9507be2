import math

import chess
import pytest
from chess.engine import Limit
from hypothesis import given
from hypothesis import strategies as st

from agentchess.chess.minds.lookahead.bids import Bid
from agentchess.chess.minds.lookahead.clock import INLINE, allowance, patience


@given(st.floats(0.001, 10_000), st.floats(0, 100), st.none() | st.integers(0, 100))
def test_some_time_is_always_left_on_the_clock(left, increment, moves):
    limit = Limit(white_clock=1e6, black_clock=left, black_inc=increment, remaining_moves=moves)
    soft, hard = allowance(limit, chess.BLACK, INLINE)
    assert 0 < soft < hard < left


def test_a_long_fast_game_is_not_lost_even_if_every_move_takes_all_that_it_may():
    left, overhead = 1.0, 0.008
    for _ in range(300):
        left -= allowance(Limit(white_clock=left, white_inc=0.01), chess.WHITE, INLINE).hard + overhead
        assert left > 0
        left += 0.01


def test_an_increment_and_a_near_time_control_both_allow_more():
    def soft(**more):
        return allowance(Limit(white_clock=60, **more), chess.WHITE, INLINE).soft

    assert soft() < soft(white_inc=1) < soft(remaining_moves=5) < soft(remaining_moves=1)


def test_a_time_for_the_move_is_used_in_full_unless_the_clock_is_shorter():
    assert allowance(Limit(time=2), chess.WHITE, INLINE) == (math.inf, pytest.approx(2, abs=0.01))
    assert allowance(Limit(time=2, white_clock=1), chess.WHITE, INLINE).hard < 1
    assert allowance(Limit(depth=3), chess.WHITE, INLINE) == (math.inf, math.inf)


def test_doubt_earns_more_time():
    steady = [Bid(chess.Move.from_uci("e2e4"), 20, "exact", depth, (), 900) for depth in range(1, 9)]
    usual = patience(steady, 1000)
    assert usual < 1
    assert patience(steady, 3000) > usual
    assert patience([*steady, steady[-1]._replace(score=-40)], 1000) > usual
    assert patience([*steady, steady[-1]._replace(move=chess.Move.from_uci("d2d4"))], 1000) > usual
