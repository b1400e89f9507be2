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
from agentchess.core.referee.results import read_header
from agentchess.core.referee.tournament import Tournament
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import has_contents
from agentchess.core.support.outputs import Output
from agentchess.core.support.status import say
from agentchess.core.support.table import Table
from agentchess.core.support.text import file_name

RESULTS = Path("tournament.jsonl")
MOST_LOAD_SECONDS = 60.0
"""All the other players wait for a file that never loads."""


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
        outputs, marks, force = exports.outputs, None, options["force"]
        if _has_folder(kind, options["players"]):
            options["logs"] = options["logs"] or results.parent / f"{results.stem}-logs"
            if all(name != "standings" for name, _ in exports.tables):
                marks = results.parent / f"{results.stem}.csv"
                # On resuming it may exist, and `_save_marks` then keeps it.
                outputs = *outputs, Output("--csv", marks, (lambda path: None) if options["resume"] else None)
        keep = any(name != "standings" for name, _ in exports.tables)
        contest, frontend = plan_tournament(kind, options, outputs, keep=keep)
        result = run_and_show(contest, frontend.spectator(contest), TournamentResult, frontend.as_json)
        exports.save(result)
        if contest.classroom:
            if marks is None or _save_marks(result.standings, marks, force):
                say(f"The standings are in {file_name(marks or dict(exports.tables)['standings'])}")
            say(f"The logs are in {file_name(frontend.logs or '')}")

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
    if not (classroom := _has_folder(kind, players)) and options["load_timeout"] is None:
        options["load_timeout"] = min(kind.rules.minds.load_seconds, MOST_LOAD_SECONDS)
    frontend = kind.take(options | {"classroom": classroom})
    game, venue = frontend.game(), frontend.venue("tournament", outputs)
    written = [venue.results, venue.trace, frontend.logs, *(each.path for each in outputs)]
    roll = read_roll(game, players, frontend.actors, [Path(each) for each in written if each])
    check_files(game, roll.entrants, venue)
    names = [each.name for each in roll.entrants if each.is_file] + [each.name for each in roll.left_out]
    if logs := frontend.logs and Logbook(frontend.logs, filter(None, names)):
        logs.check(resume=venue.resume, force=venue.force)

    first = roll.entrants[:1]
    begun = venue.results if venue.resume and venue.results and has_contents(venue.results) else None
    roll.vet(game, frontend.caps(), begun=begun, quiet=quiet)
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
        venue=replace(venue, vetted=roll.vetted),
        roll=roll,
        logs=logs or None,
        keep_summaries=keep or frontend.as_json,
        keep_records=keep,
        gauntlet=options["gauntlet"],
        scheme=options.get("scheme") or (read_header(begun).scheme if begun else None),
    )
    return tournament, frontend


def _has_folder(kind: type[Frontend], players: Sequence[str]) -> bool:
    return any(is_folder(kind.rules.minds, each) for each in players)


def _save_marks(standings: Table, path: Path, force: bool) -> bool:
    """A resumed tournament may find its table there, to which the teacher may have added."""
    if force or not has_contents(path):
        standings.to_csv(path, force=True)
    elif path.read_bytes().splitlines() != "".join(standings.csv_lines()).encode().splitlines():
        say(f"{file_name(path)} differs from these standings, and is kept: add --force to replace it")
        return False
    return True


def _points_option(kind: type[Frontend]) -> Callable[[F], F]:
    if not (schemes := list(kind.rules.schemes)):
        return together()
    help = "Give points by this scheme.  [default: 1 for a win, 0.5 for a draw]"
    return click.option("--points", "scheme", type=click.Choice(schemes), help=help)
