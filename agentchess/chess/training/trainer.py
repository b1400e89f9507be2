"""Steps of training: a batch is shared among threads, and then the weights are."""

import math
from concurrent.futures import Executor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.structs import aligned
from agentchess.chess.training.gradient import descend, forward_backward
from agentchess.chess.training.model import Model
from agentchess.chess.training.samples import Samples

BATCH = 8192
WARM_UP = 300
"""Steps. Adam's averages mean little before then."""
FINAL_RATE = 0.005
"""As a share of the greatest."""


def evaluate(model: Model, samples: Samples) -> tuple[float, NDArray[np.float32]]:
    """The mean loss, and each score."""
    scores = np.empty(len(samples), np.float32)
    return forward_backward(samples, model.zones, model.parts, model.parts, scores, False) / len(
        samples
    ), scores


def rate_at(step: int, steps: int, greatest: float) -> float:
    warm_up = min((step + 1) / min(WARM_UP, steps / 4), 1)
    return greatest * warm_up * (1 - (1 - FINAL_RATE) * step / steps)


class Trainer:
    def __init__(self, model: Model, samples: Samples, threads: Executor, count: int) -> None:
        self.model, self._samples, self._threads = model, samples, threads
        self.averages = aligned(np.float32, 2, len(model.numbers))
        self._gradients = [Model(model.zones, model.width) for _ in range(count)]
        self._ends = np.cumsum([0] + [part.size for part in model.parts])

    def step(self, number: int, rate: float) -> float:
        """Learns from the batch of this number, and returns its mean loss."""
        shares = np.array_split(self.batch(number), len(self._gradients))
        loss = sum(self._threads.map(self._add_gradient, shares, self._gradients))
        list(self._threads.map(lambda share: self._descend(share, rate), range(len(self._gradients))))
        return loss / BATCH

    def batch(self, number: int) -> NDArray[np.int64]:
        """A stride with no factor in common with the size visits every sample once an epoch, and keeps the
        positions of a game apart. It needs no memory, so a resumed run goes on as it would have.
        """
        size = len(self._samples)
        epoch, done = divmod(number * BATCH, size)
        stride = int(np.random.default_rng(epoch).uniform(0.1, 0.4) * size) + 1
        while math.gcd(stride, size) != 1:
            stride += 1
        return (done + np.arange(BATCH)) * stride % size

    def _add_gradient(self, rows: NDArray[Any], gradient: Model) -> float:
        samples, scores = self._samples.take(rows), np.empty(len(rows), np.float32)
        return float(
            forward_backward(samples, self.model.zones, self.model.parts, gradient.parts, scores, True)
        )

    def _descend(self, share: int, rate: float) -> None:
        total, *others = (gradient.numbers for gradient in self._gradients)
        for start, end, limit in zip(self._ends, self._ends[1:], self.model.limits(), strict=False):
            low, high = (start + (end - start) * edge // len(self._gradients) for edge in (share, share + 1))
            for other in others:
                total[low:high] += other[low:high]
                other[low:high] = 0
            means, squares = self.averages[:, low:high]
            descend(
                self.model.numbers[low:high],
                total[low:high],
                means,
                squares,
                np.float32(rate),
                np.float32(limit),
            )
