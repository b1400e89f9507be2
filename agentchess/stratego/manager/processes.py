"""Starting, pausing and ending the programs, with all that they start.

The referee's way of doing this loads psutil and starts two more Pythons, which takes longer than a whole
game between two quick programs. Here, psutil is loaded only if something may have survived.
"""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence

_SET_CHILD_SUBREAPER = 36


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        """Raises `OSError` if it cannot be run."""
        pipe = subprocess.PIPE
        self._popen = subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, start_new_session=True)
        assert self._popen.stdin and self._popen.stdout
        self.stdin, self.stdout = self._popen.stdin, self._popen.stdout
        self._paused = False
        self._guard = None
        if sys.platform != "win32":
            # If the manager is killed, this reads the end of its pipe, and takes the program along.
            words = ["/bin/sh", "-c", 'read _; kill -s KILL -- "-$0"', str(self._popen.pid)]
            self._guard = subprocess.Popen(
                words, stdin=pipe, stderr=subprocess.DEVNULL, start_new_session=True
            )

    def pause(self) -> None:
        if sys.platform != "win32":
            self._paused = True
            self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        if sys.platform != "win32" and self._paused:
            self._paused = False
            self._signal(signal.SIGCONT)

    def end(self) -> None:
        if sys.platform != "linux":
            _kill_tree(self._popen.pid)
        if sys.platform != "win32" and self._guard is not None:
            self._signal(signal.SIGKILL)
            with self._guard:
                self._guard.kill()
        self._popen.wait()

    def _signal(self, number: int) -> None:
        """To its children too. The number stays its own until `end` has waited for it."""
        with contextlib.suppress(OSError):
            os.killpg(self._popen.pid, number)


@contextlib.contextmanager
def adopting_orphans() -> Iterator[None]:
    """On Linux, even a program's child that has left its session and lost its parent is ended afterwards."""
    if sys.platform != "linux":
        yield
        return
    import ctypes

    prctl, inherited = ctypes.CDLL(None).prctl, _children()
    prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        while orphans := _children() - inherited:
            for pid in orphans:
                _kill_tree(pid)
                with contextlib.suppress(ChildProcessError):
                    os.waitpid(pid, 0)
        prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def _children() -> set[int]:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return set()
    import psutil

    return {child.pid for child in psutil.Process().children()}


def _kill_tree(pid: int) -> None:
    import psutil

    from agentchess.core.support.programs import kill, offspring

    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        kill([process, *offspring(process)])
