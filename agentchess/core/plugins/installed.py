"""Minds that installed packages register as entry points."""

import contextlib
import sys
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.assembly import Assemble
from agentchess.core.plugins.classes import classes_in
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import reporting_mistakes

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def registered(group: str | None) -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow to import, and a built-in mind does not need it.

    return {entry.name: entry for entry in entry_points(group=group)} if group else {}


@cache
def installed_mind(entry: "EntryPoint", assemble: Assemble) -> type[TeamMind]:
    """An entry point names a module, which is read as a user's file is, or one of its minds or agents."""
    name = f"the installed mind {entry.name} ({entry.value})"
    with reporting_mistakes(name):
        with contextlib.redirect_stdout(sys.stderr):
            found = entry.load()
        if isinstance(found, ModuleType):
            return assemble(name, classes_in(found))
        if not isinstance(found, type):
            raise InputError(f"{name} is neither a class nor a module")
        neighbours = classes_in(sys.modules[found.__module__]) if issubclass(found, TeamMind) else []
        return assemble(name, [found, *(each for each in neighbours if not issubclass(each, TeamMind))])
