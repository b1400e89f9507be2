"""`agentchess GAME bench`: how long the agents take to decide."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.lineup import inputs_of, lineup_options, take_lineup
from agentchess.cli.options import FILE, force_option, json_option
from agentchess.cli.timings import show_run
from agentchess.core.bench.games import benchmark
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track
from agentchess.core.traces.figures.endings import kind_of


def bench_command(kind: type[Frontend]) -> click.Command:
    @click.command("bench")
    @lineup_options(kind)
    @click.option(
        "--games", type=click.IntRange(1, 10_000), default=3, show_default=True, help="Games to play."
    )
    @click.option(
        "--moves",
        type=click.IntRange(1),
        default=500,
        show_default=True,
        help="Decisions of each game, at most.",
    )
    @json_option
    @click.option("--plot", type=FILE, metavar="FILE.png", help="Draw the times.")
    @force_option
    def command(games: int, moves: int, plot: Path | None, **options: Any) -> None:
        """Time the agents' decisions in running games, beside the same minds without actors."""
        frontend, minds = take_lineup(kind, options)
        if plot is not None:
            kind_of(plot)  # A bad name is refused before the work.
        check_outputs(Output("--plot", plot), inputs=inputs_of(frontend, minds), force=frontend.force)
        openings, timing = frontend.first_openings(games), partial(track, label="Timing")
        run = benchmark(
            frontend.game(), minds, openings, moves, actors=frontend.actors, seed=frontend.seed, track=timing
        )
        show_run(run, frontend.as_json, plot)

    return command
