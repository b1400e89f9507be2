"""`agentchess solve`: how many problems of a file a mind gets right."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import chess
import chess.engine
import click

from agentchess.chess.engine import Decision, Engine
from agentchess.chess.formats.problems import MOST_PROBLEMS, Problem, read_problems
from agentchess.cli import options
from agentchess.cli.chess.options import limit_from, limit_options
from agentchess.core.support.progress import track
from agentchess.core.support.text import printable

RATING_BAND = 200

Result = dict[str, Any]


@click.command("solve")
@click.argument("file", type=options.FILE)
@click.option(
    "--first", type=click.IntRange(1, MOST_PROBLEMS), metavar="N", help="Take only the first N positions."
)
@options.mind_option("lookahead")
@options.actors_option
@options.seed_option
@limit_options
@options.json_option
def command(
    file: Path,
    first: int | None,
    mind: str,
    actors: str,
    seed: int,
    movetime: float | None,
    depth: int | None,
    nodes: int | None,
    as_json: bool,
) -> None:
    """Score a mind on a file of problems, and list those that it misses.

    FILE is a test suite in EPD, problems in PGN, or Lichess's puzzles in CSV, and may be compressed.
    In EPD, the move must be one of a position's `bm` and none of its `am`; where there is a `dm`, a mind
    that searches must instead announce a mate that short or shorter. In PGN, the first move of the solution
    must be found, and in a puzzle all of them. With no limit, lookahead takes a second for each move.
    """
    problems = read_problems(file, first)
    limit = limit_from(movetime, depth, nodes)
    results = []
    with Engine(mind, actors=actors, seed=seed) as engine:
        try:
            for problem in track(problems, "Solving"):
                results.append(_attempt(engine, problem, limit))
        finally:
            # What was done before an interruption is still worth having.
            if results:
                _show(engine.mind, results, len(problems), as_json)


def _attempt(engine: Engine, problem: Problem, limit: chess.engine.Limit | None) -> Result:
    """The result for the problem's last move, or for the first that is missed."""
    engine.new_game()
    engine.muster(problem.board)
    nodes, seconds = 0, 0.0
    while True:
        decision = engine.decide(problem.board, limit)
        result = _result(problem, decision)
        nodes, seconds = nodes + decision.effort.nodes, seconds + decision.seconds
        board = problem.board.copy()
        board.push_uci(result["move"])
        if not result["solved"] or not problem.sequel or board.is_checkmate():
            return result | {"nodes": nodes, "seconds": round(seconds, 6)}
        reply, best, *sequel = problem.sequel
        board.push(reply)
        problem = problem._replace(board=board, best=[best], sequel=sequel)


def _is_solved(problem: Problem, decision: Decision) -> bool:
    choice = decision.choice
    if choice is None or choice.move in problem.avoid:
        return False
    mate = 1 if problem.board.gives_checkmate(choice.move) else choice.mate or 0
    if problem.mate is None:
        return not problem.best or choice.move in problem.best or 0 < mate <= (problem.or_mate or 0)
    if choice.depth is None:  # A mind that does not search announces no mates.
        return choice.move in problem.best or problem.board.gives_checkmate(choice.move)
    return 0 < mate <= problem.mate


def _wanted(problem: Problem) -> str:
    best, avoid = (" or ".join(map(problem.board.san, moves)) for moves in (problem.best, problem.avoid))
    mate = f"mate in {problem.mate}" if problem.mate else ""
    return ", ".join(filter(None, [best, avoid and f"not {avoid}", mate]))


def _result(problem: Problem, decision: Decision) -> Result:
    choice = decision.choice
    assert choice is not None
    return {
        "id": problem.name,
        "fen": problem.board.fen(),
        "solved": _is_solved(problem, decision),
        "wanted": _wanted(problem),
        "move": choice.move.uci(),
        "san": problem.board.san(choice.move),
        "score": choice.score if choice.exact else None,
        "mate": choice.mate,
        "depth": choice.depth,
        "rating": problem.rating,
        "themes": list(problem.themes),
    }


def _shares(results: list[Result]) -> dict[str, dict[str, dict[str, float]]]:
    """How many puzzles were solved in each band of ratings, and with each theme."""
    bands, themes = defaultdict(list), defaultdict(list)
    for result in results:
        if result["rating"] is not None:
            bands[result["rating"] // RATING_BAND * RATING_BAND].append(result["solved"])
        for theme in result["themes"]:
            themes[theme].append(result["solved"])

    def share(outcomes: list[bool]) -> dict[str, float]:
        return {"solved": sum(outcomes), "tried": len(outcomes), "share": sum(outcomes) / len(outcomes)}

    return {
        "by_rating": {f"{low}-{low + RATING_BAND - 1}": share(bands[low]) for low in sorted(bands)},
        "by_theme": {theme: share(themes[theme]) for theme in sorted(themes)},
    }


def _print_shares(title: str, shares: dict[str, dict[str, float]]) -> None:
    width = max(map(len, [title, *shares]))
    click.echo(f"{title:<{width}}  Solved   Tried   Share")
    for name, each in shares.items():
        click.echo(printable(f"{name:<{width}}{each['solved']:>8}{each['tried']:>8}{each['share']:>8.1%}"))


def _show(mind: str, results: list[Result], planned: int, as_json: bool) -> None:
    solved, tried = sum(result["solved"] for result in results), len(results)
    seconds = round(sum(result["seconds"] for result in results), 6)
    if as_json:
        summary = {"mind": mind, "solved": solved, "tried": tried, "total": planned, "seconds": seconds}
        click.echo(json.dumps(summary | _shares(results) | {"positions": results}))
        return
    for result in results:
        if not result["solved"]:
            mate = f" (mate in {result['mate']})" if (result["mate"] or 0) > 0 else ""
            click.echo(printable(f"{result['id']}: played {result['san']}{mate}, wanted {result['wanted']}"))
    for title, shares in zip(("Rating", "Theme"), _shares(results).values(), strict=True):
        if shares:
            click.echo()
            _print_shares(title, shares)
    untried = f"; {planned - tried} were not tried" if tried < planned else ""
    click.echo(
        printable(f"{mind} solved {solved} of {tried} ({solved / tried:.1%}) in {seconds:.1f} s{untried}")
    )
