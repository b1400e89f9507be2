"""`agentchess risk`: the commands of Risk."""

from agentchess.cli.games import game_group

command = game_group(
    "risk",
    "Risk, with an agent in every country.",
    "agentchess.cli.risk.frontend:RiskFrontend",
    own={
        "play": ("agentchess.cli.risk.play:command", "Play in a window, or watch."),
        "odds": ("agentchess.cli.risk.odds:command", "Show the exact odds of a conflict."),
    },
)
