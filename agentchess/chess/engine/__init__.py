"""The listener, which links the supervisors to the board, and the `Engine` that programs hold it by."""

from agentchess.chess.engine.decision import Decision
from agentchess.chess.engine.engine import Engine

__all__ = ["Decision", "Engine"]
