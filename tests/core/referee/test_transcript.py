"""`--trace` on a game of three sides."""

import itertools
from dataclasses import astuple

import pytest

from agentchess import InputError, InputWarning, read_trace
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.match import Match
from agentchess.core.referee.referee import Venue
from agentchess.core.referee.schedule import Schedule
from tests.core.guessing.rules import Guessing

FAILING = """
from tests.core.guessing import minds

class Mute(minds.Guesser):
    def answer(self, question):
        raise ValueError("no idea")

class Failing(minds.Halving):
    def recruit(self, me):
        return Mute(me)
"""


def match(games, first="halving", plies=None, **venue):
    entrants = read_entrants(Guessing(), [first, "halving", "halving"], "inline")
    contest = Match(Schedule(Guessing(), Conditions(max_plies=plies)), entrants, games, venue=Venue(**venue))
    contest.run()
    return contest.to_dict()["games"]


def test_all_sides_are_traced_in_order_and_a_resumed_match_adds_its_games(tmp_path):
    results, trace = tmp_path / "results", tmp_path / "trace.jsonl"
    games = match(3, results=results, trace=trace)
    whole = list(read_trace(trace))
    assert [event.order for event in whole] == list(range(1, len(whole) + 1))
    assert all(one.time <= other.time for one, other in itertools.pairwise(whole))
    answers = [event for event in whole if event.type == "Decided"]
    assert [event.decision for event in answers] == list(range(1, len(answers) + 1))
    assert [(event.game, event.ply) for event in answers] == [
        (game["number"], ply) for game in games for ply in range(game["actions"])
    ]
    assert len({event.sender for event in answers}) == 3
    assert all(whole[each.answers - 1].receiver == each.sender for each in whole if each.answers)

    with pytest.raises(InputError, match="exists"):
        match(3, trace=trace)
    results.write_text("".join(results.read_text().splitlines(keepends=True)[:3]))
    with pytest.raises(InputError, match="more games than the results"):
        match(3, results=results, trace=trace, resume=True)
    assert list(read_trace(trace)) == whole

    kept = 1 + sum(event.game < 3 for event in whole)
    trace.write_text("".join(trace.read_text().splitlines(keepends=True)[:kept]) + '{"order":')
    with pytest.warns(InputWarning, match="cut short"):
        match(3, results=results, trace=trace, resume=True, concurrency=2)
    untimed = [
        [astuple(event)[2:7] + astuple(event)[8:] for event in events]
        for events in (whole, read_trace(trace))
    ]
    assert untimed[0] == untimed[1]


def test_the_trace_holds_the_cause_of_a_crash(tmp_path):
    (tmp_path / "failing.py").write_text(FAILING)
    match(1, str(tmp_path / "failing.py"), plies=2, trace=tmp_path / "trace.jsonl")
    events = list(read_trace(tmp_path / "trace.jsonl"))
    assert ["no idea" in event.content["error"] for event in events if event.type == "Failed"] == [True] * 3
    assert [(each.type, each.decision) for each in events if each.concludes] == [
        ("GaveUp", 1),
        ("Decided", 2),
        ("Played", 2),
    ]
