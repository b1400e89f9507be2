"""Networks for the tests, and their arithmetic done plainly."""

import chess
import numpy as np

from agentchess.chess.kernel.network.shape import BUCKETS, FEATURES
from agentchess.chess.kernel.network.weights import Weights
from agentchess.chess.training.features import zone_map


def random_weights(seed, zones=4, width=64, term=60, output=127):
    dice = np.random.default_rng(seed)
    return Weights(
        zone_map(zones),
        dice.integers(-term, term + 1, (zones, FEATURES, width)),
        dice.integers(-output, output + 1, (BUCKETS, 2, width)),
        dice.integers(-50, 50, BUCKETS),
    )


def plain_evaluation(weights, board):
    """As docs/reference/evaluation.md describes it, from nothing and in wide integers."""
    bucket, total = min((board.occupied.bit_count() - 1) // 4, BUCKETS - 1), 0
    for place, color in enumerate((board.turn, not board.turn)):
        seen = board if color == chess.WHITE else board.mirror()
        zone = weights.zones[seen.king(chess.WHITE)]
        if chess.square_file(seen.king(chess.WHITE)) >= 4:
            seen = seen.transform(chess.flip_horizontal)
        features = [
            64 * (6 * (not man.color) + man.piece_type - 1) + at for at, man in seen.piece_map().items()
        ]
        neurons = weights.terms[zone, features].astype(np.int64).sum(axis=0).clip(0, 255)
        total += int((neurons * neurons * weights.outputs[bucket, place]).sum())
    return max(-20_000, min((total + 16_256) // 32_512 + int(weights.biases[bucket]), 20_000))
