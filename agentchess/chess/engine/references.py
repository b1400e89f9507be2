"""What the listener looks up before it asks the agents: the opening book and the endgame tables."""

import random
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import chess
import chess.engine

from agentchess.chess.army.explanation import Explanation
from agentchess.chess.army.mind import Mind
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Candidate, Ranking

if TYPE_CHECKING:
    from agentchess.chess.minds.book import Book

TABLE_WIN = 100.0
"""In pawns: beyond any material, and short of a mate."""


@dataclass(frozen=True)
class FromBook(Candidate):
    share: float
    opening: str | None

    def reasons(self) -> dict[str, Any]:
        return {"book": True, "share": self.share, "opening": self.opening}

    def explain(self, board: chess.Board) -> Explanation:
        summary = f"From the opening book: {self.opening}" if self.opening else "From the opening book"
        return Explanation(summary, {"book": f"{self.share:.0%}" if self.share >= 0.01 else "<1%"})


@dataclass(frozen=True)
class FromTables(Candidate):
    """A searched move whose result the tables know better."""

    searched: Candidate

    def reasons(self) -> dict[str, Any]:
        return self.searched.reasons() | {"tables": True}

    def explain(self, board: chess.Board) -> Explanation:
        result = "wins" if self.score > 0 else "loses" if self.score < 0 else "draws"
        return Explanation(f"The endgame tables say that this {result}", {"tables": result})


def book_ranking(
    book: "Book", board: chess.Board, allowed: Container[chess.Move], dice: random.Random
) -> Ranking | None:
    """The book's moves, with one drawn by weight in first place."""
    entries = [
        entry
        for entry in book.moves(board)
        if entry.move in allowed and entry.weight > 0 and not _loops(board, entry.move)
    ]
    if not entries:
        return None
    weights = [entry.weight for entry in entries]
    (drawn,) = dice.choices(entries, weights)
    entries.sort(key=lambda entry: (entry is not drawn, -entry.weight))
    return Ranking([FromBook(entry.move, 0.0, entry.weight / sum(weights), entry.name) for entry in entries])


class References:
    def __init__(self, mind: Mind) -> None:
        self._book = self._tables = None
        # Imported only when asked for, to keep the start quick.
        if mind.book:
            from agentchess.chess.minds.book import open_book

            self._book = open_book(mind.book)
        if mind.syzygy:
            from agentchess.chess.minds.tablebase import open_tablebase

            self._tables = open_tablebase(mind.syzygy)

    def from_book(self, question: Question) -> Ranking | None:
        # Analysis and pondering ask what the agents think, which the book cannot tell.
        if self._book is None or question.limit == chess.engine.Limit() or question.signals.pondering:
            return None
        return book_ranking(self._book, question.board, question.moves, question.dice())

    def narrowed(self, question: Question) -> Question:
        """Leaves the agents only the moves that the tables approve."""
        best = self._tables.best_moves(question.board) if self._tables else None
        approved = tuple(move for move in question.moves if move in (best or ()))
        return replace(question, moves=approved) if approved else question

    def corrected(self, question: Question, ranking: Ranking) -> Ranking:
        """Puts the tables' results in place of a search's estimates. A mate that it has found stays."""
        if self._tables is None:
            return ranking
        estimated = [each.move for each in ranking.candidates if each.depth and each.exact and not each.mate]
        results = self._tables.results(question.board, [move for move in estimated if move in question.moves])
        candidates = [
            FromTables(each.move, TABLE_WIN * results[each.move], each, line=each.line, depth=each.depth)
            if each.move in results
            else each
            for each in ranking.candidates
        ]
        return replace(ranking, candidates=candidates)

    def close(self) -> None:
        for reference in (self._book, self._tables):
            if reference is not None:
                reference.close()


def _loops(board: chess.Board, move: chess.Move) -> bool:
    """Whether the game comes back to a position. A book has no memory, and would go round until a draw."""
    after = board.copy()
    after.push(move)
    return board.is_repetition(2) or after.is_repetition(2)
