"""Loads a mind from a Python file whose path the user has given."""

import contextlib
import hashlib
import importlib
import linecache
import os
import sys
import threading
import tokenize
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.assembly import Assemble
from agentchess.core.plugins.classes import classes_in
from agentchess.core.plugins.diversion import PREFIX, divert_output
from agentchess.core.plugins.given import separate_copy
from agentchess.core.support.errors import InputError
from agentchess.core.support.interrupts import raise_in
from agentchess.core.support.mistakes import reporting_mistakes, users_line
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import MAX_TEXT_LENGTH, file_name, unreadable

T = TypeVar("T")

_loaded: dict[tuple[Path, Assemble], tuple[str, type[TeamMind]]] = {}
_loading = threading.RLock()


class Overdue(BaseException):
    """It is no `Exception`, so that a loop which catches those cannot go on."""


def mind_in_file(name: str, assemble: Assemble, seconds: float) -> type[TeamMind]:
    """The file is run once in each process, and again if it has been edited."""
    given = at_home(name)
    source, path = _read(str(given)), given.resolve()
    key = path, assemble
    with _loading:
        divert_output()
        if key not in _loaded or _loaded[key][0] != source:
            _loaded.pop(key, None)
            with reporting_mistakes(name), _time_limit(name, seconds):
                _loaded[key] = source, assemble(name, classes_in(_run(path, source)))
        return _loaded[key][1]


def private_copy(kind: type[T], owner: str) -> type[T]:
    """A class of a user's file, from a run of the file and its neighbours whose variables nobody else has."""
    with _loading:
        path = Path(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")
        source = next((source for (known, _), (source, _) in _loaded.items() if known == path), None)
        if source is None:
            return separate_copy(kind)
        twins = (each for each in classes_in(_run(path, source, owner)) if each.__name__ == kind.__name__)
        return next(twins, kind)


@contextlib.contextmanager
def _time_limit(name: str, seconds: float) -> Iterator[None]:
    """The file runs on its caller's thread, as an import does. Under a debugger it has no limit."""
    thread, unfinished = threading.current_thread(), threading.Lock()

    def stop() -> None:
        frames = traceback.walk_stack(sys._current_frames()[thread.ident or 0])
        if not any(frame.f_trace for frame, _ in frames) and unfinished.acquire(blocking=False):
            raise_in(thread, Overdue)

    timer = threading.Timer(seconds, stop)
    timer.daemon = True
    timer.start()
    try:
        try:
            yield
        finally:
            unfinished.acquire(blocking=False)
            timer.cancel()
            timer.join()
    except Overdue as error:
        place = users_line(traceback.extract_tb(error.__traceback__)) or name
        raise InputError(f"{place}: the file is still loading after {seconds:g} s") from None


def _read(name: str) -> str:
    try:
        with tokenize.open(name) as file:
            source = file.read(MAX_TEXT_LENGTH + 1)
    except OSError as error:
        raise unreadable(name, error) from None
    except (SyntaxError, ValueError, LookupError):
        raise InputError(f"{file_name(name)} is not text that Python can read: save it as UTF-8") from None
    if len(source) > MAX_TEXT_LENGTH:
        raise InputError(f"{file_name(name)} is too large: the limit is {MAX_TEXT_LENGTH:,} characters")
    return source


def _forget_neighbours(folder: Path) -> None:
    """Those that were imported without a dot, as they can be in a class's tournament."""
    for name, module in list(sys.modules.items()) if sys.path[-1:] == [str(folder)] else ():
        top, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__") or ""
        if top != "agentchess" and file.startswith((f"{folder / top}.py", f"{folder / top}{os.sep}")):
            del sys.modules[name]


def _run(path: Path, source: str, owner: str = "") -> ModuleType:
    # The name follows from the path, so that messages of the file's own classes can pass between processes.
    # Each file has a package to itself, so that its neighbours are not confused with those of another.
    package = ModuleType(PREFIX + hashlib.sha256(os.fsencode(path) + owner.encode()).hexdigest()[:12])
    package.__path__ = [str(path.parent)]
    module = ModuleType(f"{package.__name__}.{path.stem.replace('.', '_')}")
    module.__file__, module.__package__ = str(path), package.__name__
    for stale in [name for name in list(sys.modules) if name.startswith(package.__name__)]:
        del sys.modules[stale]
    sys.modules |= {package.__name__: package, module.__name__: module}
    linecache.cache[str(path)] = len(source), None, source.splitlines(keepends=True), str(path)
    importlib.invalidate_caches()
    if owner:
        _forget_neighbours(path.parent)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except ModuleNotFoundError as error:
        if error.name and (path.parent / f"{error.name}.py").is_file():
            error.msg += f"; for the file beside this one, write `from . import {error.name}`"
        raise
    except SyntaxError as error:
        if error.filename is None:
            raise InputError(f"{path}: {error.msg}") from None
        raise
    return module
