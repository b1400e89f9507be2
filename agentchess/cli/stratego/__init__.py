"""`agentchess stratego`: its commands."""

from agentchess.cli.games import game_group

command = game_group(
    "stratego",
    "Stratego, with an agent in every piece that can move.",
    f"{__name__}.frontend:StrategoFrontend",
    own={
        "play": (f"{__name__}.play:command", "Play or watch a game in a window."),
        "bot": (f"{__name__}.bot:command", "Play as a program for a manager of the 2012 competition."),
        "minds": (f"{__name__}.minds:command", "List the minds and their options."),
    },
)
