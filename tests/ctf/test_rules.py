import gzip
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.core.game import IllegalAction
from agentchess.core.record import Reason
from agentchess.ctf.grid import ACTIONS
from agentchess.ctf.maps.making import BUILT_IN, random_map
from agentchess.ctf.maps.map import Map
from agentchess.ctf.rules import Field

WEST_BASE, EAST_BASE = (0, 5), (9, 5)


def field(places=None, carriers=(None, None), target=1):
    """On the empty map, with these seats moved from their starts."""
    state = Field(BUILT_IN["empty"], 2, target)
    for seat, cell in (places or {}).items():
        state.places[seat] = cell
    state.carriers = list(carriers)
    return state


def play(state, *actions):
    for action in actions:
        state.apply(action)
    return state


def test_every_recorded_game_replays_percept_for_percept(public_data):
    with gzip.open(public_data / "ctf" / "games.jsonl.gz", "rt") as lines:
        games = [json.loads(line) for line in lines]
    assert games
    for game in games:
        state = Field(Map("recorded", tuple(game["map"])))
        for step in game["steps"]:
            assert state.to_act == 2 * step["agent"] + step["team"]
            assert bytes(48 + bit for bit in state.observe(state.to_act).bits()).decode() == step["percepts"]
            state.apply(step["action"])
        assert state.outcome is not None
        assert state.score == game["score"]


def test_the_lead_alternates_and_idle_teams_draw_at_the_step_limit():
    state, order = Field(Map.of("small", 4, ()), 2), []
    while state.to_act is not None:
        order.append(state.to_act)
        state.apply("wait")
    assert order == [0, 1, 2, 3, 1, 0, 3, 2] * 16
    assert state.outcome == ((1, 1), "step limit", False)
    with pytest.raises(IllegalAction):
        state.apply("wait")


def test_a_team_fills_its_column_from_both_ends():
    assert Field(BUILT_IN["empty"], 5).starts[1::2] == ((9, 0), (9, 9), (9, 1), (9, 8), (9, 2))


def test_a_percept_has_open_half_planes_and_the_next_cell():
    percept = field({0: (8, 5), 1: (8, 4), 2: (8, 9), 3: (2, 5)}).observe(0)
    assert {name: value for name, value in percept.content().items() if value} == {
        "our_flag": ["west"],
        "our_base": ["west"],
        "their_flag_near": ["east"],
        "their_flag": ["east"],
        "their_base_near": ["east"],
        "their_base": ["east"],
        "teammate": ["south"],
        "enemy_near": ["north"],
        "enemy": ["north", "west"],
    }
    assert percept.enemy.north and not percept.enemy.south
    assert len(percept.bits()) == 55


@pytest.mark.parametrize(
    ("places", "carriers", "end"),
    [
        ({}, (None, None), (0, 4)),
        ({1: (5, 5)}, (1, None), WEST_BASE),
        ({}, (None, 0), WEST_BASE),
        ({1: WEST_BASE}, (1, None), (0, 0)),
        ({1: (5, 5), 2: WEST_BASE}, (1, None), (0, 4)),
    ],
    ids=["flag at home", "flag away", "to score", "to tag", "a teammate"],
)
def test_when_an_agent_may_enter_its_own_base(places, carriers, end):
    assert play(field({0: (0, 4)} | places, carriers), "south").places[0] == end


def test_a_tag_sends_both_back_and_returns_both_flags():
    state = play(field({0: (4, 4), 3: (5, 4)}, (3, 0)), "east")
    assert (state.places, state.flag(0), state.flag(1)) == (list(state.starts), WEST_BASE, EAST_BASE)


def test_a_mine_is_unseen_and_sends_back_whoever_stays_or_comes():
    state = play(field({0: (4, 4), 1: (6, 4)}), "mine", "west", "wait", "wait")
    assert state.observe(1) == field({0: (4, 4), 1: (5, 4)}).observe(1)
    play(state, "wait", "mine", "wait", "wait")
    assert state.places[0] == (4, 4), "planting again is safe"
    play(state, "north", "west")
    assert (state.places[:2], state.mines) == ([(4, 3), (9, 0)], {})
    play(state, "wait", "wait", "wait", "mine", "wait", "wait", "wait")
    assert (state.places[0], state.mines) == ((0, 0), {})


def test_a_mine_on_the_base_stops_a_capture():
    state = field({0: (1, 5)}, (None, 0))
    state.mines[WEST_BASE] = 1
    assert (play(state, "west", "wait", "wait", "wait").score, state.flag(1)) == ([0, 0], EAST_BASE)


def test_a_capture_counts_at_the_end_of_the_step_so_both_can_score():
    state = play(field({0: (1, 5), 3: (8, 5)}, (3, 0)), "west", "wait", "wait")
    assert state.outcome is None
    assert play(state, "east").outcome == ((1, 1), "capture", False)


def test_short_of_the_score_a_capture_sets_the_board_up_again():
    state = play(field({0: (1, 5), 1: (4, 4)}, (None, 0), target=2), "west", "mine", "wait", "wait")
    assert (state.outcome, state.score, state.steps, state.to_act) == (None, [1, 0], 0, 1)
    assert (state.places, state.mines, state.carriers) == (list(state.starts), {}, [None, None])
    assert state.news(0, 1) == [(2,)]
    assert play(state, *["wait"] * 800).outcome == ((1, 2), "step limit", False)


def test_teammates_who_are_put_on_one_cell_both_stay_in_sight():
    state = play(field({0: (4, 4), 1: (5, 4), 2: (0, 0), 3: (0, 1)}), "east", "wait", "east")
    assert state.observe(3).enemy_near == ("north",)
    assert state.observe(2).teammate_near == ("west",)


def test_an_agent_that_fails_waits():
    state = play(field({0: (4, 4)}), "mine", "wait", "wait", "wait", "wait")
    state.penalize(0, Reason.CRASH)
    assert (state.places[0], state.to_act) == ((0, 0), 3)


@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), size=st.integers(3, 6), team_size=st.integers(1, 3))
def test_whatever_is_played_agents_stay_on_open_cells_and_flags_are_carried_by_enemies(seed, size, team_size):
    dice, board = random.Random(seed), random_map(size, seed)
    state, cells = Field(board, team_size, 2), board.open_cells()
    while state.outcome is None:
        state.apply(dice.choice(ACTIONS))
        assert set(state.places) <= cells
        assert all(seat is None or seat % 2 != side for side, seat in enumerate(state.carriers))
        for cell in state.places:
            sharing = [seat for seat, place in enumerate(state.places) if place == cell]
            assert len(sharing) == 1 or cell in state.starts
