"""The lock that every writer of a file takes, and the draft that its holder may write."""

import contextlib
import functools
import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.text import AnyPath, file_name

PATIENCE = 120.0
"""Seconds. Rewriting a large database takes long, and a match must not lose a game to that."""

_LEFTOVER = re.compile(r"\.(?:draft|lock)-([0-9a-f]{12})(?:\.[^.]*)?")


class InUse(AgentChessError):
    """Another thread or process holds the lock."""


@contextlib.contextmanager
def locked(path: AnyPath, seconds: float = PATIENCE) -> Iterator[None]:
    """Waits that long for the file's lock. A thread may take it again while it holds it."""
    target = Path(path).resolve()
    _sweep(target.parent)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(_holding(target.parent, _key(target), seconds))
        except TimeoutError:
            raise InUse(f"{file_name(path)} is in use by another run") from None
        yield


def draft_of(path: AnyPath) -> Path:
    """It has the file's suffix, by which some programs choose their format."""
    return Path(path).resolve().with_name(f".draft-{_key(Path(path).resolve())}{Path(path).suffix[:16]}")


def _key(target: Path) -> str:
    # A name may be too long to add to, and some disks ignore its case.
    return hashlib.sha256(os.fsencode(target.name.casefold())).hexdigest()[:12]


@contextlib.contextmanager
def _holding(folder: Path, key: str, seconds: float) -> Iterator[None]:
    import filelock  # Slow to import, and most runs write nothing.

    # It lies beside the file, where other users and other machines find it too.
    path = folder / f".lock-{key}"
    lock = filelock.FileLock(path, is_singleton=True)
    with lock.acquire(seconds, poll_interval=0.005):
        try:
            yield
        finally:
            # Whoever waits sees that it has gone, and makes another.
            if lock.lock_counter == 1:
                with contextlib.suppress(OSError):
                    path.unlink()


@functools.cache
def _sweep(folder: Path) -> None:
    """Removes the drafts and locks that killed writers have left. A living one holds its lock."""
    with contextlib.suppress(OSError):
        for path in list(folder.iterdir()):
            if found := _LEFTOVER.fullmatch(path.name):
                with contextlib.suppress(OSError), _holding(folder, found[1], 0):
                    if path.name.startswith(".draft"):
                        path.unlink()
