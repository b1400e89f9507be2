"""The piece's half of a council: it shows a user's agent each future, and checks what the agent says."""

import random
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import chess

from agentchess.chess.army.messages import MovePlayed
from agentchess.chess.army.mind import PieceMind
from agentchess.chess.army.post import Effect, Post, effect_of
from agentchess.chess.minds.offers import ListMoves, offer
from agentchess.chess.minds.own.agent import Agent
from agentchess.chess.minds.own.sight import WHOLE_BOARD
from agentchess.chess.minds.own.view import Seen, View
from agentchess.core.actors.messages import Message
from agentchess.core.plugins.agents import consult
from agentchess.core.plugins.checks import number_from
from agentchess.core.plugins.conference import Confer, Deliver, Done, Host
from agentchess.core.support.errors import AgentError
from agentchess.core.support.mistakes import place_of, reporting_mistakes


class Future(NamedTuple):
    move: chess.Move
    effect: Effect
    captured: Seen | None
    board: chess.Board


def imagine(board: chess.Board, move: chess.Move) -> Future:
    effect, captured = effect_of(board, move), None
    if effect.captured is not None and (kind := board.piece_type_at(effect.captured)):
        captured = Seen(not board.turn, kind, effect.captured)
    after = board.copy(stack=False)
    after.push(move)
    after.clear_stack()
    return Future(move, effect, captured, after)


class Opinion(NamedTuple):
    """What one piece thinks of one move."""

    piece: Seen
    """Where it would stand after the move."""
    value: float
    reason: str
    mover: bool


@dataclass(frozen=True)
class Appraise(Message):
    phase = "opinions"

    board: chess.Board
    futures: tuple[Future, ...]
    seed: int

    def content(self) -> dict[str, Any]:
        return {"moves": [future.move.uci() for future in self.futures]}


@dataclass(frozen=True)
class Opinions(Message):
    agent: str
    moves: tuple[chess.Move, ...]
    opinions: tuple[Opinion, ...]

    def content(self) -> dict[str, Any]:
        said = {move.uci(): opinion for move, opinion in zip(self.moves, self.opinions, strict=True)}
        content = {"agent": self.agent, "opinions": {move: opinion.value for move, opinion in said.items()}}
        reasons: dict[str, list[str]] = {}
        for move, opinion in said.items():
            if opinion.reason:
                reasons.setdefault(opinion.reason, []).append(move)
        return content | ({"reasons": reasons} if reasons else {})


class Councillor(Host[Post], PieceMind):
    agent: Agent | None

    def __init__(self, me: Post, hire: Callable[[Post], Agent | None], radius: int | None) -> None:
        super().__init__(me)
        self.hire, self.radius = hire, radius
        self.kind, self.agent = me.kind, hire(me)

    def hear(self, played: MovePlayed) -> None:
        if self.me.kind != self.kind:
            self.kind, pawn, heir = self.me.kind, self.agent, self.hire(self.me)
            if type(heir) is not type(pawn):
                self.agent = heir
                # A promoted pawn takes its memories along.
                if pawn is not None and heir is not None:
                    vars(heir).update(vars(pawn) | vars(heir))

    def answer(self, question: Message) -> Message:
        match question:
            case ListMoves(board):
                return offer(self.me, board)
            case Appraise() if self.agent is not None:
                return self.appraise(self.agent, question)
            case Confer(board, seed) if self.agent is not None:
                self.agent.dice = random.Random(seed + self.me.square)
                consult(self.agent.confer, View(board, self.me, self.sight(self.agent)))
                return Done()
            case Deliver():
                return Done()
        return super().answer(question)

    def appraise(self, agent: Agent, question: Appraise) -> Opinions:
        with reporting_mistakes(type(agent).__name__, AgentError):
            return self._appraise(agent, question)

    def _appraise(self, agent: Agent, question: Appraise) -> Opinions:
        agent.dice = random.Random(question.seed + self.me.square)
        agent.observe(View(question.board, self.me, self.sight(agent)))
        radius, opinions = self.sight(agent), []
        for move, effect, captured, board in question.futures:
            if mover := self.me.square in effect.steps:
                view = View(board, self.me.after(effect), radius, move, captured)
            else:
                view = View(board, self.me, radius)
            said: object = agent.opinion(view)
            reason = ""
            if isinstance(said, tuple) and len(said) == 2 and isinstance(said[1], str):
                said, reason = said
            opinions.append(Opinion(view.me, number_from(agent.opinion, said), str(reason), mover))
        moves = tuple(future.move for future in question.futures)
        return Opinions(type(agent).__name__, moves, tuple(opinions))

    def sight(self, agent: Agent) -> int:
        radius: object = agent.radius if self.radius is None else self.radius
        if not isinstance(radius, int) or radius < 0:
            place = place_of(type(agent))
            raise AgentError(f"{place}: radius must be a whole number from 0 up, not {reprlib.repr(radius)}")
        return min(radius, WHOLE_BOARD)
