"""Ratings for several players at once: the Elo values under which their scores are likeliest.

Only differences mean anything, so one player is the anchor, at 0. An interval holds the differences from
the anchor that stay plausible when all the other ratings are fitted again. Where some ratings are known,
those players are the anchors.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from agentchess.core.referee.statistics import HALF_CHI_SQUARED, Elo, Score, falls_to_zero

Vector = NDArray[np.float64]

ELO = 400 / math.log(10)
"""Elo in one unit of log-odds, which is the unit of the fit."""
FARTHEST = 30.0
PULL = 1e-7
"""Draws all ratings towards 0 just enough to keep them finite after a clean sweep."""


def rate(
    names: Sequence[str], scores: Mapping[tuple[str, str], Score], known: Mapping[str, float] | None = None
) -> tuple[str, dict[str, Elo]]:
    """The first anchor, and the ratings, best first. `scores` has each pairing from both sides."""
    games = _Games(names, scores)
    # One who took points from another, or from someone who did, is not boundlessly weaker than that other.
    reaches = (games.points > 0) | np.eye(len(names), dtype=bool)
    for middle in range(len(names)):
        reaches |= np.outer(reaches[:, middle], reaches[middle])
    known = known or {names[int((reaches & reaches.T).sum(axis=1).argmax())]: 0.0}
    anchors = [names.index(name) for name in known]

    best = games.fit(np.array([known.get(name, 0.0) / ELO for name in names]), anchors)
    least = games.likelihood(best) - HALF_CHI_SQUARED * games.dispersion(best)

    def bound(player: int, side: int) -> float:
        def plausibility(rating: float) -> float:
            start = best.copy()
            start[player] = rating
            return games.likelihood(games.fit(start, [*anchors, player])) - least

        return ELO * falls_to_zero(plausibility, best[player], best[player] + side * FARTHEST)

    ratings = {}
    for player in sorted(range(len(names)), key=lambda player: -best[player]):
        has_low, has_high = reaches[player, anchors].any(), reaches[anchors, player].any()
        ratings[names[player]] = (
            Elo(*[float(known[names[player]])] * 3)
            if player in anchors
            else Elo(
                float(ELO * best[player]) if has_low and has_high else None,
                float(bound(player, -1)) if has_low else None,
                float(bound(player, +1)) if has_high else None,
            )
        )
    return names[anchors[0]], ratings


class _Games:
    def __init__(self, names: Sequence[str], scores: Mapping[tuple[str, str], Score]) -> None:
        self._scores = [[scores.get((name, other)) or Score() for other in names] for name in names]
        self.points = np.array([[score.points for score in row] for row in self._scores])
        self._games = self.points + self.points.T

    def likelihood(self, ratings: Vector) -> float:
        """Its logarithm. A draw counts as half a win and half a loss."""
        leads = np.subtract.outer(ratings, ratings)
        return -float((self.points * np.logaddexp(0, -leads)).sum() + PULL * ratings @ ratings / 2)

    def fit(self, ratings: Vector, fixed: Sequence[int]) -> Vector:
        """Newton's method, with steps short enough to go uphill."""
        free = [player for player in range(len(ratings)) if player not in fixed]
        for _ in range(200 if free else 0):
            expected = _expected(ratings)
            slope = (self.points - self._games * expected).sum(axis=1) - PULL * ratings
            weights = self._games * expected * expected.T
            curvature = np.diag(weights.sum(axis=1) + PULL) - weights
            step = np.zeros(len(ratings))
            step[free] = np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
            if slope @ step < 1e-9:
                break
            step /= max(1, np.abs(step).max() / 4)
            height = self.likelihood(ratings)
            while self.likelihood(ratings + step) < height:
                step /= 2
            ratings = ratings + step
        return ratings

    def dispersion(self, ratings: Vector) -> float:
        """How much the pairs vary, beside pairs of independent games without draws.

        Draws and shared openings make it less than 1. A few imagined pairs keep a short event near 1.
        """
        expected = _expected(ratings)
        seen = assumed = 4.0
        for row, scores in enumerate(self._scores):
            for column, score in enumerate(scores[:row]):
                mean = expected[row, column]
                seen += sum(count * (2 * (share - mean)) ** 2 for share, count in score.sample().items())
                assumed += score.games * mean * (1 - mean)
        return float(seen / assumed)


def _expected(ratings: Vector) -> Vector:
    """The share of the points that each row's player expects against each column's."""
    shares: Vector = np.exp(-np.logaddexp(0, -np.subtract.outer(ratings, ratings)))
    return shares
