"""Fixed-size records, declared as classes so that they can be read and type-checked.

The classes are never instantiated: the records are NumPy's, and compiled code gets a pointer.
"""

from typing import Any, Protocol, TypeVar

import numpy as np

Item = TypeVar("Item")
CACHE_LINE = 64


class Array(Protocol[Item]):
    def __getitem__(self, index: int | tuple[int, ...], /) -> Item: ...
    def __setitem__(self, index: int | tuple[int, ...], value: Item, /) -> None: ...


class Record:
    @classmethod
    def dtype(cls) -> np.dtype[Any]:
        return np.dtype([(name, *vars(cls)[name]) for name in cls.__annotations__], align=True)

    @classmethod
    def allocate(cls) -> Any:
        """An array of one zeroed record, which starts on a cache line."""
        dtype = cls.dtype()
        memory = np.zeros(dtype.itemsize + CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % CACHE_LINE
        return memory[start : start + dtype.itemsize].view(dtype)


def field(kind: Any = np.int64, *shape: int) -> Any:
    return (kind.dtype() if issubclass(kind, Record) else kind, shape)
