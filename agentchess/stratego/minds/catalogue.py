"""The minds that play Stratego."""

from agentchess.core.plugins.catalogue import Catalogue
from agentchess.stratego.army import Mind

MINDS: Catalogue[Mind] = Catalogue(
    {
        "random": "agentchess.stratego.minds.sparring:Random",
    },
    group="agentchess.stratego.minds",
    folders={"dir": "*.clp"},
)

DEFAULT_MIND = "random"
