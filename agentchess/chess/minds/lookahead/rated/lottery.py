"""The supervisor's half: it pools what the pieces see, collects their weights, and draws one move."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import chess.engine

from agentchess.chess.army.mind import Army
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Effort, Ranking
from agentchess.chess.minds.lookahead.lots import Lots
from agentchess.chess.minds.lookahead.messages import Hold
from agentchess.chess.minds.lookahead.rated.chance import Chance, Draw
from agentchess.chess.minds.lookahead.rated.looking import DEPTHS, REMEMBERED, Standard
from agentchess.chess.minds.lookahead.rated.messages import LookAhead, NameYourWeights, Seen, Ticket
from agentchess.core.actors.rounds import Rounds

if TYPE_CHECKING:
    from agentchess.chess.kernel.memory import LoadedNetwork

TABLE_BYTES = 2 << 20
UNHEARD = Standard.of([0])
"""Until some piece has been heard, the position is taken to be level."""


class Lottery:
    def __init__(self, army: Army, rating: int, net: "LoadedNetwork") -> None:
        self._army, self._rating = army, rating
        self._lots = Lots(army, TABLE_BYTES, net)

    def decide(self, question: Question) -> Rounds[Ranking]:
        """No limit changes the effort. The pieces answer in turn, as they work in one search state.

        One whose reply a link loses sets no standard, and one whose weights are lost has no part in the draw.
        """
        if not question.moves:
            return Ranking([])
        army, lot = self._army, self._lots.next(question)
        origins = {move.from_square for move in question.moves}
        pieces = [post for post in army.pieces if post.square in origins]

        # At each depth, the scores of all the pieces set the standard for the next.
        standards: tuple[Standard, ...] = ()
        seen: dict[Post, Seen] = {}
        nodes = seldepth = 0
        for depth in DEPTHS:
            bar = standards[-1].shortlisted if depth == DEPTHS[-1] else -math.inf
            asked = [post for post in pieces if post not in seen or max(seen[post].scores.values()) >= bar]
            seen = {}
            for post in asked:
                seen |= yield army.ask(LookAhead(lot, standards), [post], partial=True)
            for each in seen.values():
                nodes, seldepth = nodes + each.nodes, max(seldepth, each.seldepth)
            scores = [score for each in seen.values() for score in each.scores.values()]
            standards += (Standard.of(scores) if scores else (UNHEARD, *standards)[-1],)

        call = NameYourWeights(lot, standards, question.board.copy(stack=REMEMBERED), self._rating)
        tickets: list[tuple[Post, Ticket]] = []
        for post in pieces:
            replies = yield army.ask(call, [post], partial=True)
            tickets += [(post, ticket) for reply in replies.values() for ticket in reply.tickets]
        if not tickets:
            return Ranking([])
        ranking = Ranking(self._drawn(tickets, question), Effort(DEPTHS[-1], seldepth, nodes))

        endless = question.limit == chess.engine.Limit()
        if (endless or question.signals.pondering) and not question.signals.stopped:
            army.report(ranking)
            winner = next(post for post in pieces if post.square == ranking.candidates[0].move.from_square)
            yield army.ask(Hold(question.signals, endless), [winner], seconds=math.inf)
        return ranking

    def _drawn(self, tickets: Sequence[tuple[Post, Ticket]], question: Question) -> list[Chance]:
        """The move that is drawn, and then the others, the likeliest first."""
        greatest = max(ticket.log_weight for _, ticket in tickets)
        weights = [math.exp(ticket.log_weight - greatest) for _, ticket in tickets]
        total = sum(weights)
        chances = {
            ticket.bid.move: weight / total for (_, ticket), weight in zip(tickets, weights, strict=True)
        }
        (drawn,) = question.dice().choices(list(chances), weights)
        draw = Draw(self._rating, drawn, chances, tuple((post, ticket.bid) for post, ticket in tickets))
        candidates = [Chance.of(post, bid, draw) for post, bid in draw.bids]
        return sorted(candidates, key=lambda each: (each.move != drawn, -each.chance))
