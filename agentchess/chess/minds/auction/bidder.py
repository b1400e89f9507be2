"""The piece's half: call for help, collect goals, and bid for the best one."""

import random

import chess

from agentchess.chess.army.mind import PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.minds.auction.danger import can_mate, loss_at
from agentchess.chess.minds.auction.goals import Aim, Bid, Goal, kept_share
from agentchess.chess.minds.auction.messages import (
    Accept,
    AnyoneInDanger,
    Award,
    CallForBids,
    CallForHelp,
    NoBid,
    Safe,
    SealedBid,
)
from agentchess.chess.minds.auction.routes import RoutePlanner
from agentchess.chess.minds.auction.steps import Step, examine
from agentchess.chess.minds.auction.terms import Terms
from agentchess.core.actors.messages import Message


class Bidder(PieceMind):
    def __init__(self, me: Post, terms: Terms) -> None:
        super().__init__(me)
        self.terms = terms
        self.kept: Goal | None = None

    def answer(self, question: Message) -> Message:
        match question:
            case AnyoneInDanger(board):
                loss = self.danger(board)
                return CallForHelp(loss) if loss > 0 and loss >= self.terms.alarm else Safe()
            case CallForBids():
                return self.bid(question)
            case Award(goal):
                self.kept = goal if goal.moves > 1 else None
                return Accept(self.kept)
        return super().answer(question)

    def danger(self, board: chess.Board) -> float:
        """What I would lose if it were the enemy's move."""
        if self.me.kind != chess.KING:
            return loss_at(board, self.me.square, self.terms.values)
        if board.is_check():
            return self.terms.king
        passed = board.copy(stack=False)
        passed.push(chess.Move.null())
        return self.terms.king if can_mate(passed) else 0.0

    def bid(self, auction: CallForBids) -> SealedBid | NoBid:
        if not (steps := self.steps(auction)):
            self.kept = None
            return NoBid()
        goals = RoutePlanner(self.me, auction.board, auction.market, self.terms).goals(steps)
        offensive = self.offensive_bids(goals)
        defensive = {step.move: bid for step in steps if (bid := self.defensive_bid(step))}

        # Each move is worth the larger of its two bids, and the lesser settles ties.
        offers = []
        for step in steps:
            bids = [side[step.move] for side in (offensive, defensive) if step.move in side]
            if bids and (larger := max(bids, key=lambda bid: bid.amount)).amount > 0:
                lesser = min(bid.amount for bid in bids) if len(bids) == 2 else 0.0
                offers.append(SealedBid(larger, lesser, len(goals) + len(defensive)))
        if offers:
            return max(offers, key=lambda offer: (offer.bid.amount, offer.lesser))
        least = min(steps, key=self.harm)
        return NoBid(least.move, self.harm(least))

    def steps(self, auction: CallForBids) -> list[Step]:
        """My moves, examined, in an order drawn by lot."""
        mine = auction.board.generate_pseudo_legal_moves(chess.BB_SQUARES[self.me.square])
        moves = [move for move in mine if move in auction.allowed]
        if not moves:
            return []
        random.Random(auction.lot + self.me.square).shuffle(moves)
        board = auction.board.copy(stack=False)
        return [examine(board, move, auction.market, auction.calls, self.terms) for move in moves]

    def offensive_bids(self, goals: list[Goal]) -> dict[chess.Move, Bid]:
        """The best bid that begins with each move. I keep a goal for as long as it is among my goals."""
        kept = next((goal for goal in goals if self.kept and goal.continues(self.kept)), None)
        if kept is None:
            self.kept = None
        best: dict[chess.Move, Bid] = {}
        for goal in goals:
            bid = Bid(goal, self.terms.offence * (self.terms.loyalty if goal is kept else 1), goal is kept)
            if goal.move not in best or bid.amount > best[goal.move].amount:
                best[goal.move] = bid
        return best

    def defensive_bid(self, step: Step) -> Bid | None:
        """The calls that this move answers. If I am not spare, what I leave unguarded lowers the chance."""
        saved = [square for square in step.relief if self.terms.help or square == self.me.square]
        if not saved:
            return None
        worth = sum(step.relief[square] for square in saved)
        chance = kept_share(worth, max(0.0, step.risk - step.gain))
        if chance < self.terms.threshold:
            return None
        route = self.me.square, step.square
        return Bid(Goal(Aim.DEFEND, step.move, route, tuple(saved), worth, chance), self.terms.defence)

    def harm(self, step: Step) -> float:
        return max(0.0, step.risk - step.gain) + self.terms.confine * max(0.0, -step.squeeze)
