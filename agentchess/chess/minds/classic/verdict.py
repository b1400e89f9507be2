"""A move with the three parts of its score, and the opinions behind them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import chess

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.post import Effect, Post
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.minds.classic.opinion import Opinion, Values


class Jury(NamedTuple):
    """Who judged the moves, and by what measures."""

    pieces: tuple[Post, ...]
    values: Values
    weights: tuple[float, float, float]


class Hearing(NamedTuple):
    """What the jury was shown of one move, and what each piece said."""

    jury: Jury
    effect: Effect
    enemy_map: chess.Bitboard
    opinions: tuple[Opinion, ...]


@dataclass(frozen=True)
class Verdict(Candidate):
    capture: float
    minimum: float
    mean: float
    hearing: Hearing = field(repr=False)

    def reasons(self) -> dict[str, Any]:
        opinions = {chess.square_name(me.square): opinion.value for me, opinion in self._speakers()}
        return {"capture": self.capture, "minimum": self.minimum, "mean": self.mean, "opinions": opinions}

    def explain(self, board: chess.Board) -> Explanation:
        jury = self.hearing.jury
        parts = {"capture": figure(self.capture), "lowest": figure(self.minimum), "mean": figure(self.mean)}
        terms = [
            f"{name} {part}" if weight == 1 else f"{figure(weight)} × {name} {part}"
            for (name, part), weight in zip(parts.items(), jury.weights, strict=True)
        ]
        voices = [
            Voice(me.square, said.value, said.sentence(me, jury.values)) for me, said in self._speakers()
        ]
        return Explanation(
            f"{' + '.join(terms)} = {figure(self.score)}", parts, tuple(voices), self.hearing.enemy_map
        )

    def _speakers(self) -> list[tuple[Post, Opinion]]:
        jury, effect, _, opinions = self.hearing
        return [(me.after(effect), said) for me, said in zip(jury.pieces, opinions, strict=True)]
