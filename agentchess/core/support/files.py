"""Writing users' files so that a failure never leaves half of one."""

import contextlib
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from agentchess.core.support.compression import is_compressed
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.locks import draft_of, locked
from agentchess.core.support.text import AnyPath, file_name

_STANDARD_STREAMS = {"-": 1, "/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}


def write_atomically(path: AnyPath, data: str | bytes) -> None:
    """Gives the file these contents, or leaves it as it was. Text is written as UTF-8."""
    with replacing(path) as draft:
        draft.write_bytes(data.encode("utf-8", "replace") if isinstance(data, str) else data)


@contextlib.contextmanager
def replacing(path: AnyPath) -> Iterator[Path]:
    """Yields an empty draft, with the same suffix, that takes the file's place if the block succeeds."""
    check_writable(path)
    with reporting_failure(path):
        if is_stream(path):
            import tempfile  # Slow to import, and seldom needed.

            with tempfile.TemporaryDirectory() as folder:
                draft = Path(folder, "draft" + Path(path).suffix)
                draft.touch()
                yield draft
                write_to_stream(path, draft.read_bytes())
            return

        target, draft = Path(path).resolve(), draft_of(path)
        with locked(path):
            try:
                draft.unlink(missing_ok=True)
                # The draft of a private file is private from the start.
                draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
                yield draft
                with draft.open("rb+") as stream:
                    os.fsync(stream.fileno())
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)


def append(path: Path, data: bytes) -> None:
    """Adds all of this to the file, and sees it onto the disk, or adds nothing."""
    with reporting_failure(path), path.open("ab", buffering=0) as stream:
        size = stream.seek(0, os.SEEK_END)
        try:
            while data:
                data = data[stream.write(data) :]
        except BaseException:
            stream.truncate(size)
            raise
        os.fsync(stream.fileno())


def check_writable(path: AnyPath) -> None:
    """Refuses a path that cannot be written, without touching it. Call it before long work."""
    try:
        cause = _obstacle(path)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
    except (ValueError, RuntimeError):
        cause = "it is not a usable file name"
    if cause:
        raise InputError(f"cannot write {file_name(path)}: {cause}")


def _obstacle(path: AnyPath) -> str | None:
    if not os.fspath(path):
        return "the name is empty"
    if os.fspath(path) in _STANDARD_STREAMS:
        return None
    if Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep)):
        return "it is a folder"
    if Path(path).exists() and not os.access(path, os.W_OK):
        return "permission denied"
    if is_stream(path):
        return None
    if is_compressed(Path(path)):
        return "compressed files are only read, so unpack it or give another name"
    folder = Path(path).resolve().parent
    if not folder.is_dir():
        return f"there is no folder {file_name(folder)}"
    if not os.access(folder, os.W_OK | os.X_OK):
        return "its folder is read-only"
    return None


def is_stream(path: AnyPath) -> bool:
    """Whether the path is a pipe or a device, which can be written to but not replaced."""
    if os.fspath(path) in _STANDARD_STREAMS:
        return True
    try:
        return not stat.S_ISREG(Path(path).stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False


def has_contents(path: AnyPath) -> bool:
    """Whether it is a file on a disk that holds something to lose."""
    return not is_stream(path) and Path(path).exists() and Path(path).stat().st_size > 0


def write_to_stream(path: AnyPath, data: bytes) -> None:
    # Opening /dev/stdout anew would empty the file that the shell has redirected it to.
    descriptor = _STANDARD_STREAMS.get(os.fspath(path))
    if descriptor:
        sys.stdout.flush()
    with open(descriptor or path, "wb", closefd=descriptor is None) as stream:
        stream.write(data)


@contextlib.contextmanager
def reporting_failure(path: AnyPath) -> Iterator[None]:
    """Turns a failure to write, such as a full disk, into one line."""
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has left, as `head` does, which is no fault.
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise AgentChessError(f"cannot write {file_name(path)}: {cause}") from None
