"""A bid: a move, and what a search has shown it to be worth."""

from typing import Any, Literal, NamedTuple

import chess

from agentchess.kernel.terms import MATE, MATE_FOUND


class Bid(NamedTuple):
    move: chess.Move
    score: int
    """In centipawns, for the side to move."""
    bound: Literal["exact", "upper", "lower"]
    """A move that could not outbid has an upper bound. One that did, as time ran out, has a lower bound."""
    depth: int
    line: tuple[chess.Move, ...]
    nodes: int
    """Spent on this move so far, at all depths."""

    @property
    def mate(self) -> int | None:
        """Moves until checkmate: positive if the side to move gives it."""
        if abs(self.score) < MATE_FOUND:
            return None
        return (MATE - self.score + 1) // 2 if self.score > 0 else -((MATE + self.score) // 2)

    def content(self) -> dict[str, Any]:
        if self.bound == "upper":
            return {"move": self.move.uci()}
        return {"move": self.move.uci(), "bid" if self.bound == "exact" else "at_least": self.score / 100}
