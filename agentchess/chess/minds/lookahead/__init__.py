"""Pieces that search their own moves, and bid for the turn. Importing this loads neither Numba nor NumPy."""

from agentchess.chess.minds.lookahead.mind import Lookahead

__all__ = ["Lookahead"]
