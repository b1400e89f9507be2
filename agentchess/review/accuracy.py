"""How well a side played, as one figure."""

from collections.abc import Iterable
from statistics import fmean

import chess

from agentchess.review.judgement import THRESHOLDS
from agentchess.review.phases import Phase
from agentchess.review.review import MoveReview, Review

HALVING = THRESHOLDS["mistake"]
"""To give away so much of the chances on every move, on average, halves the accuracy."""


def accuracy(review: Review, color: chess.Color, phase: Phase | None = None) -> float | None:
    """From 0 to 100. None if that side has no move to judge, in that phase."""
    return accuracy_of(each for each in review.moves if each.color == color and phase in (None, each.phase))


def accuracy_of(moves: Iterable[MoveReview]) -> float | None:
    """The moves may be of many games."""
    losses = [each.loss for each in moves if each.move and each.scored]
    return 100 * 0.5 ** (fmean(losses) / HALVING) if losses else None
