"""The network in floating point, as it is trained, and its rounding to the kernel's integers."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import (
    BYTE_ONE,
    CENTIPAWNS,
    FEATURES,
    FINE_ONE,
    MAX_BYTE,
    MAX_OUTPUT,
    MAX_SHORT,
    MAX_TERM,
    ONE,
    OUTPUT_ONE,
    WIDTH_STEP,
)
from agentchess.chess.kernel.network.weights import Layers, Weights, shapes_after_sums
from agentchess.chess.kernel.structs import aligned

OWN_KING = slice(5 * 64, 6 * 64)


class Scale(NamedTuple):
    """How one part of a model becomes integers, and how fast it learns."""

    one: int
    most: int
    pace: float = 1

    @property
    def limit(self) -> float:
        return self.most / self.one


# A flat network's thresholds are added to the own king's terms in the end, so each may take half.
FLAT_SCALES = [Scale(ONE, MAX_TERM // 2)] * 2 + [Scale(OUTPUT_ONE, MAX_OUTPUT), Scale(CENTIPAWNS, MAX_SHORT)]
PACE = 0.2
DEEP_SCALES = [
    *[Scale(BYTE_ONE, MAX_BYTE)] * 2,
    *[Scale(CENTIPAWNS, MAX_SHORT, PACE)] * 2,
    Scale(BYTE_ONE, MAX_BYTE, PACE),
    *[Scale(FINE_ONE, MAX_SHORT, PACE)] * 3,
]


class Model:
    """All its numbers lie in one array, so one of the same shape can hold a gradient."""

    def __init__(self, zones: NDArray[Any], width: int, deep: bool = False) -> None:
        self.zones, self.width, self.deep = zones.astype(np.int16), width, deep
        self.scales = DEEP_SCALES if deep else FLAT_SCALES
        rows = FEATURES * (int(zones.max()) + 1)
        self._shapes = (width // WIDTH_STEP, rows, WIDTH_STEP), (width,), *shapes_after_sums(width, deep)
        self._ends = np.cumsum([math.prod(shape) for shape in self._shapes])
        self.numbers = aligned(np.float32, self._ends[-1])
        self.parts = self.split(self.numbers)
        self.blocks, self.thresholds, self.outputs, self.biases, *self.layers = self.parts
        self.wide = self.blocks, self.thresholds, self.layers[0] if deep else self.outputs
        """The parts that have a number for each neuron of the first layer."""

    def split(self, numbers: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        return tuple(map(np.reshape, np.split(numbers, self._ends[:-1]), self._shapes))

    @classmethod
    def random(cls, zones: NDArray[Any], width: int, seed: int, deep: bool = False) -> Self:
        """The zones start alike, and so do the buckets."""
        model, dice = cls(zones, width, deep), np.random.default_rng(seed)
        model.set_terms(np.tile(dice.normal(0, 0.04, (FEATURES, width)), (zones.max() + 1, 1, 1)))
        model.thresholds[:] = 0.2
        for weights in (model.outputs, *model.layers[::2]):
            weights[:] = dice.normal(0, 1 / math.sqrt(weights.shape[-1]), weights.shape[1:])
        for biases in model.layers[1::2]:
            biases[:] = 0.2
        return model

    @classmethod
    def of(cls, weights: Weights, zones: NDArray[Any]) -> Self:
        """To train further. Each zone starts from the terms that one of its squares had."""
        model = cls(zones, weights.width, bool(weights.layers))
        chosen = [weights.zones[np.argmax(zones == zone)] for zone in range(zones.max() + 1)]
        terms = weights.terms[chosen].astype(np.float32)
        if weights.layers:
            thresholds, *layers = weights.layers
        else:
            kings, layers = terms[:, OWN_KING], []
            thresholds = (kings.max(axis=(0, 1)) + kings.min(axis=(0, 1))) / 2
            kings -= thresholds
        model.set_terms(terms)
        given = model.blocks, thresholds, weights.outputs, weights.biases, *layers
        for part, numbers, scale in zip(model.parts, given, model.scales, strict=True):
            part[:] = numbers / scale.one
        return model

    def set_terms(self, terms: NDArray[Any]) -> None:
        self.blocks[:] = terms.reshape(-1, len(self.blocks), WIDTH_STEP).swapaxes(0, 1)

    def quantised(self) -> Weights:
        blocks, thresholds, *rest = (
            part * scale.one for part, scale in zip(self.parts, self.scales, strict=True)
        )
        terms = blocks.swapaxes(0, 1).reshape(-1, FEATURES, self.width)
        if not self.deep:  # Each side always has one king, so its terms can carry the thresholds.
            terms[:, OWN_KING] += thresholds
        terms, thresholds, outputs, biases, *layers = (
            np.rint(part).astype(np.int16) for part in (terms, thresholds, *rest)
        )
        return Weights(self.zones, terms, outputs, biases, Layers(thresholds, *layers) if self.deep else None)
