"""Risk's minds, by name."""

from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.risk.minds.own import Own

OPPONENTS = {
    "angry": "simple:Angry",
    "communist": "simple:Communist",
    "stinky": "simple:Stinky",
    "cluster": "clusters:Cluster",
    "shaft": "clusters:Shaft",
    "quo": "clusters:Quo",
    "yakool": "clusters:Yakool",
    "boscoe": "clusters:Boscoe",
    "bort": "clusters:Bort",
    "nefarious": "clusters:Nefarious",
    "pixie": "pixies:Pixie",
    "evilpixie": "pixies:EvilPixie",
}

MINDS: Catalogue[TeamMind] = Catalogue(
    {
        "mars": f"{__package__}.mars.mediator:Mars",
        "planner": f"{__package__}.planner.mediator:Planner",
        **{name: f"{__package__}.opponents.{place}" for name, place in OPPONENTS.items()},
    },
    group="agentchess.risk.minds",
    assemble=Own.assemble,
)
