"""The chance of each rank, for each enemy whose rank is a secret."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from agentchess.stratego.board import HOMES, NEIGHBOURS, SIZE
from agentchess.stratego.pieces import ARMY, RED, Piece, Rank, Result, fight

Chances = tuple[tuple[Rank, float], ...]
"""The ranks that a piece may have."""

RANKS = tuple(Rank)
FITTING_ROUNDS = 20

BY_ROW = {
    Rank.FLAG: (0.01, 0.03, 0.1, 1.0),
    Rank.SPY: (0.3, 1.2, 1.2, 0.6),
    Rank.SCOUT: (1.6, 1.0, 0.8, 0.7),
    Rank.MINER: (0.4, 0.8, 1.3, 1.4),
    Rank.COLONEL: (1.0, 1.4, 0.9, 0.4),
    Rank.GENERAL: (1.0, 1.5, 0.8, 0.3),
    Rank.MARSHAL: (1.0, 1.5, 0.8, 0.3),
    Rank.BOMB: (0.7, 0.7, 1.1, 1.2),
}
"""How readily a rank is set up in each row, the front first. The others are as likely anywhere."""
_PRIORS = np.array([BY_ROW.get(rank, (1.0,) * 4) for rank in RANKS]).T


class Conduct(StrEnum):
    APPROACHED = "came up to"
    SPARED = "did not attack"


class Sign(NamedTuple):
    """What an enemy did about a piece whose rank it knew."""

    origin: int
    conduct: Conduct
    rank: Rank

    def likelihood(self, rank: Rank) -> float:
        """It is never 0, since the enemy may bluff."""
        if rank is Rank.BOMB or rank is Rank.FLAG:
            return 1.0
        result = fight(rank, self.rank)
        if self.conduct is Conduct.SPARED:
            return {Result.KILLS: 0.2, Result.BOTHDIE: 0.7}.get(result, 1.0)
        return {Result.KILLS: 4.0, Result.BOTHDIE: 2.5}.get(result, 1.0)


class Evidence(NamedTuple):
    """All that bears on the enemy's ranks. Pieces are named by their origins."""

    side: int
    """The enemy's."""
    shown: frozenset[tuple[int, Rank]]
    """Living or dead."""
    moved: frozenset[int]
    signs: frozenset[Sign]

    @classmethod
    def gather(cls, side: int, pieces: list[Piece], signs: frozenset[Sign]) -> "Evidence":
        shown = frozenset((each.origin, each.rank) for each in pieces if each.rank is not None)
        return cls(side, shown, frozenset(each.origin for each in pieces if each.moved), signs)


@lru_cache(16)
def believe(evidence: Evidence) -> Mapping[int, Chances]:
    """By origin. Iterative proportional fitting makes each rank's chances add up to the number left."""
    shown = dict(evidence.shown)
    if not (hidden := [origin for origin in HOMES[evidence.side] if origin not in shown]):
        return {}
    left = np.array([ARMY[rank] for rank in RANKS], float)
    for rank in shown.values():
        left[rank] -= 1
    weights = _weights(evidence, hidden, shown) * (left > 0)
    still = [origin not in evidence.moved for origin in hidden]
    if sum(still) == left[Rank.FLAG] + left[Rank.BOMB]:  # Fitting would only creep towards this.
        weights[still, Rank.SPY : Rank.BOMB] = 0
    for _ in range(FITTING_ROUNDS):
        weights *= left / (weights.sum(axis=0) + 1e-12)
        weights /= weights.sum(axis=1, keepdims=True) + 1e-12
    return {
        origin: tuple((rank, chance) for rank, chance in zip(RANKS, row, strict=True) if chance)
        for origin, row in zip(hidden, weights.round(3).tolist(), strict=True)
    }


def _weights(evidence: Evidence, hidden: list[int], shown: Mapping[int, Rank]) -> np.ndarray:
    weights = _PRIORS[[_row(evidence.side, origin) for origin in hidden]]
    index = {origin: number for number, origin in enumerate(hidden)}
    flags = _flag_weights(evidence, hidden, shown)
    total = sum(flags.values()) or 1.0
    for origin, number in index.items():
        if origin in flags:
            weights[number, Rank.FLAG] = flags[origin]
            beside_flag = sum(flags.get(each, 0) for each in NEIGHBOURS[origin]) / total
            weights[number, Rank.BOMB] *= 1 + 6 * beside_flag
        else:
            weights[number, Rank.FLAG] = weights[number, Rank.BOMB] = 0
        if any(shown.get(each) is Rank.GENERAL for each in NEIGHBOURS[origin]):
            weights[number, Rank.SPY] *= 6  # It avenges the general, which only a marshal beats.
    for sign in sorted(evidence.signs):
        if sign.origin in index:
            weights[index[sign.origin]] *= _likelihoods(sign)
    return weights


@lru_cache(1024)
def _likelihoods(sign: Sign) -> np.ndarray:
    return np.array([sign.likelihood(rank) for rank in RANKS])


def _flag_weights(evidence: Evidence, hidden: list[int], shown: Mapping[int, Rank]) -> dict[int, float]:
    """A flag is likeliest at the back, where all its neighbours are bombs or may be."""
    weights = {}
    for origin in hidden:
        if origin not in evidence.moved:
            weight = BY_ROW[Rank.FLAG][_row(evidence.side, origin)]
            for other in NEIGHBOURS[origin]:
                if shown.get(other) is Rank.BOMB:
                    weight *= 2.5
                elif other in shown or other in evidence.moved:
                    weight *= 0.25
            weights[origin] = weight
    return weights


def _row(side: int, origin: int) -> int:
    """0 is the front."""
    return 3 - origin // SIZE if side == RED else origin // SIZE - 6
