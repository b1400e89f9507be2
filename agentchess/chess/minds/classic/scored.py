"""A move with the three parts of its score, and the opinions behind them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import chess

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.post import Effect, Post
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.minds.classic.opinion import Opinion, Values


class Scoring(NamedTuple):
    """Who appraised the moves, and by what values and weights."""

    pieces: tuple[Post, ...]
    values: Values
    weights: tuple[float, float, float]


class Appraisal(NamedTuple):
    """What the pieces were shown of one move, and what each said."""

    scoring: Scoring
    effect: Effect
    enemy_map: chess.Bitboard
    opinions: tuple[Opinion, ...]


@dataclass(frozen=True)
class ScoredMove(Candidate):
    capture: float
    minimum: float
    mean: float
    appraisal: Appraisal = field(repr=False)

    def reasons(self) -> dict[str, Any]:
        opinions = {chess.square_name(me.square): opinion.value for me, opinion in self._speakers()}
        return {"capture": self.capture, "minimum": self.minimum, "mean": self.mean, "opinions": opinions}

    def explain(self, board: chess.Board) -> Explanation:
        scoring = self.appraisal.scoring
        parts = {"capture": figure(self.capture), "lowest": figure(self.minimum), "mean": figure(self.mean)}
        terms = [
            f"{name} {part}" if weight == 1 else f"{figure(weight)} × {name} {part}"
            for (name, part), weight in zip(parts.items(), scoring.weights, strict=True)
        ]
        voices = [
            Voice(me.square, said.value, said.sentence(me, scoring.values)) for me, said in self._speakers()
        ]
        return Explanation(
            f"{' + '.join(terms)} = {figure(self.score)}", parts, tuple(voices), self.appraisal.enemy_map
        )

    def _speakers(self) -> list[tuple[Post, Opinion]]:
        scoring, effect, _, opinions = self.appraisal
        return [(me.after(effect), said) for me, said in zip(scoring.pieces, opinions, strict=True)]
