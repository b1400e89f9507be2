"""The loops over the first layer, on rows of integers that are given by their addresses.

They are written with LLVM's portable vectors, which become whatever the processor has: AVX2, SSE2, NEON.
Where an x86 instruction is asked for by name, there is a portable way too.
"""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from agentchess.chess.kernel.intrinsics import BYTE, HALF_WORD, WORD, intrinsic
from agentchess.chess.kernel.network.shape import ONE, WIDTH_STEP

SHORT = ir.IntType(16)
SHORTS = ir.VectorType(SHORT, WIDTH_STEP)
PAIRS = ir.VectorType(HALF_WORD, WIDTH_STEP // 2)
MULTIPLY_PAIRS = {
    "+avx512bw": ("avx512.pmaddw.d.512", 512),
    "+avx2": ("avx2.pmadd.wd", 256),
    "+sse2": ("sse2.pmadd.wd", 128),
}


def part(builder: Any, row: Any, step: Any, kind: Any = SHORTS) -> Any:
    return builder.gep(builder.inttoptr(row, kind.as_pointer()), [step])


def load(builder: Any, row: Any, step: Any, kind: Any = SHORTS) -> Any:
    return builder.load(part(builder, row, step, kind), align=1)


def steps(builder: Any, width: Any) -> Any:
    return cgutils.for_range(builder, builder.udiv(width, WORD(WIDTH_STEP)))


def lanes(builder: Any, vector: Any, chosen: Sequence[int], more: Any = None) -> Any:
    """Those of `more` are numbered after the vector's own."""
    return builder.shuffle_vector(vector, more or vector, ir.VectorType(HALF_WORD, len(chosen))(list(chosen)))


def like(vector: Any, element: Any) -> Any:
    return ir.VectorType(element, vector.type.count)


def filled(vector: Any, number: int) -> Any:
    return vector.type([number] * vector.type.count)


def clipped(builder: Any, vector: Any, low: int, high: int) -> Any:
    for beyond, limit in (("<", filled(vector, low)), (">", filled(vector, high))):
        vector = builder.select(builder.icmp_signed(beyond, vector, limit), limit, vector)
    return vector


def joined(builder: Any, a: Any, b: Any) -> Any:
    return lanes(builder, a, range(2 * a.type.count), b)


def features_of(context: Any) -> list[str]:
    """What the processor has, such as `+avx2`."""
    return str(context.codegen().magic_tuple()[2]).split(",")


def instruction(builder: Any, name: str, bits: int, element: Any, *args: Any) -> Any:
    """An x86 instruction, for each part of the vectors that fits its registers."""
    count = args[0].type.count
    if count * args[0].type.element.width > bits:
        halves = ([lanes(builder, arg, range(at, at + count // 2)) for arg in args] for at in (0, count // 2))
        return joined(builder, *(instruction(builder, name, bits, element, *half) for half in halves))
    kind = ir.FunctionType(ir.VectorType(element, bits // element.width), [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.x86.{name}"), args)


def multiply_pairs(builder: Any, features: list[str], a: Any, b: Any) -> Any:
    """Widens, multiplies and adds neighbours. LLVM does not always find the one instruction for that."""
    for feature, (name, bits) in MULTIPLY_PAIRS.items():
        if feature in features:
            return instruction(builder, name, bits, HALF_WORD, a, b)
    products = builder.mul(builder.sext(a, like(a, HALF_WORD)), builder.sext(b, like(a, HALF_WORD)))
    return builder.add(*(lanes(builder, products, range(start, a.type.count, 2)) for start in (0, 1)))


def folded(builder: Any, vector: Any, count: int) -> Any:
    """Adds its halves until it has so many lanes."""
    while (size := vector.type.count) > count:
        vector = builder.add(*(lanes(builder, vector, range(at, at + size // 2)) for at in (0, size // 2)))
    return vector


def _combine(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
    target, source, added, removed, width, deep = args
    with builder.if_else(builder.icmp_signed("!=", deep, WORD(0)), likely=True) as branches:
        for branch, terms in zip(branches, (ir.VectorType(BYTE, WIDTH_STEP), SHORTS), strict=True):
            with branch, steps(builder, width) as loop:
                more, less = (
                    builder.sext(load(builder, row, loop.index, terms), SHORTS) for row in (added, removed)
                )
                total = builder.sub(builder.add(load(builder, source, loop.index), more), less)
                builder.store(total, part(builder, target, loop.index), align=2)


def _weigh(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    """A neuron times a weight fits 16 bits, and a lane's 32 products of that and the neuron fit 32."""
    sums, weights, width = args
    totals = cgutils.alloca_once(builder, PAIRS)
    builder.store(PAIRS(None), totals)
    with steps(builder, width) as loop:
        neurons = clipped(builder, load(builder, sums, loop.index), 0, ONE)
        pairs = multiply_pairs(
            builder, features_of(context), builder.mul(neurons, load(builder, weights, loop.index)), neurons
        )
        builder.store(builder.add(builder.load(totals), pairs), totals)

    # Eight lanes' worth still fits. After that the lanes are widened.
    total = folded(builder, builder.load(totals), PAIRS.count // 8)
    return builder.extract_element(folded(builder, builder.sext(total, like(total, WORD)), 1), HALF_WORD(0))


combine: Callable[[int, int, int, int, int, bool], None] = intrinsic(
    lambda _context, target, source, added, removed, width, deep: (types.none(*[types.int64] * 6), _combine)
)
"""target = source + added - removed. A deep network's terms are bytes, so twice as many stay in the cache."""

weigh: Callable[[int, int, int], int] = intrinsic(
    lambda _context, sums, weights, width: (types.int64(*[types.int64] * 3), _weigh)
)
"""The total of each sum, clipped and squared, times its weight."""
