"""Another copy of this program, at the other end of a TCP connection.

Each copy referees the game for itself. The other side can only move or concede, never claim.
"""

import contextlib
import hashlib
import math
import re
import socket
import time
from collections.abc import Sequence

import chess
import chess.engine

from agentchess.chess.referee.player import ChessPlayer
from agentchess.chess.referee.record import DRAWN, FORFEITS, Ply
from agentchess.core.game import Game
from agentchess.core.record import Outcome, Reason, Seat
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.players.lines import WAKE_SECONDS, HungUp, Silence, TooLong
from agentchess.core.referee.players.player import Forfeit, Seating
from agentchess.core.referee.players.program import START_SECONDS
from agentchess.core.referee.players.threaded_lines import ThreadedLines
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.status import say
from agentchess.core.support.text import quoted

GREETING = "agentchess 1"
LOOPBACK, PORT = "127.0.0.1", 6464
LONGEST_LINE = 256
GREETING_SECONDS = 5.0
JOIN_SECONDS = 10.0

_MOVE = re.compile(r"move (\S+) ([0-9]{1,9}(?:\.[0-9]+)?)")


class Peer(ChessPlayer):
    patient = True
    retries = False
    lag = 5.0

    def __init__(self, game: Game, entrant: Entrant, folder: str | None = None) -> None:
        super().__init__(game, entrant)
        self._address = read_address(entrant.target or entrant.listen)
        self._socket: socket.socket | None = None
        self._gone = False

    def begin(self, seating: Seating) -> None:
        super().begin(seating)
        if self._socket is None and not self._gone:
            connect = self._join if self.entrant.target else self._wait
            connect()
        self._side, self._conceded = seating.side, False
        self._send(" ".join(["game", *_terms(seating, not self.color).values()]))
        try:
            # If our player could not even begin the last game, the other's first word is still unread.
            if not (line := self._receive(math.inf)).startswith("game "):
                line = self._receive(time.monotonic() + START_SECONDS)
        except Forfeit:
            raise AgentChessError("the other side has left, so no more games are played") from None
        theirs = line.split()[1:] if line.startswith("game ") else []
        for index, (advice, expected) in enumerate(_terms(seating, self.color).items()):
            if theirs[index : index + 1] != [expected]:
                raise InputError(f"the other side expects another game: {advice}")

    def hear(self, seat: Seat, news: Sequence[chess.Move], seconds: float) -> None:
        super().hear(seat, news, seconds)
        if self.board.turn == self.color:
            self._send(f"move {self.board.peek().uci()} {seconds:.6f}")

    def play(self, limit: chess.engine.Limit, deadline: float) -> Ply:
        line = self._receive(deadline)
        if match := _MOVE.fullmatch(line):
            return Ply(match[1], float(match[2]))
        reason = line.removeprefix("forfeit ")
        if line.startswith("forfeit ") and reason in FORFEITS:
            self._conceded = True
            raise Forfeit(FORFEITS[reason], "as its own referee reports")
        raise Forfeit(Reason.ILLEGAL, f"it sent {quoted(line)}")

    def discard(self, forfeit: Forfeit) -> None:
        if not self._conceded:  # The two referees disagree, so they cannot go on together.
            self.close()

    def end(self, outcome: Outcome) -> None:
        # Only this referee knows that our own player has forfeited.
        ours = not self._conceded if outcome.reason in DRAWN.values() else outcome.points(self._side) == 1
        if ours and outcome.reason in FORFEITS:
            self._send(f"forfeit {FORFEITS[outcome.reason]}")

    def interrupt(self) -> None:
        self._gone = True
        if (connection := self._socket) is not None:
            self._hang_up(connection)

    def close(self) -> None:
        self.interrupt()
        self._socket = None

    def _hang_up(self, connection: socket.socket) -> None:
        self._lines.close()
        with connection, contextlib.suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    def _wait(self) -> None:
        host, port = self._address
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            server = socket.create_server((host, port), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            raise AgentChessError(f"cannot listen at {_written(host, port)}: {_cause(error)}") from None
        with server:
            say(f"Waiting for the other side at {_written(host, server.getsockname()[1])}")
            server.settimeout(WAKE_SECONDS)
            while not self._gone:
                with contextlib.suppress(TimeoutError):
                    if self._greet(server.accept()[0], GREETING_SECONDS):
                        return
                    say(f"Turned away a caller that does not speak {GREETING!r}")

    def _join(self) -> None:
        deadline, place = time.monotonic() + JOIN_SECONDS, _written(*self._address)
        while True:
            try:
                connection = socket.create_connection(self._address, JOIN_SECONDS)
                break
            except (OSError, UnicodeError) as error:
                # The two copies are often started together, and this one may be the quicker.
                if not isinstance(error, ConnectionRefusedError) or time.monotonic() > deadline:
                    raise AgentChessError(f"cannot join {place}: {_cause(error)}") from None
                time.sleep(0.1)
        if not self._greet(connection, 2 * GREETING_SECONDS):
            raise AgentChessError(f"whatever listens at {place} does not speak {GREETING!r}")

    def _greet(self, connection: socket.socket, seconds: float) -> bool:
        connection.settimeout(None)
        self._lines = ThreadedLines(connection.makefile("rb", 0), connection.makefile("wb", 0), LONGEST_LINE)
        deadline = time.monotonic() + seconds
        with contextlib.suppress(Silence, HungUp, TooLong, OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            self._lines.send(GREETING, deadline)
            if self._lines.receive(deadline) == GREETING:
                self._socket = connection
                return True
        self._hang_up(connection)
        return False

    def _send(self, line: str) -> None:
        # A broken connection is noticed at the next read.
        if self._socket is not None:
            with contextlib.suppress(Silence, HungUp):
                self._lines.send(line, time.monotonic() + self.lag)

    def _receive(self, deadline: float) -> str:
        try:
            if self._socket is None:
                raise HungUp
            return self._lines.receive(deadline)
        except Silence:
            raise Forfeit(Reason.HANG) from None
        except HungUp:
            raise Forfeit(Reason.CRASH, "the connection was lost") from None
        except TooLong:
            raise Forfeit(Reason.ILLEGAL, f"it sent a line of more than {LONGEST_LINE} bytes") from None


def read_address(text: str) -> tuple[str, int]:
    """Reads `HOST`, `HOST:PORT`, `[IPV6]:PORT` or `PORT`. The host is the loopback unless one is named."""
    if not (match := re.fullmatch(r"(?:\[([^\]\s]+)\]|([^:\s]*))(?::([0-9]{1,5}))?", text)):
        raise InputError(f"an address is HOST or HOST:PORT, not {quoted(text)}")
    host, port = match[1] or match[2], match[3]
    if host.isascii() and host.isdigit():  # To the system, a bare number would be some distant host.
        if port or len(host) > 5:
            raise InputError(f"an address is HOST or HOST:PORT, not {quoted(text)}")
        host, port = "", host
    if int(port or PORT) > 65535:
        raise InputError(f"a port is at most 65535, not {port}")
    return host or LOOPBACK, int(port or PORT)


def _terms(seating: Seating, color: chess.Color) -> dict[str, str]:
    """The words of a `game` line from the side that plays `color`, each under its advice if it differs."""
    start = " ".join([seating.opening.fen, *seating.opening.moves])
    digest = hashlib.sha256(start.encode()).hexdigest()[:16]
    return {
        "one side must name @network first, and the other second": chess.COLOR_NAMES[color],
        "give both the same --games, --fen, --openings and --seed": digest,
        "give both the same time control": ",".join(str(limits.tc or "-") for limits in seating.limits),
        "give both the same --margin": f"{seating.conditions.margin:g}",
        "give both the same --max-plies": str(seating.conditions.max_plies or "-"),
    }


def _written(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower().partition(" (while")[0]
