"""Starting, pausing and ending the programs, with all that they start.

The core's way loads psutil and starts two more Pythons, which takes longer than a whole game between two
quick programs. So it serves only where there are no process groups, and for what has left its group.
"""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator, Sequence

from agentchess.core.referee.players.lines import Lines

LONGEST_LINE = 8000
_SET_CHILD_SUBREAPER = 36


class Process:
    lines: Lines

    def pause(self) -> None: ...

    def resume(self) -> None: ...

    def note_children(self) -> None:
        """Called before it is told to quit."""

    def end(self) -> None:
        raise NotImplementedError


def start(command: Sequence[str]) -> Process:
    """Raises `OSError` if it cannot be run."""
    return Group(command) if hasattr(os, "posix_spawnp") else Tree(command)


class Group(Process):
    """A program and its children, as a process group."""

    def __init__(self, command: Sequence[str]) -> None:
        from agentchess.core.referee.players.polled_lines import PolledLines

        (stdin, sink), (source, stdout) = os.pipe(), os.pipe()
        self.lines = PolledLines(source, sink, LONGEST_LINE)
        try:
            self._pid = _spawn(command, stdin, stdout)
        except OSError:
            self.lines.close()
            raise
        # If the manager is killed, the guard reads the end of this pipe, and takes the program along.
        watched, self._lifeline = os.pipe()
        script = 'read _; kill -s KILL -- "-$0" 2>/dev/null'
        self._guard = _spawn(["/bin/sh", "-c", script, str(self._pid)], watched)
        self._paused = False

    def pause(self) -> None:
        self._paused = True
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        if self._paused:
            self._paused = False
            self._signal(signal.SIGCONT)

    def end(self) -> None:
        if sys.platform != "linux":
            _kill_tree(self._pid)
        self._signal(signal.SIGKILL)
        os.kill(self._guard, signal.SIGKILL)
        for pid in self._guard, self._pid:
            with contextlib.suppress(ChildProcessError):  # The manager's parent may have had it ignore them.
                os.waitpid(pid, 0)
        os.close(self._lifeline)
        self.lines.close()

    def _signal(self, number: int) -> None:
        """The group's number stays its own until `end` has waited for it."""
        try:  # noqa: SIM105 (This runs twice a move.)
            os.killpg(self._pid, number)
        except OSError:
            pass


class Tree(Process):
    """A program as the core's referee runs one. It cannot be paused."""

    def __init__(self, command: Sequence[str]) -> None:
        import subprocess

        import psutil

        from agentchess.core.referee.players import reaper
        from agentchess.core.referee.players.threaded_lines import ThreadedLines
        from agentchess.core.support.programs import start_program

        self._popen = process = start_program(command, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        self.lines = ThreadedLines(process.stdout, process.stdin, LONGEST_LINE)
        self._handle = psutil.Process(process.pid)
        self._known: set[psutil.Process] = set()
        """Its children, which on Windows cannot be found once it has exited."""
        reaper.guard(process.pid)

    def note_children(self) -> None:
        from agentchess.core.support.programs import offspring

        self._known |= offspring(self._handle)

    def end(self) -> None:
        from agentchess.core.referee.players import reaper
        from agentchess.core.support.programs import end_programs

        end_programs([self._handle], self._known)
        self._popen.wait()
        self.lines.close()
        reaper.release(self._popen.pid)


def _spawn(command: Sequence[str], *streams: int) -> int:
    """In a session of its own. The descriptors become its input and output, and are closed here."""
    try:
        return os.posix_spawnp(
            command[0],
            list(command),
            os.environ,
            file_actions=[(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)],
            setsid=True,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # Python ignores these.
        )
    finally:
        for stream in streams:
            os.close(stream)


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
