"""A mind with no boss: the pieces consult each other, and vote."""

from agentchess.chess.minds.consensus.mind import Consensus

__all__ = ["Consensus"]
