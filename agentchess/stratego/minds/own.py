"""A user's own piece agent, and the mind that plays a file of them."""

import math
import numbers
import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from agentchess.core.actors.learning import Learner
from agentchess.core.actors.messages import Failed, Message
from agentchess.core.actors.mind import Members
from agentchess.core.actors.rounds import Rounds
from agentchess.core.actors.talk import Talker
from agentchess.core.plugins.agents import AgentsMind, consult
from agentchess.core.plugins.classes import share_out
from agentchess.core.plugins.conference import (
    TALK_METHODS,
    Confer,
    Deliver,
    Done,
    Host,
    any_writes,
    conference,
)
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import place_of
from agentchess.stratego.army import Bid, Mind, Soldier, dice_for, explained, moves_by_soldier, soldiers
from agentchess.stratego.board import Move
from agentchess.stratego.percept import Percept
from agentchess.stratego.pieces import MOBILE, Piece, Rank


@dataclass(frozen=True)
class View:
    """What a piece knows on its side's turn."""

    me: Piece
    square: int
    moves: tuple[Move, ...]
    """Its own legal moves."""
    percept: Percept

    @property
    def board(self) -> tuple[Piece | None, ...]:
        """By square. An enemy's rank is None while it is a secret."""
        return self.percept.board

    @property
    def enemies(self) -> dict[int, Piece]:
        """By square."""
        return {square: each for square, each in enumerate(self.board) if each and each.side != self.me.side}

    def chances(self, enemy: Piece) -> dict[Rank, float]:
        """Of each rank, by what is left of the enemy's army, and by whether the piece has moved."""
        return self.percept.chances(enemy)


class Agent(Talker, Learner):
    """The mind of one piece. Write `bid`. The object lives as long as its piece, so it can remember.

    A class attribute made with `option` is one that users can set: `mine.py:caution=2`.
    """

    ranks: ClassVar[Collection[Rank]] = ()
    """The ranks that get this class. A class that names none gets all that are left."""

    dice: random.Random
    """Random numbers that depend on the seed, the turn and the piece alone. Set before each turn."""

    def bid(self, view: View, move: Move) -> float | tuple[float, str]:
        """How much this piece wants to make this move, and if it wishes, why. The highest bid is played."""
        raise NotImplementedError

    def confer(self, view: View) -> None:
        """Called each turn, even if it cannot move. What it tells or asks is settled before any bid."""


@dataclass(frozen=True)
class CallForBids(Message):
    phase = "bids"

    view: View
    seed: int

    def content(self) -> dict[str, Any]:
        return {"moves": self.view.moves}


@dataclass(frozen=True)
class Offer(Message):
    move: Move
    amount: float
    reason: str


class OwnPiece(Host[Soldier]):
    def __init__(self, me: Soldier, agent: Agent) -> None:
        super().__init__(me)
        self.agent = agent

    def answer(self, question: Message) -> Offer | Done:
        if isinstance(question, Confer):
            self.agent.dice = random.Random(question.seed)
            consult(self.agent.confer, question.view)
        if isinstance(question, Confer | Deliver):
            return Done()
        assert isinstance(question, CallForBids)
        view, dice = question.view, random.Random(question.seed)
        moves = dice.sample(view.moves, len(view.moves))
        self.agent.dice = dice
        offers = [Offer(move, *consult(self.agent.bid, view, move, read=_as_bid)) for move in moves]
        return max(offers, key=lambda offer: offer.amount)


@dataclass
class Own(AgentsMind, Mind):
    """Each piece bids for each of its moves, and the highest bid is played."""

    base = Agent
    methods: ClassVar[Mapping[str, str]] = {"bid": "self, view, move", "confer": "self, view"} | TALK_METHODS
    several = True

    def __post_init__(self) -> None:
        self._classes = _by_rank(self.agents)

    def recruit(self, me: Soldier) -> OwnPiece:
        # A letter may come before any question, if the link has lost that.
        return OwnPiece(me, self.hire(self._classes[me.rank], address=me.name, dice=random.Random(me.name)))

    def choose(self, members: Members[Soldier], turn: Turn) -> Rounds[Move | Choice]:
        percept, dice = turn.percept, dice_for(turn)
        able = moves_by_soldier(percept)
        openings = {
            soldier: Confer(
                View(percept.board[square], square, able.get(soldier, ()), percept), dice.getrandbits(30)
            )
            for soldier, square in (
                soldiers(percept) if any_writes(self.agents, Agent, "confer") else {}
            ).items()
        }
        yield from conference(members, openings, self.talk_rounds, turn.seed)
        calls = {
            soldier: CallForBids(
                View(percept.board[moves[0].source], moves[0].source, moves, percept), dice.getrandbits(30)
            )
            for soldier, moves in able.items()
        }
        replies = yield members.ask_each(calls, optional=True)
        bids = [
            Bid(soldier, offer.move.source, offer.move, offer.amount, (offer.reason,) if offer.reason else ())
            for soldier, offer in replies.items()
            if not isinstance(offer, Failed)
        ]
        dice.shuffle(bids)
        bids.sort(key=lambda bid: -bid.amount)
        if not bids or (move := bids[0].move) is None:
            return Choice(dice.choice(percept.moves), by_default=True)
        return explained(move, bids) if turn.explain else move


def _as_bid(said: Any) -> tuple[float, str]:
    amount, reason = said if isinstance(said, tuple) and len(said) == 2 else (said, "")
    if not (isinstance(amount, numbers.Real) and math.isfinite(amount) and isinstance(reason, str)):
        raise ValueError("a finite number, or such a number and a reason")
    return float(amount), reason[:200]


def _by_rank(classes: Sequence[type]) -> dict[Rank, type]:
    chosen = share_out(classes, {rank: str(rank) for rank in sorted(MOBILE)}, _ranks, "ranks = [Rank.SCOUT]")
    if left := sorted(MOBILE - set(chosen)):
        advice = "add a class that names no ranks"
        raise InputError(f"{place_of(classes[0])}: there is no agent for the {left[0]}; {advice}")
    return chosen


def _ranks(kind: Any) -> Collection[Rank]:
    ranks = [kind.ranks] if isinstance(kind.ranks, Rank) else kind.ranks
    if not isinstance(ranks, Collection) or not all(isinstance(each, Rank) and each.worth for each in ranks):
        raise InputError(f"{place_of(kind)}: ranks must be mobile ones, like [Rank.SCOUT], not {ranks!r}")
    return ranks
