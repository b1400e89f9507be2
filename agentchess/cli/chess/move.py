"""`agentchess move`: one decision, and the ranking behind it."""

import json
from pathlib import Path

import click

from agentchess.chess.engine import Engine
from agentchess.cli import options
from agentchess.cli.chess.options import limit_from, position_from, position_options
from agentchess.cli.options import limit_options


@click.command("move")
@position_options
@options.mind_option("classic")
@options.actors_option
@options.seed_option
@limit_options
@click.option(
    "--lines",
    type=click.IntRange(1),
    default=5,
    show_default=True,
    metavar="N",
    help="How many of the best moves a search scores. With 1 it searches as in a game.",
)
@options.json_option
def command(
    fen: str | None,
    pgn: Path | None,
    game: int | None,
    mind: str,
    actors: str,
    seed: int,
    movetime: float | None,
    depth: int | None,
    nodes: int | None,
    lines: int,
    as_json: bool,
) -> None:
    """Decide one move, and show the ranking behind it."""
    board = position_from(fen, pgn, game)
    with Engine(mind, actors=actors, seed=seed) as engine:
        engine.muster(board)
        decision = engine.decide(board, limit_from(movetime, depth, nodes), lines=lines)
    if as_json:
        click.echo(json.dumps(decision.to_dict()))
    else:
        # Rich is slow to load, and JSON has no need of it.
        from agentchess.cli.chess.ranking import show

        show(decision)
