"""A group of commands that loads only the one that is used."""

import pkgutil
from collections.abc import Callable, Mapping
from typing import Any, cast

import click

from agentchess.core.support.errors import suggestion
from agentchess.core.support.lazy import importing


class LazyGroup(click.Group):
    def __init__(
        self, table: Mapping[str, tuple[str | Callable[[], click.Command], str]], **settings: Any
    ) -> None:
        """For each name, the table has the command, as "module:attribute" or its maker, and its help."""
        super().__init__(**settings)
        self._table = table

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._table)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self._table:
            raise click.UsageError(f"there is no command {cmd_name!r}; {suggestion(cmd_name, self._table)}")
        source, _ = self._table[cmd_name]
        if not isinstance(source, str):
            return source()
        with importing(source.partition(":")[0]):
            return cast(click.Command, pkgutil.resolve_name(source))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in self._table.items()])
