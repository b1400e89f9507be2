"""A program as a player."""

import contextlib
import os
import sys
import time
from collections.abc import Sequence

from agentchess.core.referee.players.lines import HungUp, Lines, Silence, TooLong
from agentchess.stratego.manager.player import NONSENSE, NoAnswer, Player
from agentchess.stratego.manager.processes import start
from agentchess.stratego.pieces import Piece
from agentchess.stratego.protocol import QUIT, board_lines, greeting
from agentchess.stratego.setups import ROWS

QUIT_SECONDS = 0.5
"""For a program to end by itself."""


def timed_out(seconds: float) -> str:
    return f"Response timeout after {seconds:f} seconds."


def receive(lines: Lines, seconds: float) -> str:
    """A line as it was written. Raises `NoAnswer`."""
    try:
        data = lines.receive_bytes(time.monotonic() + seconds, unended=True)
    except Silence:
        raise NoAnswer(timed_out(seconds)) from None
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


def command_of(text: str) -> list[str]:
    """A file is run as it is, even from this folder. Anything else may be a command with arguments."""
    if " " in text and not os.path.lexists(text):
        from agentchess.core.support.shell_words import split_command

        with contextlib.suppress(ValueError):
            if (words := split_command(text))[0]:
                return words
    return [text if os.path.dirname(text) else os.curdir + os.sep + text]  # noqa: PTH120


class Program(Player):
    def __init__(self, text: str, timeout: float) -> None:
        self.name, self.title, self._timeout = text.partition(" ")[0], text, timeout
        self._untold: list[str] = []
        try:
            self._process = start(command_of(text))
        except OSError as error:
            self.missing = (error.strerror or str(error)).lower()
        else:
            self._lines = self._process.lines

    def set_up(self, side: int, opponent: str) -> list[str]:
        self._send(greeting(side, opponent))
        return receive_rows(self._lines, self._timeout)

    def move(self, board: Sequence[Piece | None], side: int) -> str:
        if not self._send(*board_lines(board, side)):
            raise NoAnswer(timed_out(self._timeout))
        return receive(self._lines, self._timeout)

    def tell(self, line: str) -> None:
        """It is paused until its turn, so the line can wait for the board."""
        self._untold.append(line)

    def pause(self) -> None:
        """It may not think in its opponent's time."""
        self._process.pause()

    def close(self) -> None:
        if self.missing:
            return
        try:
            self._timeout = QUIT_SECONDS
            self._process.note_children()
            if self._untold and self._untold[-1].startswith(QUIT) and self._send():
                self._lines.hang_up()
                with contextlib.suppress(Silence, HungUp, TooLong):
                    deadline = time.monotonic() + QUIT_SECONDS
                    while time.monotonic() < deadline:
                        self._lines.receive_bytes(deadline)
        finally:
            self._process.end()

    def _send(self, *lines: str) -> bool:
        """Whether it still reads. One that is gone may have written its moves beforehand."""
        text, self._untold = "\n".join([*self._untold, *lines]), []
        self._process.resume()
        try:
            with contextlib.suppress(HungUp):
                self._lines.send(text, time.monotonic() + max(self._timeout, 0.1))
        except Silence:
            return False
        return True
