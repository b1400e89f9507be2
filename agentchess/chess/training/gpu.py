"""The trainer's steps, made through PyTorch. The batches, the loss and the optimiser are the same.

A GPU multiplies dense matrices faster than it gathers rows. So a view is a row of 768 zeros and ones, and the
views of each zone are multiplied by its terms at once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from agentchess.chess.kernel.network.shape import BUCKETS, CENTIPAWNS, FEATURES, SAFE_MEN, WIDTH_STEP
from agentchess.chess.kernel.terms import KING
from agentchess.chess.training import adam, loss
from agentchess.chess.training.features import RUN
from agentchess.chess.training.model import OWN_KING, Scale
from agentchess.chess.training.samples import SAMPLE
from agentchess.chess.training.trainer import Trainer

MEN = FEATURES // 64


class GpuTrainer:
    """Goes on from a trainer's state, which it changes only in `copy_back`."""

    def __init__(self, trainer: Trainer, device: str) -> None:
        self._trainer, self._device, model = trainer, device, trainer.model
        shared = trainer.shared_averages[:, 0], trainer.shared_averages[:, 1]
        self._arrays = model.parts, trainer.means, trainer.squares, shared
        self._state = [[torch.tensor(array, device=device) for array in arrays] for arrays in self._arrays]
        self._samples = torch.from_numpy(trainer.samples.view(np.uint8).reshape(-1, SAMPLE.itemsize)).to(
            device
        )
        self._zones = torch.tensor(model.zones, device=device).long()
        # Only a GPU gains by short floats, and by fusing the small operations.
        self._floats = torch.float32 if device == "cpu" else torch.bfloat16
        self._look, self._rows, self._terms, self._losses, self._descend = (
            function if device == "cpu" else torch.compile(function, dynamic=False)
            for function in list[Callable[..., Any]]((_look, _rows, _terms, _losses, _descend))
        )

    def step(self, number: int, rate: float) -> Tensor:
        parts, device = self._state[0], self._device
        runs = torch.from_numpy(self._trainer.runs(number)).to(device)
        pace = torch.tensor(rate, device=device)
        samples = self._samples[
            (runs[:, None] + torch.arange(RUN, device=device)).ravel() % len(self._samples)
        ]
        views, zones, *facts = self._look(samples, self._zones)
        terms = self._terms(parts[0], parts[1], self._floats)
        sizes, order = torch.bincount(zones, minlength=len(terms)).tolist(), zones.to(torch.uint8).argsort()
        rows = self._rows(views, order, self._floats).split(sizes)

        by_zone = terms.new_empty(len(views), terms.shape[2])
        for zone, sums in enumerate(by_zone.split(sizes)):
            torch.mm(rows[zone], terms[zone], out=sums)
        places = torch.empty_like(order).scatter_(0, order, torch.arange(len(order), device=device))
        inputs = [part.detach().requires_grad_() for part in (by_zone.index_select(0, places), *parts[2:])]
        total, mean = self._losses(inputs, *facts)
        of_sums, *of_rest = torch.autograd.grad(total, inputs)
        of_terms = torch.empty_like(terms)
        for zone, slopes in enumerate(of_sums.index_select(0, order).split(sizes)):
            torch.mm(rows[zone].T, slopes, out=of_terms[zone])
        self._descend(*self._state, of_terms, of_rest, pace, self._trainer.model.scales)
        return Tensor.detach(mean)

    def copy_back(self) -> None:
        for arrays, tensors in zip(self._arrays, self._state, strict=True):
            for array, tensor in zip(arrays, tensors, strict=True):
                array[:] = tensor.cpu().numpy()


