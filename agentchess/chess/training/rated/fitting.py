"""Fits the network to the moves that people played: cross-entropy, by Adam."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from agentchess.chess.minds.lookahead.rated.features import STEPS, Features, Floats, features_of
from agentchess.chess.minds.lookahead.rated.network import Network, softmax, traits_of
from agentchess.chess.minds.lookahead.rated.records import Integers
from agentchess.chess.training.rated.examples import Batch, Example
from agentchess.core.support.progress import Progress, track

WIDTHS = 64, 32
BATCH = 128
EPOCHS = 6
RATE = 0.004
DECAYS = Network(*np.array([0.02, 0.5, 0.1, 0.02, 0, 0.02], np.float32))
"""The board's weights are many and each is seldom met, so they are held back most."""


class Lesson(NamedTuple):
    features: Features
    traits: Floats
    played: Integers


def lessons_of(examples: Sequence[Example], seed: int) -> list[Lesson]:
    dice, lessons = np.random.default_rng(seed), []
    for picked in track(
        np.array_split(dice.permutation(len(examples)), -(-len(examples) // BATCH)), "Described"
    ):
        batch = Batch.of([examples[index] for index in picked])
        lessons.append(
            Lesson(features_of(batch.records), traits_of(batch.ratings, batch.speeds), batch.played)
        )
    return lessons


def fit(lessons: Sequence[Lesson], seed: int) -> Network:
    dice = np.random.default_rng(seed)
    spreads = 0.1, 0.02, 0.05, 0.15, 0.01, 0.1
    shapes = Network.shapes(*WIDTHS)
    network = Network(
        *(dice.normal(0, *each).astype(np.float32) for each in zip(spreads, shapes, strict=True))
    )
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in network]
    order = np.concatenate([dice.permutation(len(lessons)) for _ in range(EPOCHS)])
    average = 0.0
    with Progress("Fitting", len(order)) as progress:
        for step, index in enumerate(order, 1):
            loss, slopes = gradient(network, lessons[index])
            rate = RATE * min(step / 50, 1) * (1 - (step - 1) / len(order))
            for part, slope, (mean, square), decay in zip(network, slopes, moments, DECAYS, strict=True):
                mean += 0.1 * (slope - mean)
                # The constant keeps an unused weight's moments from shrinking into slow, subnormal numbers.
                mean += 1e-20
                square += 0.005 * (slope * slope + 1e-14 - square)
                part *= 1 - rate * decay
                part -= rate * math.sqrt(1 - 0.995**step) * mean / np.sqrt(square)
            average += (loss - average) / min(step, 200)
            progress.advance(f"loss {average:.3f}")
    return network


def gradient(network: Network, lesson: Lesson) -> tuple[float, Network]:
    """The mean loss, and its slope for every weight."""
    features, counts = lesson.features, lesson.features.counts
    values = network.forward(features, lesson.traits)
    error = softmax(values.logits, counts) + np.float32(1e-9)
    loss = -float(np.log(error[lesson.played]).mean())
    error[lesson.played] -= 1

    outputs = values.traits * (error / len(counts))[:, None]
    second = outputs @ network.outputs.T
    second *= values.second > 0
    first = second @ network.second.T
    first *= values.first > 0
    # One sparse product adds each move's slopes to its two steps and to its position.
    rows = np.column_stack([features.steps, STEPS + np.repeat(np.arange(len(counts)), counts)]).ravel()
    ones, shape = np.ones(len(rows), np.float32), (STEPS + len(counts), len(first))
    summed = csc_array((ones, rows, np.arange(0, len(rows) + 1, 3)), shape) @ first
    return loss, Network(
        values.of_moves.T @ first,
        values.context.T @ summed[STEPS:],
        summed[:STEPS],
        values.first.T @ second,
        second.sum(axis=0, keepdims=True),
        values.second.T @ outputs,
    )
