"""Chess's traces: the legend by which they are read, and a game played for its messages."""

from agentchess.chess.traces.game import TracedGame
from agentchess.chess.traces.legend import LEGEND

__all__ = ["LEGEND", "TracedGame"]
