"""The options that chess's commands share."""

from pathlib import Path

import chess
import chess.engine
import click

from agentchess.chess.formats.fen import check_position, read_fen
from agentchess.cli.options import FILE, F, together
from agentchess.core.support.errors import InputError


def game_option(command: F) -> F:
    """Adds `number`, for a command that takes a PGN file."""
    help = "Which game.  [default: 1]"
    return click.option("--game", "number", type=click.IntRange(1), default=1, metavar="N", help=help)(
        command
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


def limit_from(movetime: float | None, depth: int | None, nodes: int | None) -> chess.engine.Limit | None:
    if movetime is None and depth is None and nodes is None:
        return None
    return chess.engine.Limit(time=movetime, depth=depth, nodes=nodes)
