"""`agentchess tournament`: let several players meet, and rate them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len

from agentchess.cli.contest import GAMES, PLAYERS, Contest, Report, contest_options, notes
from agentchess.cli.options import FILE
from agentchess.cli.scoreboard import faults_text, milliseconds, points_text
from agentchess.core.referee.entrant import NETWORK, read_entrants
from agentchess.core.referee.schedule import pairings
from agentchess.core.referee.standings import Standing, check_plot, plot, standings
from agentchess.core.referee.statistics import signed
from agentchess.core.support.errors import InputError

RESULTS = Path("tournament.jsonl")


@click.command("tournament", epilog=PLAYERS)
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--games", type=GAMES, default=2, metavar="N", help="For each pairing.  [default: 2]")
@click.option("--gauntlet", is_flag=True, help="The first player meets each other; they do not meet.")
@click.option("--plot", "picture", type=FILE, metavar="FILE", help="Draw the ratings as PNG, SVG or PDF.")
@contest_options
def command(
    players: tuple[str, ...], gauntlet: bool, picture: Path | None, results: Path | None, **options: Any
) -> None:
    """Let several players meet, and rate them.

    The results are kept in tournament.jsonl, unless --results names another file.
    """
    contest = Contest(results=results or RESULTS, **options)
    entrants = read_entrants(players, contest.actors)
    if len(entrants) < 2:
        raise InputError("a tournament needs at least two players")
    if any(entrant.kind == NETWORK for entrant in entrants):
        raise InputError("@network plays matches, not tournaments: both sides have to expect the same games")
    if picture is not None:
        check_plot(picture)

    names = [entrant.name for entrant in entrants]

    def show(report: Report) -> None:
        anchor, table = standings(names, report.tally)
        if contest.as_json:
            games = sorted(report.summaries, key=lambda game: (game["number"], game["white"], game["black"]))
            outcome = {"anchor": anchor, "players": [standing.to_dict() for standing in table]}
            click.echo(json.dumps(outcome | report.shared_keys() | {"games": games}, indent=2))
        else:
            click.echo(
                "\n".join(["", _cross_table(table), "", _ratings(anchor, table), *notes(report.caveats)])
            )

    pairs = pairings(entrants, gauntlet=gauntlet, games=contest.games)
    tally = contest.run("tournament", entrants, pairs, show, plot=picture)
    # Only at the end, or the picture would stand in the way of --resume.
    if picture is not None:
        plot(picture, *standings(names, tally), tally.counted_games)


def _cross_table(table: Sequence[Standing]) -> str:
    rows = [["#", "Player", *(str(place) for place in range(1, len(table) + 1)), "Points", "Games"]]
    for place, standing in enumerate(table, 1):
        scores = (standing.against.get(other.name) for other in table)
        cells = [points_text(score.points) if score else "-" for score in scores]
        rows.append([str(place), standing.name, *cells, points_text(standing.points), str(standing.games)])
    return _columns(rows, left={1})


def _ratings(anchor: str, table: Sequence[Standing]) -> str:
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
    return _columns(rows, left={1, 8})


def _columns(rows: list[list[str]], left: set[int]) -> str:
    """Plain text that no terminal's width cuts short."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index in left else gap + cell

    return "\n".join("  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows)
