"""Teaches Numba to use a struct as C would: through a bare pointer, with no test for a negative index.

Numba's own records wrap each array field in a descriptor, which is slow to compile and to run.
Every integer is widened to an int64 as it is read, and narrowed as it is written.
"""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator, override"

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

WORD, BYTE = ir.IntType(64), ir.IntType(8)


class Pointer(types.Type):
    """To a struct, an array or a number. `field` names the field that it lies in."""

    def __init__(self, dtype: np.dtype[Any], field: str = "") -> None:
        self.target, self.field = dtype, "" if dtype.names else field
        name = dtype.base.metadata["name"] if dtype.base.metadata else field
        super().__init__(f"{name}{list(dtype.shape) or ''}")

    def member(self, name: str) -> "tuple[Pointer, int]":
        assert self.target.fields is not None
        dtype, offset, *_ = self.target.fields[name]
        return Pointer(dtype, f"{self.name}.{name}"), offset

    def item(self) -> "Pointer":
        return Pointer(self.target.base, self.field)

    def read_as(self) -> Any:
        if self.target.names or self.target.shape:
            return self
        return types.boolean if self.target.kind == "b" else types.int64


@register_model(Pointer)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Pointer) -> None:
        super().__init__(manager, kind, BYTE.as_pointer())


def _apart(builder: Any, access: Any, pointer: Pointer) -> Any:
    """Tells the optimiser that a write to one field changes no other."""
    note = builder.module.add_metadata
    field = note([pointer.field, note(["agentchess"]), WORD(0)])
    access.set_metadata("tbaa", note([field, field, WORD(0)]))
    return access


def _read(builder: Any, pointer: Pointer, address: Any) -> Any:
    if pointer.read_as() is pointer:
        return address
    stored = ir.IntType(8 * pointer.target.itemsize)
    value = _apart(builder, builder.load(builder.bitcast(address, stored.as_pointer())), pointer)
    if pointer.target.kind == "b":
        return builder.icmp_unsigned("!=", value, stored(0))
    return builder.sext(value, WORD) if pointer.target.kind == "i" else builder.zext(value, WORD)


def _write(context: Any, builder: Any, pointer: Pointer, address: Any, value: Any, kind: Any) -> None:
    stored = ir.IntType(8 * pointer.target.itemsize)
    value = builder.trunc(context.cast(builder, value, kind, types.int64), stored)
    _apart(builder, builder.store(value, builder.bitcast(address, stored.as_pointer())), pointer)


# struct.field


@infer_getattr
class _Fields(AttributeTemplate):
    key = Pointer

    def generic_resolve(self, struct: Pointer, name: str) -> Any:
        return struct.member(name)[0].read_as() if name in (struct.target.names or ()) else None


@lower_getattr_generic(Pointer)
def _get_field(_context: Any, builder: Any, struct: Pointer, address: Any, name: str) -> Any:
    field, offset = struct.member(name)
    return _read(builder, field, builder.gep(address, [WORD(offset)], inbounds=True))


@lower_setattr_generic(Pointer)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    field, offset = signature.args[0].member(name)
    address = builder.gep(args[0], [WORD(offset)], inbounds=True)
    _write(context, builder, field, address, args[1], signature.args[1])


# array[index] and array[row, column]


def _index_type(array: Pointer) -> Any:
    dimensions = len(array.target.shape)
    return types.int64 if dimensions == 1 else types.UniTuple(types.int64, dimensions)


def _item_address(builder: Any, array: Pointer, address: Any, index: Any) -> Any:
    shape = array.target.shape
    flat = index if len(shape) == 1 else builder.extract_value(index, 0)
    for axis in range(1, len(shape)):
        flat = builder.add(builder.mul(flat, WORD(shape[axis])), builder.extract_value(index, axis))
    return builder.gep(address, [builder.mul(flat, WORD(array.target.base.itemsize))], inbounds=True)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        array = args[0]
        return array.item().read_as()(array, _index_type(array)) if isinstance(array, Pointer) else None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        array = args[0]
        return types.none(array, _index_type(array), types.int64) if isinstance(array, Pointer) else None


@lower_builtin(operator.getitem, Pointer, types.Any)
def _get_item(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    return _read(builder, array.item(), _item_address(builder, array, *args))


@lower_builtin(operator.setitem, Pointer, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> None:
    array = signature.args[0]
    address = _item_address(builder, array, args[0], args[1])
    _write(context, builder, array.item(), address, args[2], types.int64)
