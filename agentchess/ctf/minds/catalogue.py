"""The built-in minds, by name."""

from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.plugins.classes import with_agents
from agentchess.ctf.agent import Agent
from agentchess.ctf.minds import samples
from agentchess.ctf.minds.squad.agent import Squaddie
from agentchess.ctf.minds.team import Runners


def _team_of(agent: type[Agent]) -> type[TeamMind]:
    talks = property(lambda mind: getattr(mind, "talk", False))
    mind = with_agents(Runners, [agent], agents=(agent,), writes_letters=talks)
    mind.__doc__ = agent.__doc__
    return mind


Squad, Simple, Random, Bomber = map(_team_of, (Squaddie, samples.Simple, samples.Wanderer, samples.Bomber))

MINDS: Catalogue[TeamMind] = Catalogue(
    {name: f"{__name__}:{name.title()}" for name in ("squad", "simple", "random", "bomber")},
    group="agentchess.ctf.minds",
    assemble=Runners.assemble,
)
