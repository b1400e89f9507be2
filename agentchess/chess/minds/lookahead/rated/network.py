"""The network that says how likely a person of a rating is to play each move. It has two hidden layers."""

from typing import NamedTuple

import numpy as np

from agentchess.chess.minds.lookahead.rated.features import (
    BOARD_FEATURES,
    MOVE_FEATURES,
    POSITION_FEATURES,
    STEPS,
    UNIT,
    Features,
    Floats,
)
from agentchess.chess.minds.lookahead.rated.records import Integers

TRAITS = 3


def traits_of(ratings: Integers, speeds: Integers) -> Floats:
    """For each position: a constant, the player's rating, and the speed of the game, which is 0 for blitz."""
    return np.stack([np.ones(len(ratings)), (ratings - 1600) / 600, speeds], axis=1, dtype=np.float32)


class Pass(NamedTuple):
    """The values in each layer, which fitting needs too."""

    of_moves: Floats
    context: Floats
    first: Floats
    second: Floats
    traits: Floats
    logits: Floats


class Network(NamedTuple):
    of_moves: Floats
    context: Floats
    """For the position's features, its board and the traits."""
    steps: Floats
    second: Floats
    biases: Floats
    outputs: Floats
    """A set for each trait, so that a rating changes how much everything else counts."""

    @staticmethod
    def shapes(first: int, second: int) -> list[tuple[int, int]]:
        inputs = MOVE_FEATURES, POSITION_FEATURES + BOARD_FEATURES + TRAITS, STEPS
        return [*((count, first) for count in inputs), (first, second), (1, second), (second, TRAITS)]

    def forward(self, features: Features, traits: Floats) -> Pass:
        """A move's logit does not depend on which other moves are given."""
        of_moves = np.multiply(features.of_moves, 1 / UNIT, dtype=np.float32)
        boards = np.unpackbits(features.boards, axis=1)
        context = np.concatenate([features.of_positions / UNIT, boards, traits], axis=1, dtype=np.float32)
        first = of_moves @ self.of_moves
        first += np.repeat(context @ self.context, features.counts, axis=0)
        for steps in features.steps.T:
            first += self.steps.take(steps, axis=0)
        second = np.maximum(first, 0, out=first) @ self.second + self.biases
        traits = np.repeat(traits, features.counts, axis=0)
        logits = np.einsum("ij,ij->i", np.maximum(second, 0, out=second) @ self.outputs, traits)
        return Pass(of_moves, context, first, second, traits, logits)


def softmax(logits: Floats, counts: Integers) -> Floats:
    """Within each position."""
    starts = np.cumsum(counts) - counts
    weights: Floats = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), counts))
    weights /= np.repeat(np.add.reduceat(weights, starts), counts)
    return weights
