"""A deep network, from the two sums to the output. Like `vectors`, it is written for LLVM."""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from agentchess.chess.kernel.intrinsics import BYTE, HALF_WORD, WORD, intrinsic
from agentchess.chess.kernel.network.shape import (
    BYTE_BITS,
    BYTE_ONE,
    FINE_BITS,
    FINE_ONE,
    LAST_INPUTS,
    MAX_SHORT,
    MAX_WIDTH,
    SECOND,
    THIRD,
    WIDTH_STEP,
)
from agentchess.chess.kernel.network.vectors import (
    SHORT,
    clipped,
    filled,
    folded,
    lanes,
    like,
    load,
    multiply_pairs,
    part,
    steps,
)
from agentchess.chess.kernel.network.weights import Bucket

GROUPS_A_STEP = WIDTH_STEP // 4
TOTALS = 4  # kept apart, so that an addition need not wait for the one before


def _joined(builder: Any, a: Any, b: Any) -> Any:
    return lanes(builder, a, range(2 * a.type.count), b)


def _rounded(builder: Any, vector: Any, bits: int) -> Any:
    return builder.ashr(builder.add(vector, filled(vector, 1 << bits - 1)), filled(vector, bits))


def _field(builder: Any, bucket: Any, name: str, element: Any, count: int, step: Any = 0) -> Any:
    start = builder.add(bucket, WORD(Bucket.offset_of(name)))
    return load(builder, start, WORD(step) if isinstance(step, int) else step, ir.VectorType(element, count))


def _repeated(builder: Any, group: Any, count: int, element: Any) -> Any:
    """A group of inputs, which is 32 bits, once for each of so many neurons."""
    one = builder.insert_element(ir.VectorType(HALF_WORD, 1)(None), group, HALF_WORD(0))
    return builder.bitcast(
        lanes(builder, one, [0] * count), ir.VectorType(element, count * 32 // element.width)
    )


def _products(builder: Any, ours: Any, theirs: Any, width: Any) -> Any:
    """The address of a byte for each pair of neurons. A step's first half is paired with its second."""
    room, half = cgutils.alloca_once(builder, BYTE, MAX_WIDTH), WIDTH_STEP // 2
    room.align = WIDTH_STEP
    address = builder.ptrtoint(room, WORD)
    with steps(builder, width) as loop:
        sides = [clipped(builder, load(builder, sums, loop.index), 0, BYTE_ONE) for sums in (ours, theirs)]
        a, b = (
            _joined(builder, *(lanes(builder, side, range(at, at + half)) for side in sides))
            for at in (0, half)
        )
        products = builder.trunc(_rounded(builder, builder.mul(a, b), BYTE_BITS), like(a, BYTE))
        builder.store(products, part(builder, address, loop.index, products.type))
    return address


def _multiply_fours(builder: Any, inputs: Any, weights: Any) -> Any:
    """No total of two products reaches the limit, but with it they are one instruction."""
    count, halves = inputs.type.count, []
    for start in (0, 1):
        a, b = (lanes(builder, vector, range(start, count, 2)) for vector in (inputs, weights))
        halves.append(builder.mul(builder.zext(a, like(a, HALF_WORD)), builder.sext(b, like(a, HALF_WORD))))
    twos = builder.trunc(clipped(builder, builder.add(*halves), -MAX_SHORT - 1, MAX_SHORT), like(a, SHORT))
    return multiply_pairs(builder, twos, filled(twos, 1))


def _second(builder: Any, products: Any, bucket: Any, width: Any) -> Any:
    """Each neuron clipped, and then each squared."""
    kind = ir.VectorType(HALF_WORD, SECOND)
    totals = [cgutils.alloca_once(builder, kind) for _ in range(TOTALS)]
    for total in totals:
        builder.store(kind(None), total)
    with steps(builder, width) as loop:
        for offset in range(GROUPS_A_STEP):
            group = builder.add(builder.mul(loop.index, WORD(GROUPS_A_STEP)), WORD(offset))
            inputs = _repeated(builder, load(builder, products, group, HALF_WORD), SECOND, BYTE)
            more = _multiply_fours(
                builder, inputs, _field(builder, bucket, "second", BYTE, 4 * SECOND, group)
            )
            builder.store(builder.add(builder.load(totals[offset % TOTALS]), more), totals[offset % TOTALS])
    total = _rounded(builder, reduce(builder.add, map(builder.load, totals)), 2 * BYTE_BITS - FINE_BITS)
    total = builder.add(total, _field(builder, bucket, "second_biases", HALF_WORD, SECOND))
    total = clipped(builder, total, -FINE_ONE, FINE_ONE)
    squares = _rounded(builder, builder.mul(total, total), FINE_BITS)
    both = _joined(builder, clipped(builder, total, 0, FINE_ONE), squares)
    return builder.trunc(both, like(both, SHORT))


def _third(builder: Any, second: Any, bucket: Any) -> Any:
    groups, shares = builder.bitcast(second, ir.VectorType(HALF_WORD, SECOND)), []
    for group in range(SECOND):
        inputs = _repeated(builder, builder.extract_element(groups, HALF_WORD(group)), THIRD, SHORT)
        shares.append(
            multiply_pairs(builder, inputs, _field(builder, bucket, "third", SHORT, 2 * THIRD, group))
        )
    total = _rounded(builder, reduce(builder.add, shares), FINE_BITS)
    total = builder.add(total, _field(builder, bucket, "third_biases", HALF_WORD, THIRD))
    return builder.trunc(clipped(builder, total, 0, FINE_ONE), like(total, SHORT))


def _propagate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    ours, theirs, bucket, width = args
    second = _second(builder, _products(builder, ours, theirs, width), bucket, width)
    inputs = _joined(builder, second, _third(builder, second, bucket))
    shares = multiply_pairs(builder, inputs, _field(builder, bucket, "outputs", SHORT, LAST_INPUTS))
    return builder.sext(builder.extract_element(folded(builder, shares, 1), HALF_WORD(0)), WORD)


propagate: Callable[[int, int, int, int], int] = intrinsic(
    lambda _context, ours, theirs, bucket, width: (types.int64(*[types.int64] * 4), _propagate)
)
"""The output, in centipawns times FINE_ONE. With 64 inputs of at most that, no 16-bit weights overflow it."""
