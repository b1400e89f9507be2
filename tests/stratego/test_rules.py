import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.core.game import IllegalAction
from agentchess.core.record import Reason, Record
from agentchess.stratego.board import DIRECTIONS, Move
from agentchess.stratego.game import Stratego
from agentchess.stratego.percept import perceive
from agentchess.stratego.pieces import BLUE, RED
from agentchess.stratego.points import competition_points
from agentchess.stratego.position import IllegalMove, Position
from agentchess.stratego.setups import PRESETS, shuffled_setup
from tests.stratego.positions import play, state_with

RESERVES = " r7@00 b7@99"


@pytest.mark.parametrize(
    ("attacker", "defender", "verdict", "survivor"),
    [
        ("1", "2", "KILLS", RED),
        ("9", "8", "DIES", BLUE),
        ("4", "4", "BOTHDIE", None),
        ("s", "1", "KILLS", RED),
        ("1", "s", "KILLS", RED),
        ("s", "9", "DIES", BLUE),
        ("8", "B", "KILLS", RED),
        ("1", "B", "DIES", BLUE),
    ],
)
def test_a_fight(attacker, defender, verdict, survivor):
    state = play(state_with(f"r{attacker}@44 b{defender}@45" + RESERVES), "4 4 DOWN")
    assert str(state.history[0]) == f"4 4 DOWN {verdict} {attacker} {defender}"
    left = state.position.board[54]
    assert (left and left.side, state.position.board[44]) == (survivor, None)
    assert left is None or state.observe(1 - survivor).board[54] == left


def test_a_scout_runs_and_strikes_and_is_known_by_it():
    state = state_with("r9@40 r6@50 b3@47" + RESERVES)
    targets = {move.target for move in state.observe(RED).moves if move.source == 4}
    assert targets == {1, 2, 3, 14, 24, 34, 44, 54, 64, 74}
    play(state, "4 0 DOWN", "9 9 UP")
    assert state.observe(BLUE).board[14].rank is None
    play(state, "4 1 DOWN 2")
    assert str(state.observe(BLUE).board[34].rank) == "scout"


@pytest.mark.parametrize(
    ("pieces", "move", "places", "reason", "points"),
    [
        ("rs@44 bF@45 b1@99", "4 4 DOWN", (1, 2), "flag captured", (0.3, 0.1)),
        ("r1@44 b2@45 bB@99", "4 4 DOWN", (1, 2), "no mobile piece", (0.3, 0.1)),
        ("r1@44 bB@45 b9@99", "4 4 DOWN", (2, 1), "no mobile piece", (0.1, 0.3)),
        ("r1@44 b1@45", "4 4 DOWN", (1, 1), "no mobile piece", (0.2, 0.2)),
        ("r1@44 b1@99 bB@89 bB@98", "4 4 DOWN", (1, 2), "no legal move", (0.3, 0.0)),
        (RESERVES, Reason.RESIGNATION, (2, 1), "resignation", (0.0, 0.3)),
        (RESERVES, Reason.HANG, (2, 1), "hang", (-0.1, 0.2)),
    ],
)
def test_an_ending_and_its_points(pieces, move, places, reason, points):
    state = state_with(pieces)
    if isinstance(move, Reason):
        state.penalize(RED, move)
    else:
        play(state, move)
    assert (state.outcome[:2], state.to_act) == ((places, reason), None)
    record = Record("", 1, ("a", "b"), None, 0, (None,) * 2, (), (), "", state.outcome, (), "")
    assert (competition_points(record, RED), competition_points(record, BLUE)) == points


def test_the_turn_limit_counts_as_the_managers_does():
    state = play(state_with(RESERVES, max_turns=3), "0 0 DOWN", "9 9 UP", "0 1 DOWN")
    assert (state.outcome, state.observe(BLUE).plies_left) == (None, 1)
    assert play(state, "9 8 UP").outcome[:2] == ((1, 1), "turn limit")


def test_setups_are_judged_together():
    state = Stratego().start()
    state.penalize(RED, Reason.ILLEGAL)
    assert state.to_act == BLUE
    state.penalize(BLUE, Reason.ILLEGAL)
    assert state.outcome.places == (1, 1)
    state = Stratego().start()
    state.penalize(RED, Reason.ILLEGAL)
    state.apply(PRESETS["corner"])
    assert state.outcome.places == (2, 1)


@pytest.mark.parametrize(
    ("moves", "allowed"),
    [
        (["4 0 DOWN", "4 1 UP", "4 0 DOWN", "4 1 UP"], False),
        (["4 0 DOWN 3", "4 3 UP 2", "4 1 DOWN 4", "4 5 UP 5"], False),
        (["4 0 DOWN 3", "4 3 UP 2", "4 1 DOWN 4", "4 5 UP 2"], True),
        (["4 0 DOWN", "4 1 UP", "4 0 DOWN", "4 1 LEFT"], True),
        (["4 0 DOWN", "4 1 UP", "0 0 DOWN", "4 0 DOWN"], True),
        (["4 0 RIGHT", "5 0 LEFT", "4 0 RIGHT", "5 0 LEFT 2"], False),
    ],
)
@pytest.mark.parametrize("two_square", [False, True])
def test_the_two_square_rule(moves, allowed, two_square):
    state = state_with("r9@40" + RESERVES, two_square=two_square)
    for y, move in zip((9, 8, 7), moves, strict=False):
        play(state, move, f"9 {y} UP")
    last = Stratego().read_action(state, moves[-1])
    assert (last in state.observe(RED).moves) == (allowed or not two_square)
    if two_square and not allowed:
        with pytest.raises(IllegalAction, match="same two squares"):
            state.apply(last)


@pytest.mark.parametrize("move", [Move(0, 11), Move(0, 0), Move(0, -10), Move(100, 90), PRESETS["wall"]])
def test_what_is_no_move_is_refused(move):
    with pytest.raises(IllegalAction):
        state_with("r9@00 b7@99").apply(move)


def routes(position, side):
    for y, x, direction in itertools.product(range(10), range(10), DIRECTIONS):
        for steps in range(1, 10):
            try:
                yield position.route(side, x, y, direction, steps)
            except IllegalMove:
                break


@settings(max_examples=4)
@given(seed=st.integers(0, 2**31), two_square=st.booleans())
def test_the_news_tells_a_side_all_that_it_may_know_and_both_judges_of_a_move_agree(seed, two_square):
    dice, state = random.Random(seed), Stratego(two_square, 200).start()
    state.apply(setup := shuffled_setup(dice))
    state.apply(shuffled_setup(dice))
    known = Position(two_square=two_square)
    known.place(RED, setup.on_board(RED))
    known.place(BLUE, [None] * 40)
    while state.to_act is not None:
        percept = state.observe(state.to_act)
        if percept.ply % 25 == 0:
            assert sorted(routes(state.position, state.to_act)) == sorted(percept.moves)
            assert perceive(known, RED, percept.ply, percept.plies_left) == state.observe(RED)
            hidden = [each for each in state.position.board if each and each.side and not each.revealed]
            assert sorted(percept.unrevealed(BLUE).elements()) == sorted(each.rank for each in hidden)
        state.apply(dice.choice(percept.moves))
        known.enact(state.history[-1])
