"""`agentchess minds`, which for chess can also copy the rule files."""

import json
from pathlib import Path

import click

from agentchess.chess.army.mind import Mind
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli.minds import minds_command
from agentchess.cli.options import FILE
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name

_listing = minds_command(MINDS, Mind)


@click.command("minds", params=list(_listing.params), help=_listing.help)
@click.option("--copy-to", type=FILE, metavar="FOLDER", help="Copy the rule files of `rules`, to edit them.")
def command(name: str | None, copy_to: Path | None, as_json: bool) -> None:
    if copy_to is None:
        click.get_current_context().invoke(_listing, name=name, as_json=as_json)
    else:
        _copy(name, copy_to, as_json)


def _copy(name: str | None, folder: Path, as_json: bool) -> None:
    if name != "rules":
        raise InputError("only the rules mind has files to copy: agentchess minds rules --copy-to FOLDER")
    from agentchess.chess.minds.rules.rulebook import copy_rules

    copies = [file_name(path) for path in copy_rules(folder)]
    click.echo(json.dumps({"files": copies}) if as_json else "\n".join(copies))
    click.echo(f"Play them with --mind rules:dir={file_name(folder)}", err=True)
