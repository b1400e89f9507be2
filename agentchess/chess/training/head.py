"""The narrow part of the float network, forwards and backwards: from `gradient`'s totals to the scores."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import BUCKETS, CENTIPAWNS, SECOND
from agentchess.chess.training.model import Model


class Head:
    """One batch's way through it."""

    def __init__(self, model: Model, totals: NDArray[Any], buckets: NDArray[Any]) -> None:
        self._model, self._buckets = model, buckets
        self._rows = [np.flatnonzero(buckets == bucket) for bucket in range(BUCKETS)]
        self._kept: list[tuple[NDArray[Any], NDArray[Any]]] = []
        outputs = totals[:, 0].copy()
        if model.deep:
            _, second_biases, weights, biases = model.layers
            for bucket, rows in enumerate(self._rows):
                sums = np.clip(totals[rows] + second_biases[bucket], -1, 1)
                second = np.hstack([np.maximum(sums, 0), sums * sums])
                inputs = np.hstack([second, np.clip(second @ weights[bucket].T + biases[bucket], 0, 1)])
                outputs[rows] = inputs @ model.outputs[bucket]
                self._kept.append((sums, inputs))
        self.scores: NDArray[np.float32] = CENTIPAWNS * (outputs + model.biases[buckets])

    def backward(self, slopes: NDArray[Any], gradient: Model) -> NDArray[np.float32]:
        """Sets its parts of the gradient from the slopes at the outputs, and returns those at the totals."""
        gradient.biases[:] = np.bincount(self._buckets, slopes, BUCKETS)
        if not self._model.deep:
            return slopes[:, None]
        _, of_second_biases, of_weights, of_biases = gradient.layers
        of_totals = np.empty((len(slopes), SECOND), np.float32)
        for bucket, (rows, (sums, inputs)) in enumerate(zip(self._rows, self._kept, strict=True)):
            gradient.outputs[bucket] = slopes[rows] @ inputs
            second, third = np.hsplit(inputs, [2 * SECOND])
            of_second, of_third = np.hsplit(slopes[rows, None] * self._model.outputs[bucket], [2 * SECOND])
            of_third = of_third * ((third > 0) & (third < 1))
            of_weights[bucket], of_biases[bucket] = of_third.T @ second, of_third.sum(axis=0)
            of_plain, of_squares = np.hsplit(of_second + of_third @ self._model.layers[2][bucket], 2)
            of_totals[rows] = of_sums = (of_plain * (sums > 0) + 2 * sums * of_squares) * (np.abs(sums) < 1)
            of_second_biases[bucket] = of_sums.sum(axis=0)
        return of_totals
