"""One piece's place in the auction, and the reasons in words."""

from dataclasses import dataclass, field
from typing import Any

import chess

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.post import Post, effect_of
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.minds.auction.danger import attack_map
from agentchess.chess.minds.auction.goals import Aim, Bid
from agentchess.chess.minds.auction.messages import NoBid, SealedBid
from agentchess.chess.minds.auction.steps import Calls

PURPOSES = {
    Aim.MATE: "give checkmate",
    Aim.CAPTURE: "take {pieces}",
    Aim.PROMOTE: "promote on {square}",
    Aim.BESIEGE: "bear on the enemy king from {square}",
    Aim.CONFINE: "take room from the enemy king",
    Aim.MARCH: "walk towards the enemy king, to {square}",
    Aim.SHELTER: "castle",
    Aim.DEFEND: "defend {pieces}",
}


@dataclass(frozen=True)
class RankedBid(Candidate):
    """The score is the piece's bid. For a piece that made none it is at most 0: the harm of its move."""

    bidder: Post
    replies: dict[Post, SealedBid | NoBid] = field(repr=False)
    calls: Calls = field(repr=False)

    @property
    def bid(self) -> Bid | None:
        reply = self.replies[self.bidder]
        return reply.bid if isinstance(reply, SealedBid) else None

    def reasons(self) -> dict[str, Any]:
        bid = self.bid
        goal = None if bid is None else bid.goal.content() | {"multiplier": bid.multiplier, "kept": bid.kept}
        return {"bidder": chess.square_name(self.bidder.square), "goal": goal}

    def explain(self, board: chess.Board) -> Explanation:
        effect = effect_of(board, self.move)
        voices = tuple(
            Voice(
                me.after(effect).square,
                reply.bid.amount if isinstance(reply, SealedBid) else None,
                f"{me.title}: {self._sentence(board, me, reply)}",
            )
            for me, reply in self.replies.items()
        )
        after = board.copy(stack=False)
        after.push(self.move)
        enemy_map = attack_map(after, after.turn)
        if (bid := self.bid) is None:
            summary = f"{self.bidder.title} makes no bid; this is its least harmful move"
            return Explanation(summary, _parts(None), voices, enemy_map)
        summary = f"{self.bidder.title} bids to {_purpose(board, bid, 'itself')}: {_arithmetic(bid)}"
        return Explanation(summary, _parts(bid), voices, enemy_map, bid.goal.route)

    def _sentence(self, board: chess.Board, me: Post, reply: SealedBid | NoBid) -> str:
        call = ""
        if me.square in self.calls:
            danger = f"I stand to lose {figure(self.calls[me.square])}"
            if me.kind == chess.KING:
                danger = "I am in check" if board.is_check() else "I am threatened with mate"
            call = f"{danger} and call for help. "
        if isinstance(reply, NoBid):
            return call + ("I have no move" if reply.move is None else "I have no goal worth a bid")
        verb = "I keep my goal, to" if reply.bid.kept else "I bid to"
        return f"{call}{verb} {_purpose(board, reply.bid, 'myself')}: {_arithmetic(reply.bid)}"


def _purpose(board: chess.Board, bid: Bid, myself: str) -> str:
    goal = bid.goal
    pieces = [
        myself if square == goal.route[0] else f"the {chess.piece_name(kind)} on {chess.square_name(square)}"
        for square in goal.targets
        if (kind := board.piece_type_at(square))
    ]
    words = PURPOSES[goal.aim].format(pieces=" and ".join(pieces), square=chess.square_name(goal.targets[0]))
    if goal.aim == Aim.DEFEND:
        return f"{words} with {board.san(goal.move)}"
    return (
        f"{words} by way of {'–'.join(map(chess.square_name, goal.route[1:-1]))}" if goal.moves > 1 else words
    )


def _arithmetic(bid: Bid) -> str:
    goal = bid.goal
    words = f"chance {figure(goal.chance)} × worth {_number(goal.worth)}"
    if goal.aim != Aim.DEFEND:
        words += f" × hold {figure(goal.hold)} ÷ {goal.moves} move{'s' if goal.moves > 1 else ''}"
    if bid.multiplier != 1:
        words += f" × {figure(bid.multiplier)}"
    return f"{words} = {_number(bid.amount)}"


def _number(value: float) -> str:
    """Quiet moves are bid for in thousandths of a pawn."""
    return figure(value, 2 if value >= 0.1 else 4)


def _parts(bid: Bid | None) -> dict[str, str]:
    if bid is None:
        return {"goal": "none", "chance": "", "worth": "", "hold": "", "moves": ""}
    goal = bid.goal
    return {
        "goal": f"{goal.aim} {chess.square_name(goal.targets[0])}",
        "chance": figure(goal.chance),
        "worth": _number(goal.worth),
        "hold": figure(goal.hold),
        "moves": str(goal.moves),
    }
