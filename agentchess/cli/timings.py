"""What the `bench` commands of all games print."""

import itertools
import json
import sys
from collections.abc import Iterator, Sequence

import click

from agentchess.core.bench.result import BenchResult, ms
from agentchess.core.bench.run import Run

BARS, BAR_WIDTH = 10, 40


def show_run(run: Run, as_json: bool) -> BenchResult:
    result = BenchResult(run)
    if as_json:
        click.echo(json.dumps(result.to_dict()))
    else:
        block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
        click.echo("\n".join([str(result), "", *_histogram([each.seconds for each in run.samples], block)]))
    return result


def _histogram(seconds: Sequence[float], block: str) -> Iterator[str]:
    """Each bar spans the same ratio, so that one slow decision does not squash the rest."""
    low, high = min(seconds), max(seconds)
    bars = BARS if high > low else 1
    edges = [low * (high / low) ** (bar / bars) for bar in range(bars)] + [high]
    counts = [0] * bars
    for value in seconds:
        counts[sum(value >= edge for edge in edges[1:-1])] += 1
    for count, (left, right) in zip(counts, itertools.pairwise(edges), strict=True):
        bar = block * -(-count * BAR_WIDTH // max(counts))
        yield f"{ms(left):>9} to {ms(right):>8} ms {count:>4} {bar}".rstrip()
