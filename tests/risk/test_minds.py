"""The opponents, and what every mind must do."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.core.game import check_record
from agentchess.core.referee.live import LiveGame
from agentchess.risk.actions import Attack, EndTurn, MoveIn, Place
from agentchess.risk.minds.catalogue import MINDS, OPPONENTS
from agentchess.risk.percept import Phase
from agentchess.risk.rules import CHOICES, Risk
from tests.risk.boards import ISLANDS, at, played, position

AUSTRALIA = dict.fromkeys(["indonesia", "new-guinea", "western-australia", "eastern-australia"], 1)
ONE_CONTINENT = "risk map 1\nAll = 0\nA: B\nB: C\nC: D\nD: E\nE: F\nF: G\nG:"


def turn_of(name, board):
    mind, actions = MINDS.make(name), []
    while board.to_act == 0:
        actions.append(mind.choose(board.observe(0)))
        board.apply(actions[-1])
    return actions


def targets(name, board):
    return [action.target for action in turn_of(name, board) if isinstance(action, Attack)]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(["mars", "mars", "planner", "planner", *OPPONENTS]), min_size=2, max_size=6),
    st.fixed_dictionaries({name: st.sampled_from(choices) for name, choices in CHOICES.items()}),
    st.sampled_from([ISLANDS, ONE_CONTINENT, ""]),
    st.integers(0, 2**31),
)
def test_no_mind_fails_under_any_rules(players, rules, world, seed):
    rules |= {"map_text": world, "rounds": 30 if world else 5}
    record = played(players, seed, **rules)
    assert record.faults == ()
    check_record(Risk(len(players), **rules), record)


@pytest.mark.parametrize("name", ["mars", "planner", "evilpixie", "quo"])
def test_a_mind_takes_over_at_any_point_of_a_turn(name):
    past = played(["cluster", "angry"], 3, rounds=3)
    firsts = {step.action.split()[0]: number for number, step in enumerate(past.steps[:-1]) if step.seat == 0}
    assert {"place", "attack", "move", "fortify"} <= set(firsts)
    for number in firsts.values():
        with LiveGame(Risk(2, rounds=3), [name, "angry"], past=past.prefix(number)) as live:
            assert live.play().faults == ()


def test_the_hard_opponents_beat_the_easy_ones():
    wins = Counter()
    for seed in range(16):
        names = random.Random(seed).sample(["angry", "communist", "stinky", "boscoe", "quo", "evilpixie"], 6)
        minds, board = list(map(MINDS.make, names)), Risk().start(seed)
        while (seat := board.to_act) is not None:
            board.apply(minds[seat].choose(board.observe(seat)))
        wins[names[board.places().index(1)]] += 1
    assert wins["angry"] + wins["communist"] + wins["stinky"] <= 2


def test_the_easy_ones_place_as_the_thesis_says():
    def placed(name):
        board = position({"ukraine": 5, "japan": 1, "peru": 3}, phase=Phase.PLACE, to_place=4)
        return {each.country: each.armies for each in turn_of(name, board) if isinstance(each, Place)}

    assert placed("angry") == {at("ukraine"): 4}
    assert placed("communist") == {at("japan"): 3, at("peru"): 1}
    assert list(placed("stinky").values()) == [4]


def test_stinky_wants_half_as_many_again():
    def board():
        return position({"japan": 6}, {"kamchatka": 4, "mongolia": 5})

    assert turn_of("stinky", board()) == [EndTurn()]
    assert targets("angry", board())[0] == at("kamchatka")


def test_quo_is_shaft_with_a_card():
    def board():
        return position({"ukraine": 4}, {"ural": 50})

    assert (len(targets("shaft", board())), len(targets("quo", board()))) == (0, 1)


def test_bort_moves_its_front_one_step_where_boscoe_goes_on():
    def board():
        mine = {"eastern-australia": 1, "western-australia": 1, "new-guinea": 20}
        return position(
            mine, {"ural": 90}, third=dict.fromkeys(["alaska", "peru", "iceland", "congo", "japan"], 1)
        )

    assert targets("bort", board()) == [at("indonesia")]
    assert targets("boscoe", board()) == list(at("indonesia", "siam"))


def test_only_the_wary_break_the_continents_of_a_dominant_player():
    def board():
        return position(AUSTRALIA | {"central-america": 9}, {"ural": 90, "siam": 9})

    names = "cluster", "pixie", "yakool", "nefarious", "evilpixie"
    assert [name for name in names if at("kamchatka") in targets(name, board())] == list(names[2:])


def test_a_stack_advances_whole_where_the_front_stays_as_short():
    board = position(AUSTRALIA | {"indonesia": 20}, {"ural": 90, "china": 40, "india": 40})
    attack, move, *_ = turn_of("cluster", board)
    assert (attack.target, type(move), board.armies[at("indonesia")]) == (at("siam"), MoveIn, 1)
