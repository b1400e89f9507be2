"""Finds the errors in a game, and writes them into its PGN."""

from agentchess.review.annotation import annotated
from agentchess.review.judgement import win_chance
from agentchess.review.review import MoveReview, Review
from agentchess.review.reviewer import review_game

__all__ = ["MoveReview", "Review", "annotated", "review_game", "win_chance"]
