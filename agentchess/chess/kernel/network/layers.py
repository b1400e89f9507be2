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
    MAX_WIDTH,
    SECOND,
    THIRD,
    WIDTH_STEP,
)
from agentchess.chess.kernel.network.vectors import (
    SHORT,
    clipped,
    features_of,
    filled,
    folded,
    instruction,
    joined,
    lanes,
    like,
    load,
    multiply_pairs,
    part,
    steps,
)
from agentchess.chess.kernel.network.weights import Bucket

GROUPS_A_STEP = WIDTH_STEP // 4
TOTALS = 8  # kept apart, so that an addition need not wait for the one before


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
            joined(builder, *(lanes(builder, side, range(at, at + half)) for side in sides))
            for at in (0, half)
        )
        products = builder.trunc(_rounded(builder, builder.mul(a, b), BYTE_BITS), like(a, BYTE))
        builder.store(products, part(builder, address, loop.index, products.type))
    return address


def _add_fours(builder: Any, features: list[str], totals: Any, inputs: Any, weights: Any) -> Any:
    """Adds four products of bytes to each total. LLVM does not find the instructions for that by itself."""
    if "+avx512vnni" in features:
        words = (builder.bitcast(vector, totals.type) for vector in (inputs, weights))
        return instruction(builder, "avx512.vpdpbusd.512", 512, HALF_WORD, totals, *words)
    if "+avx2" in features:
        twos = instruction(builder, "avx2.pmadd.ub.sw", 256, SHORT, inputs, weights)
        return builder.add(totals, multiply_pairs(builder, features, twos, filled(twos, 1)))
    # Each 16 bits hold an even byte and an odd one.
    a, b = (builder.bitcast(vector, ir.VectorType(SHORT, 2 * SECOND)) for vector in (inputs, weights))
    eight = filled(a, 8)
    for x, y in ((builder.shl(a, eight), builder.shl(b, eight)), (a, b)):
        totals = builder.add(
            totals, multiply_pairs(builder, features, builder.lshr(x, eight), builder.ashr(y, eight))
        )
    return totals


def _second(builder: Any, features: list[str], products: Any, bucket: Any, width: Any) -> Any:
    """Each neuron clipped, and then each squared."""
    kind = ir.VectorType(HALF_WORD, SECOND)
    totals = [cgutils.alloca_once(builder, kind) for _ in range(TOTALS)]
    for total in totals:
        builder.store(kind(None), total)
    with steps(builder, width) as loop:
        for offset in range(GROUPS_A_STEP):
            group = builder.add(builder.mul(loop.index, WORD(GROUPS_A_STEP)), WORD(offset))
            inputs = _repeated(builder, load(builder, products, group, HALF_WORD), SECOND, BYTE)
            weights, total = (
                _field(builder, bucket, "second", BYTE, 4 * SECOND, group),
                totals[offset % TOTALS],
            )
            builder.store(_add_fours(builder, features, builder.load(total), inputs, weights), total)
    total = _rounded(builder, reduce(builder.add, map(builder.load, totals)), 2 * BYTE_BITS - FINE_BITS)
    total = builder.add(total, _field(builder, bucket, "second_biases", HALF_WORD, SECOND))
    total = clipped(builder, total, -FINE_ONE, FINE_ONE)
    squares = _rounded(builder, builder.mul(total, total), FINE_BITS)
    both = joined(builder, clipped(builder, total, 0, FINE_ONE), squares)
    return builder.trunc(both, like(both, SHORT))


def _third(builder: Any, features: list[str], second: Any, bucket: Any) -> Any:
    groups, shares = builder.bitcast(second, ir.VectorType(HALF_WORD, SECOND)), []
    for group in range(SECOND):
        inputs = _repeated(builder, builder.extract_element(groups, HALF_WORD(group)), THIRD, SHORT)
        shares.append(
            multiply_pairs(
                builder, features, inputs, _field(builder, bucket, "third", SHORT, 2 * THIRD, group)
            )
        )
    total = _rounded(builder, reduce(builder.add, shares), FINE_BITS)
    total = builder.add(total, _field(builder, bucket, "third_biases", HALF_WORD, THIRD))
    return builder.trunc(clipped(builder, total, 0, FINE_ONE), like(total, SHORT))


def _propagate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    ours, theirs, bucket, width = args
    features = features_of(context)
    second = _second(builder, features, _products(builder, ours, theirs, width), bucket, width)
    inputs = joined(builder, second, _third(builder, features, second, bucket))
    shares = multiply_pairs(builder, features, inputs, _field(builder, bucket, "outputs", SHORT, LAST_INPUTS))
    return builder.sext(builder.extract_element(folded(builder, shares, 1), HALF_WORD(0)), WORD)


propagate: Callable[[int, int, int, int], int] = intrinsic(
    lambda _context, ours, theirs, bucket, width: (types.int64(*[types.int64] * 4), _propagate)
)
"""The output, in centipawns times FINE_ONE. With 64 inputs of at most that, no 16-bit weights overflow it."""
