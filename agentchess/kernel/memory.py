"""The memory that searchers share, as whoever provides it sees it. This module needs no Numba."""

import mmap

import numpy as np

from agentchess.kernel.state import State
from agentchess.kernel.terms import AGES

Memory = mmap.mmap | bytearray

NOTEBOOK_BYTES = State.dtype().itemsize
SAMPLED_ENTRIES = 1000


def fullness(table: Memory, age: int) -> int:
    """Thousandths of a table that the decision of this age has written."""
    findings = np.frombuffer(table, np.uint64, 2 * SAMPLED_ENTRIES)[::2]
    return int(np.count_nonzero((findings != 0) & (findings >> 59 == age % AGES)))
