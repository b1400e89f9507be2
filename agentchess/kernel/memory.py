"""The memory that searchers share, as whoever provides it sees it. This module needs no Numba."""

import contextlib
import mmap
import sys

import numpy as np

from agentchess.kernel.network.weights import image, read_weights
from agentchess.kernel.state import State
from agentchess.kernel.terms import AGES

Memory = mmap.mmap | bytearray

NOTEBOOK_BYTES = State.dtype().itemsize
SAMPLED_ENTRIES = 1000
HUGE_PAGE = 2 << 20
MOST_BYTES_TOUCHED = 256 << 20

_networks: dict[str, mmap.mmap] = {}


def private_memory(size: int) -> mmap.mmap:
    """Zeroed bytes for the threads of this process, in huge pages if it can: they make the search faster."""
    if sys.platform != "linux":
        return mmap.mmap(-1, size)
    memory = mmap.mmap(-1, size + -size % HUGE_PAGE if size > HUGE_PAGE else size, mmap.MAP_PRIVATE)
    with contextlib.suppress(OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    # The first touch of a page is slow, and better made now than on a clock.
    np.frombuffer(memory, np.uint8)[: MOST_BYTES_TOUCHED : mmap.PAGESIZE] = 0
    return memory


def network_memory(source: str = "") -> mmap.mmap:
    """A network for the searchers of this process: the built-in one, or a file as it was when last loaded."""
    return _networks[source] if source in _networks else load_network(source)


def load_network(source: str) -> mmap.mmap:
    contents = image(read_weights(source))
    memory = private_memory(len(contents))
    memory[: len(contents)] = contents
    _networks[source] = memory
    return memory


def fullness(table: Memory, age: int) -> int:
    """Thousandths of a table that the decision of this age has written."""
    findings = np.frombuffer(table, np.uint64, 2 * SAMPLED_ENTRIES)[::2]
    return int(np.count_nonzero((findings != 0) & (findings >> 59 == age % AGES)))
