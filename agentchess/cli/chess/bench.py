"""`agentchess bench`: how long the agents take to decide."""

from functools import partial
from pathlib import Path

import chess.engine
import click

from agentchess.chess.bench.timing import BUILT_IN_POSITIONS, DEFAULT_LIMIT, benchmark, playable_positions
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli import options
from agentchess.cli.chess.options import limit_option
from agentchess.cli.timings import show_run
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track
from agentchess.core.traces.figures.endings import kind_of


@click.command("bench")
@options.team_options("classic")
@click.option(
    "--positions", type=options.FILE, metavar="FILE", help="EPD, FEN lines or PGN.  [default: built in]"
)
@click.option(
    "--moves", type=click.IntRange(1), default=5, show_default=True, help="Decisions from each position."
)
@limit_option
@options.json_option
@click.option("--plot", type=options.FILE, metavar="FILE.png", help="Draw the times.")
@options.force_option
def command(
    mind: str,
    actors: str,
    seed: int,
    positions: Path | None,
    moves: int,
    limit: chess.engine.Limit | None,
    as_json: bool,
    plot: Path | None,
    force: bool,
) -> None:
    """Time the agents' decisions in running games, beside the classic rule in a plain loop.

    A mind that searches goes to depth 10, unless another limit is given.
    """
    if plot is not None:
        kind_of(plot)  # A bad name is refused before the work.
    check_outputs(Output("--plot", plot), inputs=[positions, *MINDS.files_of(mind)], force=force)
    boards = playable_positions(positions or BUILT_IN_POSITIONS)
    limit = limit or DEFAULT_LIMIT
    run = benchmark(
        mind, boards, moves, limit, actors=actors, seed=seed, track=partial(track, label="Timing")
    )
    show_run(run, as_json, plot)
