"""A piece's best bid as a line of the ranking, and its reasons in words."""

from dataclasses import dataclass, field
from typing import Any, Self

import chess

from agentchess.army.explanation import Explanation, figure
from agentchess.army.post import Post
from agentchess.army.ranking import Candidate
from agentchess.minds.lookahead.bids import Bid
from agentchess.minds.lookahead.voices import voices

PLIES_QUOTED = 8


@dataclass(frozen=True)
class Verdict(Candidate):
    bidder: Post = field(repr=False)
    bid: Bid = field(repr=False)
    net: str = field(default="", repr=False)

    @classmethod
    def of(cls, bidder: Post, bid: Bid, net: str = "") -> Self:
        exact = bid.bound != "upper"
        return cls(
            bid.move,
            bid.score / 100,
            bidder,
            bid,
            net,
            line=bid.line,
            depth=bid.depth,
            mate=bid.mate,
            exact=exact,
        )

    def reasons(self) -> dict[str, Any]:
        return {"piece": self.bidder.name, "bound": self.bid.bound, "nodes": self.bid.nodes}

    def explain(self, board: chess.Board) -> Explanation:
        line = board.variation_san(self.line[:PLIES_QUOTED])
        sign = {"exact": "", "upper": "≤ ", "lower": "≥ "}[self.bid.bound]
        bid = figure(self.score) if self.mate is None else f"#{figure(self.mate)}"
        said = voices(board, self.move, self.net)
        return Explanation(
            f"{self._claim()}, and expects {line}" if self.depth else "There was no time to search",
            {"bid": sign + bid, "depth": str(self.depth)},
            tuple(said),
            changes={voice.square: change for voice, change in said.items()},
        )

    def _claim(self) -> str:
        worth = figure(self.score)
        if self.mate is not None:
            worth = f"mate in {self.mate}" if self.mate > 0 else f"being mated in {-self.mate}"
        says = {"exact": "bids", "upper": "can offer no better than", "lower": "bids at least"}[
            self.bid.bound
        ]
        return f"{self.bidder.title} {says} {worth} at depth {self.depth}"
