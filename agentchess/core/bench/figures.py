"""The figures of a run, in the shape that `agentchess bench --json` prints."""

import math
import statistics
from collections.abc import Sequence
from typing import Any

from agentchess.chess.bench.timing import STAGES, Sample


def figures(samples: Sequence[Sample], *, reproducible: bool) -> dict[str, Any]:
    phases = dict.fromkeys(phase for sample in samples for phase in sample.phases)
    stages = {stage: [sample for sample in samples if sample.stage == stage] for stage in STAGES}
    return _beside_plain(samples) | {
        "stages": {stage: _beside_plain(some) for stage, some in stages.items() if some},
        "phases": {phase: spread([sample.phases.get(phase, 0) for sample in samples]) for phase in phases},
        "search": _search(samples, reproducible),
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
    if not (searches := [sample for sample in samples if sample.effort.nodes]):
        return None
    nodes = sum(sample.effort.nodes for sample in searches)
    return {
        "nodes": nodes,
        "nodes_per_second": round(nodes / sum(sample.seconds for sample in searches)),
        "depth": statistics.fmean(sample.effort.depth for sample in searches),
        "signature": nodes if reproducible else None,
    }
