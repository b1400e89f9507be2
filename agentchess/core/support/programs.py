"""Finding, starting and ending other programs."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import psutil

from agentchess.core.support.interrupts import deaf_to_ctrl_c

GRACE_SECONDS = 2.0
"""For the processes that a program has started, to notice its death and tidy up."""


def find_program(name: str) -> str | None:
    """Debian keeps its engines in /usr/games, which not every PATH has."""
    return shutil.which(name) or shutil.which(name, path="/usr/games")


def start_program(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Its input is a pipe. In a session of its own, all that it starts can be found again."""
    with deaf_to_ctrl_c():
        return subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True, **options)


def module_command(module: str) -> tuple[list[str], dict[str, str]]:
    """The command and the environment that run a module of ours, with the imports that this process has."""
    folders = [*map(Path, filter(None, sys.path)), Path(sys.modules["agentchess"].__path__[0]).parent]
    search_path = os.pathsep.join(str(folder.absolute()) for folder in folders)
    return [sys.executable, "-P", "-m", module], os.environ | {"PYTHONPATH": search_path}


def offspring(process: psutil.Process) -> set[psutil.Process]:
    """All that it has started. Where there are sessions, that includes orphans."""
    found = set()
    with contextlib.suppress(psutil.Error):
        found.update(process.children(recursive=True))
    number_is_reused = not process.is_running() and psutil.pid_exists(process.pid)
    if sys.platform != "win32" and not number_is_reused:
        for pid in psutil.pids():
            with contextlib.suppress(OSError, psutil.Error):
                if pid not in (0, process.pid) and os.getsid(pid) == process.pid:
                    found.add(psutil.Process(pid))
    return found


def end_programs(programs: Sequence[psutil.Process], known: Iterable[psutil.Process] = ()) -> None:
    """Kills them and their offspring, including what was `known` of it while they lived."""
    others = set(known).union(*map(offspring, programs))
    kill(programs)
    deadline = time.monotonic() + GRACE_SECONDS
    while any(map(lives, others)) and time.monotonic() < deadline:
        time.sleep(0.01)
    kill(others.union(*map(offspring, programs)))


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()


def lives(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
