"""A piece's best bid as a line of the ranking, and its reasons in words."""

from dataclasses import dataclass, field
from typing import Any, Self

import chess

from agentchess.army.explanation import Explanation, Voice, figure
from agentchess.army.post import Post, posts_on
from agentchess.army.ranking import Candidate
from agentchess.kernel.notation import game_of
from agentchess.minds.lookahead.bids import Bid

PLIES_QUOTED = 8
FEELINGS = (
    (60, "I am very well placed"),
    (15, "I like my place"),
    (-15, "my place is fair"),
    (-60, "I dislike my place"),
)
KINGS_FEELINGS = ((15, "I am content"), (-30, "I am safe enough"), (-120, "I am uneasy"))


@dataclass(frozen=True)
class Verdict(Candidate):
    bidder: Post = field(repr=False)
    bid: Bid = field(repr=False)

    @classmethod
    def of(cls, bidder: Post, bid: Bid) -> Self:
        exact = bid.bound != "upper"
        return cls(
            bid.move, bid.score / 100, bidder, bid, line=bid.line, depth=bid.depth, mate=bid.mate, exact=exact
        )

    def reasons(self) -> dict[str, Any]:
        return {"piece": self.bidder.name, "bound": self.bid.bound, "nodes": self.bid.nodes}

    def explain(self, board: chess.Board) -> Explanation:
        after = board.copy(stack=False)
        after.push(self.move)
        line = board.variation_san(self.line[:PLIES_QUOTED])
        sign = {"exact": "", "upper": "≤ ", "lower": "≥ "}[self.bid.bound]
        bid = figure(self.score) if self.mate is None else f"#{figure(self.mate)}"
        return Explanation(
            f"{self._claim()}, and expects {line}" if self.depth else "There was no time to search",
            {"bid": sign + bid, "depth": str(self.depth)},
            _voices(after, board.turn),
        )

    def _claim(self) -> str:
        worth = figure(self.score)
        if self.mate is not None:
            worth = f"mate in {self.mate}" if self.mate > 0 else f"being mated in {-self.mate}"
        says = {"exact": "bids", "upper": "can offer no better than", "lower": "bids at least"}[
            self.bid.bound
        ]
        return f"{self.bidder.title} {says} {worth} at depth {self.depth}"


def _voices(board: chess.Board, color: chess.Color) -> tuple[Voice, ...]:
    """The evaluation is a sum with a term for each piece. These are one side's terms."""
    from agentchess.kernel.searcher import Searcher

    searcher = Searcher()
    searcher.set_up(game_of(board))
    said = searcher.opinions()
    voices = []
    for me in posts_on(board, color):
        worth, usual = said[me.square]
        sentence = f"{me.title}: {_sentence(me.kind, worth, usual)}"
        voices.append(Voice(me.square, (worth - usual) / 100, sentence))
    return tuple(voices)


def _sentence(kind: chess.PieceType, worth: int, usual: int) -> str:
    if kind == chess.KING:
        feeling = next((words for least, words in KINGS_FEELINGS if worth >= least), "I am in danger")
        return f"{feeling}: my place and my safety are worth {figure(worth / 100)}"
    gain = worth - usual
    feeling = next((words for least, words in FEELINGS if gain >= least), "I am in trouble")
    margin = f"{figure(abs(gain) / 100)} {'more' if gain > 0 else 'less'} than" if gain else "as much as"
    return f"{feeling}: I am worth {figure(worth / 100)}, {margin} the usual {chess.piece_name(kind)}"
