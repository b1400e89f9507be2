"""What the `trace` commands of all games share."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click
from click.core import ParameterSource

from agentchess.cli.options import FILE, F, force_option, together
from agentchess.core.support.errors import InputError
from agentchess.core.traces.event import Event
from agentchess.core.traces.filters import filtered
from agentchess.core.traces.text import Legend
from agentchess.core.traces.views import VIEWS, save_view

FOR_VIEWING = ("load", "agents", "types", "view", "out", "force")


def view_options(command: F) -> F:
    """Adds the parameters that `FOR_VIEWING` names."""
    return together(
        click.option("--load", type=FILE, metavar="FILE", help="Show a saved trace instead of playing."),
        click.option(
            "--agent", "agents", multiple=True, metavar="NAME", help="Only agents with this in their name."
        ),
        click.option("--type", "types", multiple=True, metavar="TYPE", help="Only messages of this type."),
        click.option(
            "--format",
            "view",
            type=click.Choice(list(VIEWS)),
            help="[default: text, unless --out ends in .jsonl, .mmd (mermaid) or .json (perfetto)]",
        ),
        click.option("--out", type=FILE, metavar="FILE", help="Write to a file."),
        force_option,
    )(command)


def check_loading() -> None:
    """Refuses the options that are for playing."""
    context = click.get_current_context()
    for name in context.params:
        if name not in FOR_VIEWING and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise InputError(f"--load shows a saved trace, so --{name} has no use with it")


def show_trace(
    events: Iterable[Event],
    legend: Legend,
    agents: Iterable[str],
    types: Iterable[str],
    view: str | None,
    out: Path | None,
) -> None:
    events = filtered(events, _split(agents), _split(types))
    if out is None:
        sys.stdout.writelines(VIEWS[view or "text"](events, legend))
    else:
        save_view(out, events, legend, view)


def _split(patterns: Iterable[str]) -> list[str]:
    return [word.strip() for pattern in patterns for word in pattern.split(",") if word.strip()]
