"""`agentchess solve`: how many positions of a test suite a mind gets right."""

import itertools
import json
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import chess
import click

from agentchess.cli import options
from agentchess.cli.progress import track
from agentchess.engine import Decision, Engine
from agentchess.errors import InputError, InputWarning
from agentchess.formats.epd import Position, read_epd
from agentchess.formats.text import file_name, printable

MOST_POSITIONS = 100_000


class Problem(NamedTuple):
    name: str
    board: chess.Board
    best: list[chess.Move]
    avoid: list[chess.Move]
    mate: int | None

    def is_solved_by(self, decision: Decision) -> bool:
        choice = decision.choice
        if choice is None or choice.move in self.avoid:
            return False
        if self.mate is None:
            return not self.best or choice.move in self.best
        if choice.depth is None:  # A mind that does not search announces no mates.
            return choice.move in self.best or self.board.gives_checkmate(choice.move)
        return choice.mate is not None and 0 < choice.mate <= self.mate

    @property
    def wanted(self) -> str:
        best, avoid = (" or ".join(map(self.board.san, moves)) for moves in (self.best, self.avoid))
        mate = f"mate in {self.mate}" if self.mate else ""
        return ", ".join(filter(None, [best, avoid and f"not {avoid}", mate]))


@click.command("solve")
@click.argument("file", type=options.FILE)
@options.mind_option("lookahead")
@options.actors_option
@options.seed_option
@options.limit_options
@options.json_option
def command(
    file: Path,
    mind: str,
    actors: str,
    seed: int,
    movetime: float | None,
    depth: int | None,
    nodes: int | None,
    as_json: bool,
) -> None:
    """Score a mind on a test suite in EPD, and list the positions that it misses.

    The move must be one of a position's `bm` and none of its `am`. Where there is a `dm`, a mind that
    searches must instead announce a mate that short or shorter, by any move. With no limit,
    lookahead takes a second for each position.
    """
    problems = _problems(file)
    limit = options.limit_from(movetime, depth, nodes)
    results = []
    with Engine(mind, actors=actors, seed=seed) as engine:
        try:
            for problem in track(problems, "Solving"):
                engine.new_game()
                engine.muster(problem.board)
                results.append(_result(problem, engine.decide(problem.board, limit)))
        finally:
            # What was done before an interruption is still worth having.
            if results:
                _show(engine.mind, results, len(problems), as_json)


def _problems(file: Path) -> list[Problem]:
    name = file_name(file)
    positions = list(itertools.islice(read_epd(file), MOST_POSITIONS + 1))
    if len(positions) > MOST_POSITIONS:
        raise InputError(f"{name} has too many positions: the limit is {MOST_POSITIONS:,}")
    problems = [problem for position in positions if (problem := _problem(position))]
    if not problems:
        raise InputError(f"no position in {name} has a move to find: give each a bm, am or dm")
    if skipped := len(positions) - len(problems):
        remark = f"{name}: left out {skipped} of {len(positions)} positions, which have no move to find"
        warnings.warn(remark, InputWarning, stacklevel=1)
    return problems


def _problem(position: Position) -> Problem | None:
    board, operations, line = position
    best, avoid, mate = operations.get("bm", []), operations.get("am", []), operations.get("dm", 0)
    if not (best or avoid or mate > 0) or not any(board.legal_moves):
        return None
    return Problem(operations.get("id") or f"line {line}", board, best, avoid, mate if mate > 0 else None)


def _result(problem: Problem, decision: Decision) -> dict[str, Any]:
    choice = decision.choice
    assert choice is not None
    return {
        "id": problem.name,
        "fen": problem.board.fen(),
        "solved": problem.is_solved_by(decision),
        "wanted": problem.wanted,
        "move": choice.move.uci(),
        "san": problem.board.san(choice.move),
        "score": choice.score if choice.exact else None,
        "mate": choice.mate,
        "depth": choice.depth,
        "nodes": decision.effort.nodes,
        "seconds": round(decision.seconds, 6),
    }


def _show(mind: str, results: list[dict[str, Any]], planned: int, as_json: bool) -> None:
    solved, tried = sum(result["solved"] for result in results), len(results)
    seconds = round(sum(result["seconds"] for result in results), 6)
    if as_json:
        summary = {"mind": mind, "solved": solved, "tried": tried, "total": planned, "seconds": seconds}
        click.echo(json.dumps(summary | {"positions": results}))
        return
    for result in results:
        if not result["solved"]:
            mate = f" (mate in {result['mate']})" if (result["mate"] or 0) > 0 else ""
            click.echo(printable(f"{result['id']}: played {result['san']}{mate}, wanted {result['wanted']}"))
    untried = f"; {planned - tried} were not tried" if tried < planned else ""
    click.echo(
        printable(f"{mind} solved {solved} of {tried} ({solved / tried:.1%}) in {seconds:.1f} s{untried}")
    )
