"""The rule of the original AgentChess: score = capture + the lowest opinion + the mean opinion."""

from agentchess.chess.minds.classic.mind import Classic

__all__ = ["Classic"]
