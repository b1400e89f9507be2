"""Lazy SMP: extra threads that make no bids. What they find reaches the pieces through the table."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import chess

from agentchess.chess.kernel.memory import STATE_BYTES, private_memory
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.terms import MAX_DEPTH, UNLIMITED
from agentchess.chess.minds.lookahead.bids import NO_PRICE
from agentchess.chess.minds.lookahead.messages import Lot
from agentchess.chess.minds.lookahead.root_search import RootSearch
from agentchess.core.actors.control import STOP
from agentchess.core.actors.memory import SharedMemory

FIRST_DEPTH = 4
"""Shallower searches would spend their time waiting for the GIL."""


class Helpers:
    def __init__(self, count: int, table: SharedMemory, network: SharedMemory) -> None:
        states = (private_memory(STATE_BYTES) for _ in range(count))
        self._searchers = [Searcher(table.buffer, state, network.buffer) for state in states]
        self.count, self._nodes_before = count, 0

    @property
    def nodes(self) -> int:
        """For the latest lot."""
        return sum(searcher.nodes for searcher in self._searchers) - self._nodes_before

    @contextmanager
    def working(self, lot: Lot) -> Iterator[None]:
        self._nodes_before += self.nodes
        threads = [
            threading.Thread(target=_help, args=(searcher, lot, FIRST_DEPTH + index % 3), daemon=True)
            for index, searcher in enumerate(self._searchers)
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            lot.signals.stop()
            for thread in threads:
                thread.join()


def _help(searcher: Searcher, lot: Lot, first_depth: int) -> None:
    """Holds all the moves, and bids against itself."""
    root = RootSearch(searcher, lot, chess.SQUARES)
    searcher.begin(UNLIMITED, lot.signals.memory.buffer, STOP)
    bids, _ = root.outbid([NO_PRICE], [], first_depth, 0)
    for depth in range(first_depth + 1, MAX_DEPTH + 1):
        if searcher.gave_up or (held := root.price(bids[-1], depth)) is None:
            return
        bids = [held, *root.outbid([held.price], [held.move], depth, 0)[0]]
