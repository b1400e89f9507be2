"""How like people a model plays, as a table by rating."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from agentchess.chess.minds.lookahead.rated.features import Floats
from agentchess.chess.minds.lookahead.rated.model import Calibration
from agentchess.chess.minds.lookahead.rated.records import Integers
from agentchess.chess.training.rated.judging import Trial

BANDS = (0, 1100, 1500, 1900, 2300, 4000)
BLUNDER = 0.2
"""Of a point."""
HEADINGS = "rating", "moves", "likeliest %", "played %", "centipawns lost", "points lost %", "blunders %"
WIDTHS = 10, 7, 12, 12, 20, 22, 22


def table(trial: Trial, calibration: Calibration) -> Iterator[str]:
    """The model plays at each person's rating and speed. Its figures are means over its draw."""
    batch, chances = trial.batch, trial.chances(calibration)
    likeliest = chances[batch.played] >= np.maximum.reduceat(chances, batch.records.starts)
    shares = 100 * likeliest.astype(np.float32), 100 * chances[batch.played]
    amounts = trial.centipawns, 100 * trial.points, 100 * (trial.points >= BLUNDER).astype(np.float32)
    losses = [
        (trial.expected(chances, each), each[batch.played], places)
        for each, places in zip(amounts, (0, 2, 1), strict=True)
    ]

    yield _row(*HEADINGS)
    for low, high in (*pairwise(BANDS), (BANDS[0], BANDS[-1])):
        if not (band := (batch.ratings >= low) & (batch.ratings < high)).any():
            continue
        games = trial.games[band]
        cells = [f"{share[band].mean():.1f} ±{_margin(share[band], games):.1f}" for share in shares]
        for ours, theirs, places in losses:
            figures = ours[band].mean(), theirs[band].mean(), _margin((ours - theirs)[band], games)
            cells.append("{} : {} ±{}".format(*(f"{figure:.{places}f}" for figure in figures)))
        name = f"{low}-{high - 1}" if high < BANDS[-1] else f"{low}+" if low else "all"
        yield _row(name, f"{band.sum():,}", *cells)
    yield "Losses are the model's : the people's, a move, with the 95% margin of their difference."


def _margin(values: Floats, games: Integers) -> float:
    """Of the mean, at 95%. The moves of one game are alike, so it is games that count as samples."""
    return 1.96 * float(np.linalg.norm(np.bincount(games, values - values.mean()))) / len(values)


def _row(*cells: str) -> str:
    return "".join(cell.rjust(width) for cell, width in zip(cells, WIDTHS, strict=True))
