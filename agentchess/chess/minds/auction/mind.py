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
from agentchess.chess.minds.auction.outcome import Tender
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

        answers = yield army.ask(AnyoneInDanger(board))
        calls = {me.square: call.loss for me, call in answers.items() if isinstance(call, CallForHelp)}

        market = survey(question.board, self)
        replies = yield army.ask(
            CallForBids(board, frozenset(question.moves), market, calls, dice.getrandbits(32))
        )

        # The highest bid wins, then the higher lesser bid, then the lot.
        bidders = list(replies)
        dice.shuffle(bidders)
        tenders = [tender for me in bidders if (tender := _tender(me, replies, calls))]
        tenders.sort(key=_by_bids)

        if (bid := tenders[0].bid) is not None:
            yield army.ask(Award(bid.goal, bid.amount), [tenders[0].bidder])
        return Ranking(tenders, tied=tied_for_first(tenders, question.moves, _by_bids))


def _by_bids(tender: Tender) -> tuple[float, float]:
    reply = tender.replies[tender.bidder]
    return -tender.score, -reply.lesser if isinstance(reply, SealedBid) else 0


def _tender(me: Post, replies: dict[Post, SealedBid | NoBid], calls: Calls) -> Tender | None:
    reply = replies[me]
    if isinstance(reply, SealedBid):
        goal = reply.bid.goal
        return Tender(
            goal.move, reply.bid.amount, me, replies, calls, mate=1 if goal.aim == Aim.MATE else None
        )
    return None if reply.move is None else Tender(reply.move, 0.0 - reply.harm, me, replies, calls)
