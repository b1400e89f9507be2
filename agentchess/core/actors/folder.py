"""The temporary folder of one system of processes, which holds its shared memory."""

import contextlib
import shutil
import tempfile
import time
from pathlib import Path

import filelock

PREFIX = "agentchess-actors-"
SETTLING_SECONDS = 60
"""A folder that is younger may be about to be locked."""


class Folder:
    """Windows cannot delete a file that is still mapped, so each new folder sweeps up those left behind."""

    def __init__(self) -> None:
        _sweep()
        self.path = tempfile.mkdtemp(prefix=PREFIX)
        self._lock = _lock_of(Path(self.path))
        self._lock.acquire()

    def remove(self) -> None:
        self._lock.release()
        shutil.rmtree(self.path, ignore_errors=True)


def _lock_of(folder: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(folder / "lock", timeout=0, thread_local=False)


def _sweep() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with contextlib.suppress(OSError):  # It is in use, or another user's.
            if not folder.is_symlink() and time.time() - folder.stat().st_mtime > SETTLING_SECONDS:
                with _lock_of(folder):
                    pass
                shutil.rmtree(folder)
