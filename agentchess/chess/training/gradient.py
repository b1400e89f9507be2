"""The wide part of the float network, forwards and backwards: up to a flat one's output, or to a deep one's
second layer.

The neurons are taken in blocks of 64. Given the slopes of the loss where this part ends, one block needs
nothing of another. So a batch goes through a block while its terms are in the cache, each on any thread.
"""

from typing import Any, cast

from numba import njit

from agentchess.chess.kernel.jit import Function
from agentchess.chess.kernel.network.shape import SECOND
from agentchess.chess.training.features import EMPTY, RUN
from agentchess.chess.training.vectors import first_halves, if_less, load, second_halves, spread, store, total


def fast(function: Function) -> Function:
    """Without reference counts, which would take longer than the work."""
    return cast(Function, njit(nogil=True, fastmath=True, error_model="numpy", _nrt=False)(function))  # type: ignore[call-overload]


@fast
def clipped(vector: Any, low: Any, high: Any) -> Any:
    raised = if_less(low, vector, vector, low)
    return if_less(raised, high, raised, high)


@njit(inline="always")
def _neurons(index: int, views: Any, terms: Any, sums: Any) -> Any:
    result = load(sums, views.parents[index])
    for at in range(views.ends[index], views.ends[index + 1]):
        result = result + spread(1 - 2 * (views.changes[at] & 1)) * load(terms, views.changes[at] >> 1)
    store(sums, index % EMPTY, result)
    return clipped(result, spread(0), spread(1))


@njit(inline="always")
def _unless_clipped(neurons: Any, slope: Any) -> Any:
    return if_less(spread(0), neurons, if_less(neurons, spread(1), slope, spread(0)), spread(0))


@fast
def _hand_on(views: Any, start: int, end: int, sum_slopes: Any, term_slopes: Any) -> None:
    """Each view of a run gives its slope to its terms, and to the view that it was made from."""
    parents, ends, changes, _ = views
    for index in range(end - 1, start - 1, -1):
        slope = load(sum_slopes, index - start)
        store(sum_slopes, parents[index], load(sum_slopes, parents[index]) + slope)
        for at in range(ends[index], ends[index + 1]):
            row, sign = changes[at] >> 1, spread(1 - 2 * (changes[at] & 1))
            store(term_slopes, row, load(term_slopes, row) + sign * slope)


@fast
def forward(views: Any, wide: Any, block: int, sums: Any, shares: Any) -> None:
    """Fills in the block's share of each position's totals. `sums` is room for the views of a run."""
    blocks, thresholds, weights = wide
    terms, deep = blocks[block], weights.shape[1] == SECOND
    store(sums, EMPTY, load(thresholds, block))
    for position, bucket in enumerate(views.buckets):
        ours, theirs = (
            _neurons(2 * position, views, terms, sums),
            _neurons(2 * position + 1, views, terms, sums),
        )
        row = bucket * weights.shape[1] * len(blocks) + block
        if deep:
            products = first_halves(ours, theirs) * second_halves(ours, theirs)
            for neuron in range(SECOND):
                shares[position, neuron] = total(products * load(weights, row + neuron * len(blocks)))
        else:
            share = ours * ours * load(weights, row) + theirs * theirs * load(weights, row + len(blocks))
            shares[position, 0] = total(share)


@njit(inline="always")
def _back_through(inputs: Any, slope: float, weights: Any, weight_slopes: Any, row: int) -> Any:
    """Adds to the slopes of a row of weights, and returns those of its inputs."""
    store(weight_slopes, row, load(weight_slopes, row) + spread(slope) * inputs)
    return spread(slope) * load(weights, row)


@fast
def backward(views: Any, wide: Any, block: int, slopes: Any, sums: Any, gradient: Any) -> None:
    """Adds the block's part of the gradient. The sums are made again, which is quicker than keeping them."""
    (blocks, thresholds, weights), weight_slopes = wide, gradient[2]
    terms, deep, sum_slopes = blocks[block], weights.shape[1] == SECOND, sums[EMPTY + 1 :]
    store(sums, EMPTY, load(thresholds, block))
    store(sum_slopes, EMPTY, load(gradient[1], block))
    for start in range(0, len(views.buckets), RUN):
        end = min(start + RUN, len(views.buckets))
        for position in range(start, end):
            ours = _neurons(2 * position, views, terms, sums)
            theirs = _neurons(2 * position + 1, views, terms, sums)
            row = views.buckets[position] * weights.shape[1] * len(blocks) + block
            if deep:
                a, b, slope = first_halves(ours, theirs), second_halves(ours, theirs), spread(0)
                for neuron in range(SECOND):
                    at = row + neuron * len(blocks)
                    slope = slope + _back_through(a * b, slopes[position, neuron], weights, weight_slopes, at)
                of_ours, of_theirs = first_halves(slope * b, slope * a), second_halves(slope * b, slope * a)
            else:
                given, other = slopes[position, 0], row + len(blocks)
                of_ours = (ours + ours) * _back_through(ours * ours, given, weights, weight_slopes, row)
                of_theirs = (theirs + theirs) * _back_through(
                    theirs * theirs, given, weights, weight_slopes, other
                )
            store(sum_slopes, 2 * (position - start), _unless_clipped(ours, of_ours))
            store(sum_slopes, 2 * (position - start) + 1, _unless_clipped(theirs, of_theirs))
        _hand_on(views, 2 * start, 2 * end, sum_slopes, gradient[0][block])
    store(gradient[1], block, load(sum_slopes, EMPTY))
