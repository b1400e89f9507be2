"""`agentchess trace`: every message between the actors."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.traces import LEGEND, TracedGame
from agentchess.cli import options
from agentchess.cli.chess.options import limit_from, position_from, position_options
from agentchess.cli.options import limit_options
from agentchess.cli.traces import check_loading, show_trace, view_options
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.traces.file import read_trace


@click.command("trace")
@position_options
@click.option("--plies", type=click.IntRange(1), default=1, metavar="N", help="Play this many half-moves.")
@options.mind_option("classic")
@options.actors_option
@options.seed_option
@limit_options
@view_options
def command(
    fen: str | None,
    pgn: Path | None,
    game: int | None,
    plies: int,
    mind: str,
    actors: str,
    seed: int,
    movetime: float | None,
    depth: int | None,
    nodes: int | None,
    load: Path | None,
    agents: tuple[str, ...],
    types: tuple[str, ...],
    view: str | None,
    out: Path | None,
    force: bool,
) -> None:
    """Show every message between the actors: its order, time, sender, receiver, type and content."""
    check_outputs(Output("--out", out), inputs=[load, pgn, *MINDS.files_of(mind)], force=force)
    if load is not None:
        check_loading()
        show_trace(read_trace(load), LEGEND, agents, types, view, out)
        return

    turns: Iterable[int] = range(plies)
    if plies > 1 and out is not None:  # On a terminal, the trace itself shows the progress.
        from agentchess.core.support.progress import track

        turns = track(range(plies), "Tracing")
    with closing(TracedGame(mind, position_from(fen, pgn, game), actors=actors, seed=seed)) as traced:
        show_trace(traced.play(turns, limit_from(movetime, depth, nodes)), LEGEND, agents, types, view, out)
    if traced.failure:
        raise traced.failure
    if traced.ending:
        click.echo(f"The game is over: {traced.ending.result}, {traced.ending.reason}.", err=True)
