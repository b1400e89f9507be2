"""`agentchess match`: let two players meet, and measure the result."""

import json
from typing import Any

import click

from agentchess.cli.contest import GAMES, PLAYERS, Contest, Report, contest_options, notes
from agentchess.cli.scoreboard import faults_text, milliseconds, points_text
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.statistics import Score, Sprt
from agentchess.core.referee.tally import Tally

SPRT_GAMES = 100_000


@click.command("match", epilog=PLAYERS)
@click.argument("white")
@click.argument("black")
@click.option("--games", type=GAMES, metavar="N", help="Colours swap on each opening.  [default: 1]")
@click.option(
    "--sprt",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Stop once it is clear which of these WHITE's lead is nearer to.",
)
@contest_options
def command(
    white: str, black: str, games: int | None, sprt: tuple[float, float] | None, **options: Any
) -> None:
    """Let two players meet, and measure the result from the side of the first."""
    test = Sprt(*sprt) if sprt else None
    contest = Contest(games or (SPRT_GAMES if test else 1), **options)
    first, second = read_entrants([white, black], contest.actors)
    names = first.name, second.name

    def status(tally: Tally) -> str:
        score = tally.scores[names]
        return f"+{score.wins} ={score.draws} -{score.losses}" + (
            f"  LLR {test.llr(tally.evidence[names].score):.2f}" if test else ""
        )

    def stop_note(tally: Tally) -> str | None:
        """Why the test is over, if it is."""
        if test is None:
            return None
        if test.accepted(tally.evidence[names].score):
            return "the test stopped the match, so the Elo difference leans towards its verdict"
        if contest.is_exhausted(tally.evidence[names]) and tally.games % 2 == 0:
            return "the test was stopped, since the games only repeat themselves: give it more openings"
        return None

    def show(report: Report) -> None:
        if note := stop_note(report.tally):
            report.caveats.append(note)
        if contest.as_json:
            played = sorted(report.summaries, key=lambda game: game["number"])
            outcome = _outcome(report.tally, names, test) | report.shared_keys() | {"games": played}
            click.echo(json.dumps(outcome, indent=2))
        else:
            click.echo("\n".join(_lines(report.tally, names, test) + notes(report.caveats)))

    pair = first, second
    contest.run("match", pair, [pair], show, status=status, settled=lambda tally: bool(stop_note(tally)))


def _outcome(tally: Tally, names: tuple[str, str], test: Sprt | None) -> dict[str, Any]:
    score, counted = tally.scores[names], tally.evidence[names].score
    return {
        "players": [{"name": name} | tally.conduct[name].to_dict() for name in names],
        "wins": score.wins,
        "draws": score.draws,
        "losses": score.losses,
        "score": round(score.share, 4),
        "pairs": score.pairs,
        "elo": counted.elo().to_dict(),
        "sprt": test
        and {
            "elo0": test.elo0,
            "elo1": test.elo1,
            "llr": round(test.llr(counted), 3),
            "bounds": [round(-test.bound, 3), round(test.bound, 3)],
            "accepted": test.accepted(counted),
        },
    }


def _lines(tally: Tally, names: tuple[str, str], test: Sprt | None) -> list[str]:
    score, counted = tally.scores[names], tally.evidence[names].score
    lines = [
        "",
        f"{names[0]} - {names[1]}: {points_text(score.points)} - {points_text(score.games - score.points)} "
        f"(+{score.wins} ={score.draws} -{score.losses}), {score.share:.1%}",
    ]
    if score.games > 1:
        lines.append(f"Elo difference: {counted.elo()}")
        lines.append(f"Pairs with 0, 0.5, 1, 1.5 and 2 points: {', '.join(map(str, score.pairs))}")
    if test:
        lines.append(_sprt_line(test, counted))
    for name in names:
        conduct = tally.conduct[name].to_dict()
        parts = [f"faults: {faults_text(conduct['faults'])}"]
        if conduct["messages_per_move"]:
            parts.insert(0, f"{conduct['messages_per_move']:.0f} messages a move")
        if conduct["moves"]:
            mean, median = milliseconds(conduct["seconds_per_move"]), milliseconds(conduct["median_seconds"])
            parts.insert(0, f"{mean} a move (median {median})")
        lines.append(f"{name}: {', '.join(parts)}")
    return lines


def _sprt_line(test: Sprt, score: Score) -> str:
    verdicts = {
        "H0": f"H0 accepted: the difference is nearer to {test.elo0:g} than to {test.elo1:g}",
        "H1": f"H1 accepted: the difference is nearer to {test.elo1:g} than to {test.elo0:g}",
        None: "undecided",
    }
    bounds = f"{-test.bound:.2f} to {test.bound:.2f}"
    return f"SPRT: LLR {test.llr(score):.2f} ({bounds}), {verdicts[test.accepted(score)]}"
