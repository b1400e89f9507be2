"""A piece's best bid as a line of the ranking, and its reasons in words."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

import chess

from agentchess.chess.army.explanation import Explanation, figure
from agentchess.chess.army.post import Post
from agentchess.chess.army.ranking import NOT_LOOKED_AT, UNSCORED, Candidate
from agentchess.chess.minds.lookahead.bids import Bid
from agentchess.chess.minds.lookahead.voices import voices

if TYPE_CHECKING:
    from agentchess.chess.kernel.memory import LoadedNetwork

PLIES_QUOTED = 8


@dataclass(frozen=True)
class Verdict(Candidate):
    bidder: Post = field(repr=False)
    bid: Bid = field(repr=False)
    net: "LoadedNetwork" = field(repr=False)

    @classmethod
    def of(cls, bidder: Post, bid: Bid, net: "LoadedNetwork") -> Self:
        if bid.bound == "upper":  # A failed null-window search says nothing of how bad a move is.
            return cls(bid.move, UNSCORED, bidder, bid, net, line=(bid.move,), depth=bid.depth, exact=False)
        return cls(bid.move, bid.score / 100, bidder, bid, net, line=bid.line, depth=bid.depth, mate=bid.mate)

    def reasons(self) -> dict[str, Any]:
        return {"piece": self.bidder.name, "bound": self.bid.bound, "nodes": self.bid.nodes}

    def explain(self, board: chess.Board) -> Explanation:
        if not self.exact:
            return Explanation(NOT_LOOKED_AT if self.depth else "There was no time to search")
        line = board.variation_san(self.line[:PLIES_QUOTED])
        bid = figure(self.score) if self.mate is None else f"#{figure(self.mate)}"
        said = voices(board, self.move, self.net.memory())
        proviso = ". It holds only if the draw is claimed" if self.bid.needs_claim else ""
        return Explanation(
            f"{self._claim()}, and expects {line}{proviso}",
            {"bid": f"≥ {bid}" if self.bid.bound == "lower" else bid, "depth": str(self.depth)},
            tuple(said),
            changes={voice.square: change for voice, change in said.items()},
        )

    def _claim(self) -> str:
        worth = figure(self.score)
        if self.mate is not None:
            worth = f"mate in {self.mate}" if self.mate > 0 else f"being mated in {-self.mate}"
        says = "bids at least" if self.bid.bound == "lower" else "bids"
        return f"{self.bidder.title} {says} {worth} at depth {self.depth}"
