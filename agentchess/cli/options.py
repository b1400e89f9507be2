"""The options that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import chess
import chess.engine
import click

from agentchess.chess.formats.fen import check_position, read_fen
from agentchess.core.actors.system import KINDS
from agentchess.core.support.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(path_type=Path)


class Seconds(click.FloatRange):
    """A finite span of time."""

    name = "seconds"

    def __init__(self, *, zero: bool = False) -> None:
        super().__init__(min=0, min_open=not zero)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if not math.isfinite(seconds) or seconds > 1e8:
            self.fail(f"{value} is not a usable number of seconds.", param, ctx)
        return seconds


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def mind_option(default: str = "classic") -> Callable[[F], F]:
    help = "NAME or NAME:key=value,… (see `agentchess minds`)."
    return click.option("--mind", default=default, show_default=True, metavar="MIND", help=help)


def actors_option(command: F) -> F:
    help = "All agents in this process, or a process for each."
    option = click.option(
        "--actors", type=click.Choice(KINDS), default="inline", show_default=True, help=help
    )
    return option(command)


def seed_option(command: F) -> F:
    return click.option("--seed", default=0, show_default=True, help="Orders moves of equal score.")(command)


def json_option(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")(command)


def force_option(command: F) -> F:
    return click.option("--force", is_flag=True, help="Replace an output file that exists.")(command)


def position_options(command: F) -> F:
    """Adds `fen`, `pgn` and `game`, for `position_from`."""
    return together(
        click.option("--fen", metavar="FEN", help="The position.  [default: the start position]"),
        click.option("--pgn", type=FILE, metavar="FILE", help="Take the position at the end of a game."),
        click.option(
            "--game", type=click.IntRange(1), metavar="N", help="Which game of --pgn.  [default: 1]"
        ),
    )(command)


def position_from(fen: str | None, pgn: Path | None, game: int | None) -> chess.Board:
    if fen is not None and pgn is not None:
        raise InputError("give either --fen or --pgn, not both")
    if pgn is None:
        if game is not None:
            raise InputError("--game needs --pgn")
        return chess.Board() if fen is None else read_fen(fen)
    from agentchess.chess.formats.pgn import read_game

    board = read_game(pgn, game or 1).end().board()
    check_position(board)
    return board


def limit_options(command: F) -> F:
    """Adds `movetime`, `depth` and `nodes`, for `limit_from`."""
    return together(
        click.option("--movetime", type=Seconds(), help="Seconds for each move of a searching mind."),
        click.option("--depth", type=click.IntRange(1), metavar="N", help="Search to this depth."),
        click.option(
            "--nodes", type=click.IntRange(1, 2**62), metavar="N", help="Search this many positions."
        ),
    )(command)


def limit_from(movetime: float | None, depth: int | None, nodes: int | None) -> chess.engine.Limit | None:
    if movetime is None and depth is None and nodes is None:
        return None
    return chess.engine.Limit(time=movetime, depth=depth, nodes=nodes)
