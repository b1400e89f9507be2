"""The network's two loops, on rows of 16-bit integers that are given by their addresses.

They are written with LLVM's portable vectors, which become whatever the processor has: AVX2, SSE2, NEON.
"""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from agentchess.chess.kernel.intrinsics import HALF_WORD, WORD, intrinsic
from agentchess.chess.kernel.network.shape import ONE, WIDTH_STEP

SHORT = ir.IntType(16)
SHORTS = ir.VectorType(SHORT, WIDTH_STEP)
PRODUCTS, PAIRS = ir.VectorType(HALF_WORD, WIDTH_STEP), ir.VectorType(HALF_WORD, WIDTH_STEP // 2)


def _part(builder: Any, row: Any, step: Any) -> Any:
    return builder.gep(builder.inttoptr(row, SHORTS.as_pointer()), [step])


def _load(builder: Any, row: Any, step: Any) -> Any:
    return builder.load(_part(builder, row, step), align=2)


def _steps(builder: Any, width: Any) -> Any:
    return cgutils.for_range(builder, builder.udiv(width, WORD(WIDTH_STEP)))


def _lanes(builder: Any, vector: Any, lanes: range) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(HALF_WORD, len(lanes))(list(lanes)))


def _combine(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
    target, source, added, removed, width = args
    with _steps(builder, width) as loop:
        total = builder.add(_load(builder, source, loop.index), _load(builder, added, loop.index))
        total = builder.sub(total, _load(builder, removed, loop.index))
        builder.store(total, _part(builder, target, loop.index), align=2)


def _weigh(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    """A neuron times a weight fits 16 bits, and a lane's 32 products of that and the neuron fit 32."""
    sums, weights, width = args
    off, on = SHORTS([0] * WIDTH_STEP), SHORTS([ONE] * WIDTH_STEP)
    totals = cgutils.alloca_once(builder, PAIRS)
    builder.store(PAIRS(None), totals)
    with _steps(builder, width) as loop:
        neurons = _load(builder, sums, loop.index)
        neurons = builder.select(builder.icmp_signed("<", neurons, off), off, neurons)
        neurons = builder.select(builder.icmp_signed(">", neurons, on), on, neurons)
        weighted = builder.mul(neurons, _load(builder, weights, loop.index))
        # Widening, multiplying and adding neighbours is one instruction.
        products = builder.mul(builder.sext(weighted, PRODUCTS), builder.sext(neurons, PRODUCTS))
        pairs = builder.add(*(_lanes(builder, products, range(start, WIDTH_STEP, 2)) for start in (0, 1)))
        builder.store(builder.add(builder.load(totals), pairs), totals)

    # Eight lanes' worth still fits. After that the lanes are widened.
    total = builder.load(totals)
    while (count := total.type.count) > 1:
        if count == PAIRS.count // 8:
            total = builder.sext(total, ir.VectorType(WORD, count))
        halves = range(count // 2), range(count // 2, count)
        total = builder.add(*(_lanes(builder, total, half) for half in halves))
    return builder.extract_element(total, HALF_WORD(0))


combine: Callable[[int, int, int, int, int], None] = intrinsic(
    lambda _context, target, source, added, removed, width: (types.none(*[types.int64] * 5), _combine)
)
"""target = source + added - removed"""

weigh: Callable[[int, int, int], int] = intrinsic(
    lambda _context, sums, weights, width: (types.int64(*[types.int64] * 3), _weigh)
)
"""The total of each sum, clipped and squared, times its weight."""
