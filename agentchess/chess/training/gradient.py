"""The float network's scores, their loss, its gradient, and Adam's step down it.

A position has 32 features at most, out of thousands, so these loops touch only those rows of the first layer.
"""

import math
from typing import Any, cast

import numpy as np
from numba import njit

from agentchess.chess.kernel.jit import Function
from agentchess.chess.kernel.network.shape import CENTIPAWNS, WIDTH_STEP
from agentchess.chess.training.features import list_features
from agentchess.chess.training.vectors import add_to_rows, sum_rows

CHUNK = 192
"""How many positions go through a block while it is in the cache."""
SPREAD, TAIL = 200, 16_000
BETA1, BETA2, DECAY = 0.9, 0.999, 0.01
OFF, ON = np.float32(0), np.float32(1)


def fast(function: Function) -> Function:
    return cast(Function, njit(nogil=True, fastmath=True, error_model="numpy")(function))


@fast
def _expectation(centipawns: float) -> tuple[float, float]:
    """The expected result, and its slope. A straight tail keeps a queen up better than a rook up."""
    curve = 1 / (1 + math.exp(-max(centipawns, -TAIL) / SPREAD))
    return curve + centipawns / TAIL, curve * (1 - curve) / SPREAD + 1 / TAIL


@fast
def _output(sums: Any, thresholds: Any, outputs: Any) -> Any:
    """Leaves the neurons in place of their sums."""
    total = OFF
    for side in range(2):
        for index in range(len(thresholds)):
            neuron = min(max(sums[side, index] + thresholds[index], OFF), ON)
            sums[side, index] = neuron
            total += neuron * neuron * outputs[side, index]
    return total


@fast
def _backpropagate(
    slope: Any, neurons: Any, outputs: Any, threshold_gradient: Any, output_gradient: Any
) -> None:
    """Leaves the slopes of the sums in place of the neurons."""
    for side in range(2):
        for index in range(len(threshold_gradient)):
            neuron = neurons[side, index]
            output_gradient[side, index] += slope * neuron * neuron
            delta = (slope + slope) * outputs[side, index] * (neuron if neuron < ON else OFF)
            threshold_gradient[index] += delta
            neurons[side, index] = delta


@fast
def forward_backward(samples: Any, zones: Any, parts: Any, gradient: Any, scores: Any, learn: bool) -> float:
    """Fills in the scores, and returns their total loss. To `learn` is to add its gradient to `gradient`."""
    blocks, thresholds, outputs, biases = parts
    features, counts = np.empty((CHUNK, 2, 32), np.uint16), np.empty(CHUNK, np.int64)
    sums = np.empty((CHUNK, 2, len(thresholds)), np.float32)
    loss = 0.0
    for start in range(0, len(samples), CHUNK):
        chunk = samples[start : start + CHUNK]
        for at in range(len(chunk)):
            counts[at] = list_features(chunk[at].occupied, chunk[at].pieces, zones, features[at])
        _through_blocks(blocks, features, counts[: len(chunk)], sums, False)

        for at in range(len(chunk)):
            bucket = (counts[at] - 1) >> 2
            scores[start + at] = CENTIPAWNS * (
                _output(sums[at], thresholds, outputs[bucket]) + biases[bucket]
            )
            expected, steepness = _expectation(float(scores[start + at]))
            error = expected - _expectation(float(chunk[at].score))[0]
            loss += error * error
            if learn:
                slope = np.float32(2 * error * steepness * CENTIPAWNS)
                gradient[3][bucket] += slope
                _backpropagate(slope, sums[at], outputs[bucket], gradient[1], gradient[2][bucket])
        if learn:
            _through_blocks(gradient[0], features, counts[: len(chunk)], sums, True)
    return loss


@njit(nogil=True, _nrt=False)  # type: ignore[call-overload, untyped-decorator]
def _through_blocks(blocks: Any, features: Any, counts: Any, sums: Any, backwards: bool) -> None:
    """Without reference counts, which would take longer than the work."""
    for block in range(len(blocks)):
        for at in range(len(counts)):
            for side in range(2):
                part = sums[at, side, block * WIDTH_STEP :]
                if backwards:
                    add_to_rows(blocks[block], features[at, side], counts[at], part)
                else:
                    sum_rows(blocks[block], features[at, side], counts[at], part)


@fast
def descend(numbers: Any, gradient: Any, means: Any, squares: Any, rate: Any, limit: Any) -> None:
    """One step of AdamW, which leaves the slopes at zero."""
    keep = ON - rate * np.float32(DECAY)
    # Without a floor, the averages of a feature that is never seen sink to where arithmetic is slow.
    floor = np.float32(1e-12)
    for index in range(len(numbers)):
        slope = gradient[index] + floor
        mean = means[index] + np.float32(1 - BETA1) * (slope - means[index])
        square = squares[index] + np.float32(1 - BETA2) * (slope * slope - squares[index])
        means[index], squares[index], gradient[index] = mean, square, OFF
        number = keep * numbers[index] - rate * mean / (np.sqrt(square) + np.float32(1e-4))
        numbers[index] = min(max(number, -limit), limit)
