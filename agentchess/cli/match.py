"""`agentchess match`: let two players meet, and measure the result."""

from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.reports import milliseconds, points_text, run_and_report
from agentchess.core.referee.match import Match
from agentchess.core.referee.statistics import Score, Sprt
from agentchess.core.referee.tally import faults_text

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
    @kind.options()
    def command(
        players: tuple[str, ...], games: int | None, sprt: tuple[float, float] | None, **options: Any
    ) -> None:
        """Let a player for each side meet, and measure the result as the first of them sees it."""
        frontend, games = kind(side_count=len(players), **options), games or (SPRT_GAMES if sprt else 1)
        match = Match(
            frontend.schedule(),
            frontend.entrants(players),
            games,
            openings=frontend.contest_openings(games),
            venue=frontend.venue("match"),
            keep_summaries=frontend.as_json,
            sprt=sprt and Sprt(*sprt),
        )
        run_and_report(match, frontend, _lines)

    return command


def _lines(match: Match) -> list[str]:
    score, counted = match.score, match.evidence.score
    lines = [
        f"{' - '.join(match.names)}: {points_text(score.points)} - {points_text(score.games - score.points)} "
        f"(+{score.wins} ={score.draws} -{score.losses}), {score.share:.1%}",
    ]
    if score.games > 1:
        lines.append(f"Elo difference: {counted.elo()}")
        lines.append(f"Pairs with 0, 0.5, 1, 1.5 and 2 points: {', '.join(map(str, score.pairs))}")
    if match.sprt:
        lines.append(_sprt_line(match.sprt, counted))
    for conduct in match.placings():
        parts = [f"faults: {faults_text(conduct['faults'])}"]
        if conduct["messages_per_move"]:
            parts.insert(0, f"{conduct['messages_per_move']:.0f} messages a move")
        if conduct["moves"]:
            mean, median = milliseconds(conduct["seconds_per_move"]), milliseconds(conduct["median_seconds"])
            parts.insert(0, f"{mean} a move (median {median})")
        lines.append(f"{conduct['name']}: {', '.join(parts)}")
    return lines


def _sprt_line(test: Sprt, score: Score) -> str:
    verdicts = {
        "H0": f"H0 accepted: the difference is nearer to {test.elo0:g} than to {test.elo1:g}",
        "H1": f"H1 accepted: the difference is nearer to {test.elo1:g} than to {test.elo0:g}",
        None: "undecided",
    }
    bounds = f"{-test.bound:.2f} to {test.bound:.2f}"
    return f"SPRT: LLR {test.llr(score):.2f} ({bounds}), {verdicts[test.accepted(score)]}"
