"""`agentchess why`: the reasons for the best move, or against another."""

import json
from contextlib import ExitStack
from pathlib import Path

import chess.engine
import click

from agentchess.chess.engine import Engine
from agentchess.chess.formats.notation import read_move
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli import options
from agentchess.cli.chess.options import limit_option, position_from, position_options
from agentchess.cli.chess.reasons import why_lines
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.text import printable
from agentchess.core.traces.file import TraceWriter
from agentchess.review.reasons.explainer import why


@click.command("why")
@click.argument("text", metavar="[MOVE]", required=False)
@position_options
@options.team_options("lookahead")
@limit_option
@options.json_option
@click.option("--trace", type=options.FILE, metavar="FILE", help="Record which piece gave which reason.")
@options.force_option
def command(
    text: str | None,
    fen: str | None,
    pgn: Path | None,
    game: int | None,
    mind: str,
    actors: str,
    seed: int,
    limit: chess.engine.Limit | None,
    as_json: bool,
    trace: Path | None,
    force: bool,
) -> None:
    """Explain the best move, or MOVE against the best. MOVE is written as Nf3 or g1f3.

    The search for the best move takes a second unless a limit is given.
    """
    check_outputs(Output("--trace", trace), inputs=[pgn, *MINDS.files_of(mind)], force=force)
    board = position_from(fen, pgn, game)
    move = None if text is None else read_move(board, text.strip())
    if move is not None and not move:
        raise InputError("a pass is no move to explain")
    with ExitStack() as stack:
        engine = stack.enter_context(Engine(mind, actors=actors, seed=seed))
        writer = stack.enter_context(TraceWriter(trace, force=force)) if trace else None
        explained = why(board, move, engine=engine, limit=limit, trace=writer)
    if as_json:
        click.echo(json.dumps(explained.to_dict()))
    else:
        click.echo("\n".join(map(printable, why_lines(explained))))
