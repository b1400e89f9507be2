"""The catalogue of a game that is not chess."""

import json
import pickle
from dataclasses import dataclass
from importlib.metadata import EntryPoint

import pytest
from click.testing import CliRunner

from agentchess.cli.group import LazyGroup
from agentchess.cli.minds import minds_command
from agentchess.core.actors.mind import Members, TeamMind, option
from agentchess.core.plugins.assembly import assemble
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.plugins.classes import make_agent, with_agents
from agentchess.core.plugins.installed import installed_mind
from agentchess.core.plugins.options import read_options
from agentchess.core.support.errors import AgentError, InputError

MINE = """
from agentchess.core.actors.mind import TeamMind, option

from .habits import STAKE


class Mine(TeamMind):
    stake = option(STAKE, "how much to bet")

    def recruit(self, me):
        return "nobody"

    def deliberate(self, members, question):
        yield "a word"
"""


@dataclass
class Voting(TeamMind):
    """The members vote."""

    quorum: int = option(2, "how many must vote", low=1)


MINDS = Catalogue({"voting": f"{__name__}:Voting"})
COMMAND = minds_command(MINDS)


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "habits.py").write_text("STAKE = 3\n")
    (tmp_path / "mine.py").write_text(MINE)
    return tmp_path / "mine.py"


def test_a_built_in_mind_takes_options():
    assert MINDS.names() == ["voting"]
    assert pickle.loads(pickle.dumps(MINDS.make))("voting:quorum=5") == Voting(quorum=5)


@pytest.mark.parametrize(
    ("spec", "cause"), [("votng", "did you mean 'voting'"), ("voting:quorum=0", "at least 1")]
)
def test_a_wrong_spec_is_refused(spec, cause):
    with pytest.raises(InputError, match=cause):
        MINDS.make(spec)


def test_a_file_brings_its_neighbours_and_options(mine):
    assert (MINDS.make(str(mine)).stake, MINDS.make(f"{mine}:stake=0.5").stake) == (3, 0.5)
    assert MINDS.files_of(str(mine)) == [mine, mine.with_name("habits.py")]


def test_a_mistake_is_named_by_its_line(mine):
    mind = MINDS.make(str(mine))
    with pytest.raises(AgentError, match=r"line 10: Mine\.recruit returned 'nobody', not a MemberMind"):
        mind.recruit(None)
    with pytest.raises(AgentError, match=r"line 13: Mine\.deliberate yielded 'a word', not a Round"):
        next(mind.deliberate(Members(print, None), None))
    with pytest.raises(InputError, match="defines no mind"):
        MINDS.make(str(mine.with_name("habits.py")))


def test_an_installed_mind_is_checked_too():
    with pytest.raises(InputError, match="Voting needs a method called recruit"):
        installed_mind(EntryPoint("votes", f"{__name__}:Voting", "tiny.minds"), assemble)


def test_the_options_of_an_agent_are_set_before_it_starts():
    class Runner:
        pace = option(1, "how fast")

        def __init__(self):
            self.stride = 2 * self.pace

    kind = with_agents(Voting, [Runner], agents=[Runner])
    assert kind.__module__ == __name__  # So it is not taken for built in, and its agents have a deadline.
    mind = kind(**read_options(kind, "runners", "pace=4,quorum=3"))
    assert (make_agent(mind.agents[0], mind).stride, mind.quorum) == (8, 3)


def test_a_game_gets_its_commands_from_a_table():
    group = LazyGroup({"minds": (f"{__name__}:COMMAND", "List them.")}, name="tiny")
    assert "List them." in CliRunner().invoke(group, ["--help"]).output
    (entry,) = json.loads(CliRunner().invoke(group, ["minds", "--json"]).output)["minds"]
    assert (entry["description"], entry["options"][0]["name"]) == ("The members vote.", "quorum")
