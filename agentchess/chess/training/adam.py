"""A step of AdamW, which leaves the gradient at zero.

A zone sees only its share of the positions. So its terms take most of their step from the gradient of all
zones together, and decay towards the mean of the zones.
"""

from typing import Any

import numpy as np
from numba import njit

from agentchess.chess.kernel.network.shape import FEATURES
from agentchess.chess.training.gradient import clipped, fast
from agentchess.chess.training.vectors import load, root, spread, store

BETA1, BETA2, EPSILON = 0.9, 0.99, 1e-4
FLOOR = 1e-12
"""Without it, the averages of a feature that is never seen sink to where arithmetic is slow."""
DECAY, ZONE_DECAY, SHARED = 0.01, 0.2, 0.8


@njit(inline="always")
def _direction(slope: Any, means: Any, squares: Any, row: int) -> Any:
    slope = slope + spread(FLOOR)
    mean = spread(BETA1) * load(means, row) + spread(1 - BETA1) * slope
    square = spread(BETA2) * load(squares, row) + spread(1 - BETA2) * slope * slope
    store(means, row, mean)
    store(squares, row, square)
    return mean / (root(square) + spread(EPSILON))


@fast
def descend_terms(
    terms: Any, gradient: Any, means: Any, squares: Any, shared: Any, rate: float, limit: float
) -> None:
    """Those of one block. `shared` holds the two averages for all zones together."""
    zones = len(terms) // FEATURES
    for feature in range(FEATURES):
        slope, middle = spread(0), spread(0)
        for row in range(feature, len(terms), FEATURES):
            slope, middle = slope + load(gradient, row), middle + load(terms, row)
        common = spread(SHARED) * _direction(slope, shared[0], shared[1], feature)
        common = common - spread(ZONE_DECAY / zones) * middle
        for row in range(feature, len(terms), FEATURES):
            term = load(terms, row)
            own = spread(1 - SHARED) * _direction(load(gradient, row), means, squares, row)
            term = term - spread(rate) * (own + common + spread(DECAY + ZONE_DECAY) * term)
            store(terms, row, clipped(term, spread(-limit), spread(limit)))
            store(gradient, row, spread(0))


def descend(numbers: Any, gradient: Any, means: Any, squares: Any, rate: float, limit: float) -> None:
    """For the parts that have no zones, which are small."""
    gradient += FLOOR
    means += (1 - BETA1) * (gradient - means)
    squares += (1 - BETA2) * (gradient * gradient - squares)
    numbers -= rate * (means / (np.sqrt(squares) + EPSILON) + DECAY * numbers)
    np.clip(numbers, -limit, limit, out=numbers)
    gradient[:] = 0
