"""A mistake in a user's code, as one line that says where it is."""

import contextlib
import difflib
import inspect
import os
import re
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from agentchess.core.support.errors import AgentChessError, InputError

_OURS = sys.modules["agentchess"].__path__[0] + os.sep
_INSTALLED = re.compile(r"[/\\](site|dist)-packages[/\\]")

witnesses: list[Callable[[BaseException], None]] = []
"""Each is shown every error that is described."""
_last_returns: dict[CodeType, int] = {}


@contextlib.contextmanager
def reporting_mistakes(where: str, fault: type[AgentChessError] = InputError) -> Iterator[None]:
    """Turns whatever the block raises into a `fault`. `where` stands in for an unknown line."""
    try:
        yield
    except AgentChessError:
        raise
    except (Exception, SystemExit) as error:
        raise fault(describe(error, where)) from error


def describe(error: BaseException, where: str = "") -> str:
    """The file and line to look at, and the cause."""
    for witness in witnesses:
        witness(error)
    if isinstance(error, AgentChessError):
        return " ".join(str(error).split())
    frames = traceback.extract_tb(error.__traceback__)
    place, text = users_line(frames) or where or _line(frames[-1]), " ".join(str(error).split())
    if isinstance(error, SyntaxError):
        text = error.msg
        if error.filename and not error.filename.startswith("<"):
            place = f"{error.filename}, line {error.lineno or 1}"
    return f"{place}: {type(error).__name__}{': ' if text else ''}{text}{_hint(error)}"


def users_line(stack: traceback.StackSummary) -> str | None:
    """The innermost line that is the user's own, or else that of an installed package."""
    frames = [frame for frame in stack if not frame.filename.startswith((_OURS, "<"))]
    installed = [frame for frame in frames if _INSTALLED.search(frame.filename)]
    return next(map(_line, list(filter(is_users, frames))[-1:] or installed[:1]), None)


def is_users(frame: traceback.FrameSummary) -> bool:
    others = _OURS, "<", sysconfig.get_path("stdlib")
    return not frame.filename.startswith(others) and not _INSTALLED.search(frame.filename)


def watch_returns() -> None:
    """From now on, the place of a function is the line at which it last returned. This slows every call."""

    def note(frame: FrameType, event: str, value: object) -> None:
        if event == "return":
            _last_returns[frame.f_code] = frame.f_lineno

    threading.setprofile(note)
    sys.setprofile(note)


def place_of(definition: Any) -> str:
    """The file and line at which a function or class is defined."""
    if code := getattr(inspect.unwrap(definition), "__code__", None):
        return f"{code.co_filename}, line {_last_returns.get(code, code.co_firstlineno)}"
    try:
        return f"{inspect.getfile(definition)}, line {inspect.getsourcelines(definition)[1]}"
    except (OSError, TypeError, SyntaxError):
        return str(getattr(definition, "__qualname__", definition))


def _hint(error: BaseException) -> str:
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "; nobody is there to answer input()"
    if not isinstance(error, AttributeError) or not error.name:
        return ""
    others = [name for name in dir(error.obj) if name != error.name and not name.startswith("_")]
    return "".join(
        f"; did you mean {name!r}?" for name in difflib.get_close_matches(error.name, others, 1, 0.8)
    )


def _line(frame: traceback.FrameSummary) -> str:
    return f"{frame.filename}, line {frame.lineno}"
