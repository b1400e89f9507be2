"""Networks for the tests, and their arithmetic done plainly."""

import chess
import numpy as np

from agentchess.chess.kernel.network.shape import BUCKETS, FEATURES
from agentchess.chess.kernel.network.weights import Layers, Weights, shapes_after_sums
from agentchess.chess.training.features import zone_map


def random_weights(seed, zones=4, width=64, term=60, output=127):
    dice = np.random.default_rng(seed)
    return Weights(
        zone_map(zones),
        dice.integers(-term, term + 1, (zones, FEATURES, width)),
        dice.integers(-output, output + 1, (BUCKETS, 2, width)),
        dice.integers(-50, 50, BUCKETS),
    )


def random_deep_weights(seed, zones=4, width=64):
    """Of such sizes that in each layer some neurons are off, some on, and some between."""
    dice = np.random.default_rng(seed)
    outputs, biases, *layers = (
        dice.integers(-most, most + 1, shape)
        for most, shape in zip((300, 50, 50, 300, 500, 300), shapes_after_sums(width, True), strict=True)
    )
    terms = dice.integers(-30, 31, (zones, FEATURES, width))
    return Weights(zone_map(zones), terms, outputs, biases, Layers(dice.integers(0, 60, width), *layers))


def same_weights(one, other):
    return all(np.array_equal(*parts) for parts in zip(one.parts, other.parts, strict=True))


def plain_sums(weights, board):
    for color in (board.turn, not board.turn):
        seen = board if color == chess.WHITE else board.mirror()
        zone = weights.zones[seen.king(chess.WHITE)]
        if chess.square_file(seen.king(chess.WHITE)) >= 4:
            seen = seen.transform(chess.flip_horizontal)
        features = [
            64 * (6 * (not man.color) + man.piece_type - 1) + at for at, man in seen.piece_map().items()
        ]
        yield weights.terms[zone, features].astype(np.int64).sum(axis=0)


def divided(numbers, divisor):
    return (numbers + divisor // 2) // divisor


def plain_evaluation(weights, board):
    """As docs/reference/evaluation.md describes it, from nothing and in wide integers."""
    bucket = min((board.occupied.bit_count() - 1) // 4, BUCKETS - 1)
    sums, layers = np.array(list(plain_sums(weights, board))), weights.layers
    if layers:
        neurons = (sums + layers.thresholds).clip(0, 128).reshape(2, -1, 2, 32)
        products = divided(neurons[:, :, 0] * neurons[:, :, 1], 128).swapaxes(0, 1).ravel()
        totals = divided(layers.second[bucket] @ products, 16) + layers.second_biases[bucket]
        totals = totals.clip(-1024, 1024)
        second = np.concatenate([totals.clip(0), divided(totals * totals, 1024)])
        third = (divided(layers.third[bucket] @ second, 1024) + layers.third_biases[bucket]).clip(0, 1024)
        output = divided(weights.outputs[bucket] @ np.concatenate([second, third]), 1024)
    else:
        output = divided((sums.clip(0, 255) ** 2 * weights.outputs[bucket]).sum(), 32_512)
    return max(-20_000, min(int(output) + int(weights.biases[bucket]), 20_000))
