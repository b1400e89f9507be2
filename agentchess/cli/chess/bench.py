"""`agentchess bench`: how long the agents take to decide."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import chess.engine
import click

from agentchess.chess.bench.timing import BUILT_IN_POSITIONS, DEFAULT_LIMIT, benchmark, playable_positions
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli import options
from agentchess.cli.reports import Exports, csv_option
from agentchess.cli.timings import show_run
from agentchess.core.bench.result import BenchResult
from agentchess.core.bench.run import Run
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track


@click.command("bench")
@options.team_options("classic")
@click.option(
    "--positions", type=options.FILE, metavar="FILE", help="EPD, FEN lines or PGN.  [default: built in]"
)
@click.option(
    "--moves", type=click.IntRange(1), default=5, show_default=True, help="Decisions from each position."
)
@options.limit_options
@options.json_option
@click.option("--plot", type=options.FILE, metavar="FILE.png", help="Draw the times.")
@csv_option(BenchResult.tables)
@options.force_option
def command(as_json: bool, **given: Any) -> None:
    """Time the agents' decisions in running games, beside the classic rule in a plain loop.

    A mind that searches goes to depth 10, unless another limit is given.
    """
    exports = Exports.take(given, BenchResult.tables)
    exports.save(show_run(run_bench(given, exports.outputs), as_json))


def run_bench(given: dict[str, Any], outputs: Sequence[Output] = (), *, quiet: bool = False) -> Run:
    mind, positions = given["mind"], given["positions"]
    check_outputs(*outputs, inputs=[positions, *MINDS.files_of(mind)], force=given["force"])
    limit = chess.engine.Limit(time=given["movetime"], depth=given["depth"], nodes=given["nodes"])
    return benchmark(
        mind,
        playable_positions(positions or BUILT_IN_POSITIONS),
        given["moves"],
        DEFAULT_LIMIT if limit == chess.engine.Limit() else limit,
        actors=given["actors"],
        seed=given["seed"],
        track=iter if quiet else partial(track, label="Timing"),
    )
