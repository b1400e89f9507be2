"""Ends the players' processes when their referee dies, however that happens.

Run as a script, this reads `+GROUP` and `-GROUP` lines. Its input ends when the referee does.
"""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

_lock = threading.Lock()
_warden: "subprocess.Popen[bytes] | None" = None


def guard(group: int) -> None:
    _tell(f"+{group}\n")


def release(group: int) -> None:
    _tell(f"-{group}\n")


def signal_group(group: int, number: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, number)


def _tell(line: str) -> None:
    global _warden
    with _lock:
        if _warden is None or _warden.poll() is not None:
            # In a session of its own, it is spared by whatever is aimed at the referee's process group.
            _warden = subprocess.Popen(
                [sys.executable, "-I", "-S", __file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                start_new_session=True,
            )
        assert _warden.stdin is not None
        _warden.stdin.write(line.encode())


@atexit.register
def _dismiss() -> None:
    with _lock:
        if _warden is not None:
            _warden.communicate()


def _watch() -> None:
    groups: set[int] = set()
    for line in sys.stdin:
        (groups.add if line[0] == "+" else groups.discard)(int(line[1:]))
    for group in groups:
        signal_group(group, signal.SIGTERM)
    if groups:
        time.sleep(0.3)
    for group in groups:
        signal_group(group, signal.SIGKILL)


if __name__ == "__main__":
    _watch()
