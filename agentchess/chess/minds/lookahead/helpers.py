"""Extra threads. They make no bids: what they find goes into the table, where the pieces come upon it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import chess

from agentchess.chess.kernel.memory import NOTEBOOK_BYTES, private_memory
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.terms import MAX_DEPTH, UNLIMITED
from agentchess.chess.minds.lookahead.bids import NO_PRICE
from agentchess.chess.minds.lookahead.messages import Lot
from agentchess.chess.minds.lookahead.root_search import Hand
from agentchess.core.actors.control import STOP
from agentchess.core.actors.memory import SharedMemory

FIRST_DEPTH = 4
"""Shallower searches would spend their time waiting for the GIL."""


class Helpers:
    def __init__(self, count: int, table: SharedMemory, network: SharedMemory) -> None:
        notebooks = (private_memory(NOTEBOOK_BYTES) for _ in range(count))
        self._searchers = [Searcher(table.buffer, notebook, network.buffer) for notebook in notebooks]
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
    hand = Hand(searcher, lot, chess.SQUARES)
    searcher.begin(UNLIMITED, lot.signals.memory.buffer, STOP)
    bids, _ = hand.outbid([NO_PRICE], [], first_depth, 0)
    for depth in range(first_depth + 1, MAX_DEPTH + 1):
        if searcher.gave_up or (held := hand.price(bids[-1], depth)) is None:
            return
        bids = [held, *hand.outbid([held.price], [held.move], depth, 0)[0]]
