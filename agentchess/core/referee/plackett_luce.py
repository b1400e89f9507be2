"""Ratings from games of more than two sides, by the model of Plackett and Luce.

A ranking is a row of choices: each player is picked before all who placed lower, with a chance in
proportion to its strength. For two players that is Elo's model, so the ratings are on his scale.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from agentchess.core.referee.ratings import ELO
from agentchess.core.referee.statistics import HALF_CHI_SQUARED, Elo
from agentchess.core.referee.tally import Ranking

PULL = 0.01
"""Imagined wins of each player over each other, which keep a rating finite after a clean sweep."""


def rate_rankings(names: Sequence[str], rankings: Mapping[Ranking, int]) -> dict[str, Elo]:
    """Best first, with the mean at 0. Players who share a place say nothing about each other."""
    import choix  # Slow to import.

    index = {name: number for number, name in enumerate(names)}
    choices: Counter[tuple[int, tuple[int, ...]]] = Counter()
    for ranking, count in rankings.items():
        for place, name in ranking:
            if lower := sorted(index[other] for behind, other in ranking if behind > place):
                choices[index[name], tuple(lower)] += count
    strengths = choix.ilsr_top1(len(names), sorted(choices.elements()), alpha=PULL, max_iter=10_000, tol=1e-6)

    # The intervals come from the curvature of the likelihood.
    information = np.zeros((len(names), len(names)))
    for (winner, losers), count in choices.items():
        group = [winner, *losers]
        chances = np.exp(strengths[group]) / np.exp(strengths[group]).sum()
        information[np.ix_(group, group)] += count * (np.diag(chances) - np.outer(chances, chances))
    centring = np.eye(len(names)) - 1 / len(names)
    variances = np.diag(centring @ np.linalg.inv(information + PULL * np.eye(len(names))) @ centring)

    ratings = {}
    for player in sorted(range(len(names)), key=lambda player: -strengths[player]):
        value, width = (
            ELO * float(strengths[player]),
            ELO * math.sqrt(2 * HALF_CHI_SQUARED * variances[player]),
        )
        ratings[names[player]] = Elo(value, value - width, value + width)
    return ratings
