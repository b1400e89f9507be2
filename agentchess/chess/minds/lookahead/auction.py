"""The auctions of one decision. It is principal-variation search, with the root divided among the pieces."""

from collections import Counter
from typing import TYPE_CHECKING

import chess

from agentchess.chess.army.mind import Army
from agentchess.chess.army.post import Post
from agentchess.chess.army.ranking import Effort, Ranking
from agentchess.chess.minds.lookahead.bids import NO_PRICE, Bid, Rank
from agentchess.chess.minds.lookahead.clock import Clock
from agentchess.chess.minds.lookahead.messages import (
    Answer,
    Call,
    CanYouOutbid,
    Lot,
    NameYourPrice,
    Outbid,
    WhatAreYouWorth,
)
from agentchess.chess.minds.lookahead.verdict import Verdict
from agentchess.core.actors.rounds import Rounds

if TYPE_CHECKING:
    from agentchess.chess.kernel.memory import LoadedNetwork
    from agentchess.chess.minds.lookahead.helpers import Helpers

ANNOUNCE_FROM_DEPTH = 8
"""Shallower auctions are over before anyone could see the holder change."""
FIRST_AUCTION_NODES = 3000
"""What each piece may always spend at depth 1, even when the move is wanted at once."""


class Auction:
    def __init__(
        self,
        army: Army,
        lot: Lot,
        lines: int,
        clock: Clock,
        nodes: int,
        helpers: "Helpers | None",
        net: "LoadedNetwork",
    ) -> None:
        self._army, self._lot, self._clock = army, lot, clock
        self._most_nodes, self._helpers = nodes, helpers
        self._lines = min(lines, len(lot.moves))
        self._move_counts = Counter(move.from_square for move in lot.moves)
        self._bidders = {post.square: post for post in army.pieces if post.square in self._move_counts}
        self.leaders: list[Bid] = []
        """The highest bids, one for each line that is wanted. The piece of the first is the holder."""
        self._beaten: dict[chess.Square, Bid] = {}
        self._spent = dict.fromkeys(self._bidders, 0)
        self.nodes = self._seldepth = 0
        self._net = net
        self._opinions: dict[chess.Square, float] = {}

    def appraise(self) -> Rounds[None]:
        """Hears each piece's opinion. They answer in turn, as they work in one search state."""
        for post in self._army.pieces:
            replies = yield self._army.ask(WhatAreYouWorth(self._lot), [post], partial=True)
            if replies:
                self._opinions[post.square] = replies[post].centipawns / 100

    def hold(self, depth: int) -> Rounds[bool]:
        """The auction at one depth. Says whether it was finished."""
        earlier = list(self.leaders)
        finished = yield from self._bidding(depth)
        if not finished and self._lines > 1:
            # Some bids would be deeper than others, and some would not have been challenged.
            self.leaders = earlier
        return finished

    def _bidding(self, depth: int) -> Rounds[bool]:
        # The holder names the price.
        for held in list(self.leaders):
            call = NameYourPrice(self._lot, depth, self._allowed(depth), held)
            answer = yield from self._call(held.move.from_square, call)
            if answer is None or not answer.finished:
                return False
            self.leaders.remove(held)
            self._admit(answer.bids[0])

        # Each piece in turn tries to beat it: first those that were hardest to refute.
        moves, prices = self._to_beat()
        for turn, square in enumerate(sorted(self._bidders, key=self._spent.__getitem__, reverse=True)):
            if [move.from_square for move in moves].count(square) == self._move_counts[square]:
                continue
            challenge = CanYouOutbid(self._lot, depth, self._allowed(depth), prices, moves, turn)
            if (answer := (yield from self._call(square, challenge))) is None:
                continue
            self._spent[square] += answer.nodes
            for bid in answer.bids:
                self._admit(bid)
            if not answer.finished and depth > 1:
                return False
            if isinstance(answer, Outbid):
                if len(moves) == 1 and self.leaders[0].move != moves[0] and depth >= ANNOUNCE_FROM_DEPTH:
                    self._army.report(self.ranking())
                moves, prices = self._to_beat()
        return True

    def _to_beat(self) -> tuple[tuple[chess.Move, ...], tuple[Rank, ...]]:
        unsold = (NO_PRICE,) * (self._lines - len(self.leaders))
        return tuple(bid.move for bid in self.leaders), (*(bid.price for bid in self.leaders), *unsold)

    @property
    def holder(self) -> Post:
        return self._bidders[self._standings()[0].move.from_square]

    @property
    def nodes_left(self) -> int:
        return self._most_nodes - self.nodes - self._helped

    def ranking(self) -> Ranking:
        from agentchess.chess.kernel.memory import fullness

        bids = self._standings()
        full = fullness(self._lot.table.buffer, self._lot.number)
        effort = Effort(bids[0].depth, self._seldepth, self.nodes + self._helped, full)
        verdicts = [Verdict.of(self._bidders[bid.move.from_square], bid, self._net) for bid in bids]
        return Ranking(verdicts, effort, self._opinions)

    def _standings(self) -> list[Bid]:
        """The leading bids, and then a move of each other piece, by square. With no time to bid, any move."""
        leaders = self.leaders or [Bid(self._lot.moves[0], 0, "upper", 0, self._lot.moves[:1], 0)]
        leading = {bid.move.from_square for bid in leaders}
        return leaders + [self._beaten[square] for square in sorted(self._beaten.keys() - leading)]

    @property
    def _helped(self) -> int:
        return self._helpers.nodes if self._helpers else 0

    def _allowed(self, depth: int) -> int:
        if depth == 1:
            return FIRST_AUCTION_NODES * self._lines
        return -(-self.nodes_left // (1 + self._helpers.count if self._helpers else 1))

    def _call(self, square: chess.Square, call: Call) -> Rounds[Answer | None]:
        """None if an imperfect link loses it."""
        post = self._bidders[square]
        replies = yield self._army.ask(call, [post], seconds=self._clock.left, partial=True)
        if not replies:
            return None
        answer: Answer = replies[post]
        self.nodes += answer.nodes
        self._seldepth = max(self._seldepth, answer.seldepth)
        return answer

    def _admit(self, bid: Bid) -> None:
        if bid.bound != "upper":
            self.leaders.append(bid)
            self.leaders.sort(key=lambda leader: leader.price, reverse=True)
            if len(self.leaders) <= self._lines:
                return
            # Even a bid that once led is no runner-up: the other moves were only compared with the price.
            bid = self.leaders.pop()._replace(bound="upper")
        self._beaten[bid.move.from_square] = bid
