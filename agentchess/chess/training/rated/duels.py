"""Many games between two ratings at once, with the pieces' searches and weights but without their actors."""

from collections.abc import Sequence

import chess
import numpy as np

from agentchess.chess.kernel.notation import decode, game_of
from agentchess.chess.minds.lookahead.rated.model import Model, opinion_of
from agentchess.chess.minds.lookahead.rated.records import Records
from agentchess.chess.training.rated.examples import new_searcher, survey


def play_out(
    model: Model, boards: Sequence[chess.Board], ratings: Sequence[tuple[int, int]], seed: int
) -> None:
    """Plays each board to the end, between its ratings of Black and White. Every draw is claimed."""
    searcher, dice = new_searcher(), np.random.default_rng(seed)
    playing = list(zip(boards, ratings, strict=True))
    while playing := [(board, pair) for board, pair in playing if result(board) is None]:
        parts, codes = [], []
        for board, _ in playing:
            searcher.set_up(game_of(board), board.ply())
            looks, standards = survey(searcher)
            parts.append(Records.of(board, looks, standards, len(looks)))
            codes.append([look.code for look in looks])
        records, movers = Records.joined(parts), np.array([pair[board.turn] for board, pair in playing])
        weights = model.calibration.log_weights(opinion_of(model.network, records, movers, 0 * movers))
        # The greatest sum of a logarithm and Gumbel noise is a draw by weight.
        lots = np.split(weights + dice.gumbel(size=len(weights)), records.starts[1:])
        for (board, _), own, lot in zip(playing, codes, lots, strict=True):
            board.push(decode(own[lot.argmax()], board.chess960))


def result(board: chess.Board) -> float | None:
    """White's points, once the game is over."""
    if (outcome := board.outcome()) is not None:
        return 0.5 if outcome.winner is None else float(outcome.winner)
    return 0.5 if board.is_fifty_moves() or board.is_repetition() else None
