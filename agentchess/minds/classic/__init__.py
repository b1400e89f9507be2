"""The rule of the original AgentChess: score = capture + the lowest opinion + the mean opinion."""

from agentchess.minds.classic.mind import Classic

__all__ = ["Classic"]
