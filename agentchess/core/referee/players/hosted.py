"""A mind in a `host` process, which is the only thing that can be stopped if it hangs."""

import base64
import contextlib
import errno
import io
import json
import pickle
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
import psutil

from agentchess.core.actors.layout import Layout
from agentchess.core.plugins.options import Option
from agentchess.core.plugins.specs import split_spec
from agentchess.core.record import Log, Outcome, Reason, Seat
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.limits import PREPARE_SECONDS, Allowance, Caps, Limits
from agentchess.core.referee.players import confinement, forking
from agentchess.core.referee.players.lines import WAKE_SECONDS
from agentchess.core.referee.players.mind import MindPlayer, mind_class, mind_player
from agentchess.core.referee.players.player import Forfeit, Reply, Seating
from agentchess.core.referee.players.program import REPLY_SECONDS, Program
from agentchess.core.support.errors import AgentChessError, InputError, InputWarning
from agentchess.core.support.mistakes import describe
from agentchess.core.support.paths import at_home
from agentchess.core.support.programs import module_command
from agentchess.core.traces.event import Event

MUSTER_SECONDS = {"inline": 2.0, "processes": 60.0}
GRACE_SECONDS = 1.0
"""For a team to go on without an agent that has used up the time."""
SLOW_LOAD_SECONDS = 2.0
"""A file that takes longer to load keeps its process from game to game, even in a class."""
LONGEST_LOG = 20_000
_NO_MEMORY = "MemoryError", f"[Errno {errno.ENOMEM}]"
_TYPES = {"bool": bool, "int": int, "float": float}
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class HostedMind(Program):
    """Calls go to the host pickled. What comes back has passed through a user's code, so it is only JSON.

    The memory of a player that learns is passed on unread.
    """

    farewell = ""
    start_seconds = PREPARE_SECONDS
    longest_line = 4_000_000
    _traced = _has_notes = False
    _notes: tuple[str, ...] = ()
    caps = Caps()
    _guest: Entrant | None = None
    """The player that the host has loaded. None after one has crashed, and left its place to the next."""
    _forks = _is_stale = False
    _waited_for: float | None = None
    _load_began = _load_took = 0.0
    _notify: Callable[[str], None] | None = None

    def vet(self, caps: Caps, notify: Callable[[str], None]) -> tuple[bool, tuple[Option, ...]]:
        """Loads a file in its host, where it can be stopped. Returns whether it learns, and its options.

        Raises `InputError` if it cannot play.
        """
        self._keep_to(caps)
        self.log, self._notify = Log(), notify
        try:
            self.ensure_started()
        except Forfeit as forfeit:
            self.kill()
            raise InputError(f"{self.entrant.name} did not start: {forfeit}") from None
        finally:
            self._notify = None
        for line in self._loaded["warnings"]:
            warnings.warn(line, InputWarning, stacklevel=2)
        self._is_stale = self._forks  # What it printed as it loaded belongs in a game's log.
        options = (
            Option(name, _TYPES.get(kind, str), None, low=low, high=high)
            for name, kind, low, high in self._loaded["options"]
        )
        return bool(self._loaded["learns"]), tuple(options)

    def can_host(self, entrant: Entrant) -> bool:
        """Whether its process can go over to this player."""
        return self._forks and self.running and entrant.is_file and entrant.actors == "inline"

    def ensure_started(self, timeout: float | None = None) -> None:
        if self._forks and self.running and (self._is_stale or self._guest != self.entrant):
            try:
                if self._guest is not None:
                    self._request(time.monotonic() + REPLY_SECONDS, [])
            except Forfeit:
                self.kill()
            else:
                return self._greet(time.monotonic() + REPLY_SECONDS)
        return super().ensure_started(None if self.caps.classroom else timeout)

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        """Does a mind's slow set-up here, once, so that the hosts find it done. For a file, `vet` does."""
        with (
            contextlib.redirect_stdout(sys.stderr),
            _without_input(),
            contextlib.closing(mind_player(self.game, self.entrant)) as mind,
        ):
            try:
                return mind.check(limits, notify)
            except AgentChessError:
                raise
            except Exception as error:
                raise InputError(f"{self.entrant.name} did not start: {describe(error)}") from None

    def start(self, deadline: float) -> None:
        command, env = module_command(f"{__package__}.host")
        env["PYTHONHASHSEED"] = "0"  # The order of a set must not change a game.
        env["PYTHONWARNINGS"] = "ignore:resource_tracker"
        is_file = self.entrant.is_file
        if self.entrant.is_own and (
            self.caps.memory or self.caps.classroom
        ):  # Each core's buffer would count.
            env = _ONE_THREAD | env
        self._forks = forking.CAN_FORK and self.caps.classroom and is_file and self.entrant.actors == "inline"
        self.launch([*command, *["--fork"] * self._forks], quiet=self.caps.logged and is_file, env=env)
        self._greet(deadline)

    def begin(self, seating: Seating) -> None:
        self._keep_to(seating.conditions.caps)
        if self._traced != seating.traced:
            self.close()
        self._traced, self._seating, self._learned = seating.traced, seating, list[str]()
        self._grace = GRACE_SECONDS if issubclass(mind_class(self.game), MindPlayer) else 0.0
        try:
            seconds = self.sit_down(seating.conditions) + MUSTER_SECONDS[self.entrant.actors]
        except InputError as error:
            if not (self.caps.classroom and self.entrant.is_file and self._has_file()):
                raise
            raise Forfeit(Reason.CRASH, str(error)) from None  # One file must not stop a class.
        self._is_stale = self._load_took < SLOW_LOAD_SECONDS
        self._untold: list[tuple[Any, ...]] = []
        self._slipped: set[Seat] = set()
        with self.waiting_for("team"):
            self._request(time.monotonic() + seconds, [("begin", seating)])

    def hear(self, seat: Seat, news: Sequence[Any], seconds: float) -> None:
        self._untold.append(("hear", seat, news, seconds))

    def locate(self, layout: Layout) -> None:
        self._untold.append(("locate", layout))

    def act(self, seat: Seat, percept: Any, allowance: Allowance, deadline: float) -> Reply:
        if seat in self._slipped:  # A new actor may have to start first, which is no fault of its agent's.
            self._slipped.remove(seat)
            deadline += MUSTER_SECONDS[self.entrant.actors]
        calls, self._untold = [*self._untold, ("act", seat, percept, allowance, deadline)], []
        reply = Reply(*self._request(deadline + self._grace, calls))
        if self.slips and self._grace:
            self._slipped.add(seat)
        return reply

    def end(self, outcome: Outcome) -> None:
        if not self._has_guest and self._seating.memory is not None:
            with contextlib.suppress(Forfeit):  # New agents hear the reward of those that a fault has cost.
                self.begin(self._seating)
        if self._has_guest:
            try:
                with self.waiting_for("end"):
                    self._request(time.monotonic() + self.patience + self._grace, [("end", outcome)])
                if self._learned:
                    self.memory = base64.b64decode("".join(self._learned))
            except Forfeit as forfeit:
                self.kill()
                self.slips.append((forfeit.reason, forfeit.detail))
            self._keep(self._lines.take_aside().decode(errors="replace"))

    def discard(self, forfeit: Forfeit) -> None:
        was_running = self.running
        if self._has_guest:
            super().discard(forfeit)
        if was_running:
            self._keep(self._lines.take_aside().decode(errors="replace"))

    def take_trace(self) -> list[Event]:
        """A host that hangs or is killed takes the notes of its last turn with it."""
        if self._has_notes:
            try:
                self._request(time.monotonic() + REPLY_SECONDS, [("take_trace",)])
            except Forfeit:
                self.interrupt()  # Its next turn will show that it is gone.
        *lines, _ = "".join(self._notes).split("\n")
        self._notes, self._has_notes = (), False
        return [msgspec.json.decode(line, type=Event) for line in lines]

    @property
    def _has_guest(self) -> bool:
        return self.running and self._guest is not None

    def _keep_to(self, caps: Caps) -> None:
        if caps != self.caps and self.entrant.is_own:
            self.close()
        self.caps = caps

    def _has_file(self) -> bool:
        """A cluster's worker may lack it, which is no fault of its author's."""
        return (self.folder / at_home(split_spec(self.entrant.target)[0])).is_file()

    def _greet(self, deadline: float) -> None:
        self._guest, self._is_stale, self._waited_for = self.entrant, False, None
        try:
            self._loaded = self._request(deadline, (self.game, self.entrant, self._traced, self.caps))
        except Forfeit as forfeit:
            if forfeit.reason != Reason.HANG or forfeit.detail or self._waited_for is None:
                raise
            raise Forfeit(Reason.HANG, f"it is still loading after {self._waited_for:g} s") from None
        self._load_took = time.monotonic() - self._load_began

    def _request(self, deadline: float, request: object) -> Any:
        self._has_notes, self.stuck_at = False, ""
        self.send(base64.b64encode(pickle.dumps(request)).decode())
        while (reply := self._reply(deadline)).keys() & {"trace", "lost", "memory", "wait", "at"}:
            if "trace" in reply:
                self._notes += (reply["trace"],)
            elif "memory" in reply:
                self._learned.append(reply["memory"])
            elif "at" in reply:
                self.stuck_at = reply["at"]
            elif "wait" in reply:
                if self._waited_for is None:
                    self._load_began = time.monotonic()
                self._waited_for = reply["wait"]
                deadline = time.monotonic() + reply["wait"] + 2 * GRACE_SECONDS
                if "notice" in reply and self._notify is not None:
                    self._notify(reply["notice"])
            else:  # An agent that hangs must not use up its teammates' time.
                deadline += reply["lost"] + GRACE_SECONDS
        if "refusal" in reply:
            self.kill()
            raise InputError(self._explained(reply["refusal"]))
        if "error" in reply:
            if self._forks and reply.get("left"):
                self._guest = None
            raise Forfeit(Reason(reply["kind"]), self._explained(reply["error"]))
        self._has_notes = self._traced
        self.slips += [(Reason(kind), self._explained(detail)) for kind, detail in reply.get("slips", ())]
        return reply["result"]

    def _reply(self, deadline: float) -> Any:
        if not (line := self._receive_watching(deadline)):
            raise Forfeit(Reason.ILLEGAL, f"its answer has more than {self.longest_line:,} bytes")
        reply = json.loads(line)
        if "printed" in reply or "tracebacks" in reply:
            self._keep(reply.get("printed", ""), reply.get("tracebacks", ()))
        return reply

    def _receive_watching(self, deadline: float) -> str:
        """Where a process cannot cap its own memory, it is ended from here."""
        while not confinement.CAPS_ITSELF and self.caps.memory and self.entrant.is_own:
            with contextlib.suppress(psutil.Error):
                if self._handle.memory_info().rss > self.caps.memory * confinement.MEGABYTE:
                    self.kill()
                    raise Forfeit(Reason.CRASH, f"it passed the limit of {self.caps.memory:,} MB of memory")
            try:
                return self.receive(min(deadline, time.monotonic() + WAKE_SECONDS))
            except Forfeit as forfeit:
                if forfeit.reason != Reason.HANG or time.monotonic() >= deadline:
                    raise
        return self.receive(deadline)

    def _keep(self, printed: str, tracebacks: Sequence[str] = ()) -> None:
        known = tuple(dict.fromkeys([*self.log.tracebacks, *tracebacks]))
        self.log = Log((self.log.printed + printed)[:LONGEST_LOG], known)

    def _explained(self, detail: str) -> str:
        is_capped = self.entrant.is_own and self.caps.memory and any(each in detail for each in _NO_MEMORY)
        return f"{detail} (the limit is {self.caps.memory:,} MB)" if is_capped else detail


@contextlib.contextmanager
def _without_input() -> Iterator[None]:
    """As in a host, a file that asks for input fails at once, and does not wait for the terminal."""
    terminal, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = terminal
