"""A player that is a process of its own, so that its crash or hang is nobody else's."""

import contextlib
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import psutil

from agentchess.core.game import Game
from agentchess.core.record import Reason
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players import reaper
from agentchess.core.referee.players.lines import HungUp, Silence, TooLong
from agentchess.core.referee.players.player import Forfeit, Player
from agentchess.core.referee.players.threaded_lines import ThreadedLines
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.paths import at_home
from agentchess.core.support.programs import end_programs, find_program, offspring, start_program
from agentchess.core.support.text import file_name, quoted

START_SECONDS = 120.0
RESTART_SECONDS = 3.0
REPLY_SECONDS = 30.0
"""For what should be answered at once."""
LONGEST_LINE = 65_536
DEFAULT_MOVETIME = 1.0
"""For an engine that was given no limit: what `lookahead` takes then."""


class Program(Player):
    farewell = "quit"
    start_seconds = START_SECONDS
    longest_line = LONGEST_LINE
    may_use_book = False
    """Whether `start` found no way to turn a book off."""

    def __init__(self, game: Game, entrant: Entrant, folder: str | None = None) -> None:
        super().__init__(game, entrant)
        self.folder = Path(folder or ".", at_home(entrant.folder))
        self.patience = REPLY_SECONDS
        self._process: subprocess.Popen[bytes] | None = None
        self._start_took: float | None = None

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self, deadline: float) -> None:
        """Launches the process and greets it."""
        raise NotImplementedError

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        try:
            self.ensure_started()
        except Forfeit as forfeit:
            self.kill()
            raise InputError(f"{self.entrant.name} did not start: {forfeit}") from None
        caveat = f"{self.entrant.name} may play from its own book, which could not be turned off"
        return [caveat] if self.may_use_book else []

    def ensure_started(self, timeout: float | None = None) -> None:
        """Once it has shown how long it needs to start, it has to keep near that, or to the timeout."""
        if self._process is not None and self._process.poll() is not None:
            self.kill()
        if self._process is None:
            began, seconds = time.monotonic(), self.start_seconds
            if timeout and self._start_took is not None:
                seconds = timeout + max(3 * self._start_took, RESTART_SECONDS)
            with self.waiting_for(f"{self.entrant.kind} greeting"):
                self.start(began + seconds)
            self._start_took = time.monotonic() - began

    def sit_down(self, conditions: Conditions) -> float:
        """Starts it for a game if need be. Returns the seconds that it may take to get ready."""
        self.patience = conditions.timeout or REPLY_SECONDS
        self.ensure_started(conditions.timeout)
        return conditions.timeout + max(self._start_took or 0, 1) if conditions.timeout else START_SECONDS

    def launch_engine(self) -> None:
        self.launch(self.command(), quiet=True)

    def command(self) -> list[str]:
        if not self.folder.is_dir():
            raise InputError(f"there is no folder {file_name(self.folder)} for {self.entrant.name}")
        program, *arguments = self.entrant.words()
        return [self._find(program), *arguments]

    def launch(self, command: Sequence[str], *, quiet: bool, env: Mapping[str, str] | None = None) -> None:
        try:
            errors = subprocess.PIPE if quiet else None
            process = start_program(command, stdout=subprocess.PIPE, stderr=errors, cwd=self.folder, env=env)
        except OSError as error:
            raise InputError(f"cannot run {file_name(command[0])}: {str(error.strerror).lower()}") from None
        assert process.stdin and process.stdout
        self._lines = ThreadedLines(process.stdout, process.stdin, self.longest_line, process.stderr)
        self._handle, self._process = psutil.Process(process.pid), process
        reaper.guard(process.pid)

    def send(self, *lines: str) -> None:
        try:
            self._lines.send("\n".join(lines), time.monotonic() + max(self.patience, 1))
        except Silence:
            raise Forfeit(Reason.HANG, "it stopped reading") from None
        except HungUp:
            raise self._crash() from None

    def receive(self, deadline: float) -> str:
        try:
            return self._lines.receive(deadline)
        except TooLong:
            return self.too_long()
        except Silence:
            raise Forfeit(Reason.HANG) from None
        except HungUp:
            raise self._crash() from None

    def too_long(self) -> str:
        """What a line past the limit reads as."""
        return ""

    @contextlib.contextmanager
    def waiting_for(self, what: str) -> Iterator[None]:
        """Names what a hang inside the block failed to bring."""
        try:
            yield
        except Forfeit as forfeit:
            raise Forfeit(forfeit.reason, forfeit.detail or f"no {what} came") from None

    def engine_option(self, name: str, known: Mapping[str, object]) -> str:
        """The engine's own spelling of an option."""
        spellings = {each.lower(): each for each in known}
        if name.lower() not in spellings:
            hint = f"; {suggestion(name, spellings)}" if known else ""
            raise InputError(f"{self.entrant.name} has no option {quoted(name)}{hint}")
        return spellings[name.lower()]

    def discard(self, forfeit: Forfeit) -> None:
        self.kill()

    def interrupt(self) -> None:
        if self._process is not None:
            end_programs([self._handle])

    def kill(self, known: Iterable[psutil.Process] = ()) -> None:
        if (process := self._process) is not None:
            end_programs([self._handle], known)
            self._process = None
            process.wait()
            self._lines.close()
            reaper.release(process.pid)

    def close(self) -> None:
        if self._process is None:
            return
        known = offspring(self._handle)
        try:
            with contextlib.suppress(Silence, HungUp, TooLong):
                deadline = time.monotonic() + 1
                self._lines.send(self.farewell, deadline)
                self._lines.hang_up()
                while True:
                    self._lines.receive(deadline)
        finally:
            self.kill(known)

    def _find(self, program: str) -> str:
        beside = (self.folder / at_home(program)).absolute()
        is_path = Path(program).name != program
        if not is_path and (found := find_program(program)):
            return str(Path(found).absolute())
        if is_path and (beside.exists() or shutil.which(f"{beside}.exe")):
            return str(beside)
        hint = f"; for the one in this folder, write ./{program}" if beside.is_file() else ""
        raise InputError(f"there is no program {file_name(program)}{hint}")

    def _crash(self) -> Forfeit:
        assert self._process is not None
        try:
            status = self._process.wait(1)
            how = f"it exited with status {status}" if status >= 0 else f"it was ended by signal {-status}"
        except subprocess.TimeoutExpired:
            how = "it closed its pipe"
        last_words = self._lines.last_aside().decode("utf-8", "replace").strip().splitlines()
        return Forfeit(Reason.CRASH, f"{how}: {last_words[-1][:200]}" if last_words else how)
