"""A program as a player."""

import contextlib
import ctypes
import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence

import psutil

from agentchess.core.referee.players import reaper
from agentchess.core.referee.players.lines import HungUp, Lines, Silence, TooLong
from agentchess.core.support.programs import find_program, kill, offspring, start_program
from agentchess.stratego.manager.player import NONSENSE, NoAnswer, Player
from agentchess.stratego.pieces import Piece
from agentchess.stratego.protocol import board_lines, greeting
from agentchess.stratego.setups import ROWS

LONGEST_LINE = 8000
QUIT_SECONDS = 0.5
"""For a program to end by itself."""
_SET_CHILD_SUBREAPER = 36


def receive(lines: Lines, seconds: float) -> str:
    """A line as it was written. Raises `NoAnswer`."""
    try:
        data = lines.receive_bytes(time.monotonic() + seconds, unended=True)
    except Silence:
        raise NoAnswer(f"Response timeout after {seconds:f} seconds.") from None
    except (HungUp, TooLong):
        raise NoAnswer(NONSENSE) from None
    line = data.partition(b"\0")[0].decode("utf-8", "surrogateescape")
    return line.removesuffix("\r") if sys.platform == "win32" else line


def receive_rows(lines: Lines, seconds: float) -> list[str]:
    rows: list[str] = []
    with contextlib.suppress(NoAnswer):
        while len(rows) < ROWS:
            rows.append(receive(lines, seconds))
    return rows


@contextlib.contextmanager
def adopting_orphans() -> Iterator[None]:
    """On Linux, even a program's child that has left its session and lost its parent is ended afterwards."""
    if sys.platform != "linux":
        yield
        return
    me = psutil.Process()
    inherited = set(me.children())
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        for child in set(me.children()) - inherited:
            with contextlib.suppress(OSError, psutil.Error):
                if os.getsid(child.pid) != os.getsid(0):
                    kill([child, *child.children(recursive=True)])


def command_of(text: str) -> list[str]:
    """A file is run as it is, even from this folder. Anything else is a command with arguments."""
    if os.path.lexists(text):
        return [text if os.sep in text else os.curdir + os.sep + text]
    try:
        program, *arguments = shlex.split(text, posix=os.sep == "/")
    except ValueError:
        return [text]
    return [find_program(program) or program, *arguments] if arguments else [os.path.abspath(text)]  # noqa: PTH100


class Program(Player):
    def __init__(self, text: str, timeout: float) -> None:
        self.name, self.title, self._timeout = text.partition(" ")[0], text, timeout
        self._deaf = self._paused = False
        try:
            self._process = start_program(command_of(text), stdout=subprocess.PIPE)
        except OSError as error:
            self.missing = (error.strerror or str(error)).lower()
            return
        assert self._process.stdin and self._process.stdout
        self._lines = Lines(self._process.stdout, self._process.stdin, LONGEST_LINE)
        self._handle = psutil.Process(self._process.pid)
        reaper.guard(self._process.pid)

    def set_up(self, side: int, opponent: str) -> list[str]:
        self.tell(greeting(side, opponent))
        return receive_rows(self._lines, self._timeout)

    def move(self, board: Sequence[Piece | None], side: int) -> str:
        self._resume()
        self.tell("\n".join(board_lines(board, side)))
        return receive(self._lines, 0 if self._deaf else self._timeout)

    def tell(self, line: str) -> None:
        if not self.missing and not self._deaf:
            try:
                self._lines.send(line, time.monotonic() + min(self._timeout, 1) + 0.1)
            except Silence:
                self._deaf = True
            except HungUp:
                pass  # It may have written its moves beforehand.

    def pause(self) -> None:
        """It may not think in its opponent's time."""
        if sys.platform != "win32":
            self._paused = True
            self._signal(signal.SIGSTOP)

    def close(self) -> None:
        if self.missing:
            return
        known = offspring(self._handle)
        try:
            self._resume()
            self._lines.hang_up()
            with contextlib.suppress(Silence, HungUp, TooLong):
                deadline = time.monotonic() + QUIT_SECONDS
                while time.monotonic() < deadline:
                    self._lines.receive_bytes(deadline)
        finally:
            if sys.platform != "win32":
                self._signal(signal.SIGKILL)
            kill([self._handle, *known])
            self._process.wait()
            self._lines.close()
            reaper.release(self._process.pid)

    def _resume(self) -> None:
        if self._paused and sys.platform != "win32":
            self._paused = False
            self._signal(signal.SIGCONT)

    def _signal(self, number: int) -> None:
        """To its children too. The number stays its own until `close` has waited for it."""
        with contextlib.suppress(OSError):
            os.killpg(self._process.pid, number)
