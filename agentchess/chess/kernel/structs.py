"""Fixed-size structs, declared as classes so that they can be read and type-checked.

The classes are never instantiated: Python sees NumPy's records, and compiled code sees `pointers`.
"""

import math
from functools import cache
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Item = TypeVar("Item")
CACHE_LINE = 64


class Array(Protocol[Item]):
    def __getitem__(self, index: int | tuple[int, ...], /) -> Item: ...
    def __setitem__(self, index: int | tuple[int, ...], value: Item, /) -> None: ...


class Struct:
    @classmethod
    @cache
    def dtype(cls) -> np.dtype[Any]:
        fields = [(name, *vars(cls)[name]) for name in cls.__annotations__]
        return np.dtype(fields, align=True, metadata={"name": cls.__name__})

    @classmethod
    def offset_of(cls, name: str) -> int:
        fields: Any = cls.dtype().fields
        return int(fields[name][1])

    @classmethod
    def allocate(cls) -> Any:
        """An array of one zeroed struct."""
        return aligned(cls.dtype(), 1)


def aligned(kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """An array of zeros that starts on a cache line."""
    size = np.dtype(kind).itemsize * math.prod(shape)
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(kind).reshape(shape)


def field(kind: Any = np.int64, *shape: int) -> Any:
    return (kind.dtype() if issubclass(kind, Struct) else kind, shape)
