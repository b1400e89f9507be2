"""`agentchess puzzles`: solve them in the terminal, list them, import a file, or mine games."""

import json
import time
from pathlib import Path
from typing import Any

import click

from agentchess.cli import options
from agentchess.cli.chess.puzzles.mine import mine
from agentchess.cli.chess.puzzles.solving import solve_puzzles
from agentchess.core.support.data_folder import data_folder
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.progress import SECONDS_BETWEEN_LINES
from agentchess.core.support.status import say
from agentchess.core.support.text import printable, quoted
from agentchess.review.puzzles.imported import import_puzzles
from agentchess.review.puzzles.themes import find_theme
from agentchess.review.puzzles.trainer import Choice, Trainer


@click.group("puzzles", invoke_without_command=True)
@click.option("--from", "source", metavar="SOURCE", help="builtin, mistakes, or the name of an import.")
@click.option("--theme", help="Such as fork or mateIn2 (see `puzzles list`).")
@click.option("--rating", type=click.IntRange(100, 4000), metavar="N", help="Near this.  [default: your own]")
@click.option("--count", type=click.IntRange(1), metavar="N", help="Stop after so many.")
@click.option("--again", is_flag=True, help="Also those that you have tried, or that are not yet due.")
@click.option("--seed", type=int, help="Makes the choice of puzzles repeat.")
@click.pass_context
def command(
    context: click.Context,
    source: str | None,
    theme: str | None,
    rating: int | None,
    count: int | None,
    again: bool,
    seed: int | None,
) -> None:
    """Solve puzzles in the terminal. The rating, the streak and your mistakes are those of the window."""
    if context.invoked_subcommand:
        if any(value not in (None, False) for value in context.params.values()):
            raise click.UsageError(f"the options before `{context.invoked_subcommand}` are only for solving")
        return
    trainer = _trainer(seed)
    source = source or trainer.usual_source()
    if source not in (names := trainer.source_names()):
        raise InputError(f"there are no puzzles called {quoted(source)}: {suggestion(source, names)}")
    theme = theme and find_theme(theme, trainer.source(source).themes)
    solve_puzzles(trainer, Choice(source, theme or None, rating, again=again), count)


@command.command("list")
@options.json_option
def list_command(as_json: bool) -> None:
    """Show your rating and streak, and the themes of each source."""
    trainer = _trainer(None)
    standing, sources = trainer.standing(), [trainer.source(name) for name in trainer.source_names()]
    if as_json:
        facts: dict[str, Any] = {
            "rating": round(standing.rating.value),
            "deviation": round(standing.rating.deviation),
            "streak": standing.streak,
            "best_streak": standing.best_streak,
            "due": standing.due,
        }
        click.echo(json.dumps(facts | {"sources": [source._asdict() for source in sources]}))
        return
    streaks = f"streak {standing.streak} (best {standing.best_streak})"
    click.echo(f"Rating {standing.rating}, {streaks}, mistakes due {standing.due}")
    for name, puzzles, themes in sources:
        click.echo(f"\n{printable(name)}: {puzzles:,}")
        if listed := ", ".join(f"{theme} ({count:,})" for theme, count in sorted(themes.items())):
            click.echo(click.wrap_text(printable(listed), 100, "  ", "  "))


@command.command("import")
@click.argument("file", type=options.FILE)
@click.option(
    "--json", "as_json", is_flag=True, help="Print the count so far, and the result, as JSON lines."
)
def import_command(file: Path, as_json: bool) -> None:
    """Add Lichess's file of puzzles, packed or not, or one that `mine` wrote. FILE can then be deleted."""
    said = time.monotonic()

    def on_count(count: int) -> None:
        nonlocal said
        if as_json:
            click.echo(json.dumps({"read": count}))
        elif time.monotonic() - said > SECONDS_BETWEEN_LINES / 4:
            said = time.monotonic()
            say(f"Importing: {count:,} puzzles so far")

    done = import_puzzles(file, data_folder(), on_count)
    advice = f"\nSolve them with: agentchess puzzles --from {done.name}"
    click.echo(json.dumps(done._asdict()) if as_json else printable(str(done)) + advice)


command.add_command(mine)


def _trainer(seed: int | None) -> Trainer:
    return Trainer(data_folder(), lambda trouble: say(f"agentchess: warning: {trouble}"), seed)