def _look(samples: Tensor, zone_map: Tensor) -> tuple[Tensor, ...]:
    """For each view, the man on each square and the zone. For each position, its bucket and label, and the
    like position and sign that `loss.like_positions` finds; the sign is 0 if there is none.
    """
    numbers = samples.int()
    square = torch.arange(64, device=samples.device)
    occupied = numbers[:, square >> 3] >> (square & 7).int() & 1
    nth = (occupied.cumsum(1) - 1).clamp(0, SAFE_MEN - 1)
    piece = numbers.gather(1, 8 + (nth >> 1)) >> 4 * (nth & 1) & 15
    man = KING * (piece >> 3) + (piece & 7)
    views = torch.stack([man * occupied, (((man + KING - 1) % MEN + 1) * occupied)[:, square ^ 56]], 1)
    views = views.reshape(-1, 64).to(torch.uint8)
    king = ((views == KING) * square).amax(1)
    views, zones = torch.where(king[:, None] & 4 != 0, views[:, square ^ 7], views), zone_map[king]
    men, labels = occupied.sum(1), (numbers[:, -2] | numbers[:, -1] << 8).short().float()

    runs, run_zones, view = views.reshape(-1, 2 * RUN, 64), zones.reshape(-1, 2 * RUN), square[: 2 * RUN]
    distances = (runs[:, ::2, None] != runs[:, None]).sum(3, dtype=torch.int32)
    barred = (run_zones[:, ::2, None] != run_zones[:, None]) | (view >= view[::2, None])
    nearest = ((distances + 64 * barred) * 2 * RUN + view).amin(2).ravel()
    parents = nearest % (2 * RUN)
    earlier = torch.arange(len(men), device=men.device) // RUN * RUN + parents // 2
    signs = (1 - 2 * (parents % 2)) * (nearest // (2 * RUN) < men)
    return views, zones, ((men - 1) >> 2).clamp(0, BUCKETS - 1), labels, earlier, signs


def _rows(views: Tensor, order: Tensor, floats: torch.dtype) -> Tensor:
    men = torch.arange(1, MEN + 1, device=views.device, dtype=views.dtype)
    return (views[order, None] == men[:, None]).to(floats).reshape(-1, FEATURES)


def _terms(blocks: Tensor, thresholds: Tensor, floats: torch.dtype) -> Tensor:
    """By zone, feature and neuron, with the thresholds in the own king's."""
    terms = blocks.transpose(0, 1).reshape(-1, FEATURES, len(thresholds)).clone()
    terms[:, OWN_KING] += thresholds
    return terms.to(floats).contiguous()


def _losses(
    inputs: list[Tensor], buckets: Tensor, labels: Tensor, earlier: Tensor, signs: Tensor
) -> tuple[Tensor, Tensor]:
    """The total that is minimised, and the mean that is shown."""
    sums, outputs, biases, *layers = inputs
    chosen = buckets[:, None, None] == torch.arange(BUCKETS, device=buckets.device)[:, None]

    def layer(values: Tensor, weights: Tensor, offsets: Tensor) -> Tensor:
        """To work out every bucket is quicker than to sort the positions."""
        totals = values.to(sums.dtype) @ weights.reshape(-1, values.shape[1]).to(sums.dtype).T
        return ((totals.float() + offsets.ravel()).reshape(len(values), BUCKETS, -1) * chosen).sum(1)

    neurons = sums.clamp(0, 1)
    if layers:
        a, b = neurons.reshape(len(labels), 2, -1, 2, WIDTH_STEP // 2).unbind(3)
        # The weights are put in the order of the products, as there are fewer of them.
        weights = layers[0].unflatten(2, (-1, 2, WIDTH_STEP // 2)).transpose(2, 3)
        totals = layer((a * b).flatten(1), weights, layers[1]).clamp(-1, 1)
        second = torch.cat([totals.relu(), totals * totals], 1)
        last = torch.cat([second, layer(second, layers[2], layers[3]).clamp(0, 1)], 1)
    else:
        last = (neurons * neurons).reshape(len(labels), -1)
    scores = CENTIPAWNS * layer(last, outputs, biases)[:, 0]
    errors = (
        (scores / loss.SPREAD).sigmoid() - (labels / loss.SPREAD).sigmoid() + (scores - labels) / loss.TAIL
    )
    differences = signs.abs() * errors - signs * errors[earlier]
    squares = errors.square()
    return (squares + loss.CONTRAST * differences.square()).sum() / (1 + loss.CONTRAST), squares.mean()


def _direction(slope: Tensor, means: Tensor, squares: Tensor) -> Tensor:
    means.lerp_(slope, 1 - adam.BETA1)
    squares.lerp_(slope * slope, 1 - adam.BETA2)
    return means / (squares.sqrt() + adam.EPSILON)


def _descend(
    parts: list[Tensor],
    means: list[Tensor],
    squares: list[Tensor],
    shared: list[Tensor],
    of_terms: Tensor,
    of_rest: list[Tensor],
    rate: Tensor,
    scales: list[Scale],
) -> None:
    of_terms = of_terms.float()
    of_blocks = of_terms.reshape(-1, len(parts[0]), WIDTH_STEP).transpose(0, 1)
    slopes = of_blocks, of_terms[:, OWN_KING].sum((0, 1)), *of_rest
    directions = list(map(_direction, slopes, means, squares))

    terms, slope, own = (each.unflatten(1, (-1, FEATURES)) for each in (parts[0], of_blocks, directions[0]))
    common = adam.SHARED * _direction(slope.sum(1), *shared)[:, None]
    apart = adam.ZONE_DECAY * (terms - terms.mean(1, keepdim=True))
    directions[0] = ((1 - adam.SHARED) * own + common + apart).flatten(1, 2)
    for part, direction, scale in zip(parts, directions, scales, strict=True):
        part.copy_(
            (part - rate * scale.pace * (direction + adam.DECAY * part)).clamp(-scale.limit, scale.limit)
        )
