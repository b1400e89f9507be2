"""`agentchess move`: one decision, and the ranking behind it."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import chess.engine
import click

from agentchess.chess.engine import Decision, Engine
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli import options
from agentchess.cli.chess.options import limit_option, position_from, position_options
from agentchess.core.support.files import write_atomically
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.traces.figures.endings import kind_of

if TYPE_CHECKING:
    from agentchess.review.reasons.reason import Why


@click.command("move")
@position_options
@options.team_options("classic")
@limit_option
@click.option(
    "--lines",
    type=click.IntRange(1),
    default=5,
    show_default=True,
    metavar="N",
    help="How many of the best moves a search scores. With 1 it searches as in a game.",
)
@options.json_option
@click.option("--out", type=options.FILE, metavar="FILE", help="Draw the decision, as .svg, .png or .pdf.")
@options.force_option
def command(
    fen: str | None,
    pgn: Path | None,
    game: int | None,
    mind: str,
    actors: str,
    seed: int,
    limit: chess.engine.Limit | None,
    lines: int,
    as_json: bool,
    out: Path | None,
    force: bool,
) -> None:
    """Decide one move, and show the ranking behind it."""
    kind = kind_of(out) if out else ""
    check_outputs(Output("--out", out), inputs=[pgn, *MINDS.files_of(mind)], force=force)
    board = position_from(fen, pgn, game)
    with Engine(mind, actors=actors, seed=seed) as engine:
        engine.muster(board)
        decision = engine.decide(board, limit, lines=lines)
    why = _explained(decision)
    if out:
        from agentchess.chess.diagram import draw_decision  # Matplotlib is slow to load.

        write_atomically(out, draw_decision(decision).render(kind))
    if as_json:
        said = {"summary": why.summary, "reasons": [each.to_dict() for each in why.reasons]} if why else {}
        click.echo(json.dumps(decision.to_dict() | said))
    else:
        # Rich is slow to load, and JSON has no need of it.
        from agentchess.cli.chess.ranking import show

        show(decision, why)


def _explained(decision: Decision) -> "Why | None":
    """Only for the lookahead mind. The others give reasons of their own."""
    if decision.choice is None or not decision.effort.nodes:
        return None
    from agentchess.review.reasons.explainer import Explainer, is_bid

    if not is_bid(decision.choice):
        return None
    with Explainer() as explainer:
        return explainer.explain_decision(decision, decision.choice.move)
