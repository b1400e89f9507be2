"""`agentchess minds`: the minds, with their options and defaults."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from agentchess.chess.army.mind import Mind
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli.options import FILE, json_option
from agentchess.core.plugins.options import Option, options_of
from agentchess.core.plugins.specs import split_spec
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.text import file_name, printable

FOOTER = "Name a mind as NAME or NAME:key=value,key=value. The path of a .py file plays your own agents."


@click.command()
@click.argument("name", required=False)
@click.option("--copy-to", type=FILE, metavar="FOLDER", help="Copy the rule files of `rules`, to edit them.")
@json_option
def command(name: str | None, copy_to: Path | None, as_json: bool) -> None:
    """List the minds with their options and defaults, or show one. NAME may be a file of your own."""
    if copy_to is not None:
        _copy(name, copy_to, as_json)
        return
    if name is None:
        entries = [_entry_or_error(each) for each in MINDS.names()]
    else:
        MINDS.make(name)
        entries = [_entry(split_spec(name)[0])]

    if as_json:
        click.echo(json.dumps({"minds": entries}, indent=2, default=str))
        return
    shared = [] if name else [_described(option) for option in options_of(Mind).values()]
    for entry in entries:
        about = entry["description"] if "error" not in entry else f"cannot be used: {entry['error']}"
        _section(entry["name"], about, [option for option in entry["options"] if option not in shared])
    if shared:
        _section("every mind", "", shared)
    click.echo(FOOTER)


def _entry(name: str) -> dict[str, Any]:
    shared = options_of(Mind)
    options = sorted(options_of(MINDS.mind_class(name)).values(), key=lambda option: option.name in shared)
    return {"name": name, "description": MINDS.describe(name), "options": list(map(_described, options))}


def _entry_or_error(name: str) -> dict[str, Any]:
    """One broken package must not hide the other minds."""
    try:
        return _entry(name)
    except (AgentChessError, ImportError) as error:
        return {"name": name, "description": "", "options": [], "error": str(error)}


def _described(option: Option) -> dict[str, Any]:
    return option._asdict() | {"type": option.type.__name__, "choices": list(option.choices)}


def _section(title: str, about: str, options: list[dict[str, Any]]) -> None:
    click.echo(click.style(printable(title), bold=True) + (f": {printable(about)}" if about else ""))
    settings = [f"{option['name']}={_written(option['default'])}" for option in options]
    width = max(map(len, settings), default=0)
    for setting, option in zip(settings, options, strict=True):
        click.echo(printable(f"  {setting:<{width}}  {' '.join(_remarks(option))}").rstrip())
    click.echo()


def _remarks(option: dict[str, Any]) -> Iterator[str]:
    low, high = option["low"], option["high"]
    if option["help"]:
        yield option["help"]
    if option["choices"]:
        yield f"({', '.join(map(str, option['choices']))})"
    elif low is not None and high is not None:
        yield f"({low} to {high})"
    elif low is not None or high is not None:
        yield f"(at most {high})" if low is None else f"(at least {low})"


def _written(default: object) -> str:
    return "" if default is None else str(default).lower() if isinstance(default, bool) else str(default)


def _copy(name: str | None, folder: Path, as_json: bool) -> None:
    if name != "rules":
        raise InputError("only the rules mind has files to copy: agentchess minds rules --copy-to FOLDER")
    from agentchess.chess.minds.rules.rulebook import copy_rules

    copies = [file_name(path) for path in copy_rules(folder)]
    click.echo(json.dumps({"files": copies}) if as_json else "\n".join(copies))
    click.echo(f"Play them with --mind rules:dir={file_name(folder)}", err=True)
