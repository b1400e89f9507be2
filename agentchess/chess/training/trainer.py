"""Steps of training. The blocks of neurons are shared among threads, whose number changes no result."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import BUCKETS, CENTIPAWNS, FEATURES, WIDTH_STEP
from agentchess.chess.kernel.structs import aligned
from agentchess.chess.training.adam import descend, descend_terms
from agentchess.chess.training.features import EMPTY, RUN, Views, views_of
from agentchess.chess.training.gradient import backward, forward
from agentchess.chess.training.loss import mean_loss, slopes_of
from agentchess.chess.training.model import Model
from agentchess.chess.training.samples import Samples

BATCH = 32_768
WARM_UP = 300
"""Steps. Adam's averages mean little before then."""
FINAL_RATE = 0.005
"""As a share of the greatest."""

Map = Callable[[Callable[[int], None], Iterable[int]], Iterable[None]]


def evaluate(model: Model, samples: Samples) -> tuple[float, NDArray[np.float32]]:
    """The mean loss, and each score."""
    scores = _scores(model, views_of(samples, model.zones), map)
    return mean_loss(scores, samples["score"]), scores


def _scores(model: Model, views: Views, each: Map) -> NDArray[np.float32]:
    shares = np.empty((len(model.blocks), len(views.buckets)), np.float32)
    list(each(lambda block: forward(views, model.parts, block, _room(), shares[block]), range(len(shares))))
    scores: NDArray[np.float32] = CENTIPAWNS * (shares.sum(axis=0) + model.biases[views.buckets])
    return scores


def _room() -> NDArray[np.float32]:
    """For the sums of a run, and their slopes."""
    return aligned(np.float32, 2 * (EMPTY + 1), WIDTH_STEP)


def rate_at(step: int, steps: int, greatest: float) -> float:
    warm_up = min((step + 1) / min(WARM_UP, steps / 4), 1)
    return greatest * warm_up * (1 - (1 - FINAL_RATE) * step / steps)


class Trainer:
    def __init__(self, model: Model, samples: Samples, threads: Executor) -> None:
        self.model, self._samples, self._threads = model, samples, threads
        self.averages = aligned(np.float32, 2, len(model.numbers))
        self.shared_averages = aligned(np.float32, len(model.blocks), 2, FEATURES, WIDTH_STEP)
        self._gradient = Model(model.zones, model.width)
        self._means, self._squares = map(model.split, self.averages)

    def step(self, number: int, rate: float) -> float:
        """Learns from the batch of this number, and returns its mean loss."""
        model, gradient, limits = self.model, self._gradient, self.model.limits()
        samples = self._samples.take(self.batch(number), mode="wrap")
        views = views_of(samples, model.zones)
        scores = _scores(model, views, self._threads.map)
        slopes = slopes_of(scores, samples["score"], views)

        def learn(block: int) -> None:
            backward(views, model.parts, block, slopes, _room(), gradient.parts)
            averages = self._means[0][block], self._squares[0][block], self.shared_averages[block]
            descend_terms(model.blocks[block], gradient.blocks[block], *averages, rate, limits[0])

        list(self._threads.map(learn, range(len(model.blocks))))
        gradient.biases[:] = np.bincount(views.buckets, slopes, BUCKETS)
        for part in range(1, len(limits)):
            averages = self._means[part], self._squares[part]
            descend(model.parts[part], gradient.parts[part], *averages, rate, limits[part])
        return mean_loss(scores, samples["score"])

    def batch(self, number: int) -> NDArray[Any]:
        """A stride with no factor in common with their number visits every run once an epoch, and keeps
        those of a game apart. It needs no memory, so a resumed fit goes on as it would have.
        """
        runs = -(-len(self._samples) // RUN)
        epoch, done = divmod(number * BATCH // RUN, runs)
        dice = np.random.default_rng(epoch)
        stride = int(dice.uniform(0.1, 0.4) * runs) + 1
        while math.gcd(stride, runs) != 1:
            stride += 1
        starts = (done + np.arange(BATCH // RUN)) * stride % runs * RUN + dice.integers(RUN)
        return np.ravel(starts[:, None] + np.arange(RUN))
