"""Stratego: the rules, armies of piece agents, and the manager of the 2012 competition."""

from typing import TYPE_CHECKING

from agentchess.core.support.lazy import lazy_names

if TYPE_CHECKING:
    from agentchess.stratego.board import Move, distance
    from agentchess.stratego.minds.own import Agent, View
    from agentchess.stratego.pieces import Piece, Rank, Result, fight

__all__ = ["Agent", "Move", "Piece", "Rank", "Result", "View", "distance", "fight"]
__getattr__, __dir__ = lazy_names(
    globals(),
    dict.fromkeys(["Agent", "View"], f"{__name__}.minds.own")
    | dict.fromkeys(["Move", "distance"], f"{__name__}.board")
    | dict.fromkeys(["Piece", "Rank", "Result", "fight"], f"{__name__}.pieces"),
)
