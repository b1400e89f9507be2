"""Holds the lifeline for the players, who may be other people's programs, or too stuck to hold one.

As a process, this reads `+PID` and `-PID` lines from the referee, and ends those players when it dies.
"""

import atexit
import contextlib
import subprocess
import threading

import psutil

from agentchess.core.support.lifeline import exit_with_owner, take_stdin
from agentchess.core.support.programs import end_programs, module_command, start_program

_lock = threading.Lock()
_reaper: "subprocess.Popen[bytes] | None" = None


def guard(pid: int) -> None:
    _tell(f"+{pid}\n")


def release(pid: int) -> None:
    _tell(f"-{pid}\n")


def _tell(line: str) -> None:
    global _reaper
    with _lock:
        if _reaper is None or _reaper.poll() is not None:
            command, env = module_command(__name__)
            _reaper = start_program(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        assert _reaper.stdin is not None
        _reaper.stdin.write(line.encode())


@atexit.register
def _dismiss() -> None:
    with _lock:
        if _reaper is not None:
            _reaper.communicate()


def _watch() -> None:
    players: dict[int, psutil.Process] = {}

    def listen() -> None:
        for line in take_stdin():
            players.pop(pid := int(line[1:]), None)
            if line.startswith(b"+"):
                with contextlib.suppress(psutil.Error):
                    players[pid] = psutil.Process(pid)

    exit_with_owner(listen, lambda: end_programs(list(players.values())))
    threading.Event().wait()


if __name__ == "__main__":
    _watch()
