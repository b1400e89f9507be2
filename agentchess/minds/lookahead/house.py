"""The auction house: it keeps the shared memory for a game, and says when the bidding is over."""

import math
from contextlib import nullcontext

import chess.engine

from agentchess.actors.memory import SharedMemory
from agentchess.actors.rounds import Rounds
from agentchess.army.mind import Army
from agentchess.army.question import Question
from agentchess.army.ranking import Effort, Ranking
from agentchess.kernel.notation import game_of
from agentchess.kernel.terms import UNLIMITED
from agentchess.minds.lookahead.auction import Auction
from agentchess.minds.lookahead.bids import Bid
from agentchess.minds.lookahead.clock import INLINE, PROCESSES, Allowance, Clock, allowance, patience
from agentchess.minds.lookahead.levels import FULL_STRENGTH, Level
from agentchess.minds.lookahead.messages import Hold, Lot
from agentchess.minds.lookahead.verdict import Verdict

USUAL_LIMIT = chess.engine.Limit(time=1)
ANNOUNCE_FROM_DEPTH = 8
"""Shallower auctions are over before anyone could see the holder change."""
HURRY_SECONDS, SKIPPED_IN_A_HURRY = 0.5, (2, 3, 5)
"""These auctions cost more in messages than in search."""
FORCED_MOVE_DEPTH = 6
"""A forced move is still searched a little, for its score and for a reply to ponder on."""


class House:
    def __init__(self, army: Army, level: Level, threads: int, table_bytes: int) -> None:
        from agentchess.kernel.memory import NOTEBOOK_BYTES, private_memory

        def memory(size: int) -> SharedMemory:
            return SharedMemory(private_memory(size)) if army.inline else army.shared_memory(size)

        self._army, self._level, self._threads = army, level, threads
        self._table, self._notebook = memory(table_bytes), memory(NOTEBOOK_BYTES)
        self._lots = 0
        self._helpers = None
        if threads > 1:
            from agentchess.minds.lookahead.helpers import Helpers

            self._helpers = Helpers(threads - 1, self._table)

    def sell(self, question: Question) -> Rounds[Ranking]:
        from agentchess.kernel.memory import fullness

        if not question.moves:
            return Ranking([])
        army, level, lot = self._army, self._level, self._next_lot(question)
        limit = question.limit or (USUAL_LIMIT if level is FULL_STRENGTH else chess.engine.Limit())
        clock = Clock(question, allowance(limit, question.board.turn, INLINE if army.inline else PROCESSES))
        most_nodes = min(level.nodes, UNLIMITED if limit.nodes is None else limit.nodes)
        helped_before = self._helped()

        def nodes() -> int:
            return auction.nodes + self._helped() - helped_before

        def ranking() -> Ranking:
            verdicts = [Verdict.of(*standing) for standing in auction.standings()]
            full = fullness(self._table.buffer, lot.number)
            return Ranking(verdicts, Effort(verdicts[0].bid.depth, auction.farthest, nodes(), full))

        def announce() -> None:
            if depth >= ANNOUNCE_FROM_DEPTH:
                army.report(ranking())

        auction = Auction(army, lot, question.lines, clock, lambda: (most_nodes - nodes()) // self._threads)
        winners: list[Bid] = []
        with clock.running(), self._helpers.working(lot) if self._helpers else nullcontext():
            for depth in _depths(level, limit, clock.allowed):
                if not (yield from auction.hold(depth, announce)):
                    break
                if not auction.leaders:  # So many captures are on that depth 1 was not enough.
                    continue
                winners.append(auction.leaders[0])
                army.report(ranking())
                if question.signals.stopped or nodes() >= most_nodes:
                    break
                if _is_settled(auction.leaders, limit, clock.allowed, len(question.moves) == 1):
                    break
                if clock.elapsed >= min(
                    clock.allowed.soft * patience(winners, auction.nodes), clock.allowed.hard
                ):
                    break

            if not auction.leaders:
                auction.leaders.append(Bid(lot.moves[0], 0, "upper", 0, lot.moves[:1], 0))
            endless = question.limit == chess.engine.Limit()
            if (endless or question.signals.pondering) and not question.signals.stopped:
                holder, _ = auction.standings()[0]
                yield army.ask(Hold(question.signals, endless), [holder], seconds=math.inf)
        return ranking()

    def _next_lot(self, question: Question) -> Lot:
        self._lots += 1
        level = self._level
        salt = question.dice().getrandbits(62) if level.oversight or level.misjudgement else 0
        shared = self._table, self._notebook, question.signals
        game = game_of(question.board)
        return Lot(self._lots, game, question.moves, *shared, level.oversight, level.misjudgement, salt)

    def _helped(self) -> int:
        return self._helpers.nodes if self._helpers else 0


def _depths(level: Level, limit: chess.engine.Limit, allowed: Allowance) -> list[int]:
    last = level.depth if limit.depth is None else min(max(limit.depth, 1), level.depth)
    if limit.mate is not None:
        last = min(last, _depth_to_be_sure(limit.mate))
    skipped = SKIPPED_IN_A_HURRY if level is FULL_STRENGTH and allowed.soft < HURRY_SECONDS else ()
    return [depth for depth in range(1, last) if depth not in skipped] + [last]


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
