from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.core.support.errors import InputError
from agentchess.risk import conflict
from agentchess.risk.dice import losses
from agentchess.risk.odds import grid
from agentchess.risk.tables import path_odds, win_chance, win_chances
from tests.risk.boards import at, play, position


@pytest.mark.parametrize(
    ("dice", "of", "attacker_wins", "defender_wins", "one_each"),
    [
        ((1, 1), 36, 15, 21, 0),
        ((2, 1), 216, 125, 91, 0),
        ((3, 1), 1296, 855, 441, 0),
        ((1, 2), 216, 55, 161, 0),
        ((2, 2), 1296, 295, 581, 420),
        ((3, 2), 7776, 2890, 2275, 2611),
    ],
)
def test_the_thesis_tables_3_3_and_3_4(dice, of, attacker_wins, defender_wins, one_each):
    stake = min(dice)
    counts = {(0, stake): attacker_wins, (stake, 0): defender_wins, (1, 1): one_each}
    assert losses(*dice) == {lost: Fraction(count, of) for lost, count in counts.items() if count}


def test_the_thesis_table_3_5():
    printed = [
        [100.00, 0, 29.26, 0, 8.56, 0, 3.84],
        [0, 33.58, 0, 19.65, 0, 8.52, 6.35],
        [37.17, 0, 33.02, 0, 18.21, 2.17, 9.78],
        [0, 24.96, 0, 25.69, 0, 13.97, 10.41],
        [13.81, 4.70, 22.25, 7.57, 15.35, 10.02, 5.85],
        [9.11, 12.38, 14.68, 14.54, 8.88, 4.18, 0],
    ]
    assert 100 * np.array(grid(6, 5))[::-1, ::-1] == pytest.approx(np.array(printed), abs=0.005)


@given(st.integers(1, 30), st.integers(1, 30))
def test_the_ends_of_a_conflict_add_up_and_the_tables_agree(attackers, defenders):
    odds = conflict(attackers, defenders)
    assert odds.win + sum(odds.defenders_left.values()) == pytest.approx(1)
    assert win_chance(attackers, defenders) == pytest.approx(odds.win)
    assert win_chances(np.array([attackers]), np.array([defenders])) == pytest.approx([odds.win])


def test_a_path_leaves_one_army_in_each_country():
    first = conflict(9, 3).attackers_left
    then = {left: conflict(left - 1, 2) for left in first if left > 1}
    chance = sum(first[left] * odds.win for left, odds in then.items())
    mean = sum(first[left] * end * p for left, odds in then.items() for end, p in odds.attackers_left.items())
    assert np.ravel(path_odds([(3, 2)], 9, 9)) == pytest.approx([chance, mean / chance], rel=1e-5)


def test_beyond_the_tables_the_odds_are_near():
    assert win_chance(150, 160) == pytest.approx(conflict(150, 160).win, abs=0.06)
    assert path_odds([(160,)], 150, 150)[0][0, 0] == pytest.approx(conflict(150, 160).win, abs=0.08)


def test_the_dice_of_a_game_follow_the_odds():
    board, wins = position({"alaska": 1}), 0
    for _ in range(3000):
        board.__dict__.update(vars(position({"alaska": 7}, {"alberta": 5})), _chance=board._chance)
        wins += play(board, "attack alaska alberta").owners[at("alberta")] == 0
    assert wins / 3000 == pytest.approx(conflict(6, 5).win, abs=0.025)


@pytest.mark.parametrize("armies", [(0, 1), (1, 0), (1001, 1)])
def test_odds_have_limits(armies):
    with pytest.raises(InputError, match="1 to 1,000"):
        conflict(*armies)
