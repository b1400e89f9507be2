"""Sets the model's moves beside people's, in games that it was not fitted to, and calibrates it by that."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.notation import encode, game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.terms import INFINITE
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST
from agentchess.chess.minds.lookahead.rated.features import Floats, expectation
from agentchess.chess.minds.lookahead.rated.model import Calibration, Opinion, opinion_of
from agentchess.chess.minds.lookahead.rated.network import Network, softmax
from agentchess.chess.minds.lookahead.rated.records import MIRROR, Integers
from agentchess.chess.training.rated.examples import Batch, Example, new_searcher
from agentchess.chess.training.rated.games import RatedGame
from agentchess.core.support.progress import track

JUDGE_DEPTH, JUDGE_NODES = 7, 200_000
UNLIKELY = 0.01
"""A move with less chance keeps the loss that the shallow search gave it, unless it was played."""
DECIDED = 1000
"""In centipawns. A greater lead counts as this one."""

TEMPERATURE = 0.6
ANCHORS = tuple(range(LOWEST, HIGHEST + 1, 300))
NEIGHBOURHOOD = 250
"""In rating points: how far from an anchor the games that set its tilt lie, as a standard deviation."""
MOST_TILT = 40.0
AIMS = {1800: 1.0, HIGHEST: 0.85}
"""The share of people's loss to aim at. The judge takes some of a strong player's good moves for errors, and
with those matched too the highest ratings would hardly differ in strength."""


class Trial(NamedTuple):
    batch: Batch
    games: Integers
    plies: Integers
    """Where each position is from."""
    opinion: Opinion
    centipawns: Floats
    """What each move loses against the best, by a deeper search than the model's."""
    points: Floats
    """The same as a share of a point."""

    def chances(self, calibration: Calibration) -> Floats:
        return softmax(calibration.log_weights(self.opinion), self.batch.records.counts)

    def expected(self, chances: Floats, amounts: NDArray[np.float32 | np.bool_]) -> Floats:
        """For each position."""
        return np.add.reduceat(chances * amounts, self.batch.records.starts)


def trial_of(network: Network, games: Sequence[RatedGame], examples: Sequence[Example]) -> Trial:
    searcher, opinions, judged = new_searcher(), [], []
    for own in track([list(own) for _, own in groupby(examples, lambda each: each.game)], "Games judged"):
        game, batch = games[own[0].game], Batch.of(own)
        opinions.append(opinion_of(network, batch.records, batch.ratings, batch.speeds))
        chances = np.split(softmax(opinions[-1].logits, batch.records.counts), batch.records.starts[1:])
        board, asked = (
            game.start.copy(),
            {each.ply: (each, odds) for each, odds in zip(own, chances, strict=True)},
        )
        searcher.set_up(game_of(board), own[0].game)
        for ply, move in enumerate(game.moves[: own[-1].ply + 1]):
            if ply in asked:
                judged.append(_judged(searcher, *asked[ply], 0 if board.turn else MIRROR))
            searcher.advance(encode(board, move))
            board.push(move)

    batch, scores = Batch.of(examples), np.concatenate(judged).clip(-DECIDED, DECIDED)
    best = np.repeat(np.maximum.reduceat(scores, batch.records.starts), batch.records.counts)
    opinion = Opinion(*map(np.concatenate, zip(*opinions, strict=True)))
    losses = (best - scores).astype(np.float32), expectation(best) - expectation(scores)
    numbers, plies = np.array([(each.game, each.ply) for each in examples]).T
    return Trial(batch, numbers, plies, opinion, *losses)


def _judged(searcher: Searcher, example: Example, chances: Floats, mirror: int) -> Integers:
    moves = example.records.moves
    shallow = moves["scores"][:, -1]
    wanted = chances >= UNLIKELY
    wanted[example.played] = wanted[shallow.argmax()] = True
    scores = shallow.copy()
    for index in np.flatnonzero(wanted):
        searcher.begin(JUDGE_NODES)
        score = searcher.search(int(moves["code"][index]) ^ mirror, JUDGE_DEPTH, -INFINITE, INFINITE)
        scores[index] = shallow[index] if score is None else score
    return np.where(wanted, scores, shallow + min(scores[wanted].max() - shallow.max(), 0))


def calibrate(trial: Trial, temperature: float = TEMPERATURE) -> Calibration:
    """At each anchor, the tilt with which the model loses as much as the people near that rating did."""
    ratings, theirs = trial.batch.ratings, trial.points[trial.batch.played]
    tilts = []
    for anchor in ANCHORS:
        # Beyond the games' ratings, the nearest games decide.
        distances = (ratings - np.clip(anchor, *np.quantile(ratings, [0.05, 0.95]))) / NEIGHBOURHOOD
        nearness, low, high = np.exp(-(distances**2) / 2), -MOST_TILT, MOST_TILT
        aim = np.interp(anchor, list(AIMS), list(AIMS.values()))
        for _ in range(14):
            tilt = (low + high) / 2
            ours = trial.expected(trial.chances(Calibration(temperature, (anchor,), (tilt,))), trial.points)
            low, high = (tilt, high) if nearness @ (ours - aim * theirs) < 0 else (low, tilt)
        tilts.append(round(tilt, 2))
    return Calibration(temperature, ANCHORS, tuple(tilts))
