"""Makes a chess mind of a user's classes: a council of agents, or a protocol of the user's own."""

from collections.abc import Sequence

from agentchess.chess.army.mind import Mind
from agentchess.chess.minds.own.agent import Agent
from agentchess.chess.minds.own.checks import ChessChecks
from agentchess.chess.minds.own.council import Council
from agentchess.chess.minds.own.roles import cast
from agentchess.core.plugins.classes import mind_among, with_agents
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import place_of


def assemble(name: str, classes: Sequence[type]) -> type[Mind]:
    mind = mind_among(classes, Mind)
    if mind is not None and not issubclass(mind, Council):
        ChessChecks().apply(mind, classes)
        return mind
    if agents := [each for each in classes if issubclass(each, Agent)]:
        roles = cast(agents)
        return with_agents(mind or Council, roles.values(), agents=roles)
    if mind is not None:
        raise InputError(f"{place_of(mind)}: {mind.__name__} needs a subclass of agentchess.Agent beside it")
    raise InputError(f"{name} defines no subclass of agentchess.Agent or agentchess.Mind")
