"""Preference rules with local perception, run by CLIPS (after Ismail's Multi-Agent Stratego, 2004)."""

from agentchess.chess.minds.rules.mind import Rules

__all__ = ["Rules"]
