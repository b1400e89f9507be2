"""`agentchess ctf`: Capture the Flag's commands."""

from agentchess.cli.games import game_group

command = game_group(
    "ctf",
    "Capture the Flag: teams of agents on a map that they cannot see.",
    "agentchess.cli.ctf.frontend:CtfFrontend",
    own={"play": ("agentchess.cli.ctf.play:command", "Watch a game in a window, or steer an agent.")},
)
