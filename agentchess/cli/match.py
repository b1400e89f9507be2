"""`agentchess match`: let two players meet, and measure the result."""

from collections.abc import Sequence
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.reports import Exports, csv_option
from agentchess.cli.spectator import run_and_show
from agentchess.core.referee.match import Match
from agentchess.core.referee.reports.contests import MatchResult
from agentchess.core.referee.statistics import Sprt
from agentchess.core.support.outputs import Output

SPRT_GAMES = 100_000


def match_command(kind: type[Frontend]) -> click.Command:
    @click.command("match", epilog=kind.players_help)
    @click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
    @click.option(
        "--games",
        type=click.IntRange(1, 10**9),
        metavar="N",
        help="Sides change on each opening.  [default: 1]",
    )
    @click.option(
        "--sprt",
        type=(float, float),
        metavar="ELO0 ELO1",
        help="Stop once it is clear which of these the first player's lead is nearer to.",
    )
    @csv_option(MatchResult.tables)
    @kind.options()
    def command(**options: Any) -> None:
        """Let a player for each side meet, and measure the result as the first of them sees it."""
        exports = Exports.take(options, MatchResult.tables)
        match, frontend = plan_match(kind, options, exports.outputs, keep=bool(exports.tables))
        exports.save(run_and_show(match, frontend.spectator(match), MatchResult, frontend.as_json))

    return command


def plan_match(
    kind: type[Frontend], options: dict[str, Any], outputs: Sequence[Output] = (), *, keep: bool
) -> tuple[Match, Frontend]:
    """With `keep`, the games stay in memory, for the tables."""
    players, sprt = options["players"], options["sprt"]
    frontend = kind.take(options | {"side_count": len(players)})
    games = options["games"] or (SPRT_GAMES if sprt else 1)
    match = Match(
        frontend.schedule(),
        frontend.entrants(players),
        games,
        openings=frontend.contest_openings(games),
        venue=frontend.venue("match", outputs),
        keep_summaries=keep or frontend.as_json,
        keep_records=keep,
        sprt=sprt and Sprt(*sprt),
    )
    return match, frontend
