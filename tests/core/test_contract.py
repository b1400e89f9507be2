"""What every game must pass. A new game is one more line in `GAMES`."""

import copy
import itertools
import json
import pickle
from dataclasses import replace
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.chess.referee.rules import Chess
from agentchess.core.game import Game, IllegalAction, check_record, replay
from agentchess.core.record import FAULTS, Reason
from agentchess.core.referee.arbiter import Arbiter
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.referee.players.player import Forfeit, Reply
from agentchess.core.referee.schedule import Schedule
from agentchess.ctf.game import CaptureTheFlag
from agentchess.risk.rules import Risk
from agentchess.stratego.game import Stratego
from tests.core.guessing.rules import Guessing


class Case(NamedTuple):
    game: Game
    mind: str
    """A quick one that plays by chance."""
    illegal: str
    """An action that can be read, but is never allowed."""


GAMES = [
    Case(CaptureTheFlag(), "simple", "fly"),
    Case(Chess(), "random", "0000"),
    Case(Guessing(), "halving:care=0.5", "7"),
    Case(Risk(2), "stinky", "move 0"),
    Case(Stratego(), "random", "2 4 UP"),
]
pytestmark = pytest.mark.parametrize("case", GAMES, ids=lambda case: case.game.name)


def fixture_of(case, seed=0, **conditions):
    entrants = tuple(read_entrants(case.game, [case.mind] * len(case.game.sides)))
    schedule = Schedule(case.game, Conditions(**{"max_plies": 30} | conditions), seed)
    return next(schedule.series(entrants, 1, case.game.openings(seed)))


def play(fixture, observer=None, meddle=lambda players: None):
    """With the minds in this process."""
    players = [mind_player(fixture.game, entrant) for entrant in fixture.entrants]
    try:
        for player in players:
            player.check(fixture.conditions.limits, print)
        meddle(players)
        return Arbiter(fixture, players).play(observer)
    finally:
        for player in players:
            player.close()


def actions(record):
    return [(step.seat, step.action) for step in record.steps]


def stored(record):
    return type(record).from_json(json.loads(json.dumps(record.to_json())))


def sabotage(method, call, deed):
    """The first side's player does the deed at that call of the method."""

    def meddle(players):
        sound, calls = getattr(players[0], method), itertools.count(1)
        setattr(players[0], method, lambda *given: deed() if next(calls) == call else sound(*given))

    return meddle


def test_a_seeded_game_repeats_wherever_its_players_run(case, monkeypatch):
    monkeypatch.setattr(type(case.game), "trusts", lambda *_: False)  # A host orders its sets in another way.
    with Arena() as arena:
        first, again, other = arena.play(fixture_of(case, seed) for seed in (1, 1, 2))
    assert actions(first) == actions(again) == actions(play(fixture_of(case, 1))) != actions(other)
    assert (first.position, first.outcome, first.faults) == (again.position, again.outcome, ())


@settings(max_examples=5)
@given(seed=st.integers(0, 2**31))
def test_a_stored_game_replays_to_each_of_its_positions(case, seed):
    positions = []
    record = play(fixture_of(case, seed), lambda state, _: positions.append(str(state)))
    assert stored(record) == record
    assert [str(replay(case.game, stored(record), count)) for count in range(len(positions))] == positions
    check_record(case.game, record)
    with pytest.raises(ValueError, match="last position"):
        check_record(case.game, replace(record, steps=record.steps[:-1]))


@settings(max_examples=5)
@given(nonsense=st.text(st.characters(exclude_categories=["Nd"]), max_size=8))
def test_an_illegal_action_changes_nothing(case, nonsense):
    def seen(state):
        seats = range(len(case.game.seats))
        return str(state), state.to_act, [(state.observe(seat), state.news(seat, 0)) for seat in seats]

    def try_it(state, _):
        before = copy.deepcopy(seen(state))
        for text in case.illegal, f"#{nonsense}#":
            with pytest.raises(IllegalAction):
                state.apply(case.game.read_action(state, text))
        assert seen(state) == before

    assert actions(play(fixture_of(case), try_it)) == actions(play(fixture_of(case)))


def test_percepts_and_news_pickle_and_suit_a_program_and_news_only_grows(case):
    told = {}

    def check(state, _):
        for seat in range(len(case.game.seats)):
            percept, earlier = state.observe(seat), told.get(seat, [])
            told[seat] = list(state.news(seat, 0))
            assert pickle.loads(pickle.dumps((percept, told[seat]))) == (percept, told[seat])
            json.dumps([case.game.percept_json(percept), *map(case.game.news_json, told[seat][-2:])])
            assert earlier + list(state.news(seat, len(earlier))) == told[seat]

    play(fixture_of(case), check)
    assert all(told.values())


@pytest.mark.parametrize("method", ["begin", "act"])
@pytest.mark.parametrize("reason", [*FAULTS, Reason.RESIGNATION])
def test_each_kind_of_fault_ends_well(case, reason, method):
    def fail():
        raise Forfeit(reason, "on cue")

    record = play(fixture_of(case), meddle=sabotage(method, 1 + (method == "act"), fail))
    assert [(case.game.seats[each.seat], each.reason) for each in record.penalties] == [(0, reason)]
    assert [fault[:3] for fault in record.faults] == [(0, reason, "on cue")] * (reason in FAULTS)
    assert reason in FAULTS or record.places[0] == len(case.game.sides)
    assert stored(record) == record
    check_record(case.game, record)


def test_an_illegal_action_is_penalized_unless_it_may_be_tried_again(case):
    for retries in 0, 1:
        meddle = sabotage("act", 2, lambda: Reply(case.illegal))
        record = play(fixture_of(case, retries=retries), meddle=meddle)
        assert (tuple(fault[:3] for fault in record.faults), len(record.penalties)) == (
            ((0, Reason.ILLEGAL, f"it played '{case.illegal}'"),),
            1 - retries,
        )
        check_record(case.game, stored(record))


@pytest.mark.parametrize("method", ["begin", "act"])
@pytest.mark.parametrize("reason", [*FAULTS, Reason.RESIGNATION])
def test_players_who_always_fail_end_a_game_that_has_no_move_limit(case, reason, method):
    def fail(*_):
        assert next(calls) < 100_000, "the game does not end"
        raise Forfeit(reason, "on cue")

    def meddle(players):
        for player in players:
            setattr(player, method, fail)

    calls = itertools.count()
    record = play(fixture_of(case, max_plies=None), meddle=meddle)
    assert record.penalties and not record.steps
    check_record(case.game, stored(record))
