"""A move with the three parts of its score, and the opinions behind them."""

from dataclasses import dataclass, field
from typing import Any

import chess

from agentchess.army.explanation import Explanation, Voice, figure
from agentchess.army.post import Effect, Post
from agentchess.army.ranking import Candidate
from agentchess.minds.classic.opinion import Opinion, Values


@dataclass(frozen=True)
class Verdict(Candidate):
    capture: float
    minimum: float
    mean: float
    weights: tuple[float, float, float] = field(repr=False)
    values: Values = field(repr=False)
    enemy_map: chess.Bitboard = field(repr=False)
    effect: Effect = field(repr=False)
    pieces: tuple[Post, ...] = field(repr=False)
    opinions: tuple[Opinion, ...] = field(repr=False)

    def reasons(self) -> dict[str, Any]:
        opinions = {chess.square_name(me.square): opinion.value for me, opinion in self._speakers()}
        return {"capture": self.capture, "minimum": self.minimum, "mean": self.mean, "opinions": opinions}

    def explain(self, board: chess.Board) -> Explanation:
        parts = {"capture": figure(self.capture), "lowest": figure(self.minimum), "mean": figure(self.mean)}
        terms = [
            f"{name} {part}" if weight == 1 else f"{figure(weight)} × {name} {part}"
            for (name, part), weight in zip(parts.items(), self.weights, strict=True)
        ]
        voices = [
            Voice(me.square, said.value, said.sentence(me, self.values)) for me, said in self._speakers()
        ]
        return Explanation(
            f"{' + '.join(terms)} = {figure(self.score)}", parts, tuple(voices), self.enemy_map
        )

    def _speakers(self) -> list[tuple[Post, Opinion]]:
        return [(me.after(self.effect), said) for me, said in zip(self.pieces, self.opinions, strict=True)]
