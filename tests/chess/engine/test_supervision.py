import chess
import psutil
import pytest

from agentchess import AgentError, Engine
from tests.chess.engine.faulty import Faulty

# Few pieces, as each is a process.
FEN = "4k3/3p4/8/8/8/8/8/1N2K3 w - - 0 1"
KNIGHT = "white.knight-b1"


class Army:
    def __init__(self, actors, folder):
        self.cue, self.events = folder / "cue", []
        self.cue.write_text("")
        self.engine = Engine(
            Faulty(cue=str(self.cue)), actors=actors, seed=1, trace=self.events.append, deadline=2
        )

    def decide_despite(self, *faults, board=None):
        self.cue.write_text("".join(f"{fault}\n" for fault in faults))
        self.events.clear()
        return self.engine.decide(board or chess.Board(FEN)).to_dict()["ranking"]

    def replaced(self):
        return [event.content for event in self.events if event.type == "Replaced"]


@pytest.fixture(scope="module")
def armies(tmp_path_factory):
    armies = {actors: Army(actors, tmp_path_factory.mktemp(actors)) for actors in ("inline", "processes")}
    yield armies
    for army in armies.values():
        army.engine.close()


@pytest.fixture(scope="module")
def sound_ranking():
    with Engine(seed=1) as engine:
        return engine.decide(chess.Board(FEN)).to_dict()["ranking"]


@pytest.mark.parametrize(
    ("actors", "fault", "agent", "cause"),
    [
        ("inline", f"{KNIGHT} raise", KNIGHT, "RuntimeError: out of temper"),
        ("inline", f"{KNIGHT} exit", KNIGHT, "SystemExit"),
        ("inline", f"{KNIGHT} hang", KNIGHT, "faulty.py, line"),
        ("inline", "supervisor raise", "white.supervisor", "out of temper"),
        ("processes", f"{KNIGHT} raise", KNIGHT, "RuntimeError: out of temper"),
        ("processes", f"{KNIGHT} hang", KNIGHT, "deadline of 2 s"),
        ("processes", f"{KNIGHT} die", KNIGHT, "killed"),
        ("processes", "supervisor die", "white.supervisor", "killed"),
    ],
)
def test_a_failed_agent_is_replaced_and_the_decision_finished(
    armies, sound_ranking, actors, fault, agent, cause
):
    army = armies[actors]
    with pytest.warns(RuntimeWarning, match=f"{agent} was replaced.*{cause}"):
        assert army.decide_despite(fault) == sound_ranking
    (replaced,) = army.replaced()
    assert replaced["agent"] == agent and cause in replaced["cause"]


@pytest.mark.parametrize("actors", ["inline", "processes"])
def test_an_agent_that_keeps_failing_gives_a_clear_error(armies, sound_ranking, actors):
    army = armies[actors]
    with pytest.raises(AgentError, match=rf"{KNIGHT} failed 3 times.*faulty\.py, line \d+.*out of temper"):
        army.decide_despite(*[f"{KNIGHT} raise"] * 3)
    assert army.decide_despite() == sound_ranking


def test_a_supervisor_that_keeps_failing_gives_a_clear_error(armies):
    with pytest.raises(AgentError, match=r"white\.supervisor failed 3 times.*out of temper"):
        armies["inline"].decide_despite(*["supervisor raise"] * 3)


def test_an_agent_killed_between_decisions_is_replaced(armies):
    """The game goes on, as a new one would make the agent afresh, and nothing would be lost."""
    army, board = armies["processes"], chess.Board(FEN)
    board.push_uci(army.decide_despite(f"{KNIGHT} sign")[0]["move"])
    board.push_san("Kd8")
    psutil.Process(int(army.cue.with_suffix(".pid").read_text())).kill()
    with Engine(seed=1) as engine:
        sound = engine.decide(board).to_dict()["ranking"]
    with pytest.warns(RuntimeWarning, match="was replaced"):
        assert army.decide_despite(board=board) == sound
    assert len(army.replaced()) == 1
