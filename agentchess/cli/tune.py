"""`agentchess tune`: search for a mind's best options."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click
from click.core import ParameterSource
from rich.console import Console

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import FILE, F
from agentchess.cli.reports import Exports, csv_option, show
from agentchess.core.referee.reports.tuning import TuningResult
from agentchess.core.referee.tuning import heatmap
from agentchess.core.referee.tuning.search import Survey, Tuning
from agentchess.core.support.outputs import Output
from agentchess.core.support.progress import track
from agentchess.core.support.text import printable


def tune_command(kind: type[Frontend]) -> click.Command:
    @click.command("tune", epilog=kind.players_help)
    @click.argument("mind")
    @click.option(
        "--param",
        "params",
        multiple=True,
        required=True,
        metavar="NAME=LOW:HIGH",
        help="An option to search.",
    )
    @click.option(
        "--against",
        multiple=True,
        required=True,
        metavar="PLAYER",
        help="The opponent. Give it again for a field of them.",
    )
    @_count("--points", Tuning.points, 2, 25, "Values of each option in a grid.")
    @_count("--rounds", Tuning.rounds, 1, 12, "Grids, each half as wide as the last.")
    @_count("--games", Tuning.games, 2, 10_000, "Games for each cell.")
    @_count("--final-games", Tuning.final_games, 2, 100_000, "Fresh games for the winner.")
    @click.option("--plot", type=FILE, metavar="FILE", help="Save the heat maps as PNG, SVG or PDF.")
    @kind.sides_option("the mind and its field, or else the most")
    @csv_option(TuningResult.tables)
    @kind.options(tuning=True)
    def command(**options: Any) -> None:
        """Search for a mind's best options: a grid of matches, zoomed in on its best area.

        The winner is then measured on fresh games, and that is the figure to quote.
        """
        exports = Exports.take(options, TuningResult.tables)
        keep = any(name != "trials" for name, _ in exports.tables)
        tuning, frontend = plan_tuning(kind, options, exports.outputs, keep=keep)
        tuning.run(
            track,
            partial(_announce, tuning),
            lambda survey: None if frontend.as_json else _show(tuning, survey),
        )
        show(result := TuningResult(tuning), frontend.as_json)
        exports.save(result)

    return command


def plan_tuning(
    kind: type[Frontend], options: dict[str, Any], outputs: Sequence[Output] = (), *, keep: bool
) -> tuple[Tuning, Frontend]:
    """With `keep`, the games stay in memory, for the tables."""
    against = options["against"]
    if len(against) > 1 and len(against) + 1 in kind.side_counts:
        options["side_count"] = options["side_count"] or len(against) + 1
    frontend = kind.take(options)
    sides, source_of = len(frontend.game().sides), click.get_current_context().get_parameter_source
    for name in "games", "final_games":
        if source_of(name) is ParameterSource.DEFAULT:
            options[name] += -options[name] % sides  # Each opening is played from every side.
    (tuned,), field = frontend.entrants([options["mind"]]), frontend.entrants(against)
    sizes = {name: options[name] for name in ("points", "rounds", "games", "final_games")}
    venue = frontend.venue("tune", outputs)
    tuning = Tuning(
        frontend.schedule(), tuned, field, options["params"], venue=venue, keep_records=keep, **sizes
    )
    tuning.openings = frontend.tuning_openings(tuning.openings_needed)
    return tuning, frontend


def _count(name: str, default: int, low: int, high: int, help: str) -> Callable[[F], F]:
    return click.option(
        name, type=click.IntRange(low, high), default=default, show_default=True, metavar="N", help=help
    )


def _announce(tuning: Tuning, played: int) -> None:
    total = tuning.rounds * tuning.cells * tuning.games + tuning.final_games
    resumed = f"; {played} are played" if played else ""
    click.echo(f"Up to {total} games, in grids of {tuning.cells} cells{resumed}", err=True)


def _show(tuning: Tuning, survey: Survey) -> None:
    games = f"{tuning.games} games a cell"
    means = "; each map is a mean over the other options" if len(tuning.axes) > 2 else ""
    click.echo(f"Round {survey.number}: score in % against {tuning.against}, {games}{means}")
    for heat in heatmap.heat_maps(survey):
        Console(highlight=False).print(*heatmap.lines(heat), sep="\n", soft_wrap=True)
    best = printable(survey.grid.label(survey.best))
    click.echo(f"* {best} is best here, with {survey.shares[survey.best]:.1%}\n")
