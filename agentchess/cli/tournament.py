"""`agentchess tournament`: let several players meet, and rate them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import FILE, F, together
from agentchess.cli.reports import Exports, csv_option
from agentchess.cli.spectator import run_and_show
from agentchess.core.referee.reports.contests import TournamentResult
from agentchess.core.referee.tournament import Tournament
from agentchess.core.support.outputs import Output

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
    @csv_option(TournamentResult.tables)
    @kind.options()
    def command(**options: Any) -> None:
        """Let several players meet, and rate them.

        The results are kept in tournament.jsonl, unless --results names another file.
        """
        options["results"] = options["results"] or RESULTS
        exports = Exports.take(options, TournamentResult.tables)
        keep = any(name != "standings" for name, _ in exports.tables)
        contest, frontend = plan_tournament(kind, options, exports.outputs, keep=keep)
        exports.save(run_and_show(contest, frontend.spectator(contest), TournamentResult, frontend.as_json))

    return command


def plan_tournament(
    kind: type[Frontend], options: dict[str, Any], outputs: Sequence[Output] = (), *, keep: bool
) -> tuple[Tournament, Frontend]:
    """With `keep`, the games stay in memory, for the tables."""
    players = options["players"]
    if kind.side_counts and not options["side_count"]:
        options["side_count"] = min(len(players), kind.side_counts[-1])
    frontend = kind.take(options)
    games = options["games"] or frontend.tournament_games()
    tournament = Tournament(
        frontend.schedule(),
        frontend.entrants(players),
        games,
        openings=frontend.contest_openings(games),
        venue=frontend.venue("tournament", outputs),
        keep_summaries=keep or frontend.as_json,
        keep_records=keep,
        gauntlet=options["gauntlet"],
        scheme=options.get("scheme"),
    )
    return tournament, frontend


def _points_option(kind: type[Frontend]) -> Callable[[F], F]:
    if not (schemes := list(kind.rules.schemes)):
        return together()
    help = "Give points by this scheme.  [default: 1 for a win, 0.5 for a draw]"
    return click.option("--points", "scheme", type=click.Choice(schemes), help=help)
