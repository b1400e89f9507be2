"""The referee: players, clocks, one game, many games on many cores, and what the results mean."""

import sys

from agentchess.errors import AgentChessError

# Players are ended as process groups, and their pipes are polled.
if sys.platform == "win32":
    raise AgentChessError("the referee needs Linux or another Unix; on Windows, run it under WSL")
