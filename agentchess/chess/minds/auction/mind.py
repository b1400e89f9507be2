"""The supervisor's half: it is the mediator, which announces the targets and runs the auction."""

from dataclasses import dataclass

from agentchess.chess.army.mind import Army
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking, tied_for_first
from agentchess.chess.minds.auction.bidder import Bidder
from agentchess.chess.minds.auction.goals import Aim
from agentchess.chess.minds.auction.market import survey
from agentchess.chess.minds.auction.messages import (
    AnyoneInDanger,
    Award,
    CallForBids,
    CallForHelp,
    NoBid,
    SealedBid,
)
from agentchess.chess.minds.auction.outcome import RankedBid
from agentchess.chess.minds.auction.steps import Calls
from agentchess.chess.minds.auction.terms import Terms
from agentchess.core.actors.rounds import Rounds


@dataclass
class Auction(Terms):
    """Each piece plans routes to its own goals and makes a sealed bid, and the highest bidder moves."""

    def recruit(self, me: Post) -> Bidder:
        return Bidder(me, self)

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        if not question.moves:
            return Ranking([])
        board, dice = question.board.copy(stack=False), question.dice()

        answers = yield army.ask(AnyoneInDanger(board), partial=True)
        calls = {me.square: call.loss for me, call in answers.items() if isinstance(call, CallForHelp)}

        market = survey(question.board, self)
        replies = yield army.ask(
            CallForBids(board, frozenset(question.moves), market, calls, dice.getrandbits(32)), partial=True
        )

        # The highest bid wins, then the higher lesser bid, then the lot.
        bidders = list(replies)
        dice.shuffle(bidders)
        candidates = [candidate for me in bidders if (candidate := _ranked_bid(me, replies, calls))]
        candidates.sort(key=_by_bids)

        if candidates and (bid := candidates[0].bid) is not None:
            yield army.ask(Award(bid.goal, bid.amount), [candidates[0].bidder], partial=True)
        return Ranking(candidates, tied=tied_for_first(candidates, question.moves, _by_bids))


def _by_bids(candidate: RankedBid) -> tuple[float, float]:
    reply = candidate.replies[candidate.bidder]
    return -candidate.score, -reply.lesser if isinstance(reply, SealedBid) else 0


def _ranked_bid(me: Post, replies: dict[Post, SealedBid | NoBid], calls: Calls) -> RankedBid | None:
    reply = replies[me]
    if isinstance(reply, SealedBid):
        goal = reply.bid.goal
        return RankedBid(
            goal.move, reply.bid.amount, me, replies, calls, mate=1 if goal.aim == Aim.MATE else None
        )
    return None if reply.move is None else RankedBid(reply.move, 0.0 - reply.harm, me, replies, calls)
