"""The options that chess's commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chess
import chess.engine
import click

from agentchess.chess.formats.fen import check_position, read_fen
from agentchess.cli.options import FILE, F, limit_options, together
from agentchess.core.support.errors import InputError

game_option = click.option(
    "--game", "number", type=click.IntRange(1), default=1, metavar="N", help="Which game.  [default: 1]"
)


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


def limit_option(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `limit`, from `--movetime`, `--depth` and `--nodes`. With none of them it is None."""

    @functools.wraps(command)
    def with_limit(movetime: float | None, depth: int | None, nodes: int | None, **others: Any) -> None:
        limit = chess.engine.Limit(time=movetime, depth=depth, nodes=nodes)
        command(limit=None if limit == chess.engine.Limit() else limit, **others)

    return limit_options(with_limit)
