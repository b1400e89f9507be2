"""Students' agents, good and broken."""

import textwrap

import pytest

from agentchess import InputError
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.live import LiveGame
from agentchess.ctf import Belief, Percept
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.icons import icon_of
from agentchess.ctf.maps.map import Map
from tests.ctf.playing import actions, live, played

SMALL = Map.of("small", 3, ())


@pytest.fixture
def write(tmp_path):
    """The body of a class, which begins on line 4."""

    def write(body, name="mine.py"):
        head = "from agentchess.ctf import Agent, Belief\nSHARED = []\nclass Mine(Agent):\n"
        (tmp_path / name).write_text(head + textwrap.indent(textwrap.dedent(body).strip(), "    "), "utf-8")
        return tmp_path / name

    return write


def notes(record, seat):
    return [step.report["belief"]["note"] for step in record.steps if step.seat == seat]


COUNTER = """
turns = 0
def act(self, percept):
    self.turns += 1
    goal = percept.our_base if percept.has_flag else percept.their_flag
    return goal[-1]
def believe(self):
    return Belief(note=str(self.turns))
"""
IDLE = "def act(self, percept): return 'wait'"


def test_an_agent_remembers_through_a_tag_and_is_made_anew_after_a_capture(write):
    board = Map.of("small", 4, ())
    record = played(write(COUNTER), write(IDLE, "idle.py"), board, team_size=1, score=2, explained=True)
    # It tags the idle enemy in the far corner again and again.
    assert notes(record, 0) == [str(turn) for turn in range(1, 33)]
    middle = COUNTER.replace("goal[-1]", "'east' if self.turns == 1 else goal[0]")
    record = played(write(middle), write(IDLE, "idle.py"), board, team_size=1, score=2, explained=True)
    assert (record.score, notes(record, 0)) == ((2, 0), list("12345678") * 2)


@pytest.mark.parametrize(
    ("statement", "kind", "detail"),
    [
        ("1 / 0", "crash", "mine.py, line 8: ZeroDivisionError"),
        ("raise SystemExit", "crash", "mine.py, line 8"),
        ("return 'up'", "illegal move", "mine.py, line 5: Mine.act returned 'up', not one of 'north'"),
        ("return None", "illegal move", "returned None"),
        ("self.say(lambda: 0)", "crash", "mine.py, line 8"),
    ],
)
def test_a_mistake_costs_that_agent_one_move_and_not_its_memory(statement, kind, detail, write):
    body = f"""
        turns = 0
        def act(self, percept):
            self.turns += 1
            if self.turns == 2 and percept.our_base.south:
                {statement}
            return "north"
    """
    record = played(write(body), "random", SMALL, actors="inline", talk=True)
    ((side, found, words, *_),) = record.faults
    assert (side, found) == (0, kind) and "west.agent-0" in words and detail in words
    assert actions(record, 0)[:6] == ["north", "north", "wait", "north", "north", "north"]


def test_a_hang_costs_the_move_and_names_the_line(write):
    path = write("""
        def act(self, percept):
            while percept.our_base.south:
                pass
            return "east"
    """)
    with LiveGame(CaptureTheFlag(), [str(path), "random"], SMALL, conditions=Conditions(timeout=0.5)) as game:
        for _ in range(3):
            game.step()
        assert actions(game.record(), 0) == ["wait", "east"]
        assert [fault.kind for fault in game.faults] == ["hang"]
        assert "mine.py, line " in game.faults[0].detail


def test_the_start_of_a_new_actor_is_not_held_against_its_agent(write, tmp_path, monkeypatch):
    path = write(f"""
        def act(self, percept):
            import os
            if not os.path.exists(mark := {str(tmp_path / "died")!r}):
                os.mkdir(mark), os._exit(1)
            return "east"
    """)
    with LiveGame(CaptureTheFlag(team_size=1), [str(path), "@human"], SMALL, actors="processes") as game:
        game.step(), game.step("wait"), game.step("wait")
        monkeypatch.setattr(CaptureTheFlag, "timeout", 0.001)
        game.step()
        assert (actions(game.record(), 0), len(game.faults)) == (["wait", "east"], 1)


