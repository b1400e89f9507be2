"""The float network's scores, and the gradient of their loss.

The neurons are taken in blocks of 64. Given the slope of the loss at each score, one block needs nothing
of another. So a whole batch goes through a block while its terms are in the cache, each block on any thread.
"""

from typing import Any, cast

from numba import njit

from agentchess.chess.kernel.jit import Function
from agentchess.chess.training.features import EMPTY
from agentchess.chess.training.vectors import if_less, load, spread, store, total


def fast(function: Function) -> Function:
    """Without reference counts, which would take longer than the work."""
    return cast(Function, njit(nogil=True, fastmath=True, error_model="numpy", _nrt=False)(function))  # type: ignore[call-overload]


@fast
def clipped(vector: Any, low: Any, high: Any) -> Any:
    raised = if_less(low, vector, vector, low)
    return if_less(raised, high, raised, high)


@njit(inline="always")
def _sum(index: int, parents: Any, ends: Any, changes: Any, terms: Any, sums: Any) -> Any:
    result = load(sums, parents[index])
    for at in range(ends[index], ends[index + 1]):
        result = result + spread(1 - 2 * (changes[at] & 1)) * load(terms, changes[at] >> 1)
    store(sums, index % EMPTY, result)
    return result


@fast
def forward(views: Any, parts: Any, block: int, sums: Any, shares: Any) -> None:
    """Fills in the block's share of each output. `sums` is room for a vector for each view of a run."""
    (blocks, thresholds, outputs, _), (parents, ends, changes, buckets) = parts, views
    terms = blocks[block]
    store(sums, EMPTY, load(thresholds, block))
    for position in range(len(buckets)):
        share = spread(0)
        for side in range(2):
            neurons = clipped(
                _sum(2 * position + side, parents, ends, changes, terms, sums), spread(0), spread(1)
            )
            share = share + neurons * neurons * load(
                outputs, (2 * buckets[position] + side) * len(blocks) + block
            )
        shares[position] = total(share)


@fast
def backward(views: Any, parts: Any, block: int, slopes: Any, sums: Any, gradient: Any) -> None:
    """Adds the block's part of the gradient. The sums are made again, which is quicker than keeping them."""
    (blocks, thresholds, outputs, _), (parents, ends, changes, buckets) = parts, views
    terms, term_slopes, sum_slopes = blocks[block], gradient[0][block], sums[EMPTY + 1 :]
    store(sums, EMPTY, load(thresholds, block))
    store(sum_slopes, EMPTY, load(gradient[1], block))
    for start in range(0, len(parents), EMPTY):
        end = min(start + EMPTY, len(parents))
        for index in range(start, end):
            neurons = clipped(_sum(index, parents, ends, changes, terms, sums), spread(0), spread(1))
            output = (2 * buckets[index >> 1] + (index & 1)) * len(blocks) + block
            weighted = neurons * spread(slopes[index >> 1])
            store(gradient[2], output, load(gradient[2], output) + weighted * neurons)
            slope = (weighted + weighted) * load(outputs, output)
            store(sum_slopes, index - start, if_less(neurons, spread(1), slope, spread(0)))
        # A view hands its slope on to the one that it was made from.
        for index in range(end - 1, start - 1, -1):
            slope = load(sum_slopes, index - start)
            store(sum_slopes, parents[index], load(sum_slopes, parents[index]) + slope)
            for at in range(ends[index], ends[index + 1]):
                row, sign = changes[at] >> 1, spread(1 - 2 * (changes[at] & 1))
                store(term_slopes, row, load(term_slopes, row) + sign * slope)
    store(gradient[1], block, load(sum_slopes, EMPTY))
