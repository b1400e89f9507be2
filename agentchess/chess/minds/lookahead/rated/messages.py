"""What is said before the lots are drawn."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import chess

from agentchess.chess.minds.lookahead.bids import Bid
from agentchess.chess.minds.lookahead.messages import Lot
from agentchess.chess.minds.lookahead.rated.looking import DEPTHS, Standard
from agentchess.core.actors.messages import Message


@dataclass(frozen=True)
class LookAhead(Message):
    """To each piece in turn: what do your moves score at the next depth?"""

    phase = "looking"

    lot: Lot
    standards: tuple[Standard, ...]
    """One for each depth so far, so that a piece that is replaced can catch up."""

    def content(self) -> dict[str, Any]:
        depth = DEPTHS[len(self.standards)]
        return {"depth": depth} | (
            {"from": self.standards[-1].shortlisted / 100} if depth == DEPTHS[-1] else {}
        )


@dataclass(frozen=True)
class Seen(Message):
    scores: dict[chess.Move, int]
    nodes: int
    seldepth: int

    def content(self) -> dict[str, Any]:
        return {
            "scores": {move.uci(): score / 100 for move, score in self.scores.items()},
            "nodes": self.nodes,
        }


@dataclass(frozen=True)
class NameYourWeights(Message):
    """To each piece in turn: how readily would a player of this rating make each of your moves?"""

    phase = "weights"

    lot: Lot
    standards: tuple[Standard, ...]
    board: chess.Board
    """With the last few moves."""
    rating: int

    def content(self) -> dict[str, Any]:
        return {"rating": self.rating, "best": self.standards[-1].best / 100}


class Ticket(NamedTuple):
    """A move's share in the draw."""

    bid: Bid
    log_weight: float


@dataclass(frozen=True)
class Weights(Message):
    tickets: tuple[Ticket, ...]

    def content(self) -> dict[str, Any]:
        return {"log_weights": {bid.move.uci(): round(log_weight, 3) for bid, log_weight in self.tickets}}
