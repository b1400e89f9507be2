"""A user's agent, in any game."""

import textwrap
from dataclasses import replace

import pytest

from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.support.errors import InputError
from tests.core.guessing.rules import Guessing
from tests.core.test_guessing import match

HEAD = "import sys, time\nfrom agentchess import option\nfrom tests.core.guessing.agent import Agent\n"
COUNTER = """
class Counter(Agent):
    turns = 0
    def guess(self, news):
        self.turns += 1
        if self.turns == 2:
            {deed}
        return self.turns
"""
GAME = Guessing(digits=10, turns=16, teams=2)


@pytest.fixture
def file(tmp_path):
    def write(source):
        (path := tmp_path / "mine.py").write_text(HEAD + textwrap.dedent(source))
        return str(path)

    return write


def play(spec, game=GAME, **conditions):
    with LiveGame(game, [spec, "halving"], conditions=Conditions(**conditions), hire=mind_player) as live:
        return live.play()


def guesses(record, seat):
    return "".join(step.action for step in record.steps if step.seat == seat)


@pytest.mark.parametrize(
    ("deed", "kind", "words"),
    [
        ("1 / 0", "crash", "line 10: ZeroDivisionError"),
        ("sys.exit(3)", "crash", "line 10: SystemExit: 3"),
        ("return 'nine'", "illegal move", "line 7: Counter.guess returned 'nine', not a digit"),
        ("return", "illegal move", "line 7: Counter.guess returned None, not a digit"),
    ],
)
def test_a_mistake_costs_the_agent_one_move_and_not_its_memory(file, deed, kind, words):
    record = play(path := file(COUNTER.format(deed=deed)))
    assert guesses(record, 0)[:4] == guesses(record, 2)[:4] == "1034"
    assert sorted((fault.seat, fault.kind) for fault in record.faults) == [(0, kind), (2, kind)]
    assert all(f"red.seat-{fault.seat}: {path}, {words}" in fault.detail for fault in record.faults)
    assert [record.steps[fault.after].action for fault in record.faults] == ["0", "0"]


def test_an_agent_that_keeps_hanging_is_no_longer_waited_for(file, monkeypatch):
    monkeypatch.setattr(Guessing, "agent_seconds", 0.01)
    source = """
    class Stuck(Agent):
        def guess(self, news):
            while True: time.sleep(0.01)
    """
    record = play(path := file(source), Guessing(digits=10, turns=20, teams=2))
    details = [fault.detail for fault in record.faults if (fault.seat, fault.kind) == (0, "hang")]
    assert len(details) == len(guesses(record, 0)) >= 5
    assert all(f"{path}, line 7: no answer" in detail for detail in details[:3])
    assert all("no longer asked" in detail for detail in details[3:])


def test_an_agent_that_cannot_be_made_loses_only_its_own_moves(file, tmp_path):
    source = f"""
    class Second(Agent):
        def __init__(self):
            open({str(tmp_path / "taken")!r}, "x").close()
        def guess(self, news):
            return 7
    """
    record = play(file(source))
    assert (set(guesses(record, 0)), set(guesses(record, 2)), record.penalties) == ({"7"}, {"0"}, ())
    assert {(fault.seat, "line 7: FileExistsError" in fault.detail) for fault in record.faults} == {(2, True)}


def test_private_agents_have_their_options_and_share_no_variable(file):
    source = """
    calls = []
    class Sharing(Agent):
        first = option(1, "the first guess")
        def guess(self, news):
            calls.append(1)
            return self.first + len(calls) - 1
    """
    record = play(f"{file(source)}:first=3")
    assert guesses(record, 0)[:3] == guesses(record, 2)[:3] == "345"


def test_a_match_counts_an_agents_faults_and_names_the_line(file):
    result = match([path := file(COUNTER.format(deed="[][0]")), "halving"], 2, GAME)
    assert result["players"][0]["faults"]["crash"] == 4
    (note,) = result["caveats"]
    assert "in game 1: red.seat-" in note and f": {path}, line 10: IndexError" in note


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "defines no subclass of tests.core.Agent"),
        (
            "class A(Agent):\n def gues(self, news): ...",
            r"line 4: A needs a method `def guess\(self, news\):`",
        ),
        ("class A(Agent):\n def guess(self): ...", r"line 5: write `def guess\(self, news\):`"),
        ("class A(Agent):\n def guess(s, n): ...\nclass B(Agent):\n def guess(s, n): ...", "has A and B"),
    ],
)
def test_a_file_that_cannot_play_is_refused(file, source, words):
    with pytest.raises(InputError, match=words):
        GAME.minds.make(file(source))


def test_a_file_that_never_ends_loading_is_refused_with_its_line(file):
    path = file("while True:\n try: time.sleep(0.001)\n except Exception: pass")
    with pytest.raises(InputError, match=r"mine.py, line \d: the file is still loading after 0.2 s"):
        replace(GAME.minds, load_seconds=0.2).make(path)


@pytest.mark.parametrize(("top", "words"), [("input()", "EOFError"), ("sys.exit()", "SystemExit")])
def test_a_match_refuses_a_file_that_waits_for_input_or_exits_as_it_loads(file, top, words):
    with pytest.raises(InputError, match=f"mine.py, line 4: {words}"):
        match([file(top), "halving"], 2, GAME)
