"""The piece's half: it searches its own moves, and bids what they are worth."""

import time

from agentchess.chess.army.mind import PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.minds.lookahead.clock import POLL_SECONDS
from agentchess.chess.minds.lookahead.messages import (
    Answer,
    Call,
    CanYouOutbid,
    Hold,
    Interrupted,
    Lot,
    NameYourPrice,
    Outbid,
    Pass,
    Price,
    Ready,
    WhatAreYouWorth,
    Worth,
)
from agentchess.chess.minds.lookahead.root_search import RootSearch
from agentchess.core.actors.control import STOP
from agentchess.core.actors.messages import Message


class Bidder(PieceMind):
    _searcher: Searcher
    _root: RootSearch

    def __init__(self, me: Post) -> None:
        super().__init__(me)
        self._lot: Lot | None = None

    def answer(self, question: Message) -> Message:
        match question:
            case Call():
                return self._search(question)
            case WhatAreYouWorth(lot):
                self._set_up(lot)
                self._searcher.begin()
                return Worth(self._searcher.worth(self.me.square))
            case Hold(signals, until_stopped):
                while not signals.stopped and (until_stopped or signals.pondering):
                    time.sleep(POLL_SECONDS)
                return Ready()
        raise TypeError(f"a bidder does not take {type(question).__name__}")

    def _search(self, call: Call) -> Answer:
        self._set_up(call.lot)
        searcher = self._searcher
        # The first auction takes no time, and without it a hurried move would be a random one.
        searcher.begin(call.nodes, call.lot.signals.memory.buffer if call.depth > 1 else None, STOP)
        before = searcher.nodes

        kind: type[Answer]
        if isinstance(call, NameYourPrice):
            bid = self._root.price(call.held, call.depth)
            kind, bids = (Price, [bid]) if bid else (Interrupted, [])
        else:
            assert isinstance(call, CanYouOutbid)
            bids, nearest = self._root.outbid(call.prices, call.held, call.depth, call.turn)
            kind, bids = (Outbid, bids) if bids else (Pass, [nearest]) if nearest else (Interrupted, [])
        return kind(tuple(bids), searcher.nodes - before, searcher.seldepth, not searcher.gave_up)

    def _set_up(self, lot: Lot) -> None:
        if self._lot is None:
            self._searcher = Searcher(lot.table.buffer, lot.state.buffer, lot.network.buffer)
        if self._lot is None or self._lot.number != lot.number:
            self._lot, self._root = lot, RootSearch(self._searcher, lot, [self.me.square])
