"""Fits the win-draw-loss model to games whose moves carry scores."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chess.pgn
import numpy as np
from numpy.typing import NDArray

from agentchess.chess.engine.wdl import WdlModel, stage_shares
from agentchess.core.support.errors import InputError

LEAST_GAMES = 20
MOST_CENTIPAWNS = 800
"""Larger scores say nothing about the close ones, and their rare upsets would bend the curve."""
WHITES_RESULT = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
PRIOR = 1.0
"""Of one position's weight: holds a stage that the games never reach at a slope and margin of 1."""

Floats = NDArray[np.float64]


class Fit(NamedTuple):
    model: WdlModel
    games: int
    positions: int


def fit_wdl(games: Iterable[chess.pgn.Game]) -> Fit:
    """Takes each finished game once, unless it ended by a clock or a fault."""
    tables: dict[int, Floats] = {}
    for game in games:
        if game.headers.get("Termination", "normal").lower() in ("normal", "adjudication"):
            rows = list(_rows(game)) if game.headers.get("Result") in WHITES_RESULT else []
            if rows:
                tables[hash((game.board().fen(), *game.mainline_moves()))] = np.array(rows)
    if len(tables) < LEAST_GAMES:
        raise InputError(f"a fit needs {LEAST_GAMES} distinct games with scores, and there are {len(tables)}")

    table = np.concatenate(list(tables.values()))
    result, pawns, shares = table[:, 0], table[:, 1:2], table[:, 2:]
    # Each position is asked twice: did White win, and did Black?
    features = np.block([[shares * pawns, -shares], [-shares * pawns, -shares]])
    numbers = _logistic_regression(features, np.concatenate([result > 0, result < 0])).round(3).tolist()
    model = WdlModel(tuple(numbers[:3]), tuple(numbers[3:]))
    if not model.is_sound():
        raise InputError(
            "these games' scores do not foretell their results: give more, with draws among them"
        )
    return Fit(model, len(tables), len(table))


def _rows(game: chess.pgn.Game) -> Iterator[tuple[float, ...]]:
    board = game.board()
    for node in game.mainline():
        board.push(node.move)
        score = node.eval()
        if score and (centipawns := score.white().score()) is not None and abs(centipawns) <= MOST_CENTIPAWNS:
            yield WHITES_RESULT[game.headers["Result"]], centipawns / 100, *stage_shares(board)


def _logistic_regression(features: Floats, outcomes: NDArray[np.bool_]) -> Floats:
    """By Newton's method."""
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = (1 + np.tanh(features @ weights / 2)) / 2
        gradient = features.T @ (outcomes - chances) - PRIOR * (weights - 1)
        curvature = (features.T * (chances * (1 - chances))) @ features + PRIOR * np.eye(len(weights))
        weights += np.linalg.solve(curvature, gradient)
    return weights
