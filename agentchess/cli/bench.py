"""`agentchess GAME bench`: how long the agents take to decide."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.lineup import inputs_of, lineup_options, take_lineup
from agentchess.cli.options import FILE, force_option, json_option
from agentchess.cli.reports import Exports, csv_option
from agentchess.cli.timings import show_run
from agentchess.core.bench.games import benchmark
from agentchess.core.bench.result import BenchResult
from agentchess.core.bench.run import Run
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track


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
    @csv_option(BenchResult.tables)
    @force_option
    def command(as_json: bool, **options: Any) -> None:
        """Time the agents' decisions in running games, beside the same minds without actors."""
        exports = Exports.take(options, BenchResult.tables)
        exports.save(show_run(run_bench(kind, options, exports.outputs), as_json))

    return command


def run_bench(
    kind: type[Frontend], options: dict[str, Any], outputs: Sequence[Output] = (), *, quiet: bool = False
) -> Run:
    frontend, minds = take_lineup(kind, options)
    check_outputs(*outputs, inputs=inputs_of(frontend, minds), force=frontend.force)
    return benchmark(
        frontend.game(),
        minds,
        frontend.first_openings(options["games"]),
        options["moves"],
        actors=frontend.actors,
        seed=frontend.seed,
        track=iter if quiet else partial(track, label="Timing"),
    )
