"""Minds that installed packages register in the entry-point group `agentchess.chess.minds`."""

import contextlib
import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from types import ModuleType

from agentchess.chess.army.mind import Mind
from agentchess.chess.minds.own.agent import Agent
from agentchess.chess.minds.own.assembly import assemble, classes_in
from agentchess.chess.minds.own.council import Council
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import reporting_mistakes

GROUP = "agentchess.minds"


@cache
def registered() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


@cache
def mind_from(entry: EntryPoint) -> type[Mind]:
    """An entry point names a class, or a module that is read as a user's file is."""
    name = f"the installed mind {entry.name} ({entry.value})"
    with reporting_mistakes(name):
        with contextlib.redirect_stdout(sys.stderr):
            found = entry.load()
        if isinstance(found, ModuleType):
            return assemble(name, classes_in(found))
        if not isinstance(found, type):
            raise InputError(f"{name} is neither a class nor a module")
        neighbours = classes_in(sys.modules[found.__module__]) if issubclass(found, Council) else []
        return assemble(name, [found, *(each for each in neighbours if issubclass(each, Agent))])
