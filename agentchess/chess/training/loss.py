"""How far the scores are from the labels, as expected results."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import CENTIPAWNS
from agentchess.chess.training.features import EMPTY, RUN, Views

SPREAD, TAIL = 140, 16_000
CONTRAST = 1.5
"""The weight of a difference between the errors in two like positions, where an error's own is 1.

A search chooses between like positions. And what their errors have in common is one fact, which a fit would
learn by heart if it were counted for each.
"""


def mean_loss(scores: NDArray[Any], labels: NDArray[Any]) -> float:
    return float(np.square(errors_of(scores, labels)).mean(dtype=float))


def errors_of(scores: NDArray[Any], labels: NDArray[Any]) -> NDArray[Any]:
    """A straight tail keeps a queen up better than a rook up."""
    return np.asarray(_curve(scores) - _curve(labels.astype(np.float32)) + (scores - labels) / TAIL)


def slopes_of(scores: NDArray[Any], labels: NDArray[Any], views: Views) -> NDArray[np.float32]:
    """At each of the network's outputs, for the squares of the errors and of their differences."""
    errors, curve = errors_of(scores, labels), _curve(scores)
    later, earlier, signs = like_positions(views)
    differences = CONTRAST * (errors[later] - signs * errors[earlier])
    errors[later] += differences
    errors -= np.bincount(earlier, signs * differences, len(errors))
    steepness = curve * (1 - curve) / SPREAD + 1 / TAIL
    return np.asarray(2 * CENTIPAWNS / (1 + CONTRAST) * errors * steepness, np.float32)


def like_positions(views: Views) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Each with the one that its mover's view is made from; and 1 if the same side moves in both, or -1."""
    later = np.flatnonzero(views.parents[::2] != EMPTY)
    parents = views.parents[2 * later].astype(int)
    return later, later // RUN * RUN + parents // 2, 1 - 2 * (parents % 2)


def _curve(centipawns: NDArray[Any]) -> NDArray[Any]:
    return np.asarray((1 + np.tanh(centipawns / (2 * SPREAD))) / 2)
