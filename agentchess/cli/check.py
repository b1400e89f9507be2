"""`agentchess check`: find what is wrong with an agent, before it is handed in."""

from typing import Any

import click

from agentchess.cli.frontend import CAPS, Frontend
from agentchess.cli.options import Seconds, json_option
from agentchess.cli.reports import show
from agentchess.core.referee.classroom.check import CheckResult, check

MOST_GAMES = 10


def check_command(kind: type[Frontend]) -> click.Command:
    @click.command("check")
    @click.argument("player", metavar="FILE")
    @click.option("--games", type=click.IntRange(1, 10**6), metavar="N", help="[default: those of a pairing]")
    @click.option(
        "--max-plies",
        type=click.IntRange(1),
        default=kind.check_plies,
        show_default=True,
        metavar="N",
        help="Stop each game this long after the opening.",
    )
    @click.option(
        "--timeout", type=Seconds(), help=f"A longer move is a hang.  [default: {kind.class_timeout:g}]"
    )
    @click.option("--tc", metavar="[MOVES/]SECONDS[+INC]", help="A clock instead, such as 10+0.1.")
    @CAPS
    @kind.sides_option("as many as can play")
    @kind.game_options()
    @click.option("--seed", default=0, show_default=True, help="Decides the openings and the luck.")
    @json_option
    def command(**options: Any) -> int:
        """Load an agent's file or folder and let it play a little, under the caps of a class's tournament.

        The exit status is 0 if it passed, and 1 if it did not.
        """
        as_json = options["as_json"]
        show(result := run_check(kind, options, quiet=False), as_json)
        return 0 if result.passed else 1

    return command


def run_check(kind: type[Frontend], options: dict[str, Any], *, quiet: bool) -> CheckResult:
    frontend = kind.take(options | {"classroom": True})
    games = options["games"] or min(frontend.tournament_games(), MOST_GAMES)
    openings = frontend.contest_openings(games)
    return check(frontend.schedule(), options["player"], kind.sparring, games, openings, quiet=quiet)
