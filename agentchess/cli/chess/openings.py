"""`agentchess openings`: openings by name, code or moves."""

import json
from pathlib import Path

import click

from agentchess.cli import options
from agentchess.core.support.data_folder import data_folder
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted
from agentchess.core.traces.words import counted
from agentchess.library.openings import add_lists, catalogue


@click.command("openings")
@click.argument("words", nargs=-1)
@click.option(
    "--add",
    "lists",
    type=options.FILE,
    multiple=True,
    metavar="PATH",
    help="From now on, also use this .tsv file of Lichess's names, or a folder of them.",
)
@options.json_option
def command(words: tuple[str, ...], lists: tuple[Path, ...], as_json: bool) -> None:
    """Find openings by name (najdorf), code (B90, B9, B90-B99) or first moves (e4 c5). Alone, list all."""
    folder, query = data_folder(), " ".join(words)
    if lists:
        # A shell turns --add *.tsv into one option and some words.
        more = [Path(word) for word in words if word.lower().endswith(".tsv")]
        count, query = add_lists(folder, [*lists, *more]), " ".join(words[len(more) :])
        click.echo(f"Added {counted(count, 'name')}, which are kept in {folder / 'openings'}.", err=True)
        if not query:
            return
    if not (found := catalogue(folder).search(query)):
        raise InputError(f"no opening matches {quoted(query)}")
    if as_json:
        rows = [{"code": e.code, "name": e.name, "moves": e.sans, "fen": e.board().fen()} for e in found]
        click.echo(json.dumps(rows))
    else:
        click.echo("\n".join(f"{each.code}  {each.name}: {each.line}" for each in found))
