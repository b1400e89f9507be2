"""The search at the root, over some of the moves: the two searches that a bidder makes."""

from collections.abc import Collection, Sequence
from itertools import filterfalse

import chess

from agentchess.chess.kernel.notation import decode
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.terms import DRAW, INFINITE, MATE_FOUND
from agentchess.chess.minds.lookahead.bids import Bid, Rank
from agentchess.chess.minds.lookahead.messages import Lot

FIRST_MARGIN = 7
"""How far from the expected score, in centipawns, a search first looks."""
NARROW_FROM_DEPTH = 5
FIRST_NUMBER = 4
"""The first challenger is tried as warily as a move of this number would be deeper in the tree."""
LATENESS = 3
"""A piece's second move is tried as warily as the first move of the piece this many turns later."""
UNCLAIMED_DEPTH = 10
"""The deepest search of what a drawing move is worth if nobody claims the draw."""


class RootSearch:
    """The moves of the pieces on some squares, the most promising first."""

    def __init__(self, searcher: Searcher, lot: Lot, squares: Collection[chess.Square]) -> None:
        searcher.set_up(lot.game, lot.number)
        searcher.err(lot.oversight, lot.misjudgement, lot.salt)
        searcher.know_the_ending(not lot.misjudgement)
        self.searcher = searcher
        self._lot, self._squares, self._chess960 = lot, squares, lot.game.chess960
        self._claim_is_near = searcher.claim_is_near
        self._unclaimed_scores: dict[tuple[int, int], int] = {}
        codes = {decode(code, self._chess960): code for square in squares for code in searcher.moves(square)}
        self._codes = {move: codes[move] for move in lot.moves if move.from_square in squares}
        self._order = list(self._codes.values())
        self._nodes = dict.fromkeys(self._order, 0)
        self._once_held: set[int] = set()

    def price(self, held: Bid, depth: int) -> Bid | None:
        """Aspiration windows: a move's exact worth, sought first near its last bid. None if interrupted."""
        code = self._codes[held.move]
        margin = FIRST_MARGIN + abs(held.score) // 16 if depth >= NARROW_FROM_DEPTH else 2 * INFINITE
        alpha, beta, tried = held.score - margin, held.score + margin, depth
        while (score := self._search(code, tried, alpha, beta)) is not None:
            if alpha < score < beta:
                return self._bid(code, score, depth)
            margin = _widened(margin, score)
            if score <= alpha:
                alpha, beta, tried = score - margin, (alpha + beta) // 2, depth
            else:
                beta, tried = score + margin, _after_fail_high(tried, depth, score)
        return None

    def outbid(
        self, prices: Sequence[Rank], held: Collection[chess.Move], depth: int, turn: int
    ) -> tuple[list[Bid], Bid | None]:
        """The moves that beat the lowest price, which each of them replaces; and the nearest that did not."""
        # For a ranking, no move is first tried less deeply than the others, nor without the replies to it.
        ranking = len(prices) > 1
        prices, depth = sorted(prices), max(depth, 2) if ranking else depth
        taken = [self._codes[move] for move in held if move.from_square in self._squares]
        winners: list[Bid] = []
        bounds: dict[int, int] = {}
        for place, code in enumerate(filterfalse(taken.__contains__, self._order)):
            price, unclaimed = prices[0]
            if price == DRAW and self._unclaimed(code, depth) > unclaimed:
                price -= 1  # The sounder move wins a tie.
            score: int | None = price + 1
            if price > -INFINITE:
                number = 1 if ranking or code in self._once_held else FIRST_NUMBER + turn + LATENESS * place
                score = self._search(code, depth, price, price + 1, number)
            if score is not None and score > price:
                bid = self._re_search(code, price, depth)
                if bid is not None and bid.bound != "upper" and bid.price > prices[0]:
                    winners.append(bid)
                    prices = sorted([bid.price, *prices[1:]])
                    self._once_held.add(code)
                    continue
                score = None if bid is None else bid.score
            if score is None:
                return winners, None
            bounds[code] = score

        # The harder a move was to refute, the likelier it is to win at the next depth.
        self._order.sort(key=self._nodes.__getitem__, reverse=True)
        if self._once_held:
            self._order.sort(key=self._once_held.__contains__, reverse=True)
        if not bounds:
            return winners, None
        nearest = max(bounds, key=bounds.__getitem__)
        return winners, self._bound(nearest, bounds[nearest], depth)

    def _re_search(self, code: int, price: int, depth: int) -> Bid | None:
        """Finds out by how much a move beats the price. A closer look may show that it does not."""
        margin = 2 * FIRST_MARGIN if depth >= NARROW_FROM_DEPTH and price > -MATE_FOUND else 2 * INFINITE
        beta, proven, tried, shortcut = price + margin, None, depth, True
        while (score := self._search(code, tried, price, beta)) is not None:
            if score <= price and tried < depth:  # Only the full depth may take back what it has shown.
                tried, shortcut = depth, False
                continue
            if score <= price:
                return self._bound(code, score, depth)
            if score < beta:
                return self._bid(code, score, depth)
            line = self._decoded(self.searcher.recall(code, depth))
            proven = Bid(line[0], score, "lower", depth, line, self._nodes[code])
            margin = _widened(margin, score)
            beta, tried = score + margin, _after_fail_high(tried, depth, score) if shortcut else depth
        return proven

    def _search(self, code: int, depth: int, alpha: int, beta: int, number: int = 1) -> int | None:
        score = self.searcher.search(code, depth, alpha, beta, number)
        self._nodes[code] += self.searcher.spent
        return score

    def _unclaimed(self, code: int, depth: int) -> int:
        """A move's score as if the game had no past. With a claim near, any blunder would score a draw."""
        if not self._claim_is_near:
            return DRAW
        depth = min(depth, UNCLAIMED_DEPTH)
        if (code, depth) not in self._unclaimed_scores:
            self.searcher.waive_claims()
            score = self._search(code, depth, -INFINITE, INFINITE)
            self.searcher.set_up(self._lot.game, self._lot.number)
            if score is None:
                return -INFINITE
            self._unclaimed_scores[code, depth] = score
        return self._unclaimed_scores[code, depth]

    def _bid(self, code: int, score: int, depth: int) -> Bid | None:
        """None if interrupted."""
        line = self._decoded(self.searcher.line())
        unclaimed = self._unclaimed(code, depth) if score == DRAW else 0
        bid = Bid(line[0], score, "exact", depth, line, self._nodes[code], unclaimed)
        return None if self.searcher.gave_up else bid

    def _bound(self, code: int, score: int, depth: int) -> Bid:
        move = decode(code, self._chess960)
        return Bid(move, score, "upper", depth, (move,), self._nodes[code])

    def _decoded(self, codes: list[int]) -> tuple[chess.Move, ...]:
        return tuple([decode(code, self._chess960) for code in codes])


def _widened(margin: int, score: int) -> int:
    return 2 * margin + abs(score) // 32


def _after_fail_high(tried: int, depth: int, score: int) -> int:
    """By how much a move is better than expected matters little, so that is sought less deeply."""
    return depth if abs(score) >= MATE_FOUND else max(tried - 1, depth - 3)
