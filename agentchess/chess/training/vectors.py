"""A type for the trainer's loops: the floats of 64 neurons, which stay in the processor's registers."""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call, no-any-return, untyped-decorator"

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from agentchess.chess.kernel.intrinsics import HALF_WORD, intrinsic
from agentchess.chess.kernel.network.shape import WIDTH_STEP

FLOAT = ir.FloatType()
FLOATS = ir.VectorType(FLOAT, WIDTH_STEP)
FAST = ("fast",)


class VectorType(types.Type):
    pass


VECTOR = VectorType("vector")
extending.register_model(VectorType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, FLOATS)
)


def _function(emit: Callable[..., Any], result: Any, *arguments: Any) -> Any:
    return result(*arguments), lambda _context, builder, _signature, args: emit(builder, *args)


def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    numbers = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(numbers, FLOATS.as_pointer()), [args[1]])


@intrinsic
def load(_context: Any, array: Any, _index: Any) -> Any:
    """The vector of an index, in any contiguous array."""
    return VECTOR(array, types.int64), lambda *call: call[1].load(_row(*call), align=4)


@intrinsic
def store(_context: Any, array: Any, _index: Any, _vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row(context, builder, signature, args), align=4)

    return types.none(array, types.int64, VECTOR), emit


@intrinsic
def spread(_context: Any, _number: Any) -> Any:
    """One number, for every neuron."""

    def emit(builder: Any, number: Any) -> Any:
        one = builder.insert_element(FLOATS(None), number, HALF_WORD(0))
        return builder.shuffle_vector(one, one, ir.VectorType(HALF_WORD, WIDTH_STEP)(None))

    return _function(emit, VECTOR, types.float32)


@intrinsic
def if_less(_context: Any, _a: Any, _b: Any, _then: Any, _otherwise: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)

    return _function(emit, *[VECTOR] * 5)


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH_STEP}f32")
    return builder.call(function, args, fastmath=FAST)


@intrinsic
def root(_context: Any, _vector: Any) -> Any:
    return _function(lambda builder, vector: _call(builder, "sqrt", FLOATS, vector), VECTOR, VECTOR)


@intrinsic
def total(_context: Any, _vector: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        return _call(builder, "vector.reduce.fadd", FLOAT, FLOAT(0), vector)

    return _function(emit, types.float32, VECTOR)


def _define(sign: Any, instruction: str) -> None:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        return getattr(builder, instruction)(a, b, flags=FAST)

    apply = intrinsic(lambda _context, _a, _b: _function(emit, *[VECTOR] * 3))
    extending.overload(sign)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == VECTOR else None)


for _sign, _instruction in ("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv"):
    _define(getattr(operator, _sign), _instruction)
