"""The trainer's two busiest loops, on 64 neurons at a time.

So many fit the processor's registers, and their weights, a block, fit its cache.
"""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from agentchess.chess.kernel.intrinsics import WORD, intrinsic
from agentchess.chess.kernel.network.shape import WIDTH_STEP

FLOATS = ir.VectorType(ir.FloatType(), WIDTH_STEP)


def _on_rows(emit: Callable[..., None]) -> Callable[[Any, Any, int, Any], None]:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        block, rows, values = (
            context.make_array(signature.args[index])(context, builder, args[index]).data
            for index in (0, 1, 3)
        )

        def row(index: Any) -> Any:
            number = builder.zext(builder.load(builder.gep(rows, [index])), WORD)
            return builder.gep(builder.bitcast(block, FLOATS.as_pointer()), [number])

        emit(builder, row, args[2], builder.bitcast(values, FLOATS.as_pointer()))

    return intrinsic(  # type: ignore[no-any-return]
        lambda _context, block, rows, count, values: (types.none(block, rows, types.int64, values), lower)
    )


@_on_rows
def sum_rows(builder: Any, row: Any, count: Any, values: Any) -> None:
    """values = block[rows[:count]].sum(axis=0)"""
    total = cgutils.alloca_once(builder, FLOATS)
    builder.store(FLOATS(None), total)
    with cgutils.for_range(builder, count) as loop:
        builder.store(builder.fadd(builder.load(total), builder.load(row(loop.index), align=4)), total)
    builder.store(builder.load(total), values, align=4)


@_on_rows
def add_to_rows(builder: Any, row: Any, count: Any, values: Any) -> None:
    """block[rows[:count]] += values"""
    amounts = builder.load(values, align=4)
    with cgutils.for_range(builder, count) as loop:
        target = row(loop.index)
        builder.store(builder.fadd(builder.load(target, align=4), amounts), target, align=4)
