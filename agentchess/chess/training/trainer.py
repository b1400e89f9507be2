"""Steps of training. The blocks of neurons are shared among threads, whose number changes no result."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import FEATURES, SECOND, WIDTH_STEP
from agentchess.chess.kernel.structs import aligned
from agentchess.chess.training import BATCH
from agentchess.chess.training.adam import descend, descend_terms
from agentchess.chess.training.features import EMPTY, RUN, Views, views_of
from agentchess.chess.training.gradient import backward, forward
from agentchess.chess.training.head import Head
from agentchess.chess.training.loss import mean_loss, slopes_of
from agentchess.chess.training.model import Model
from agentchess.chess.training.samples import Samples

WARM_UP = 300
"""Steps. Adam's averages mean little before then."""
FINAL_RATE = 0.005
"""As a share of the greatest."""

Map = Callable[[Callable[[int], None], Iterable[int]], Iterable[None]]


def evaluate(model: Model, samples: Samples) -> tuple[float, NDArray[np.float32]]:
    """The mean loss, and each score."""
    batches = (samples[start : start + BATCH] for start in range(0, len(samples), BATCH))
    scores = np.concatenate([_forward(model, views_of(batch, model.zones), map).scores for batch in batches])
    return mean_loss(scores, samples["score"]), scores


def _forward(model: Model, views: Views, each: Map) -> Head:
    shares = np.empty((len(model.blocks), len(views.buckets), SECOND if model.deep else 1), np.float32)
    list(each(lambda block: forward(views, model.wide, block, _room(), shares[block]), range(len(shares))))
    return Head(model, shares.sum(axis=0), views.buckets)


def _room() -> NDArray[np.float32]:
    """For the sums of a run, and their slopes."""
    return aligned(np.float32, 2 * (EMPTY + 1), WIDTH_STEP)


def rate_at(step: int, steps: int, greatest: float) -> float:
    warm_up = min((step + 1) / min(WARM_UP, steps / 4), 1)
    return greatest * warm_up * (1 - (1 - FINAL_RATE) * step / steps)


class Trainer:
    def __init__(self, model: Model, samples: Samples, threads: Executor, batch: int = BATCH) -> None:
        self.model, self.samples, self._threads, self._batch = model, samples, threads, batch
        self.averages = aligned(np.float32, 2, len(model.numbers))
        self.shared_averages = aligned(np.float32, len(model.blocks), 2, FEATURES, WIDTH_STEP)
        self._gradient = Model(model.zones, model.width, model.deep)
        self.means, self.squares = map(model.split, self.averages)

    def step(self, number: int, rate: float) -> float:
        """Learns from the batch of this number, and returns its mean loss."""
        model, gradient = self.model, self._gradient
        samples = self.samples.take(np.ravel(self.runs(number)[:, None] + np.arange(RUN)), mode="wrap")
        views = views_of(samples, model.zones)
        head = _forward(model, views, self._threads.map)
        slopes = head.backward(slopes_of(head.scores, samples["score"], views), gradient)

        def learn(block: int) -> None:
            backward(views, model.wide, block, slopes, _room(), gradient.wide)
            averages = self.means[0][block], self.squares[0][block], self.shared_averages[block]
            descend_terms(model.blocks[block], gradient.blocks[block], *averages, rate, model.scales[0].limit)

        list(self._threads.map(learn, range(len(model.blocks))))
        for part, scale in enumerate(model.scales[1:], 1):
            averages = self.means[part], self.squares[part]
            descend(model.parts[part], gradient.parts[part], *averages, rate * scale.pace, scale.limit)
        return mean_loss(head.scores, samples["score"])

    def copy_back(self) -> None:
        """Nothing to do: the steps are made in the model itself."""

    def runs(self, number: int) -> NDArray[Any]:
        """Where those of a batch start. A stride with no factor in common with their number visits each
        once an epoch, and keeps a game's apart. It needs no memory, so a resumed fit goes on as it would.
        """
        runs = -(-len(self.samples) // RUN)
        epoch, done = divmod(number * self._batch // RUN, runs)
        dice = np.random.default_rng(epoch)
        stride = int(dice.uniform(0.1, 0.4) * runs) + 1
        while math.gcd(stride, runs) != 1:
            stride += 1
        return np.asarray((done + np.arange(self._batch // RUN)) * stride % runs * RUN + dice.integers(RUN))
