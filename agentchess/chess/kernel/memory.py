"""The memory that searchers share, as whoever provides it sees it. This module needs no Numba."""

import contextlib
import hashlib
import mmap
import sys
from typing import NamedTuple

import numpy as np

from agentchess.chess.kernel.network.shape import FEATURES, SAFE_MEN
from agentchess.chess.kernel.network.weights import Network, image, parse_weights, read_file
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import AGES
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name

Memory = mmap.mmap | bytearray

STATE_BYTES = State.dtype().itemsize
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


class LoadedNetwork(NamedTuple):
    """A network's file as it was when it was read."""

    source: str
    digest: str

    def memory(self) -> mmap.mmap:
        """For the searchers of this process. If it has not read these bytes, it reads the file."""
        return _networks.get(self.digest) or network_memory(self.source)

    def check_men(self, men: int) -> None:
        """Refuses so crowded a board that the first layer's 16-bit sums could overflow."""
        if men <= SAFE_MEN:
            return
        network = np.frombuffer(self.memory(), Network.dtype(), 1)[0]
        zones, width = int(network["zones"].max()) + 1, int(network["width"])
        terms = np.frombuffer(self.memory(), np.int16, zones * FEATURES * width, network.nbytes)
        by_square = np.abs(terms).reshape(-1, FEATURES // 64, 64, width).max(axis=1)
        if np.sort(by_square, axis=1)[:, -men:].sum(axis=1).max() >= 2**15:
            raise InputError(f"the weights of {file_name(self.source)} are too large for {men} men")


def load_network(source: str, data: bytes = b"") -> LoadedNetwork:
    """Reads the file, unless its `data` is given, and unpacks it, unless the same bytes were read lately."""
    data = data or read_file(source)
    digest = hashlib.sha256(data).hexdigest()
    if digest not in _networks:
        contents = image(parse_weights(data, source))
        memory = private_memory(len(contents))
        memory[: len(contents)] = contents
        for stale in list(_networks)[:-NETWORKS_KEPT]:
            _networks.pop(stale, None)
        _networks[digest] = memory
    return LoadedNetwork(source, digest)


def network_memory(source: str = "") -> mmap.mmap:
    """The built-in network, or a file as it is now."""
    return load_network(source).memory()


def fullness(table: Memory, age: int) -> int:
    """Thousandths of a table that the decision of this age has written."""
    entries = np.frombuffer(table, np.uint64, 2 * SAMPLED_ENTRIES)[::2]
    return int(np.count_nonzero((entries != 0) & (entries >> 59 == age % AGES)))
