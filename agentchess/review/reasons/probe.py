"""The short searches that test a claim. They are limited by nodes, so they give the same on any machine."""

from collections.abc import Iterable
from typing import NamedTuple

import chess
from chess.engine import Cp, Mate, Score

from agentchess.chess.kernel.notation import decode, encode, game_of
from agentchess.chess.kernel.terms import INFINITE, MATE_FOUND
from agentchess.chess.minds.lookahead.bids import Bid

GLANCE, LOOK, STUDY = 8_000, 25_000, 100_000
"""In nodes."""
TABLE_BYTES = 2 << 20
DEEPEST = 24
MATE_SCORE = 10_000


class Outlook(NamedTuple):
    """What a search expects, for the side to move."""

    score: Score
    line: tuple[chess.Move, ...] = ()
    nodes: int = 0
    """How many it took, which says how far to trust it."""

    @property
    def centipawns(self) -> int:
        return self.score.score(mate_score=MATE_SCORE)

    @property
    def reply(self) -> "Outlook":
        """The same for the opponent, after the first move."""
        mate = self.score.mate()
        return Outlook(Mate(1 - mate) if mate and mate > 0 else -self.score, self.line[1:], self.nodes)


class Probe:
    """A searcher with a table of its own, so that no game is changed by being explained."""

    def __init__(self) -> None:
        from agentchess.chess.kernel.searcher import Searcher  # Numba is slow to load.

        self._searcher = Searcher(bytearray(TABLE_BYTES))

    def search(self, board: chess.Board, nodes: int, moves: Iterable[chess.Move] | None = None) -> Outlook:
        """The best of these moves, or of all."""
        codes = [encode(board, move) for move in (board.legal_moves if moves is None else moves)]
        if not codes:
            return Outlook(Cp(0) if board.is_stalemate() else Mate(0), (), nodes)
        searcher = self._searcher
        searcher.set_up(game_of(board))
        searcher.begin(nodes)
        score, line = searcher.evaluation(), codes[:1]
        for depth in range(1, DEEPEST + 1):
            if best := self._best(codes, depth):
                score, line = best
                codes.sort(key=lambda code: code != line[0])
            if searcher.gave_up or (abs(score) >= MATE_FOUND and depth > 2 * len(line) + 2):
                break
        played = tuple(decode(code, board.chess960) for code in line)
        mate = Bid(played[0], score, "exact", 0, played, 0).mate
        return Outlook(Cp(score) if mate is None else Mate(mate), played, nodes)

    def worth(self, board: chess.Board, square: chess.Square) -> int:
        """What the piece there is worth to the evaluation, in centipawns."""
        self._searcher.set_up(game_of(board))
        self._searcher.begin()
        return self._searcher.worth(square)

    def _best(self, codes: list[int], depth: int) -> tuple[int, list[int]] | None:
        """Principal-variation search. If the nodes run out, the best of the moves that were finished."""
        searcher = self._searcher
        best: tuple[int, list[int]] | None = None
        for number, code in enumerate(codes, 1):
            alpha = best[0] if best else -INFINITE
            score: int | None = searcher.search(code, depth, alpha, alpha + 1, number) if best else 0
            if score is not None and (not best or score > alpha):
                score = searcher.search(code, depth, alpha, INFINITE)
            if score is None:
                break
            if score > alpha:
                best = score, searcher.line()
        return best
