"""A player's own mistake as a puzzle, and when it comes back."""

import hashlib

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.review.mistakes import Mistake
from agentchess.review.puzzles.themes import MOTIFS

MINUTE, DAY = 60, 24 * 60 * 60
INTERVALS = 10 * MINUTE, *(days * DAY for days in (1, 3, 7, 16, 35, 80, 180, 365))
"""In seconds, by how many times in a row it has been solved."""


def puzzle_of(mistake: Mistake) -> Puzzle:
    """The same move in the same position is the same puzzle, whichever game it comes from."""
    board = mistake.board.copy(stack=max(mistake.board.halfmove_clock, 1))
    name = hashlib.sha256(f"{board.epd()} {mistake.move}".encode()).hexdigest()[:16]
    motifs = [motif for motif in mistake.missed + mistake.allowed if motif in MOTIFS]
    themes = list(dict.fromkeys([*motifs, mistake.phase]))
    return Puzzle(name, board, [mistake.best], None, themes, mistake.move, mistake.reason)


def rescheduled(run: int, due: float, solved: bool, now: float) -> tuple[int, float]:
    """The run of solutions, and when it is next due. To solve it before it is due proves nothing."""
    if solved and now < due:
        return run, due
    run = run + 1 if solved else 0
    return run, now + INTERVALS[min(run, len(INTERVALS) - 1)]
