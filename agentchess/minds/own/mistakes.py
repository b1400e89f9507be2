"""A mistake in a user's code, as one line that says where it is."""

import contextlib
import difflib
import inspect
import os
import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agentchess.errors import AgentChessError, InputError


@contextlib.contextmanager
def reporting_mistakes(where: str, fault: type[AgentChessError] = InputError) -> Iterator[None]:
    """Turns whatever the block raises into a `fault`. `where` stands in for an unknown line."""
    try:
        yield
    except AgentChessError:
        raise
    except (Exception, SystemExit) as error:
        text = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
        cause = f"{type(error).__name__}: {text}" if text else type(error).__name__
        raise fault(f"{_place_of_error(error) or where}: {cause}{_hint(error)}") from error


def place_of(definition: Any) -> str:
    """The file and line at which a function or class is defined."""
    if code := getattr(inspect.unwrap(definition), "__code__", None):
        return f"{code.co_filename}, line {code.co_firstlineno}"
    try:
        return f"{inspect.getfile(definition)}, line {inspect.getsourcelines(definition)[1]}"
    except (OSError, TypeError, SyntaxError):
        return str(getattr(definition, "__qualname__", definition))


def _hint(error: BaseException) -> str:
    if not isinstance(error, AttributeError) or not error.name:
        return ""
    others = [name for name in dir(error.obj) if name != error.name and not name.startswith("_")]
    return "".join(
        f"; did you mean {name!r}?" for name in difflib.get_close_matches(error.name, others, 1, 0.8)
    )


def _place_of_error(error: BaseException) -> str | None:
    """The innermost line that is the user's own, or else that of an installed package."""
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        return f"{error.filename}, line {error.lineno or 1}"
    paths = sysconfig.get_paths()
    ours = str(Path(__file__).parents[2]) + os.sep
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith((ours, "<"))]
    installed = [frame for frame in frames if frame.filename.startswith(paths["purelib"])]
    theirs = [frame for frame in frames if not frame.filename.startswith((paths["stdlib"], paths["purelib"]))]
    return next((f"{frame.filename}, line {frame.lineno}" for frame in theirs[-1:] or installed[:1]), None)
