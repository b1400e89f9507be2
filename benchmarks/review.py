"""Compares the accuracy of reviewed games with Lichess's formula, and counts the errors that have no reason.

    agentchess review games.pgn --player white --out reviewed.pgn
    python benchmarks/review.py reviewed.pgn

Nothing is searched. Any file with `[%eval]`s will do for the accuracy.
"""

import argparse
import math
from pathlib import Path
from statistics import fmean, harmonic_mean, pstdev, stdev

import chess

from agentchess.chess.formats.pgn import read_games
from agentchess.review import Review
from agentchess.review.accuracy import accuracy
from agentchess.review.reading import review_in
from agentchess.review.remarks import remark


def published_accuracy(review: Review, color: chess.Color) -> float:
    """Lichess's: halfway between the harmonic mean of the moves, and a mean that favours sharp stretches."""
    capped = (max(-1000, min(score.score(mate_score=100_000), 1000)) for score in review.evaluations)
    wins = [100 / (1 + math.exp(-0.00368208 * centipawns)) for centipawns in capped]
    span = max(2, min(len(review.moves) // 10, 8))
    figures, weights = [], []
    for ply in (each.ply for each in review.moves if each.color == color):
        lost = max(0, (wins[ply - 1] - wins[ply]) * (1 if color == chess.WHITE else -1))
        figures.append(max(1, min(103.1668 * math.exp(-0.04354 * lost) - 2.1669, 100)))
        start = max(0, ply + 1 - span)
        weights.append(max(0.5, min(pstdev(wins[start : start + span]), 12)))
    return (fmean(figures, weights) + harmonic_mean(figures)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    reviews = [review for review in map(review_in, read_games(parser.parse_args().file)) if review]
    sides = [(review, color) for review in reviews for color in chess.COLORS]
    gaps = [ours - published_accuracy(*side) for side in sides if (ours := accuracy(*side)) is not None]
    if len(gaps) < 2:
        parser.error("the file has no reviewed game")
    print(
        f"accuracy of {len(gaps)} sides, less Lichess's: {fmean(gaps):+.1f} "
        f"± {1.96 * stdev(gaps) / math.sqrt(len(gaps)):.1f}, and {fmean(map(abs, gaps)):.1f} apart on average"
    )
    errors = [each for review in reviews for each in review.moves if each.judgement and each.why]
    plain = [each for each in errors if "the best reply" in remark(each)]
    bare = sum(not (each.why and each.why.missed) for each in plain)
    print(f"{len(plain)} of {len(errors)} errors have only the best reply against them,", end=" ")
    print(f"and {bare} of those no reason for the better move either")


if __name__ == "__main__":
    main()
