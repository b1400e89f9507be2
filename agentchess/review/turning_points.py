"""The few moves at which a game turned."""

import chess

from agentchess.review.review import MoveReview, Review

MOST = 3
STANDINGS = {"winning": 0.75, "better": 0.6, "level": 0.4, "worse": 0.25, "lost": 0}
"""The least chance for each."""


def standing(chance: float) -> str:
    return next(name for name, least in STANDINGS.items() if chance >= least)


def turning_points(review: Review) -> list[MoveReview]:
    """Of the mistakes and blunders that change how a side stands: the last that was made from a position
    that was at least level, and the gravest others.
    """
    turns = [
        each
        for each in review.moves
        if each.judgement in ("mistake", "blunder") and len(set(map(standing, each.chances))) == 2
    ]
    last = [each for each in turns if each.chances[0] >= STANDINGS["level"]][-1:]
    others = sorted((each for each in turns if each not in last), key=lambda each: -each.loss)
    return sorted((last + others)[:MOST], key=lambda each: each.ply)


def turn_text(reviewed: MoveReview) -> str:
    before, after = map(standing, reviewed.chances)
    return f"{chess.COLOR_NAMES[reviewed.color].capitalize()} goes from {before} to {after}."
