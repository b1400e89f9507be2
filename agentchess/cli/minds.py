"""The `minds` command of any game: its minds, with their options and defaults."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from agentchess.cli.options import json_option
from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.plugins.options import Option, options_of
from agentchess.core.plugins.specs import split_spec
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.text import printable

if TYPE_CHECKING:
    from agentchess.cli.frontend import Frontend

FOOTER = "Name a mind as NAME or NAME:key=value,key=value. The path of a .py file plays your own agents."


def minds_command(minds: Catalogue[TeamMind], base: type[TeamMind] = TeamMind) -> click.Command:
    """The options of `base` are those that every mind of the game has."""

    @click.command("minds")
    @click.argument("name", required=False)
    @json_option
    def command(name: str | None, as_json: bool) -> None:
        """List the minds with their options and defaults, or show one. NAME may be a file of your own."""
        shared = list(map(_described, options_of(base).values()))
        if name is None:
            entries = [_entry_or_error(minds, each, base) for each in minds.names()]
        else:
            minds.make(name)
            entries = [_entry(minds, split_spec(name)[0], base)]
        if as_json:
            click.echo(json.dumps({"minds": entries}, indent=2, default=str))
        else:
            _print(entries, [] if name else shared)

    return command


def game_minds_command(kind: "type[Frontend]") -> click.Command:
    return minds_command(kind.rules.minds)


def _entry(minds: Catalogue[TeamMind], name: str, base: type[TeamMind]) -> dict[str, Any]:
    shared = options_of(base)
    options = sorted(options_of(minds.mind_class(name)).values(), key=lambda option: option.name in shared)
    return {"name": name, "description": minds.describe(name), "options": list(map(_described, options))}


def _entry_or_error(minds: Catalogue[TeamMind], name: str, base: type[TeamMind]) -> dict[str, Any]:
    """One broken package must not hide the other minds."""
    try:
        return _entry(minds, name, base)
    except (AgentChessError, ImportError) as error:
        return {"name": name, "description": "", "options": [], "error": str(error)}


def _print(entries: list[dict[str, Any]], shared: list[dict[str, Any]]) -> None:
    for entry in entries:
        about = entry["description"] if "error" not in entry else f"cannot be used: {entry['error']}"
        _section(entry["name"], about, [option for option in entry["options"] if option not in shared])
    if shared:
        _section("every mind", "", shared)
    click.echo(FOOTER)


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
