"""The piece's half: look around, pass on the news, and add up what the rules prefer."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import chess

from agentchess.chess.army.messages import AboutBoard, MovePlayed
from agentchess.chess.army.mind import PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.minds.offers import offer
from agentchess.chess.minds.rules.facts import Perception
from agentchess.chess.minds.rules.news import News, sightings
from agentchess.core.actors.messages import Message
from agentchess.core.rules.reasoner import STAY, Preference, Reasoner


@dataclass(frozen=True)
class LookAround(AboutBoard):
    phase = "news"


@dataclass(frozen=True)
class Sightings(Message):
    news: tuple[News, ...]

    def content(self) -> dict[str, Any]:
        return {"news": [str(item) for item in self.news]}


@dataclass(frozen=True)
class Consult(Message):
    phase = "desires"

    board: chess.Board
    news: tuple[News, ...]
    seed: int

    def content(self) -> dict[str, Any]:
        return {"news": [str(item) for item in self.news]}


@dataclass(frozen=True)
class Desires(Message):
    moves: Mapping[chess.Move, float]
    stay: float = 0.0
    facts: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    preferences: tuple[Preference, ...] = ()

    def content(self) -> dict[str, Any]:
        if not self.moves:
            return {"moves": []}
        return {
            "facts": self.facts,
            "fired": dict(Counter(self.fired)),
            "preferences": [str(preference) for preference in self.preferences],
            "desires": {STAY: self.stay} | {move.uci(): desire for move, desire in self.moves.items()},
        }


class RulesPiece(PieceMind):
    def __init__(
        self, me: Post, radii: Mapping[chess.PieceType, int], rules: Callable[[chess.PieceType], Reasoner]
    ) -> None:
        super().__init__(me)
        self.radii, self.rules = radii, rules
        self.reasoner = rules(me.kind)
        self.was = me
        self.came_from: chess.Square | None = None

    def hear(self, played: MovePlayed) -> None:
        if self.me.square != self.was.square:
            self.came_from = self.was.square
        if self.me.kind != self.was.kind:
            self.reasoner = self.rules(self.me.kind)
        self.was = self.me

    def answer(self, question: Message) -> Message:
        match question:
            case LookAround(board):
                return Sightings(sightings(self.me, board, self.radii[self.me.kind]))
            case Consult():
                return self.desires(question)
        return super().answer(question)

    def desires(self, question: Consult) -> Desires:
        me, seed = self.me, question.seed + self.me.square
        if not (moves := offer(me, question.board).moves):
            return Desires({})
        perception = Perception(me, question.board, self.radii[me.kind], question.news)
        facts = perception.facts(moves, self.came_from, seed)

        names = {move.uci(): move for move in moves}
        fired, preferences = self.reasoner.conclude(facts, names, seed)

        amounts: dict[str, list[float]] = {name: [] for name in (*names, STAY)}
        for preference in preferences:
            amounts[preference.move].append(preference.amount)
        totals = {name: round(math.fsum(parts), 6) for name, parts in amounts.items()}
        desires = {move: totals[name] for name, move in names.items()}
        return Desires(desires, totals[STAY], tuple(facts), fired, preferences)
