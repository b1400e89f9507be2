"""The folder that keeps the machine code between runs.

Numba's own cache goes stale when a callee changes, has no lock, and crashes on a damaged file. So
the folder is named after all that the code depends on, and sealed with a checksum of what it holds.
A process of its own fills it, and takes the compiler's memory away with it.
"""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import llvmlite.binding
import numba
import numpy as np
import platformdirs

from agentchess.core.support.programs import module_command, start_program

KERNEL = Path(__file__).parent
SEAL = "seal"
FOLDERS_KEPT = 8  # of other versions and installations
COMPILING = "Compiling the lookahead mind. This takes about half a minute"


def ready_folder(notify: Callable[[str], None] = lambda line: None) -> Path | None:
    """A folder with the machine code, compiled now if need be. None if it cannot be kept."""
    home = next(filter(_is_usable, _homes()), None)
    if home is None:
        notify(f"{COMPILING}, every time, as no cache folder can be written.")
        return None
    folder = home / f"kernel-{_fingerprint()}"
    if not _is_sealed(folder):
        notify(f"{COMPILING}, and happens only once.")
        _compile_elsewhere(folder)
        if not _is_sealed(folder):
            notify(
                f"The compiled code could not be kept in {folder}. Compiling it again, for this run alone."
            )
            return None
    with contextlib.suppress(OSError):
        os.utime(folder)
    return folder


def fill(folder: Path, compile_into: Callable[[Path], None]) -> None:
    import filelock  # Slow to import, and only the compiler needs it.

    with filelock.FileLock(folder.parent / "kernel.lock"):
        if _is_sealed(folder):  # by another process, while this one waited
            return
        shutil.rmtree(folder, ignore_errors=True)
        if folder.is_file():
            folder.unlink()
        folder.mkdir(exist_ok=True)
        compile_into(folder)
        (folder / SEAL).write_bytes(_checksum(folder, "*.nb?"))
        by_use = sorted(folder.parent.glob("kernel-*"), key=lambda other: -other.stat().st_mtime)
        for stale in by_use[FOLDERS_KEPT:]:
            shutil.rmtree(stale, ignore_errors=True)


def _compile_elsewhere(folder: Path) -> None:
    command, env = module_command("agentchess.chess.kernel")
    unheard = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with contextlib.suppress(OSError), start_program([*command, str(folder)], env=env, **unheard) as compiler:
        while compiler.poll() is None:
            time.sleep(0.05)  # On Windows, one long wait would not hear Ctrl-C.


def _homes() -> Iterator[Path]:
    yield platformdirs.user_cache_path("agentchess", appauthor=False)
    with contextlib.suppress(OSError):
        user = os.getuid() if sys.platform != "win32" else "user"
        spare = Path(tempfile.gettempdir()) / f"agentchess-cache-{user}"
        spare.mkdir(mode=0o700, exist_ok=True)
        # What is kept there gets run, so nobody else may be able to put anything there.
        status = spare.lstat()
        if sys.platform == "win32" or (status.st_uid == user and not status.st_mode & 0o077):
            yield spare


def _is_usable(home: Path) -> bool:
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError:
        return False
    return True


def _fingerprint() -> str:
    processor = llvmlite.binding.get_host_cpu_name(), numba.core.codegen.get_host_cpu_features()  # type: ignore[no-untyped-call]
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    facts = repr((KERNEL, processor, versions, settings)).encode()
    return hashlib.sha256(facts + _checksum(KERNEL, "*.py")).hexdigest()[:16]


def _checksum(folder: Path, pattern: str) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob(pattern)):
        digest.update(os.fsencode(path.name) + path.read_bytes())
    return digest.hexdigest().encode()


def _is_sealed(folder: Path) -> bool:
    try:
        return (folder / SEAL).read_bytes() == _checksum(folder, "*.nb?")
    except OSError:
        return False
