"""The three rounds of an auction: calls for help, sealed bids, and the award."""

from dataclasses import dataclass
from typing import Any

import chess

from agentchess.chess.army.messages import AboutBoard
from agentchess.chess.minds.auction.goals import Bid, Goal
from agentchess.chess.minds.auction.market import Market
from agentchess.chess.minds.auction.steps import Calls
from agentchess.core.actors.messages import Message


@dataclass(frozen=True)
class AnyoneInDanger(AboutBoard):
    phase = "calls"


@dataclass(frozen=True)
class Safe(Message):
    pass


@dataclass(frozen=True)
class CallForHelp(Message):
    loss: float


@dataclass(frozen=True)
class CallForBids(Message):
    """The mediator passes on what the targets are worth, and who needs help."""

    phase = "bids"

    board: chess.Board
    allowed: frozenset[chess.Move]
    market: Market
    calls: Calls
    lot: int
    """Seeds each piece's choice between goals that are equally good."""

    def content(self) -> dict[str, Any]:
        calls = {chess.square_name(square): loss for square, loss in self.calls.items()}
        return {"targets": self.market.content(), "calls": calls}


@dataclass(frozen=True)
class SealedBid(Message):
    """Only the mediator sees it."""

    bid: Bid
    lesser: float
    """The other bid, offensive or defensive, that the same move would justify. It settles ties."""
    goals: int
    """How many the piece had to choose from."""

    def content(self) -> dict[str, Any]:
        bid = self.bid
        head = {"bid": round(bid.amount, 4), "move": bid.goal.move.uci()}
        return head | bid.goal.content() | {"kept": bid.kept, "goals": self.goals}


@dataclass(frozen=True)
class NoBid(Message):
    """The piece has no goal. It names its least harmful move, in case nobody bids."""

    move: chess.Move | None = None
    harm: float = 0.0

    def content(self) -> dict[str, Any]:
        return {} if self.move is None else {"if_forced": self.move.uci(), "harm": round(self.harm, 4)}


@dataclass(frozen=True)
class Award(Message):
    """To the winner alone. It is a first-price auction: the price is the winner's own bid."""

    phase = "award"

    goal: Goal
    price: float

    def content(self) -> dict[str, Any]:
        return {"move": self.goal.move.uci(), "price": round(self.price, 4)}


@dataclass(frozen=True)
class Accept(Message):
    kept: Goal | None
    """The goal that the winner will go on with, unless this move achieves it."""

    def content(self) -> dict[str, Any]:
        return {"keeps": None if self.kept is None else self.kept.content()}
