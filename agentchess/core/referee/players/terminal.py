"""Asking a person at the terminal, in the words that all games share."""

import sys
from collections.abc import Callable

from agentchess.core.record import Reason
from agentchess.core.referee.players.player import Forfeit
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.status import say


class Terminal:
    def __init__(self, name: str) -> None:
        self._name, self._left = name, False

    def greet(self, side: str, help: str = "") -> None:
        if self._left:
            raise AgentChessError(f"{self._name} has left, so the other games are not played")
        say(f"{self._name} plays {side.capitalize()}. {help}".rstrip())

    def ask(self, prompt: str, help: str, moves: Callable[[], str]) -> str:
        """The first line that is no command. Raises `Forfeit` for one who resigns or leaves."""
        while True:
            say(prompt, end="")
            line = sys.stdin.buffer.readline(1000).decode(sys.stdin.encoding, "replace")
            word = "".join(line.split()).lower()
            if not line or word in ("quit", "exit"):
                self._left = True
                say("")
                raise Forfeit(Reason.LEFT)
            if word == "resign":
                raise Forfeit(Reason.RESIGNATION)
            if word == "moves":
                say(moves())
            elif word in ("", "help", "?"):
                say(help)
            else:
                return line.strip()
