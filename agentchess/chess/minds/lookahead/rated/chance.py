"""A move's chance in the draw as a line of the ranking, and its reasons in words."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import chess

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.post import Post, effect_of
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.minds.lookahead.bids import Bid
from agentchess.core.traces.words import counted

NOTICEABLE = 50
"""In centipawns. So shallow a search cannot tell moves apart by less."""


class Draw(NamedTuple):
    rating: int
    drawn: chess.Move
    chances: dict[chess.Move, float]
    bids: tuple[tuple[Post, Bid], ...]


@dataclass(frozen=True)
class Chance(Candidate):
    """Its score is what its piece's shallow search found. The ranking does not go by that."""

    bidder: Post = field(repr=False)
    bid: Bid = field(repr=False)
    draw: Draw = field(repr=False)

    @classmethod
    def of(cls, bidder: Post, bid: Bid, draw: Draw) -> Self:
        return cls(
            bid.move, bid.score / 100, bidder, bid, draw, line=bid.line, depth=bid.depth, mate=bid.mate
        )

    @property
    def chance(self) -> float:
        return self.draw.chances[self.move]

    def reasons(self) -> dict[str, Any]:
        return {"piece": self.bidder.name, "chance": round(self.chance, 6)}

    def explain(self, board: chess.Board) -> Explanation:
        draw = self.draw
        summary = f"{self.bidder.title} bids a chance of {_percent(self.chance)} at a rating of {draw.rating}"
        summary += ", and the lot falls on it" if self.move == draw.drawn else ""
        best = max((bid for _, bid in draw.bids), key=lambda bid: (bid.depth, bid.score))
        if best.score - self.bid.score >= NOTICEABLE:
            summary += (
                f". A short search prefers {board.san(best.move)}: {_score(best)} against {_score(self.bid)}"
            )
        parts = {"chance": _percent(self.chance), "depth": str(self.depth)}
        return Explanation(summary, parts, self._voices(board))

    def _voices(self, board: chess.Board) -> tuple[Voice, ...]:
        """Each piece's share of the draw, in percent."""
        moves: dict[Post, list[chess.Move]] = {}
        for post, bid in self.draw.bids:
            moves.setdefault(post, []).append(bid.move)
        chances, effect, voices = self.draw.chances, effect_of(board, self.move), []
        for post, own in moves.items():
            share, likeliest = (
                sum(chances[move] for move in own),
                board.san(max(own, key=chances.__getitem__)),
            )
            words = likeliest if len(own) == 1 else f"{counted(len(own), 'move')}, above all {likeliest}"
            sentence = f"{post.title}: I bid {_percent(share)} for {words}"
            voices.append(Voice(post.after(effect).square, round(100 * share), sentence))
        return tuple(sorted(voices, key=lambda voice: -(voice.value or 0)))


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "<1%"


def _score(bid: Bid) -> str:
    return figure(bid.score / 100) if bid.mate is None else f"#{figure(bid.mate)}"
