"""The options that commands share, whatever their game."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from agentchess.core.actors.system import KINDS

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(path_type=Path)


class Seconds(click.FloatRange):
    """A finite span of time."""

    name = "seconds"

    def __init__(self, *, zero: bool = False) -> None:
        super().__init__(min=0, min_open=not zero)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if not math.isfinite(seconds) or seconds > 1e8:
            self.fail(f"{value} is not a usable number of seconds.", param, ctx)
        return seconds


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def mind_option(default: str) -> Callable[[F], F]:
    help = "NAME or NAME:key=value,… (see the command `minds`)."
    return click.option("--mind", default=default, show_default=True, metavar="MIND", help=help)


def team_options(mind: str) -> Callable[[F], F]:
    """Adds `mind`, with this default, `actors` and `seed`."""
    seed_option = click.option("--seed", default=0, show_default=True, help="Orders moves of equal score.")
    return together(mind_option(mind), actors_option, seed_option)


actors_option = click.option(
    "--actors",
    type=click.Choice(KINDS),
    default="inline",
    show_default=True,
    help="All agents in this process, or a process for each.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
force_option = click.option("--force", is_flag=True, help="Replace an output file that exists.")
limit_options = together(
    click.option("--movetime", type=Seconds(), help="Seconds for each move of a searching mind."),
    click.option("--depth", type=click.IntRange(1), metavar="N", help="Search to this depth."),
    click.option("--nodes", type=click.IntRange(1, 2**62), metavar="N", help="Search this many positions."),
)
