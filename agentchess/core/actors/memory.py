"""Memory that several actors see at once, for what cannot wait for a message or is too big for one."""

import contextlib
import mmap
import os
import tempfile
import weakref
from pathlib import Path
from typing import Any, Self

_attached: "weakref.WeakValueDictionary[str, SharedMemory]" = weakref.WeakValueDictionary()


class SharedMemory:
    """Zeroed bytes. Put one in a message, and the receiver sees the same bytes, in any process.

    Within a process, the receiver gets the very same object for as long as someone there holds it.
    """

    def __init__(self, buffer: mmap.mmap, path: str | None = None) -> None:
        self.buffer = buffer
        self._path = path
        if path is not None:
            _attached[path] = self

    @classmethod
    def create(cls, size: int, folder: str | None) -> Self:
        """Between processes it is a file in `folder`: Python's own kind is lost when any user of it exits."""
        if folder is None:
            return cls(mmap.mmap(-1, size))
        descriptor, path = tempfile.mkstemp(dir=folder)
        with os.fdopen(descriptor, "r+b") as file:
            file.truncate(size)
            memory = cls(mmap.mmap(file.fileno(), size), path)
        weakref.finalize(memory, _remove, path)
        return memory

    def __reduce__(self) -> tuple[Any, ...]:
        if self._path is None:
            raise TypeError("the memory of inline actors cannot go to another process")
        return _attach, (self._path,)


def _attach(path: str) -> SharedMemory:
    if (memory := _attached.get(path)) is not None:
        return memory
    with Path(path).open("r+b") as file:
        return SharedMemory(mmap.mmap(file.fileno(), 0), path)


def _remove(path: str) -> None:
    with contextlib.suppress(OSError):
        Path(path).unlink()
