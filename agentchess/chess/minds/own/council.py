"""The supervisor's half for users' agents: gather the moves, gather the opinions, and combine them."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import chess
import chess.engine

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.mind import Army, Mind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Candidate, Ranking, by_score, tied_for_first
from agentchess.chess.minds.offers import ListMoves, moves_in
from agentchess.chess.minds.own.agent import Agent
from agentchess.chess.minds.own.councillor import Appraise, Councillor, Opinion, imagine
from agentchess.chess.minds.own.sight import WHOLE_BOARD
from agentchess.core.actors.mind import option
from agentchess.core.actors.rounds import Rounds
from agentchess.core.plugins.agents import talk_rounds
from agentchess.core.plugins.checks import number_from
from agentchess.core.plugins.classes import make_agent
from agentchess.core.plugins.conference import Confer, any_writes, conference
from agentchess.core.support.errors import AgentError
from agentchess.core.support.mistakes import place_of, reporting_mistakes


@dataclass(frozen=True)
class Resolution(Candidate):
    opinions: tuple[Opinion, ...] = field(repr=False)
    method: str
    """How the opinions were combined, in words."""

    def reasons(self) -> dict[str, Any]:
        said = {chess.square_name(opinion.piece.square): opinion for opinion in self.opinions}
        return {
            "opinions": {square: opinion.value for square, opinion in said.items()},
            "reasons": {square: opinion.reason for square, opinion in said.items() if opinion.reason},
        }

    def explain(self, board: chess.Board) -> Explanation:
        if not self.opinions:
            return Explanation("No piece gave an opinion, so the move was drawn by lot")
        values = [opinion.value for opinion in self.opinions]
        return Explanation(
            f"{len(values)} opinion{'s' if len(values) > 1 else ''}, {self.method}: {figure(self.score)}",
            {"lowest": figure(min(values)), "highest": figure(max(values))},
            tuple(map(_voice, self.opinions)),
        )


def _allowed(question: Question) -> float:
    """The seconds that the limit grants. An agent has not hung before they are up."""
    limit = question.limit or chess.engine.Limit()
    return limit.time or (limit.white_clock if question.board.turn else limit.black_clock) or 0.0


def _voice(opinion: Opinion) -> Voice:
    piece, value = opinion.piece, opinion.value
    feeling = "I like it" if value > 0 else "I dislike it" if value < 0 else "It is all the same to me"
    return Voice(
        piece.square, value, f"{str(piece).capitalize()}: {opinion.reason or feeling}: {figure(value)}"
    )


@dataclass
class Council(Mind):
    """The mind that plays a file of agents. Subclass it in that file to replace `combine`."""

    radius: int | None = option(
        None, "how far all pieces see, whatever their class says", low=0, high=WHOLE_BOARD
    )

    talk_rounds: int = talk_rounds()

    agents: ClassVar[Mapping[chess.PieceType, type[Agent]]] = {}
    """Filled in from the file."""

    def combine(self, opinions: Sequence[Opinion]) -> float:
        """The score of a move, from what each piece thinks of it. The highest score is played."""
        return math.fsum(opinion.value for opinion in opinions)

    def recruit(self, me: Post) -> Councillor:
        return Councillor(me, self._hire, self.radius)

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        board, dice = question.board, question.dice()
        speakers = [piece for piece in army.pieces if piece.kind in self.agents]
        seed = question.dice().getrandbits(64)
        conferring = speakers if any_writes(self.agents.values(), Agent, "confer") else []
        calls = dict.fromkeys(conferring, Confer(board, seed))
        yield from conference(army, calls, self.talk_rounds, seed, optional=False)
        offers = yield army.ask(ListMoves(board), partial=True)

        # Agents are spared the positions that cannot arise, in which a king could be taken.
        futures = tuple(imagine(board, move) for move in moves_in(offers) if board.is_legal(move))
        replies = yield army.ask(
            Appraise(board, futures, dice.getrandbits(32)), speakers, seconds=_allowed(question), partial=True
        )

        resolutions = [
            self._resolve(future.move, tuple(reply.opinions[index] for reply in replies.values()))
            for index, future in enumerate(futures)
        ]
        dice.shuffle(resolutions)
        resolutions.sort(key=by_score)
        tied = tied_for_first(resolutions, question.moves, by_score) if replies else ()
        return Ranking(resolutions, tied=tied)

    def _resolve(self, move: chess.Move, opinions: tuple[Opinion, ...]) -> Resolution:
        name = type(self).__name__
        with reporting_mistakes(place_of(self.combine), AgentError):
            score = number_from(self.combine, self.combine(opinions)) if opinions else 0.0
        method = "added up" if type(self).combine is Council.combine else f"combined by {name}"
        return Resolution(move, score, opinions, method)

    def _hire(self, me: Post) -> Agent | None:
        if (role := self.agents.get(me.kind)) is None:
            return None
        with reporting_mistakes(role.__name__, AgentError):
            # A letter may come before any question, if the link has lost that.
            return make_agent(role, self, address=me.name, dice=random.Random(me.name))
