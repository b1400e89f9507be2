import gc
import re
import threading
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.core.actors.mind import MemberMind
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.team import Team
from agentchess.core.support.errors import AgentChessError, AgentError
from tests.core.actors.scribes import Dictate, Name, Office

KINDS = ["inline", "processes"]


@pytest.fixture(scope="module")
def events():
    return []


@pytest.fixture(scope="module")
def runtimes(events):
    with Runtime("inline", 3, events.append) as inline, Runtime("processes", 3, events.append) as processes:
        yield {"inline": inline, "processes": processes}


@pytest.fixture(params=KINDS)
def team(request, runtimes, events):
    events.clear()
    return Team("office", Office, runtimes[request.param])


def ask(team, names="ab", rounds=1, optional=False, afresh=False, **orders):
    return team.decide(map(Name, names), Dictate(orders, rounds, optional), afresh=afresh).answer


def test_replies_come_in_the_order_asked_and_members_remember(team):
    assert list(ask(team, "cab", rounds=2).items()) == [("c", (2,)), ("a", (2,)), ("b", (2,))]
    assert ask(team, "cab") == {"a": (3,), "b": (3,), "c": (3,)}


def test_a_retired_members_mind_is_freed_at_once(runtimes):
    team, counts = Team("office", Office, runtimes["inline"]), []
    gc.collect()
    gc.disable()
    try:
        for names in "abcd", "a":
            ask(team, names)
            counts.append(sum(issubclass(type(each), MemberMind) for each in gc.get_objects()))
    finally:
        gc.enable()
    assert counts[0] - counts[1] == 3


def test_one_member_joins_or_retires_and_the_others_keep_their_memories(team):
    ask(team, "ab")
    assert ask(team, "cb") == {"c": (1,), "b": (2,)}
    assert ask(team, "abc") == {"a": (1,), "b": (3,), "c": (2,)}
    assert ask(team, "c") == {"c": (3,)}


def test_members_forget_when_made_afresh_or_in_a_new_game(team):
    ask(team, rounds=3)
    assert ask(team, afresh=True) == {"a": (1,), "b": (1,)}
    team.new_game()
    assert ask(team) == {"a": (1,), "b": (1,)}


def test_the_count_of_messages_is_that_of_the_trace(team, events):
    ask(team, rounds=2, a="write>b")
    assert team.messages == len(events) == 17
    assert [(each.sender, each.receiver, each.content) for each in events if each.type == "Note"] == [
        ("a", "b", {"number": 1})
    ]


def test_a_letter_arrives_before_the_next_question(team):
    assert ask(team, "ba", a="write>b") == {"b": (1,), "a": (1,)}
    assert ask(team, "ba") == {"b": (2, ("a", 1, 1)), "a": (2,)}


def test_a_poor_link_loses_and_delays_the_same_letters_on_both_kinds_of_actors(runtimes):
    def letters(kind, seed):
        team = Team(
            "office", partial(Office, link_loss=0.3, link_delay=3, link_on="letters"), runtimes[kind], seed
        )
        return ask(team, "abc", rounds=30, a="write>c", b="write>c")["c"][1:]

    arrived = letters("inline", 1)
    assert letters("processes", 1) == arrived != letters("inline", 2)
    assert 25 < len(arrived) < 52
    assert {heard - sent for _, sent, heard in arrived} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("kind", "fault", "cause"),
    [
        ("inline", "raise", r"scribes.py, line \d+: RuntimeError: out of ink"),
        ("inline", "nonsense", "not a Message"),
        ("inline", "sleep", r"scribes.py, line \d+: no answer within the deadline of 3 s"),
        ("processes", "raise", "out of ink"),
        ("processes", "unpicklable", "pickle"),
        ("processes", "sleep", r"scribes.py, line \d+: no answer within the deadline of 3 s"),
        ("processes", "die", "killed"),
    ],
)
def test_an_optional_round_goes_on_without_a_member_that_fails(runtimes, kind, fault, cause):
    team = Team("office", Office, runtimes[kind])
    answer = ask(team, optional=True, a=fault)
    assert re.search(cause, answer["a"])
    assert (answer["b"], [each.agent for each in team.replaced]) == ((1,), ["a"])
    assert (ask(team), team.replaced) == ({"a": (1,), "b": (2,)}, [])


def test_any_other_round_asks_a_replacement_and_gives_it_the_letters(team, tmp_path):
    ask(team, b="write>a")
    (script := tmp_path / "script").write_text("raise raise")
    assert ask(team, a=script) == {"a": (1, ("b", 1, 0)), "b": (2,)}
    assert len(team.replaced) == 2


def test_three_failures_in_a_row_end_the_decision_but_not_the_team(team):
    with pytest.raises(AgentError, match=r"a failed 3 times in a row.*out of ink"):
        ask(team, a="raise")
    assert ask(team)["a"] == (1,)


def test_a_member_that_cannot_be_enlisted_does_not_stay(team):
    ask(team, "ab")
    with pytest.raises(AgentError, match="cannot write"):
        ask(team, "ab!")
    assert ask(team, "ab") == {"a": (2,), "b": (2,)}


def test_a_mind_that_asks_a_stranger_is_told_so():
    with Runtime() as runtime, pytest.raises(AgentError, match="asked z, who is not a living member"):
        ask(Team("office", Office, runtime), stranger="z")


def test_a_lost_supervisor_is_replaced_with_its_whole_team(team, tmp_path):
    ask(team)
    (script := tmp_path / "script").write_text("raise")
    assert ask(team, supervisor=script) == {"a": (1,), "b": (1,)}
    assert [each.agent for each in team.replaced] == ["office.supervisor"]


def test_an_inline_member_that_spins_is_stopped_and_no_thread_is_left():
    before = set(threading.enumerate())
    with Runtime(deadline=0.2) as runtime:
        team = Team("office", Office, runtime)
        assert "no answer" in ask(team, "a", optional=True, a="spin")["a"]
        threads = set(threading.enumerate()) - before
    for thread in threads:
        thread.join(60)
    assert threads and not any(thread.is_alive() for thread in threads)
    with pytest.raises(AgentChessError, match="closed"):
        ask(team)


@given(st.lists(st.lists(st.sampled_from("abcde"), min_size=1, unique=True), max_size=8))
def test_a_member_remembers_for_just_as_long_as_it_stays(runtimes, rosters):
    team, stays = Team("office", Office, runtimes["inline"]), {}
    for roster in rosters:
        stays = {name: stays.get(name, 0) + 1 for name in roster}
        assert ask(team, roster) == {name: (count,) for name, count in stays.items()}
