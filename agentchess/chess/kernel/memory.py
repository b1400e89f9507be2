"""The memory that searchers share, as whoever provides it sees it. This module needs no Numba."""

import contextlib
import hashlib
import mmap
import sys
from typing import NamedTuple

import numpy as np

from agentchess.chess.kernel.network.weights import image, parse_weights, read_file
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import AGES

Memory = mmap.mmap | bytearray

NOTEBOOK_BYTES = State.dtype().itemsize
SAMPLED_ENTRIES = 1000
HUGE_PAGE = 2 << 20
MOST_BYTES_TOUCHED = 256 << 20
NETWORKS_KEPT = 8

_networks: dict[str, mmap.mmap] = {}  # by digest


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


class Edition(NamedTuple):
    """A network's file as it was when it was read."""

    source: str
    digest: str

    def memory(self) -> mmap.mmap:
        """For the searchers of this process. If it has not read this edition, it reads the file."""
        return _networks.get(self.digest) or network_memory(self.source)


def load_network(source: str) -> Edition:
    """Reads the file, and unpacks it unless the same bytes were read lately."""
    data = read_file(source)
    digest = hashlib.sha256(data).hexdigest()
    if digest not in _networks:
        contents = image(parse_weights(data, source))
        memory = private_memory(len(contents))
        memory[: len(contents)] = contents
        for stale in list(_networks)[:-NETWORKS_KEPT]:
            _networks.pop(stale, None)
        _networks[digest] = memory
    return Edition(source, digest)


def network_memory(source: str = "") -> mmap.mmap:
    """The built-in network, or a file as it is now."""
    return load_network(source).memory()


def fullness(table: Memory, age: int) -> int:
    """Thousandths of a table that the decision of this age has written."""
    findings = np.frombuffer(table, np.uint64, 2 * SAMPLED_ENTRIES)[::2]
    return int(np.count_nonzero((findings != 0) & (findings >> 59 == age % AGES)))
