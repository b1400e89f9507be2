"""The one rule for the files that a command writes, checked before its work starts."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from agentchess.core.support.errors import InputError
from agentchess.core.support.files import check_writable, has_contents, is_stream
from agentchess.core.support.text import AnyPath, file_name


class Output(NamedTuple):
    option: str
    """What the user knows it by, such as `--pgn`."""
    path: AnyPath | None
    check_kind: Callable[[Path], object] | None = None
    """For a file that is added to, and not replaced: raises `InputError` if it is of another kind."""


def check_outputs(*outputs: Output, inputs: Iterable[AnyPath | None] = (), force: bool = False) -> None:
    """A file is replaced only if forced, and added to only if it is of the right kind.

    Neither is done to one of the command's inputs or other outputs, by whatever name. A path that is None
    was not asked for.
    """
    taken = {_identity(path): "is an input of this command" for path in inputs if path}
    given = [(option, path, check_kind) for option, path, check_kind in outputs if path is not None]
    for option, path, _ in given:
        check_writable(path)
        if not is_stream(path):
            if use := taken.get(_identity(path)):
                raise InputError(f"{file_name(path)} {use}, so {option} needs another file")
            taken[_identity(path)] = f"is written by {option}"

    for option, path, check_kind in given:
        if not has_contents(path):
            continue
        if check_kind is not None:
            try:
                check_kind(Path(path))
            except InputError as error:
                raise InputError(f"{option} cannot add to this file: {error}") from None
        elif not force:
            raise InputError(
                f"{file_name(path)} exists: give {option} another file, or add --force to replace it"
            )


def _identity(path: AnyPath) -> object:
    """The same for all the names of a file, links included."""
    try:
        status = os.fstat(0) if os.fspath(path) == "-" else Path(path).stat()
    except (OSError, ValueError):
        return os.path.normcase(os.path.realpath(os.fspath(path).replace("\0", "")))
    return status.st_dev, status.st_ino
