"""Prints a command's result, and saves its tables and its plot."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import click

from agentchess.cli.options import F
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.outputs import Output
from agentchess.core.support.report import Report
from agentchess.core.traces.figures.endings import kind_of


def csv_option(tables: Sequence[str] = ()) -> Callable[[F], F]:
    """Adds `csv`, for `Exports.take`."""
    if len(tables) == 1:
        metavar, help = "FILE", f"Save the {tables[0]} as CSV."
    else:
        choice = f"{tables[0]} (the default), {' or '.join(tables[1:])}" if tables else "such as moves=FILE"
        metavar, help = "[TABLE=]FILE", f"Save a table as CSV: {choice}. Repeat it for several."
    return click.option("--csv", multiple=True, metavar=metavar, help=help)


class Exports(NamedTuple):
    """The files that are written once the work is over. Any sooner, they would be in the way of --resume."""

    tables: Sequence[tuple[str, Path]] = ()
    plot: Path | None = None

    @classmethod
    def take(cls, options: dict[str, Any], tables: Sequence[str]) -> Self:
        """Removes `csv` and `plot` from a command's options. A bad name is refused before the work."""
        if (plot := options.pop("plot", None)) is not None:
            kind_of(plot)
        return cls([_read(text, tables) for text in options.pop("csv", ())], plot)

    @property
    def outputs(self) -> tuple[Output, ...]:
        return Output("--plot", self.plot), *(Output("--csv", path) for _, path in self.tables)

    def save(self, result: Report) -> None:
        for name, path in self.tables:
            getattr(result, name).to_csv(path, force=True)
        if self.plot is not None:
            result.plot(self.plot, force=True)


def show(result: Report, as_json: bool, *, gap: bool = False) -> None:
    click.echo(json.dumps(result.to_dict(), indent=2) if as_json else "\n" * gap + str(result))


def _read(text: str, tables: Sequence[str]) -> tuple[str, Path]:
    named = re.fullmatch(r"([a-z]+)=(.*)", text, re.DOTALL)
    name, path = named.groups() if named else (tables[0], text)
    if name not in tables:
        raise InputError(f"--csv has no table {name!r}; {suggestion(name, tables)}")
    if not path:
        raise InputError("--csv needs the name of a file")
    return name, Path(path)
