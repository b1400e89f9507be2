"""Copies of a game's rule files, for users to edit."""

import json
import pkgutil
from pathlib import Path

import click

from agentchess.cli.options import FILE
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name


def with_rule_files(listing: click.Command, rulebook: str) -> click.Command:
    """Adds `--copy-to` to a `minds` command. The `Rulebook` of its mind `rules` is "module:attribute"."""

    @click.command("minds", params=list(listing.params), help=listing.help)
    @click.option(
        "--copy-to", type=FILE, metavar="FOLDER", help="Copy the rule files of `rules`, to edit them."
    )
    @click.pass_context
    def command(context: click.Context, name: str | None, copy_to: Path | None, as_json: bool) -> None:
        if copy_to is None:
            context.invoke(listing, name=name, as_json=as_json)
            return
        if name != "rules":
            example = f"{context.command_path} rules --copy-to FOLDER"
            raise InputError(f"only the rules mind has files to copy: {example}")
        copies = [file_name(path) for path in pkgutil.resolve_name(rulebook).copy_to(copy_to)]
        click.echo(json.dumps({"files": copies}) if as_json else "\n".join(copies))
        click.echo(f"Play them with --mind rules:dir={file_name(copy_to)}", err=True)

    return command
