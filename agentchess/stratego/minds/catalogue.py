"""The minds that play Stratego."""

from agentchess.core.plugins.catalogue import Catalogue
from agentchess.stratego.army import Mind
from agentchess.stratego.minds.own import Own

MINDS: Catalogue[Mind] = Catalogue(
    {
        "belief": "agentchess.stratego.minds.belief.mind:Belief",
        "rules": "agentchess.stratego.minds.rules.mind:Rules",
        "random": "agentchess.stratego.minds.sparring:Random",
    },
    group="agentchess.stratego.minds",
    assemble=Own.assemble,
    folders={"dir": "*.clp"},
)

DEFAULT_MIND = "belief"
