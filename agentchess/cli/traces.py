"""What the `trace` commands of all games share."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

import click
from click.core import ParameterSource

from agentchess.cli.options import FILE, F, force_option, together
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.text import AnyPath
from agentchess.core.traces.event import Event
from agentchess.core.traces.filters import Filter
from agentchess.core.traces.folding import fold
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.text import LEVELS
from agentchess.core.traces.views import VIEWS, Showing, save_view, view_for


def view_options(command: F) -> F:
    """Adds the fields of `Viewing`."""
    return together(
        click.option("--load", type=FILE, metavar="FILE", help="Show a saved trace instead of playing."),
        click.option(
            "--show",
            "level",
            type=click.Choice(LEVELS),
            help="How far to open each decision.  [default: phases; with a filter, messages]",
        ),
        click.option(
            "--agent", "agents", multiple=True, metavar="NAME", help="Only agents with this in their name."
        ),
        click.option("--type", "types", multiple=True, metavar="TYPE", help="Only messages of this type."),
        click.option("--search", default="", metavar="TEXT", help="Only messages with this in them."),
        click.option(
            "--format",
            "view",
            type=click.Choice(list(VIEWS)),
            help="[default: by the ending of --out; without it, text]",
        ),
        click.option("--out", type=FILE, metavar="FILE", help="Write to a file."),
        force_option,
    )(command)


@dataclass(frozen=True)
class Viewing:
    load: Path | None
    level: str | None
    agents: tuple[str, ...]
    types: tuple[str, ...]
    search: str
    view: str | None
    out: Path | None
    force: bool

    def check(self, inputs: Iterable[AnyPath | None]) -> None:
        """Call it before the work starts."""
        check_outputs(Output("--out", self.out), inputs=[self.load, *inputs], force=self.force)
        view_for(self.out, self.view)
        context, own = click.get_current_context(), {each.name for each in fields(self)}
        for name in context.params if self.load else ():
            if name not in own and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                raise InputError(f"--load shows a saved trace, so --{name} has no use with it")

    def show(self, events: Iterable[Event], legend: Legend) -> None:
        keep = Filter(_split(self.agents), _split(self.types), self.search)
        showing = Showing(
            fold(events, legend, keep or None), self.level or ("messages" if keep else "phases")
        )
        if self.out is not None:
            save_view(self.out, showing, self.view)
        elif isinstance(rendered := VIEWS[self.view or "text"].render(showing), bytes):
            if sys.stdout.isatty():
                raise InputError(f"--format {self.view} is a picture: name its file with --out")
            sys.stdout.buffer.write(rendered)
        else:
            sys.stdout.writelines(rendered)
        keep.warn_of_misses()


def _split(patterns: Iterable[str]) -> list[str]:
    return [word.strip() for pattern in patterns for word in pattern.split(",") if word.strip()]
