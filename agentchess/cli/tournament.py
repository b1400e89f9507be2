"""`agentchess tournament`: let several players meet, and rate them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import FILE, F, together
from agentchess.cli.reports import Exports, csv_option
from agentchess.cli.spectator import run_and_show
from agentchess.core.referee.classroom.logs import Logbook
from agentchess.core.referee.classroom.roll import is_folder, read_roll
from agentchess.core.referee.referee import check_files
from agentchess.core.referee.reports.contests import TournamentResult
from agentchess.core.referee.reports.layout import of_left_out
from agentchess.core.referee.tournament import Tournament
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import has_contents
from agentchess.core.support.outputs import Output
from agentchess.core.support.status import say
from agentchess.core.support.text import file_name, read_lines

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
    @click.option(
        "--logs", type=FILE, metavar="DIR", help="A log for each .py player.  [for a folder: tournament-logs]"
    )
    @kind.sides_option("as many as can play")
    @_points_option(kind)
    @csv_option(TournamentResult.tables)
    @kind.options()
    def command(**options: Any) -> None:
        """Let several players meet, and rate them.

        The results are kept in tournament.jsonl, unless --results names another file.

        A folder stands for all the agents in it: each .py file, and one in each subfolder. Each then gets a
        log, and the standings go to tournament.csv. A file that does not load is left out. Time and memory
        are capped, but this is no sandbox against malice: the files run with your rights.
        """
        options["results"] = results = options["results"] or RESULTS
        exports = Exports.take(options, TournamentResult.tables)
        outputs = exports.outputs
        if _has_folder(kind, options["players"]):
            options["logs"] = options["logs"] or results.parent / f"{results.stem}-logs"
            if all(name != "standings" for name, _ in exports.tables):
                marks = results.parent / f"{results.stem}.csv"
                exports = exports._replace(tables=[*exports.tables, ("standings", marks)])
                outputs = *outputs, Output("--csv", marks, _check_is_standings if options["resume"] else None)
        keep = any(name != "standings" for name, _ in exports.tables)
        contest, frontend = plan_tournament(kind, options, outputs, keep=keep)
        exports.save(run_and_show(contest, frontend.spectator(contest), TournamentResult, frontend.as_json))
        if contest.classroom:
            standings = next(path for name, path in exports.tables if name == "standings")
            logs = file_name(frontend.logs or "")
            say(f"The standings are in {file_name(standings)}, and the logs in {logs}")

    return command


def plan_tournament(
    kind: type[Frontend],
    options: dict[str, Any],
    outputs: Sequence[Output] = (),
    *,
    keep: bool,
    quiet: bool = False,
) -> tuple[Tournament, Frontend]:
    """With `keep`, the games stay in memory, for the tables."""
    players, counts, sides = options["players"], kind.side_counts, options.get("side_count")
    if counts and not sides:
        options["side_count"] = counts[0]  # For now, as it is not known yet how many will play.
    frontend = kind.take(options | {"classroom": _has_folder(kind, players)})
    game, venue = frontend.game(), frontend.venue("tournament", outputs)
    written = [venue.results, venue.trace, frontend.logs, *(each.path for each in outputs)]
    roll = read_roll(game, players, frontend.actors, [Path(each) for each in written if each])
    check_files(game, roll.entrants, venue)
    names = [each.name for each in roll.entrants if each.is_file] + [each.name for each in roll.left_out]
    if logs := frontend.logs and Logbook(frontend.logs, filter(None, names)):
        logs.check(resume=venue.resume, force=venue.force)

    first = roll.entrants[:1]
    begun = venue.results if venue.resume and venue.results and has_contents(venue.results) else None
    roll.vet(game, frontend.schedule().conditions.caps, begun=begun, quiet=quiet)
    if options["gauntlet"] and first != roll.entrants[:1] and first[0] in roll.vetted:
        raise InputError(roll.vetted[first[0]].refusal)
    roll.require(len(game.sides))
    for line in () if quiet else of_left_out(roll.left_out):
        say(line)

    if counts and not sides:
        frontend = replace(frontend, side_count=min(len(roll.entrants), counts[-1]))
    frontend.check_entrants(roll.entrants)
    games = options["games"] or frontend.tournament_games()
    tournament = Tournament(
        frontend.schedule(),
        roll.entrants,
        games,
        openings=frontend.contest_openings(games),
        venue=replace(venue, vetted=roll.vetted, left_out=tuple(roll.left_out)),
        roll=roll,
        logs=logs or None,
        keep_summaries=keep or frontend.as_json,
        keep_records=keep,
        gauntlet=options["gauntlet"],
        scheme=options.get("scheme"),
    )
    return tournament, frontend


def _has_folder(kind: type[Frontend], players: Sequence[str]) -> bool:
    return any(is_folder(kind.rules.minds, each) for each in players)


def _check_is_standings(path: Path) -> None:
    if not next(read_lines(path), "").startswith("rank,player,"):
        raise InputError(f"{file_name(path)} is not a table of standings")


def _points_option(kind: type[Frontend]) -> Callable[[F], F]:
    if not (schemes := list(kind.rules.schemes)):
        return together()
    help = "Give points by this scheme.  [default: 1 for a win, 0.5 for a draw]"
    return click.option("--points", "scheme", type=click.Choice(schemes), help=help)
