"""`agentchess tournament`: let several players meet, and rate them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import FILE
from agentchess.cli.reports import columns, milliseconds, points_text, run_and_report
from agentchess.core.referee import chart
from agentchess.core.referee.standings import Standing
from agentchess.core.referee.statistics import signed
from agentchess.core.referee.tally import faults_text
from agentchess.core.referee.tournament import Tournament
from agentchess.core.support.errors import InputError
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
    @click.option("--gauntlet", is_flag=True, help="The first player meets each other; they do not meet.")
    @click.option("--plot", type=FILE, metavar="FILE", help="Draw the ratings as PNG, SVG or PDF.")
    @kind.options()
    def command(
        players: tuple[str, ...], games: int | None, gauntlet: bool, plot: Path | None, **options: Any
    ) -> None:
        """Let several players meet, and rate them.

        The results are kept in tournament.jsonl, unless --results names another file.
        """
        options["results"] = options["results"] or RESULTS
        frontend = kind(**options)
        sides = len(frontend.game().sides)
        if plot is not None:
            kind_of(plot)  # A bad name is refused before the work.
            if sides != 2:
                raise InputError("--plot draws ratings, which are for games of two sides")
        tournament = Tournament(
            frontend.schedule(),
            frontend.entrants(players),
            games or sides,
            openings=frontend.contest_openings(games or sides),
            venue=frontend.venue("tournament", plot),
            keep_summaries=frontend.as_json,
            gauntlet=gauntlet,
        )
        run_and_report(tournament, frontend, _lines)
        if plot is not None:  # Only at the end, or the picture would stand in the way of --resume.
            chart.plot(plot, *tournament.standings(), tournament.tally.counted_games)

    return command


def _lines(tournament: Tournament) -> list[str]:
    anchor, table = tournament.standings()
    return [*_cross_table(table), "", *_ratings(anchor, table)]


def _cross_table(table: Sequence[Standing]) -> list[str]:
    rows = [["#", "Player", *(str(place) for place in range(1, len(table) + 1)), "Points", "Games"]]
    for place, standing in enumerate(table, 1):
        scores = (standing.against.get(other.name) for other in table)
        cells = [points_text(score.points) if score else "-" for score in scores]
        rows.append([str(place), standing.name, *cells, points_text(standing.points), str(standing.games)])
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
