"""A run of timed decisions, and its figures."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agentchess.core.support.text import printable


class Sample(NamedTuple):
    stage: str
    seconds: float
    """The whole call, as a program that uses the agents sees it."""
    plain_seconds: float
    phases: dict[str, float]
    messages: int
    nodes: int = 0
    """Of a mind that searches, like `depth`."""
    depth: int = 0
    position: int = 1
    """Which of the starts it came from."""
    action: str = ""
    mind: str = ""
    """Whose it was, if the run has several."""


@dataclass(frozen=True)
class Run:
    mind: str
    actors: str
    positions: int
    startup_seconds: float
    samples: Sequence[Sample]
    stages: Sequence[str]
    """The game's stages, in their order."""
    yardstick: str
    """What the plain loop does."""
    reproducible: bool = False
    """Whether another run would search the same nodes."""
    steps_per_second: dict[str, int] | None = None
    """With the referee's work: by the `actors`, in the `plain` loop, and of the `rules` alone."""

    @property
    def title(self) -> str:
        return printable(
            f"{self.mind}, {self.actors}: {len(self.samples)} decisions from {self.positions} positions"
        )

    def phases(self) -> dict[str, dict[str, float]]:
        names = dict.fromkeys(name for sample in self.samples for name in sample.phases)
        return {name: spread([sample.phases.get(name, 0) for sample in self.samples]) for name in names}

    def to_dict(self) -> dict[str, Any]:
        """What `bench --json` prints."""
        stages = {stage: [each for each in self.samples if each.stage == stage] for stage in self.stages}
        return {
            "mind": self.mind,
            "actors": self.actors,
            "positions": self.positions,
            "startup_seconds": self.startup_seconds,
            **_beside_plain(self.samples),
            "stages": {stage: _beside_plain(some) for stage, some in stages.items() if some},
            "phases": self.phases(),
            "search": _search(self.samples, self.reproducible),
            **({"steps_per_second": self.steps_per_second} if self.steps_per_second else {}),
        }


def spread(seconds: Sequence[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    p95 = ordered[math.ceil(0.95 * len(ordered)) - 1]
    return {"median": statistics.median(ordered), "p95": p95, "max": ordered[-1]}


def _beside_plain(samples: Sequence[Sample]) -> dict[str, Any]:
    agents = spread([sample.seconds for sample in samples])
    plain = spread([sample.plain_seconds for sample in samples])
    return {
        "decisions": len(samples),
        "seconds": agents,
        "plain_seconds": plain,
        "ratio": agents["median"] / plain["median"],
        "messages": statistics.fmean(sample.messages for sample in samples),
    }


def _search(samples: Sequence[Sample], reproducible: bool) -> dict[str, Any] | None:
    if not (searches := [sample for sample in samples if sample.nodes]):
        return None
    nodes = sum(sample.nodes for sample in searches)
    return {
        "nodes": nodes,
        "nodes_per_second": round(nodes / sum(sample.seconds for sample in searches)),
        "depth": statistics.fmean(sample.depth for sample in searches),
        "signature": nodes if reproducible else None,
    }
