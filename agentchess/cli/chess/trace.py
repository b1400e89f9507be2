"""`agentchess trace`: every message between the actors."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import chess.engine
import click

from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.traces import LEGEND, TracedGame
from agentchess.cli import options
from agentchess.cli.chess.options import limit_option, position_from, position_options
from agentchess.cli.traces import Viewing, view_options
from agentchess.core.traces.file import read_trace

GAME = "chess"


@click.command("trace")
@position_options
@click.option("--plies", type=click.IntRange(1), default=1, metavar="N", help="Play this many half-moves.")
@options.team_options("classic")
@limit_option
@view_options
def command(
    fen: str | None,
    pgn: Path | None,
    game: int | None,
    plies: int,
    mind: str,
    actors: str,
    seed: int,
    limit: chess.engine.Limit | None,
    **options: Any,
) -> None:
    """Show what the actors say to each other: each decision's phases, their rounds, or every message."""
    viewing = Viewing(**options)
    viewing.check([pgn, *MINDS.files_of(mind)])
    if viewing.load is not None:
        viewing.show(read_trace(viewing.load, game=GAME), GAME, LEGEND)
        return

    turns: Iterable[int] = range(plies)
    if plies > 1 and viewing.out is not None:  # On a terminal, the trace itself shows the progress.
        from agentchess.core.support.progress import track

        turns = track(range(plies), "Tracing")
    with closing(TracedGame(mind, position_from(fen, pgn, game), actors=actors, seed=seed)) as traced:
        viewing.show(traced.play(turns, limit), GAME, LEGEND)
    if traced.failure:
        raise traced.failure
    if traced.ending:
        click.echo(f"The game is over: {traced.ending.result}, {traced.ending.reason}.", err=True)
