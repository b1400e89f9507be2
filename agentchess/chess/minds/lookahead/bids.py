"""A bid: a move, and what a search has shown it to be worth."""

from typing import Any, Literal, NamedTuple

import chess

from agentchess.chess.kernel.terms import DRAW, INFINITE, MATE, MATE_FOUND

Rank = tuple[int, int]
"""What bids are compared by: first the score, and between draws what each is worth if nobody claims it."""
NO_PRICE = (-INFINITE, 0)
LOST = -200
CLAIM_RISK = 75
"""A move that is `LOST` unless a draw is claimed gives way to one that is less than this much worse off."""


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
    unclaimed: int = 0
    """For a draw when a claim is near: the score if the game goes on."""

    @property
    def needs_claim(self) -> bool:
        return self.score == DRAW and self.unclaimed <= LOST

    @property
    def price(self) -> Rank:
        return -CLAIM_RISK if self.needs_claim else self.score, self.unclaimed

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
