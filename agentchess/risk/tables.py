"""Odds in tables, for minds that need thousands of them in a turn.

They are exact up to `SIZE` armies a side. A larger conflict is looked up as a smaller one in the same ratio.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from agentchess.risk.odds import next_throw

SIZE = 100

Floats = NDArray[np.float64]


@cache
def survivors(defenders: int) -> Floats:
    """The chance of winning with just so many left, as `[attackers, left]`."""
    if not defenders:
        table = np.eye(SIZE + 1)
        table[0, 0] = 0
        return table
    table = np.zeros((SIZE + 1, SIZE + 1))
    for attackers in range(1, SIZE + 1):
        for a_left, d_left, chance in next_throw(attackers, defenders):
            table[attackers] += chance * (table if d_left == defenders else survivors(d_left))[a_left]
    return table


def win_chance(attackers: int, defenders: int) -> float:
    if attackers > SIZE or defenders > SIZE:
        scale = SIZE / max(attackers, defenders)
        attackers, defenders = round(attackers * scale), round(defenders * scale)
    return _wins()[defenders][attackers]


def win_chances(attackers: Floats, defenders: Floats) -> Floats:
    """For whole arrays at once. Fractions of armies are rounded."""
    scale = SIZE / np.maximum(np.maximum(attackers, defenders), SIZE)
    chances: Floats = _win_table()[
        (defenders * scale + 0.5).astype(int), (attackers * scale + 0.5).astype(int)
    ]
    return chances


def path_odds(paths: Sequence[tuple[int, ...]], fewest: int, most: int) -> tuple[Floats, Floats]:
    """For each path, given as its defenders, and for each number of attackers from `fewest` to `most`:
    the chance of taking it all, and the mean of the armies that then stand at its end.

    All survivors move in each time, and one of them stays behind.
    """
    if (scale := -(-most // SIZE)) > 1:
        paths = [tuple([-(-each // scale) for each in path]) for path in paths]
        odds = np.array([_along(path) for path in paths])[:, :, np.arange(fewest, most + 1) // scale]
    else:
        odds = np.array([_along(path) for path in paths])[:, :, fewest : most + 1]
    chance = odds[:, 0].astype(float)
    return chance, max(scale, 1) * odds[:, 1] / np.maximum(chance, 1e-12)


def path_chance(attackers: int, defenders: tuple[int, ...]) -> float:
    if attackers <= SIZE:
        return float(_along(defenders)[0, attackers])
    return float(path_odds([defenders], attackers, attackers)[0][0, 0])


@lru_cache(20_000)
def _along(path: tuple[int, ...]) -> NDArray[np.float32]:
    """By attackers: the chance of taking the path, and that chance times the mean at its end."""
    after = np.zeros((2, SIZE + 1))
    if len(path) > 1:
        after[:, 1:] = _along(path[1:])[:, :-1]
    else:
        after[0], after[1] = 1, np.arange(SIZE + 1)
    if path[0] > 2 * SIZE:
        return np.zeros((2, SIZE + 1), np.float32)
    return (after @ survivors(path[0]).T).astype(np.float32)


@cache
def _wins() -> list[list[float]]:
    """As `[defenders][attackers]`."""
    wins = [[0.0] + [float(not defenders)] * SIZE for defenders in range(SIZE + 1)]
    for d in range(1, SIZE + 1):
        for a in range(1, SIZE + 1):
            wins[d][a] = sum(chance * wins[d_left][a_left] for a_left, d_left, chance in next_throw(a, d))
    return wins


@cache
def _win_table() -> Floats:
    return np.array(_wins())
