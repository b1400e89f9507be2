"""`agentchess solve`: how many problems of a file a mind gets right."""

import json
from pathlib import Path
from typing import Any

import chess.engine
import click

from agentchess.chess.engine import Engine
from agentchess.chess.formats.problems import MOST_PROBLEMS, read_problems
from agentchess.chess.solving import scorecard, solve
from agentchess.cli import options
from agentchess.cli.chess.options import limit_option
from agentchess.core.support.progress import track
from agentchess.core.support.text import printable


@click.command("solve")
@click.argument("file", type=options.FILE)
@click.option(
    "--first", type=click.IntRange(1, MOST_PROBLEMS), metavar="N", help="Take only the first N positions."
)
@options.team_options("lookahead")
@limit_option
@options.json_option
def command(
    file: Path,
    first: int | None,
    mind: str,
    actors: str,
    seed: int,
    limit: chess.engine.Limit | None,
    as_json: bool,
) -> None:
    """Score a mind on a file of problems, and list those that it misses.

    FILE is a test suite in EPD, problems in PGN, or Lichess's puzzles in CSV, and may be compressed.
    In EPD, the move must be one of a position's `bm` and none of its `am`; where there is a `dm`, a mind
    that searches must instead announce a mate that short or shorter. In PGN, the first move of the solution
    must be found, and in a puzzle all of them. With no limit, lookahead takes a second for each move.
    """
    problems = read_problems(file, first)
    attempts = []
    with Engine(mind, actors=actors, seed=seed) as engine:
        try:
            for problem in track(problems, "Solving"):
                attempts.append(solve(engine, problem, limit))
        finally:  # What was done before an interruption is still worth having.
            card = scorecard(engine.mind, attempts, len(problems))
            if attempts and as_json:
                click.echo(json.dumps(card))
            elif attempts:
                _print(card)


def _print(card: dict[str, Any]) -> None:
    for each in card["positions"]:
        if not each["solved"]:
            mate = f" (mate in {each['mate']})" if (each["mate"] or 0) > 0 else ""
            click.echo(printable(f"{each['id']}: played {each['san']}{mate}, wanted {each['wanted']}"))
    for title, shares in ("Rating", card["by_rating"]), ("Theme", card["by_theme"]):
        if shares:
            click.echo()
            _print_shares(title, shares)
    solved, tried, total = card["solved"], card["tried"], card["total"]
    score = f"solved {solved} of {tried} ({solved / tried:.1%}) in {card['seconds']:.1f} s"
    untried = f"; {total - tried} were not tried" if tried < total else ""
    click.echo(printable(f"{card['mind']} {score}{untried}"))


def _print_shares(title: str, shares: dict[str, dict[str, float]]) -> None:
    width = max(map(len, [title, *shares]))
    click.echo(f"{title:<{width}}  Solved   Tried   Share")
    for name, each in shares.items():
        click.echo(printable(f"{name:<{width}}{each['solved']:>8}{each['tried']:>8}{each['share']:>8.1%}"))
