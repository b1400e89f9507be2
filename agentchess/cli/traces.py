"""What the `trace` commands of all games share."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path

import click
from click.core import ParameterSource

from agentchess.cli.options import FILE, F, force_option, together
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.text import AnyPath
from agentchess.core.traces.event import Event, is_member
from agentchess.core.traces.figures.endings import KINDS
from agentchess.core.traces.figures.saving import FIGURES
from agentchess.core.traces.filters import Filter
from agentchess.core.traces.folding import FoldedDecision, fold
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
            "--decision",
            type=click.IntRange(1),
            metavar="N",
            help="Only the decision with this number.  [default: all; in a figure, one]",
        ),
        click.option(
            "--figure", type=click.Choice(FIGURES), help="What .svg, .png or .pdf shows.  [default: sequence]"
        ),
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
    decision: int | None
    figure: str | None
    view: str | None
    out: Path | None
    force: bool

    def check(self, inputs: Iterable[AnyPath | None]) -> None:
        """Call it before the work starts."""
        check_outputs(Output("--out", self.out), inputs=[self.load, *inputs], force=self.force)
        if view_for(self.out, self.view) not in KINDS and self.figure:
            raise InputError("--figure needs --out with a name that ends in .svg, .png or .pdf")
        context, own = click.get_current_context(), {each.name for each in fields(self)}
        for name in context.params if self.load else ():
            if name not in own and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                raise InputError(f"--load shows a saved trace, so --{name} has no use with it")

    def show(self, events: Iterable[Event], game: str, legend: Legend) -> None:
        keep = Filter(_split(self.agents), _split(self.types), self.search)
        decisions: Iterator[FoldedDecision] = fold(events, legend, keep or None)
        if self.decision:
            decisions = _numbered(decisions, self.decision, filtered=bool(keep))
        level = self.level or ("messages" if keep else "phases")
        showing = Showing(decisions, level, self.figure or FIGURES[0], game)
        if view_for(self.out, self.view) not in KINDS:
            self._write(showing)
        else:
            drawn, others = _worth_drawing(decisions)
            self._write(showing._replace(decisions=drawn))
            advice = f" --decision N picks among {others + 1:,}." if others else ""
            click.echo(f"Drew decision {drawn[0].number or 1}: {drawn[0].caption}.{advice}", err=True)
        keep.warn_of_misses()

    def _write(self, showing: Showing) -> None:
        if self.out is not None:
            save_view(self.out, showing, self.view)
        elif isinstance(rendered := VIEWS[self.view or "text"].render(showing), bytes):
            if sys.stdout.isatty():
                raise InputError(f"--format {self.view} is not for a terminal: name its file with --out")
            sys.stdout.buffer.write(rendered)
        else:
            sys.stdout.writelines(rendered)


def _worth_drawing(decisions: Iterator[FoldedDecision]) -> tuple[list[FoldedDecision], int]:
    """The first in which members have a say, which a setup is not, or else the first. Counts the others."""
    first: list[FoldedDecision] = []
    count = 0
    for count, decision in enumerate(decisions):
        if any(is_member(each.sender) and each.phase != "muster" for each in decision.whole):
            return [decision], count + sum(1 for _ in decisions)
        first = first or [decision]
    return first, count


def _numbered(
    decisions: Iterable[FoldedDecision], number: int, *, filtered: bool
) -> Iterator[FoldedDecision]:
    last, found = 0, False
    for decision in decisions:
        last = decision.number or 1
        if last == number:
            found = True
            yield decision
    if not found:
        cause = "no message of it matches" if filtered else f"the trace ends with decision {last}"
        raise InputError(f"there is no decision {number} to show: {cause}")


def _split(patterns: Iterable[str]) -> list[str]:
    return [word.strip() for pattern in patterns for word in pattern.split(",") if word.strip()]
