"""What the `bench` commands of all games share: a run as JSON, as a table and as a picture."""

import itertools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table

from agentchess.core.bench.run import Run
from agentchess.core.support.files import write_atomically
from agentchess.core.support.text import printable
from agentchess.core.traces.figures.endings import kind_of

BARS, BAR_WIDTH = 10, 40


def show_run(run: Run, as_json: bool, plot: Path | None) -> None:
    if as_json:
        click.echo(json.dumps(run.to_dict()))
    else:
        _print(run)
    if plot is not None:
        from agentchess.core.bench.chart import chart

        write_atomically(plot, chart(run, kind_of(plot)))


def _print(run: Run) -> None:
    figures = run.to_dict()
    # A narrow terminal may wrap the lines, but Rich would cut the figures short.
    console = Console(highlight=False, markup=False, emoji=False, width=1000)
    console.print(run.title, style="bold")

    table = _table("ms", "median", "p95", "max", "plain loop", "ratio", "messages")
    for name, part in [*figures["stages"].items(), ("all", figures)]:
        beside = _ms(part["plain_seconds"]["median"]), f"{part['ratio']:.2f}×", f"{part['messages']:.0f}"
        table.add_row(
            name, *map(_ms, part["seconds"].values()), *beside, style="bold" if part is figures else ""
        )
    table.add_section()
    for phase, spread in figures["phases"].items():
        table.add_row(printable(f"phase: {phase}"), *map(_ms, spread.values()))
    console.print(table)

    for line in _histogram(
        [each.seconds for each in run.samples], "█" if console.encoding.startswith("utf") else "#"
    ):
        console.print(line)
    console.print(f"\nStart-up, with the first muster: {_ms(run.startup_seconds)} ms")
    if rates := run.steps_per_second:
        words = "{actors:,} with actors, {plain:,} without, {rules:,} of the rules alone".format(**rates)
        console.print(f"Steps a second: {words}")
    if search := figures["search"]:
        console.print(
            f"Search: {search['nodes_per_second']:,} nodes a second, mean depth {search['depth']:.1f}"
        )
        console.print(f"Signature: {search['signature'] or 'none, as it needs one thread and no --movetime'}")


def _table(*columns: str) -> Table:
    table = Table(columns[0], box=SIMPLE_HEAD, pad_edge=False)
    for name in columns[1:]:
        table.add_column(name, justify="right")
    return table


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
        yield f"{_ms(left):>9} to {_ms(right):>8} ms {count:>4} {bar}".rstrip()


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.2f}" if seconds < 1 else f"{seconds * 1000:,.0f}"
