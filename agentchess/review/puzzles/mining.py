"""Turns errors into puzzles: each is proved, explained for its themes, and rated."""

import hashlib
from collections import Counter
from typing import Self

import chess

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.review.phases import phase_of
from agentchess.review.puzzles.difficulty import estimate
from agentchess.review.puzzles.proof import NODES, prove
from agentchess.review.puzzles.themes import themes_of
from agentchess.review.reasons.explainer import Explainer
from agentchess.review.reasons.probe import GLANCE, Probe

ONE_MOVE_SHARE, THEME_SHARE = 0.2, 0.2
"""In a varied collection: the most that may take one move, and the most that may have one main theme."""
LEEWAY = 5
"""So many of a kind are taken before its share counts."""
PLIES_APART = 16
"""An error that goes unpunished often stays on the board, and would give the same puzzle again."""


class Miner:
    def __init__(
        self, nodes: int = NODES, *, varied: bool = False, easiest: int = 0, endgames: bool = True
    ) -> None:
        """If it is to be `varied`, it passes over the kinds of puzzle that it has enough of."""
        self.probe, self.found = Probe(), list[Puzzle]()
        self._nodes, self._varied, self._easiest, self._endgames = nodes, varied, easiest, endgames
        self._explainer = Explainer()
        self._kinds = Counter[str]()
        self._names = set[str]()

    def try_position(self, board: chess.Board) -> Puzzle | None:
        """`board` is after the error. The cheap tests come first."""
        if not self._endgames and phase_of(board) == "endgame":
            return None
        board = board.copy(stack=1)  # The solver is not told of repetitions.
        name = hashlib.sha256(board.epd().encode()).hexdigest()[:8]
        if name in self._names or not (solution := prove(board, self.probe, min(GLANCE, self._nodes))):
            return None
        if any(repeats(each, board, solution) for each in self.found[-3:]):
            return None
        if len(solution) == 1 and self._has("oneMove", ONE_MOVE_SHARE):
            return None
        if (rating := estimate(board, solution)) < self._easiest:
            return None
        why = self._explainer.explain(board, solution[0])
        if why.verdict != "best" or not any(reason.is_tactical for reason in why.reasons):
            return None
        themes = themes_of(board, solution, why.reasons)
        if self._has(f"main {themes[0]}", THEME_SHARE) or prove(board, self.probe, self._nodes) != solution:
            return None
        self._names.add(name)
        self._kinds.update([f"main {themes[0]}", *themes])
        self.found.append(Puzzle(name, board, solution, rating, themes))
        return self.found[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._explainer.close()

    def _has(self, kind: str, share: float) -> bool:
        return self._varied and self._kinds[kind] >= LEEWAY + share * len(self.found)


def repeats(earlier: Puzzle, board: chess.Board, solution: list[chess.Move]) -> bool:
    """Whether it begins or ends on the same square, a little later in the game."""
    is_alike = any(earlier.solution[end].to_square == solution[end].to_square for end in (0, -1))
    return is_alike and 0 <= board.ply() - earlier.board.ply() <= PLIES_APART
