"""The network in floating point, as it is trained, and its rounding to the kernel's integers."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import (
    BUCKETS,
    CENTIPAWNS,
    FEATURES,
    MAX_OUTPUT,
    MAX_TERM,
    ONE,
    OUTPUT_ONE,
    WIDTH_STEP,
)
from agentchess.chess.kernel.network.weights import Weights
from agentchess.chess.kernel.structs import aligned

TERM_LIMIT = MAX_TERM // 2 / ONE
"""Half, as a threshold is added to each of the own king's terms in the end."""
OUTPUT_LIMIT = MAX_OUTPUT / OUTPUT_ONE
OWN_KING = slice(5 * 64, 6 * 64)


class Model:
    """All its numbers lie in one array, so one of the same shape can hold a gradient."""

    def __init__(self, zones: NDArray[Any], width: int) -> None:
        self.zones, self.width = zones.astype(np.int16), width
        rows = FEATURES * (int(zones.max()) + 1)
        self._shapes = (width // WIDTH_STEP, rows, WIDTH_STEP), (width,), (BUCKETS, 2, width), (BUCKETS,)
        self._ends = np.cumsum([math.prod(shape) for shape in self._shapes])
        self.numbers = aligned(np.float32, self._ends[-1])
        self.parts = self.split(self.numbers)
        self.blocks, self.thresholds, self.outputs, self.biases = self.parts

    def split(self, numbers: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        return tuple(map(np.reshape, np.split(numbers, self._ends[:-1]), self._shapes))

    @classmethod
    def random(cls, zones: NDArray[Any], width: int, seed: int) -> Self:
        """The zones start alike."""
        model, dice = cls(zones, width), np.random.default_rng(seed)
        model.set_terms(np.tile(dice.normal(0, 0.04, (FEATURES, width)), (zones.max() + 1, 1, 1)))
        model.thresholds[:] = 0.2
        model.outputs[:] = dice.normal(0, 1 / math.sqrt(width), (2, width))
        return model

    @classmethod
    def of(cls, weights: Weights, zones: NDArray[Any]) -> Self:
        """To train further. Each zone starts from the terms that one of its squares had."""
        model = cls(zones, weights.width)
        terms = (
            weights.terms[[weights.zones[np.argmax(zones == zone)] for zone in range(zones.max() + 1)]] / ONE
        )
        model.thresholds[:] = (terms[:, OWN_KING].max(axis=(0, 1)) + terms[:, OWN_KING].min(axis=(0, 1))) / 2
        terms[:, OWN_KING] -= model.thresholds
        model.set_terms(terms)
        model.outputs[:], model.biases[:] = weights.outputs / OUTPUT_ONE, weights.biases / CENTIPAWNS
        return model

    def set_terms(self, terms: NDArray[Any]) -> None:
        self.blocks[:] = terms.reshape(-1, len(self.blocks), WIDTH_STEP).swapaxes(0, 1)

    def limits(self) -> tuple[float, ...]:
        """For each part: what keeps its integers within the kernel's bounds."""
        return TERM_LIMIT, TERM_LIMIT, OUTPUT_LIMIT, (2**15 - 1) // CENTIPAWNS

    def quantised(self) -> Weights:
        """Each side always has one king, so its terms can carry the thresholds."""
        terms = self.blocks.swapaxes(0, 1).reshape(-1, FEATURES, self.width).copy()
        terms[:, OWN_KING] += self.thresholds
        scaled = terms * ONE, self.outputs * OUTPUT_ONE, self.biases * CENTIPAWNS
        return Weights(self.zones, *(np.rint(part).astype(np.int16) for part in scaled))