GOSSIP = """
kept = []
def act(self, percept):
    word = [percept.our_base.south]
    SHARED.append(word), self.kept.append(word), self.say(word)
    word.append("later")
    return "wait"
def believe(self):
    return Belief(note=f"{len(SHARED)} {len(self.kept)} {self.heard}")
"""


def test_without_talk_nothing_passes_between_teammates(write):
    record = played(write(GOSSIP), write(IDLE, "idle.py"), SMALL, actors="inline", explained=True)
    assert notes(record, 0)[:2] == notes(record, 2)[:2] == ["1 1 []", "2 2 []"]


def test_with_talk_a_teammate_hears_a_copy_before_its_next_turn(write):
    record = played(write(GOSSIP), write(IDLE, "idle.py"), SMALL, actors="inline", explained=True, talk=True)
    assert [note.split(" ", 2)[2] for note in notes(record, 0)[:2]] == ["[]", "[[False]]"]
    assert notes(record, 2)[0].endswith("[[True]]")


def test_an_agent_is_sent_its_own_percept_and_nothing_of_the_map():
    with live("squad", "simple", "x", traced=True) as game:
        percept = game.state.observe(0)
        game.step()
        sent = [event.content for event in game.take_trace() if event.receiver.startswith("west.")]
    assert [each["percept"] for each in sent if "percept" in each] == [percept.content()] * 2
    assert set(percept.content()) == set(Percept._fields) and "#" not in str(sent)


def test_its_chance_follows_the_seed_from_its_making_on(write):
    path = write("""
        def __init__(self): self.luck = self.random.random()
        def act(self, percept): return "wait"
        def believe(self): return Belief(note=str(self.luck))
    """)
    first, again, other = (played(path, "random", SMALL, seed=seed, explained=True) for seed in (1, 1, 2))
    assert notes(first, 0)[0] == notes(again, 0)[0] != notes(other, 0)[0]
    assert notes(first, 0)[0] != notes(first, 2)[0]


@pytest.mark.parametrize("belief", ["1 / 0", "'here'", "Belief(place='here')", "Belief(open=object())"])
def test_a_broken_belief_is_shown_and_costs_nothing(belief, write):
    record = played(write(f"{IDLE}\ndef believe(self): return {belief}"), "random", SMALL, explained=True)
    assert record.faults == () and "mine.py, line 5" in notes(record, 0)[0]


def test_a_belief_is_moved_from_the_agents_start_to_the_board():
    report = Belief(place=(0, 0), mines={(-1, 2)}, enemies=[((-9, 0), (-5, 9))], bid=0).to_report()
    assert Belief.from_report(report, (9, 0)) == Belief(
        place=(9, 0), mines=((8, 2),), enemies=(((0, 0), (4, 9)),), bid=0
    )
    assert Belief.from_report({"belief": {"place": "x"}}, (0, 0)) is Belief.from_report(None, (0, 0)) is None


def test_an_icon_is_a_character_or_a_picture_beside_the_file(write, tmp_path):
    assert icon_of("squad") is icon_of("@human") is icon_of("program:perl x.pl") is None
    assert icon_of(f"{write('icon = chr(9733); act = lambda self, percept: 0')}@name=Star") == "★"
    with pytest.raises(InputError, match=r"me\.png is missing"):
        icon_of(str(path := write(f"icon = 'me.png'\n{IDLE}")))
    (tmp_path / "me.png").touch()
    assert icon_of(str(path)) == tmp_path / "me.png"
    with pytest.raises(InputError, match="one or two characters"):
        icon_of(str(write(f"icon = 'Rocket'\n{IDLE}")))


def test_processes_play_the_same_game_as_inline_actors():
    def course(actors):
        with live("squad", "@human", Map.of("small", 6, [(3, 0)]), talk=True, actors=actors) as game:
            while game.outcome is None and len(game.steps) < 60:
                game.step("wait" if game.awaits_human else None)
            return actions(game.record()), game.faults

    assert course("processes") == (course("inline")[0], [])
