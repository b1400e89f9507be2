"""The auctions of one decision. It is principal-variation search, with the root divided among the pieces."""

from collections import Counter
from collections.abc import Callable

import chess

from agentchess.actors.rounds import Rounds
from agentchess.army.mind import Army
from agentchess.army.post import Post
from agentchess.kernel.terms import INFINITE
from agentchess.minds.lookahead.bids import Bid
from agentchess.minds.lookahead.clock import Clock
from agentchess.minds.lookahead.messages import Answer, Call, CanYouOutbid, Lot, NameYourPrice

FIRST_AUCTION_NODES = 3000
"""What each piece may always spend at depth 1, even when the move is wanted at once."""


class Auction:
    def __init__(self, army: Army, lot: Lot, lines: int, clock: Clock, nodes_left: Callable[[], int]) -> None:
        self._army, self._lot, self._clock, self._nodes_left = army, lot, clock, nodes_left
        self._lines = min(lines, len(lot.moves))
        self._move_counts = Counter(move.from_square for move in lot.moves)
        self.bidders = {post.square: post for post in army.pieces if post.square in self._move_counts}
        self.leaders: list[Bid] = []
        """The highest bids, one for each line that is wanted. The piece of the first is the holder."""
        self._beaten: dict[chess.Square, Bid] = {}
        self._spent = dict.fromkeys(self.bidders, 0)
        self.nodes = self.farthest = 0

    def hold(self, depth: int, announce: Callable[[], None]) -> Rounds[bool]:
        """The auction at one depth. Says whether it was finished. `announce` hears of each new holder."""
        # The holder names the price.
        for held in list(self.leaders):
            call = NameYourPrice(self._lot, depth, self._allowed(depth), held)
            answer = yield from self._call(held.move.from_square, call)
            if not answer.finished:
                return False
            self.leaders.remove(held)
            self._admit(answer.bids[0])

        # Each piece in turn tries to beat it: first those that were hardest to refute.
        for turn, square in enumerate(sorted(self.bidders, key=lambda square: -self._spent[square])):
            moves = tuple(bid.move for bid in self.leaders)
            if sum(move.from_square == square for move in moves) == self._move_counts[square]:
                continue
            prices = [bid.score for bid in self.leaders] + [-INFINITE] * (self._lines - len(moves))
            challenge = CanYouOutbid(self._lot, depth, self._allowed(depth), tuple(prices), moves, turn)
            answer = yield from self._call(square, challenge)
            self._spent[square] += answer.nodes
            for bid in answer.bids:
                self._admit(bid)
            if not answer.finished and depth > 1:
                return False
            if moves and self.leaders[0].move != moves[0]:
                announce()
        return True

    def standings(self) -> list[tuple[Post, Bid]]:
        """The leading bids, and then the best of each other piece."""
        leading = {bid.move.from_square for bid in self.leaders}
        others = [bid for square, bid in self._beaten.items() if square not in leading]
        others.sort(key=lambda bid: (-bid.score, -bid.nodes))
        return [(self.bidders[bid.move.from_square], bid) for bid in self.leaders + others]

    def _allowed(self, depth: int) -> int:
        return self._nodes_left() if depth > 1 else FIRST_AUCTION_NODES * self._lines

    def _call(self, square: chess.Square, call: Call) -> Rounds[Answer]:
        post = self.bidders[square]
        replies = yield self._army.ask(call, [post], seconds=self._clock.left)
        answer: Answer = replies[post]
        self.nodes += answer.nodes
        self.farthest = max(self.farthest, answer.farthest)
        return answer

    def _admit(self, bid: Bid) -> None:
        if bid.bound != "upper":
            self.leaders.append(bid)
            self.leaders.sort(key=lambda leader: -leader.score)
            if len(self.leaders) <= self._lines:
                return
            bid = self.leaders.pop()
        # A piece that has lost the lead is still best known by the exact bid that it made at this depth.
        known = self._beaten.get(bid.move.from_square)
        if known is None or known.depth < bid.depth or known.bound == "upper" or bid.bound != "upper":
            self._beaten[bid.move.from_square] = bid
