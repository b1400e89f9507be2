"""A whole fit, from labelled positions to a model, which can be stopped and taken up again."""

import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from agentchess.chess.kernel.network.weights import Weights
from agentchess.chess.training import checkpoint
from agentchess.chess.training.features import zone_map
from agentchess.chess.training.model import Model
from agentchess.chess.training.samples import Dataset
from agentchess.chess.training.trainer import BATCH, Trainer, evaluate, rate_at

STEPS_A_TICK = 25
REPORTS = 10
SECONDS_BETWEEN_CHECKPOINTS = 30


class Plan(NamedTuple):
    width: int
    zones: int
    epochs: float
    rate: float
    seed: int


def fit(
    dataset: Dataset,
    plan: Plan,
    start: Weights | None,
    threads: int,
    checkpoint_path: Path,
    track: Callable[[Sequence[int], str], Iterable[int]],
    say: Callable[[str], None],
) -> Model:
    """The checkpoint is read if it is there, and written now and then, and at any end."""
    zones = start.zones if start and len(start.terms) == plan.zones else zone_map(plan.zones)
    model = Model.random(zones, plan.width, plan.seed) if start is None else Model.of(start, zones)
    settings = plan._asdict() | {
        "positions": [len(dataset.training), zlib.crc32(dataset.held_out.tobytes())],
        "start": start and zlib.crc32(start.terms.tobytes()),
    }
    steps = max(round(plan.epochs * len(dataset.training) / BATCH), 1)
    with ThreadPoolExecutor(threads) as pool:
        trainer = Trainer(model, dataset.training, pool)
        done, saved = checkpoint.restore(checkpoint_path, trainer, settings, steps), time.monotonic()
        if done:
            say(f"Going on from step {done:,} of {steps:,}")
        try:
            for first in track(range(done, steps, STEPS_A_TICK), "Fitting"):
                losses = []
                for step in range(first, min(first + STEPS_A_TICK, steps)):
                    losses.append(trainer.step(step, rate_at(step, steps, plan.rate)))
                    done = step + 1
                if done * REPORTS // steps > first * REPORTS // steps:
                    epoch, held_out = plan.epochs * done / steps, evaluate(model, dataset.held_out)[0]
                    say(f"epoch {epoch:.2f}: loss {fmean(losses):.6f}, held out {held_out:.6f}")
                if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS:
                    checkpoint.save(checkpoint_path, trainer, settings, done)
                    saved = time.monotonic()
        except KeyboardInterrupt:
            pool.shutdown()
            if done:
                checkpoint.save(checkpoint_path, trainer, settings, done)
            raise
    checkpoint.save(checkpoint_path, trainer, settings, done)
    return model
