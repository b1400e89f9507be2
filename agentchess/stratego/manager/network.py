"""The player of another manager. Each manager sends its own player's lines, and both referee the game."""

import contextlib
import socket
import time
from collections.abc import Callable, Sequence

from agentchess.core.referee.players.lines import HungUp, Silence
from agentchess.core.referee.players.threaded_lines import ThreadedLines
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.status import say
from agentchess.core.support.text import printable
from agentchess.stratego.manager.player import Player
from agentchess.stratego.manager.processes import LONGEST_LINE
from agentchess.stratego.manager.program import receive, receive_rows
from agentchess.stratego.pieces import SIDES, Piece

PATIENCE = 20_000.0
"""The other manager times its own player, who may be a person."""
CONNECT_SECONDS = 30.0


class Remote(Player):
    def __init__(self, text: str, side: int, listen: str, port: int, log: Callable[[str], None]) -> None:
        """A manager that connects uses `port` if its own player is Red, and the next one if Blue."""
        self.title, (_, joins, address) = text, text.partition(":")
        if joins:
            self._socket = _connect(address, port + 1 - side)
            log(f"Creating client for {SIDES[side]} AI... Connected to address {address}")
        else:
            self._socket = _accept(listen, port + side)
            log(f"Creating server for {SIDES[side]} AI... Successful!")
        log(f"\t({SIDES[side].title()}'s responses will be received over the connection)")
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._lines = ThreadedLines(
            self._socket.makefile("rb", 0), self._socket.makefile("wb", 0), LONGEST_LINE
        )

    def set_up(self, side: int, opponent: str) -> list[str]:
        return receive_rows(self._lines, PATIENCE)

    def move(self, board: Sequence[Piece | None], side: int) -> str:
        return receive(self._lines, PATIENCE)

    def relay(self, lines: Sequence[str]) -> None:
        with contextlib.suppress(Silence, HungUp):
            self._lines.send("\n".join(lines), time.monotonic() + 1)

    def close(self) -> None:
        self._lines.close()
        with contextlib.suppress(OSError), self._socket:
            self._socket.shutdown(socket.SHUT_RDWR)


def _connect(address: str, port: int) -> socket.socket:
    try:
        connection = socket.create_connection((address, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        raise AgentChessError(
            f"cannot connect to {printable(address)}, port {port}: {_cause(error)}"
        ) from None
    connection.settimeout(None)
    return connection


def _accept(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        with socket.create_server((address, port), family=family) as server:
            say(f"Waiting for the other manager at {printable(address)}, port {port}")
            return server.accept()[0]
    except (OSError, UnicodeError) as error:
        raise AgentChessError(
            f"cannot listen at {printable(address)}, port {port}: {_cause(error)}"
        ) from None


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).partition(" (while")[0].lower()
