"""Iterative deepening: an auction at each depth until the limit, in memory that lasts for a game."""

import math
from contextlib import nullcontext
from typing import TYPE_CHECKING

import chess.engine

from agentchess.chess.army.mind import Army
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking
from agentchess.chess.minds.lookahead.auction import Auction
from agentchess.chess.minds.lookahead.bids import Bid
from agentchess.chess.minds.lookahead.clock import INLINE, PROCESSES, Allowance, Clock, allowance, patience
from agentchess.chess.minds.lookahead.levels import FULL_STRENGTH, Level
from agentchess.chess.minds.lookahead.lots import Lots
from agentchess.chess.minds.lookahead.messages import Hold
from agentchess.core.actors.rounds import Rounds

if TYPE_CHECKING:
    from agentchess.chess.kernel.memory import LoadedNetwork

USUAL_LIMIT = chess.engine.Limit(time=1)
CHEAP_NODES_A_SECOND, MOST_CHEAP_NODES = 70_000, 40_000
"""An auction is cheap if it takes so few nodes for each second allowed. Much of its time goes on messages."""
FORCED_MOVE_DEPTH = 6
"""A forced move is still searched a little, for its score and for a reply to ponder on."""


class Deepening:
    def __init__(
        self, army: Army, level: Level, threads: int, table_bytes: int, net: "LoadedNetwork"
    ) -> None:
        self._army, self._level, self._net = army, level, net
        self._lots = Lots(army, table_bytes, net)
        self._helpers = None
        if threads > 1:
            from agentchess.chess.minds.lookahead.helpers import Helpers

            self._helpers = Helpers(threads - 1, self._lots.table, self._lots.network)

    def decide(self, question: Question) -> Rounds[Ranking]:
        if not question.moves:
            return Ranking([])
        army, level = self._army, self._level
        lot = self._lots.next(question, level.oversight, level.misjudgement)
        limit = _limit_for(question, level)
        clock = Clock(question, allowance(limit, question.board.turn, INLINE if army.inline else PROCESSES))
        nodes = level.nodes if limit.nodes is None else min(limit.nodes, level.nodes)
        # A level errs on purpose, so it ranks no other moves; and more lines would cost it nodes.
        lines = question.lines if level is FULL_STRENGTH else 1
        auction = Auction(army, lot, lines, clock, nodes, self._helpers, self._net)

        with clock.running(), self._helpers.working(lot) if self._helpers else nullcontext():
            yield from auction.appraise()
            yield from self._deepen(auction, question, limit, clock)
            endless = question.limit == chess.engine.Limit()
            if (endless or question.signals.pondering) and not question.signals.stopped:
                yield army.ask(Hold(question.signals, endless), [auction.holder], seconds=math.inf)
        return auction.ranking()

    def _deepen(
        self, auction: Auction, question: Question, limit: chess.engine.Limit, clock: Clock
    ) -> Rounds[None]:
        winners: list[Bid] = []
        soft, hard = clock.allowed
        depth, last, step = 0, _last_depth(self._level, limit), 1
        while depth < last:
            depth, before = min(depth + step, last), auction.nodes
            if not (yield from auction.hold(depth)):
                return
            if not auction.leaders:  # So many captures are on that depth 1 ran out of nodes.
                continue
            if self._level is FULL_STRENGTH and hard < math.inf:
                step = _step(auction.nodes - before, min(soft, hard))
            winners.append(auction.leaders[0])
            self._army.report(auction.ranking())
            if question.signals.stopped or auction.nodes_left <= 0:
                return
            if _is_settled(auction.leaders, limit, clock.allowed, len(question.moves) == 1):
                return
            if clock.elapsed >= min(soft * patience(winners, auction.nodes), hard):
                return


def _limit_for(question: Question, level: Level) -> chess.engine.Limit:
    """The opponent's clock or an increment, given alone, would never end the search."""
    if (limit := question.limit) is not None:
        clock = limit.white_clock if question.board.turn == chess.WHITE else limit.black_clock
        bounds = clock, limit.time, limit.depth, limit.nodes, limit.mate
        if limit == chess.engine.Limit() or any(bound is not None for bound in bounds):
            return limit
    return USUAL_LIMIT if level is FULL_STRENGTH else chess.engine.Limit()


def _last_depth(level: Level, limit: chess.engine.Limit) -> int:
    last = level.depth if limit.depth is None else min(max(limit.depth, 1), level.depth)
    return last if limit.mate is None else min(last, _depth_to_be_sure(limit.mate))


def _step(nodes: int, seconds: float) -> int:
    """Against the clock, a depth or two is skipped after a cheap auction."""
    cheap = min(CHEAP_NODES_A_SECOND * seconds, MOST_CHEAP_NODES)
    return 1 + (nodes < cheap) + (nodes < cheap / 4)


def _depth_to_be_sure(mate: int) -> int:
    """A selective search may need far more depth than a mate is long."""
    return 4 * abs(mate) + 14


def _is_settled(leaders: list[Bid], limit: chess.engine.Limit, allowed: Allowance, forced: bool) -> bool:
    """Whether there is nothing left to think about."""
    best = leaders[0]
    if limit.mate is not None and best.mate is not None and 0 < best.mate <= limit.mate:
        return True
    if allowed.hard == math.inf:
        return False
    if forced and allowed.soft < math.inf and best.depth >= FORCED_MOVE_DEPTH:
        return True
    return all(bid.mate == 1 or (bid.mate and bid.depth >= _depth_to_be_sure(bid.mate)) for bid in leaders)
