"""The machine's own instructions, for what Numba cannot say or would say slowly."""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call, no-any-return"

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import extending, types
from numba.core import cgutils

from agentchess.chess.kernel.pointers import Pointer

intrinsic: Any = extending.intrinsic

WORD, HALF_WORD, BYTE, BIT = ir.IntType(64), ir.IntType(32), ir.IntType(8), ir.IntType(1)


def _unary(emit: Callable[..., Any]) -> Callable[[int], int]:
    def define(_context: Any, _a: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, *args)

    return intrinsic(define)


def _binary(emit: Callable[..., Any]) -> Callable[[int, int], int]:
    def define(_context: Any, _a: Any, _b: Any) -> Any:
        return types.int64(types.int64, types.int64), lambda _c, builder, _s, args: emit(builder, *args)

    return intrinsic(define)


@_unary
def count(builder: Any, bitboard: Any) -> Any:
    return builder.ctpop(bitboard)


@_unary
def first(builder: Any, bitboard: Any) -> Any:
    """The lowest square of a bitboard that is not empty."""
    return builder.cttz(bitboard, BIT(1))


@_unary
def rest(builder: Any, bitboard: Any) -> Any:
    """A bitboard without its lowest square."""
    return builder.and_(bitboard, builder.sub(bitboard, WORD(1)))


@_unary
def upside_down(builder: Any, bitboard: Any) -> Any:
    return builder.bswap(bitboard)


@_binary
def subtract(builder: Any, a: Any, b: Any) -> Any:
    """`-`, but allowed to overflow."""
    return builder.sub(a, b)


@_binary
def shift_down(builder: Any, word: Any, places: Any) -> Any:
    """`>>`, but filling with zeros."""
    return builder.lshr(word, places)


@_binary
def multiply(builder: Any, a: Any, b: Any) -> Any:
    """`*`, but allowed to overflow."""
    return builder.mul(a, b)


# Other threads and processes write to shared memory. Only atomic accesses are sure to be made
# afresh each time, and whole.


@_unary
def load_byte(builder: Any, address: Any) -> Any:
    return builder.zext(
        builder.load_atomic(builder.inttoptr(address, BYTE.as_pointer()), "monotonic", 1), WORD
    )


@_unary
def load_word(builder: Any, address: Any) -> Any:
    return builder.load_atomic(builder.inttoptr(address, WORD.as_pointer()), "monotonic", 8)


@_binary
def store_word(builder: Any, address: Any, word: Any) -> Any:
    builder.store_atomic(word, builder.inttoptr(address, WORD.as_pointer()), "monotonic", 8)
    return word


@_unary
def prefetch(builder: Any, address: Any) -> Any:
    """Starts to bring an address into the processor's cache."""
    kind = ir.FunctionType(ir.VoidType(), [BYTE.as_pointer(), HALF_WORD, HALF_WORD, HALF_WORD])
    function = builder.module.declare_intrinsic("llvm.prefetch", [BYTE.as_pointer()], kind)
    for_reading, keep_close, as_data = HALF_WORD(0), HALF_WORD(3), HALF_WORD(1)
    builder.call(function, [builder.inttoptr(address, BYTE.as_pointer()), for_reading, keep_close, as_data])
    return address


def _copy_struct(_context: Any, target: Any, source: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], WORD(1), target.target.itemsize)

    return types.none(target, source), emit


copy_struct: Callable[[Any, Any], None] = intrinsic(_copy_struct)


def _address_of(_context: Any, pointer: Any) -> Any:
    return types.int64(pointer), lambda _c, builder, _s, args: builder.ptrtoint(args[0], WORD)


address_of: Callable[[Any], int] = intrinsic(_address_of)


def struct_finder(dtype: Any) -> Callable[[int], Any]:
    """Makes a function that gives the struct at an address."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], BYTE.as_pointer())

    return intrinsic(lambda _context, _address: (Pointer(dtype)(types.int64), emit))


def constant_struct(symbol: str, structs: Any) -> Callable[[], Any]:
    """Lets compiled code read the first of `structs`, which must live and stay unchanged for good.

    Numba would copy a global array into every function that uses it. This one is linked by name
    when the code is loaded, so it costs neither compile time nor room in the cache.
    """
    binding.add_symbol(symbol, structs.ctypes.data)
    struct = Pointer(structs.dtype)

    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        if symbol not in builder.module.globals:
            ir.GlobalVariable(
                builder.module, ir.ArrayType(BYTE, structs.itemsize), symbol
            ).global_constant = True
        return builder.bitcast(builder.module.globals[symbol], BYTE.as_pointer())

    return intrinsic(lambda _context: (struct(), emit))
