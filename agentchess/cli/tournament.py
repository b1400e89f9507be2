"""`agentchess tournament`: let several players meet, and rate them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import FILE, F, together
from agentchess.cli.reports import columns, milliseconds, points_text, run_and_report
from agentchess.core.referee import chart
from agentchess.core.referee.standings import Standing
from agentchess.core.referee.statistics import signed
from agentchess.core.referee.tally import faults_text
from agentchess.core.referee.tournament import Tournament
from agentchess.core.traces.figures.endings import kind_of

RESULTS = Path("tournament.jsonl")


def tournament_command(kind: type[Frontend]) -> click.Command:
    @click.command("tournament", epilog=kind.players_help)
    @click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
    @click.option(
        "--games",
        type=click.IntRange(1, 10**9),
        metavar="N",
        help="For each pairing.  [default: one on each side]",
    )
    @click.option("--gauntlet", is_flag=True, help="Only the pairings that the first player is in.")
    @click.option("--plot", type=FILE, metavar="FILE", help="Draw the ratings as PNG, SVG or PDF.")
    @kind.sides_option("as many as can play")
    @_points_option(kind)
    @kind.options()
    def command(
        players: tuple[str, ...], games: int | None, gauntlet: bool, plot: Path | None, **options: Any
    ) -> None:
        """Let several players meet, and rate them.

        The results are kept in tournament.jsonl, unless --results names another file.
        """
        options["results"] = options["results"] or RESULTS
        if kind.side_counts and not options["side_count"]:
            options["side_count"] = min(len(players), kind.side_counts[-1])
        scheme = options.pop("scheme", None)
        frontend = kind(**options)
        games = games or frontend.tournament_games()
        if plot is not None:
            kind_of(plot)  # A bad name is refused before the work.
        tournament = Tournament(
            frontend.schedule(),
            frontend.entrants(players),
            games,
            openings=frontend.contest_openings(games),
            venue=frontend.venue("tournament", plot),
            keep_summaries=frontend.as_json,
            gauntlet=gauntlet,
            scheme=scheme,
        )
        run_and_report(tournament, frontend, _lines)
        if plot is not None:  # Only at the end, or the picture would stand in the way of --resume.
            chart.plot(plot, *tournament.ratings(), tournament.tally.counted_games)

    return command


def _points_option(kind: type[Frontend]) -> Callable[[F], F]:
    if not (schemes := list(kind.rules.schemes)):
        return together()
    help = "Give points by this scheme.  [default: 1 for a win, 0.5 for a draw]"
    return click.option("--points", "scheme", type=click.Choice(schemes), help=help)


def _lines(tournament: Tournament) -> list[str]:
    anchor, table = tournament.standings()
    return [*_cross_table(tournament, table), "", *_ratings(anchor, table)]


def _cross_table(tournament: Tournament, table: Sequence[Standing]) -> list[str]:
    def points(standing: Standing, other: str) -> float:
        return (
            tournament.earned[standing.name][other] if tournament.scheme else standing.against[other].points
        )

    if tournament.scheme:
        table = sorted(table, key=lambda standing: -tournament.points(standing.name))
    rows = [["#", "Player", *(str(place) for place in range(1, len(table) + 1)), "Points", "Games"]]
    for place, standing in enumerate(table, 1):
        scores = {other: points(standing, other) for other in standing.against}
        cells = [points_text(scores[other.name]) if other.name in scores else "-" for other in table]
        rows.append(
            [str(place), standing.name, *cells, points_text(sum(scores.values())), str(standing.games)]
        )
    return columns(rows, left={1})


def _ratings(anchor: str, table: Sequence[Standing]) -> list[str]:
    rows = [["#", "Player", "Elo", "95% interval", "Score", "Time/move", "Median", "Messages/move", "Faults"]]
    for place, standing in enumerate(table, 1):
        (_, low, high), conduct = standing.elo, standing.conduct
        interval = "unbounded" if low is None or high is None else f"{signed(low)} to {signed(high)}"
        rows.append(
            [
                str(place),
                standing.name,
                standing.rating,
                "anchor" if standing.name == anchor else interval,
                f"{standing.points / standing.games:.1%}" if standing.games else "-",
                milliseconds(conduct["seconds_per_move"]),
                milliseconds(conduct["median_seconds"]),
                f"{conduct['messages_per_move']:.0f}" if conduct["messages_per_move"] else "-",
                faults_text(conduct["faults"]),
            ]
        )
    return columns(rows, left={1, 8})
