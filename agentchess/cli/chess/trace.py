"""`agentchess trace`: every message between the actors."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import chess
import chess.engine
import click
from click.core import ParameterSource

from agentchess.chess.engine import Engine
from agentchess.chess.formats.endings import ending
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli import options
from agentchess.cli.chess.options import limit_from, limit_options, position_from, position_options
from agentchess.core.support.errors import AgentError, InputError
from agentchess.core.support.files import replacing
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.traces.event import Event
from agentchess.core.traces.file import as_jsonl, read_trace
from agentchess.core.traces.filters import filtered
from agentchess.core.traces.mermaid import as_mermaid
from agentchess.core.traces.perfetto import as_perfetto
from agentchess.core.traces.text import as_text

VIEWS = {"text": as_text, "jsonl": as_jsonl, "mermaid": as_mermaid, "perfetto": as_perfetto}
SUFFIXES = {".jsonl": "jsonl", ".mmd": "mermaid", ".json": "perfetto"}

FOR_PLAYING = ("fen", "pgn", "game", "plies", "mind", "actors", "seed", "movetime", "depth", "nodes")


@click.command("trace")
@position_options
@click.option("--plies", type=click.IntRange(1), default=1, metavar="N", help="Play this many half-moves.")
@options.mind_option("classic")
@options.actors_option
@options.seed_option
@limit_options
@click.option("--load", type=options.FILE, metavar="FILE", help="Show a saved trace instead of playing.")
@click.option("--agent", "agents", multiple=True, metavar="NAME", help="Only these agents: knight, g1, …")
@click.option("--type", "types", multiple=True, metavar="TYPE", help="Only these messages: Opinions, …")
@click.option(
    "--format",
    "view",
    type=click.Choice(list(VIEWS)),
    help="[default: text, unless --out ends in .jsonl, .mmd (mermaid) or .json (perfetto)]",
)
@click.option("--out", type=options.FILE, metavar="FILE", help="Write to a file.")
@options.force_option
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
    with contextlib.ExitStack() as stack:
        if load is None:
            board, limit = position_from(fen, pgn, game), limit_from(movetime, depth, nodes)
            heard: list[Event] = []
            engine = stack.enter_context(Engine(mind, actors=actors, seed=seed, trace=heard.append))
            failures: list[AgentError] = []
            # On a terminal, the trace itself shows the progress.
            turns = _with_progress(range(plies)) if plies > 1 and out is not None else range(plies)
            events = _self_play(engine, board, limit, turns, heard, failures)
        else:
            _check_loading()
            events, failures = read_trace(load), []
        render = VIEWS[view or SUFFIXES.get(out.suffix.lower() if out else "", "text")]
        _write(render(filtered(events, _split(agents), _split(types))), out)
    if failures:
        raise failures[0]


def _self_play(
    engine: Engine,
    board: chess.Board,
    limit: chess.engine.Limit | None,
    turns: Iterable[int],
    heard: list[Event],
    failures: list[AgentError],
) -> Iterator[Event]:
    """A failure ends the game but not the trace, which is where one looks for its cause."""
    for _ in turns:
        move = None
        try:
            move = engine.decide(board, limit).move
        except AgentError as error:
            failures.append(error)
        yield from heard
        heard.clear()
        if move is None:
            return
        board.push(move)
        if end := ending(board):
            click.echo(f"The game is over: {end.result}, {end.reason}.", err=True)
            return


def _with_progress(turns: range) -> Iterable[int]:
    from agentchess.core.support.progress import track

    return track(turns, "Tracing")


def _check_loading() -> None:
    context = click.get_current_context()
    for name in FOR_PLAYING:
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise InputError(f"--load shows a saved trace, so --{name} has no use with it")


def _split(patterns: tuple[str, ...]) -> list[str]:
    return [word.strip() for pattern in patterns for word in pattern.split(",") if word.strip()]


def _write(text: Iterable[str], out: Path | None) -> None:
    if out is None:
        sys.stdout.writelines(text)
        return
    with replacing(out) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(text)
