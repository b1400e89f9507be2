"""One conversation with a chess program. Commands are read here, and none of them waits for a search."""

import re
from collections.abc import Callable, Iterable
from importlib.metadata import version

import chess

from agentchess.chess.uci.options import UciOptions
from agentchess.chess.uci.parsing import Go, read_position
from agentchess.chess.uci.replies import cause_of, remark
from agentchess.chess.uci.search_thread import Choice, Search, SearchThread
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import printable

LONGEST_LINE = 1_000_000

GRACE_SECONDS = 2.0
"""How long searches may go on after the input has ended, for scripts that pipe their commands in."""

_SETOPTION = re.compile(r"\bname\s+(.*?)(?:\s+value(?:\s+(.*))?)?", re.DOTALL)


class Session:
    def __init__(self, say: Callable[[str], None], mind: str, actors: str, seed: int) -> None:
        self._say = say
        self._actors = actors
        self._options = UciOptions(mind, seed)
        self._choice = Choice(self._options.mind(), actors, seed)
        self._board: chess.Board | None = chess.Board()
        self._searches: list[Search] = []
        self._search_thread = SearchThread(say)
        self._commands: dict[str, Callable[[str], None]] = {
            "uci": self.uci,
            "isready": self.isready,
            "setoption": self.setoption,
            "ucinewgame": self.ucinewgame,
            "position": self.position,
            "go": self.go,
            "stop": self.stop,
            "ponderhit": self.ponderhit,
            "debug": lambda rest: None,
            "register": lambda rest: None,
        }

    def run(self, lines: Iterable[str]) -> None:
        try:
            if not any(self._obey(line) == "quit" for line in lines):
                self._stop_endless()
                self._search_thread.wait(GRACE_SECONDS)
            self.stop()
            self._search_thread.wind_up()
        finally:
            self.stop()
            self._search_thread.close()

    def uci(self, rest: str) -> None:
        name = f"AgentChess {version('agentchess')} {printable(self._options.mind())}"
        introduction = [f"id name {name}", "id author the AgentChess developers"]
        self._say("\n".join([*introduction, *self._options.declarations(), "uciok"]))

    def isready(self, rest: str) -> None:
        if self._unanswered():
            self._say("readyok")
        else:
            self._search_thread.get_ready(self._choice)

    def setoption(self, rest: str) -> None:
        if not (found := _SETOPTION.fullmatch(rest, max(rest.find("name"), 0))):
            raise InputError("it is written: setoption name NAME value VALUE")
        self._options.set(" ".join(found[1].split()), found[2] or "")
        self._choice = Choice(
            self._options.mind(), self._actors, self._options["Seed"], self._options.revision
        )

    def ucinewgame(self, rest: str) -> None:
        self._stop_endless()
        self._search_thread.new_game()

    def position(self, rest: str) -> None:
        self._board, repairs = read_position(rest.split(), self._options["UCI_Chess960"])
        for repair in repairs:
            self._say(remark(f"warning: {repair}"))

    def go(self, rest: str) -> None:
        self._stop_endless()
        overhead = self._options["Move Overhead"] / 1000
        lines, model = self._options["MultiPV"], self._options.wdl_model()
        search = Search(Go.read(rest.split()), self._board, lines, overhead, model)
        self._searches = [*self._unanswered(), search]
        self._search_thread.search(self._choice, search)

    def stop(self, rest: str = "") -> None:
        for search in self._unanswered():
            search.stop()

    def ponderhit(self, rest: str) -> None:
        for search in self._unanswered():
            search.ponderhit()

    def _obey(self, line: str) -> str | None:
        """Carries out the first known command in the line, and returns its name."""
        word = next(
            (word for word in re.finditer(r"\S+", line) if word[0] in (*self._commands, "quit")), None
        )
        if word is None or word[0] == "quit":
            return word and word[0]
        try:
            if word[0] == "position":
                self._board = None  # A bad position must never be answered from the one before.
            if len(line) > LONGEST_LINE:
                raise InputError(f"the line is longer than {LONGEST_LINE:,} characters")
            self._commands[word[0]](line[word.end() :].strip())
        except Exception as error:  # An engine that dies loses its game.
            self._say(remark(f"error in {word[0]}: {cause_of(error)}"))
        return word[0]

    def _unanswered(self) -> list[Search]:
        return [search for search in self._searches if not search.answered]

    def _stop_endless(self) -> None:
        for search in self._unanswered():
            if not search.released.is_set():
                search.stop()
