"""`agentchess bench`: how long the agents take to decide."""

import itertools
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import chess
import chess.engine
import click
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table

from agentchess.chess.bench.timing import BUILT_IN_POSITIONS, time_game
from agentchess.chess.engine import Engine
from agentchess.chess.formats.positions import read_positions
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli import options
from agentchess.cli.chess.options import limit_from, limit_options
from agentchess.core.bench.figures import figures
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track
from agentchess.core.support.text import printable

DEFAULT_LIMIT = chess.engine.Limit(depth=10)
MOST_POSITIONS = 100_000
IMAGE_FORMATS = ("png", "svg", "pdf")
BARS, BAR_WIDTH = 10, 40


@click.command("bench")
@options.mind_option("classic")
@options.actors_option
@options.seed_option
@click.option(
    "--positions", type=options.FILE, metavar="FILE", help="EPD, FEN lines or PGN.  [default: built in]"
)
@click.option(
    "--moves", type=click.IntRange(1), default=5, show_default=True, help="Decisions from each position."
)
@limit_options
@options.json_option
@click.option("--plot", type=options.FILE, metavar="FILE.png", help="Draw the times.")
@options.force_option
def command(
    mind: str,
    actors: str,
    seed: int,
    positions: Path | None,
    moves: int,
    movetime: float | None,
    depth: int | None,
    nodes: int | None,
    as_json: bool,
    plot: Path | None,
    force: bool,
) -> None:
    """Time the agents' decisions in running games, beside the classic rule in a plain loop.

    A mind that searches goes to depth 10, unless another limit is given.
    """
    image_format = None if plot is None else _image_format(plot)
    check_outputs(Output("--plot", plot), inputs=[positions, *MINDS.files_of(mind)], force=force)
    boards = _boards(positions or BUILT_IN_POSITIONS)
    limit = limit_from(movetime, depth, nodes) or DEFAULT_LIMIT

    began = time.perf_counter()
    with Engine(mind, actors=actors, seed=seed) as engine:
        engine.muster(boards[0])
        startup = time.perf_counter() - began
        samples = [
            each for board in track(boards, "Timing") for each in time_game(engine, board, moves, limit)
        ]

    reproducible = movetime is None and getattr(MINDS.make(mind), "threads", 1) == 1
    run = {"mind": engine.mind, "actors": actors, "positions": len(boards), "startup_seconds": startup}
    run |= figures(samples, reproducible=reproducible)
    if as_json:
        click.echo(json.dumps(run))
    else:
        _show(run, [sample.seconds for sample in samples])
    if plot is not None and image_format is not None:
        from agentchess.core.bench.chart import chart

        write_atomically(plot, chart(samples, _title(run), image_format))


def _image_format(plot: Path) -> str:
    if (suffix := plot.suffix.lower().removeprefix(".")) not in IMAGE_FORMATS:
        raise InputError(f"--plot needs a file that ends in .png, .svg or .pdf, not {plot.name!r}")
    return suffix


def _boards(path: Path) -> list[chess.Board]:
    boards = list(itertools.islice(read_positions(path), MOST_POSITIONS + 1))
    if len(boards) > MOST_POSITIONS:
        raise InputError(f"{path} has too many positions: the limit is {MOST_POSITIONS:,}")
    playable = [board for board in boards if any(board.legal_moves)]
    if not playable:
        raise InputError(f"no position in {path} has a legal move")
    if over := len(boards) - len(playable):
        click.echo(f"Left out for having no legal move: {over} of {len(boards)} positions.", err=True)
    return playable


def _title(run: dict[str, Any]) -> str:
    return printable(
        f"{run['mind']}, {run['actors']}: {run['decisions']} decisions from {run['positions']} positions"
    )


def _show(run: dict[str, Any], seconds: Sequence[float]) -> None:
    # A narrow terminal may wrap the lines, but Rich would cut the figures short.
    console = Console(highlight=False, markup=False, emoji=False, width=1000)
    console.print(_title(run), style="bold")

    table = _table("ms", "median", "p95", "max", "plain loop", "ratio", "messages")
    for name, part in [*run["stages"].items(), ("all", run)]:
        beside = _ms(part["plain_seconds"]["median"]), f"{part['ratio']:.2f}×", f"{part['messages']:.0f}"
        table.add_row(name, *map(_ms, part["seconds"].values()), *beside, style="bold" if part is run else "")
    table.add_section()
    for phase, spread in run["phases"].items():
        table.add_row(printable(f"phase: {phase}"), *map(_ms, spread.values()))
    console.print(table)

    for line in _histogram(seconds, "█" if console.encoding.startswith("utf") else "#"):
        console.print(line)
    console.print(f"\nStart-up, with the first muster: {_ms(run['startup_seconds'])} ms")
    if search := run["search"]:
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
