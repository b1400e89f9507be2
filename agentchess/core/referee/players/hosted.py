"""A mind in a `host` process, which is the only thing that can be stopped if it hangs."""

import base64
import contextlib
import io
import json
import pickle
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec

from agentchess.core.actors.layout import Layout
from agentchess.core.record import Outcome, Reason, Seat
from agentchess.core.referee.limits import Allowance, Limits
from agentchess.core.referee.players.mind import MindPlayer, mind_class, mind_player
from agentchess.core.referee.players.player import Forfeit, Reply, Seating
from agentchess.core.referee.players.program import REPLY_SECONDS, Program
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.mistakes import describe
from agentchess.core.support.programs import module_command
from agentchess.core.traces.event import Event

PREPARE_SECONDS = 600.0
"""On another machine, a mind may have to compile first."""
MUSTER_SECONDS = {"inline": 2.0, "processes": 60.0}
GRACE_SECONDS = 1.0
"""For a team to go on without an agent that has used up the time."""


class HostedMind(Program):
    """Calls go to the host pickled. What comes back has passed through a user's code, so it is only JSON.

    The memory of a player that learns is passed on unread.
    """

    farewell = ""
    start_seconds = PREPARE_SECONDS
    longest_line = 4_000_000
    _traced = _has_notes = False
    _notes: tuple[str, ...] = ()

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        """Does the mind's slow set-up here, once, so that the hosts find it done."""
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
        self.launch(command, quiet=False, env=env)
        self._request(deadline, (self.game, self.entrant, self._traced))

    def begin(self, seating: Seating) -> None:
        if self._traced != seating.traced:
            self.close()
        self._traced, self._seating, self._learned = seating.traced, seating, list[str]()
        self._grace = GRACE_SECONDS if issubclass(mind_class(self.game), MindPlayer) else 0.0
        seconds = self.sit_down(seating.conditions) + MUSTER_SECONDS[self.entrant.actors]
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
        if not self.running and self._seating.memory is not None:
            with contextlib.suppress(Forfeit):  # New agents hear the reward of those that a fault has cost.
                self.begin(self._seating)
        if self.running:
            try:
                with self.waiting_for("end"):
                    self._request(time.monotonic() + self.patience + self._grace, [("end", outcome)])
                if self._learned:
                    self.memory = base64.b64decode("".join(self._learned))
            except Forfeit as forfeit:
                self.kill()
                self.slips.append((forfeit.reason, forfeit.detail))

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

    def _request(self, deadline: float, request: object) -> Any:
        self._has_notes = False
        self.send(base64.b64encode(pickle.dumps(request)).decode())
        while (reply := self._reply(deadline)).keys() & {"trace", "lost", "memory"}:
            if "trace" in reply:
                self._notes += (reply["trace"],)
            elif "memory" in reply:
                self._learned.append(reply["memory"])
            else:  # An agent that hangs must not use up its teammates' time.
                deadline += reply["lost"] + GRACE_SECONDS
        if "refusal" in reply:
            self.kill()
            raise InputError(reply["refusal"])
        if "error" in reply:
            raise Forfeit(Reason(reply["kind"]), reply["error"])
        self._has_notes = self._traced
        self.slips += [(Reason(kind), detail) for kind, detail in reply.get("slips", ())]
        return reply["result"]

    def _reply(self, deadline: float) -> Any:
        if not (line := self.receive(deadline)):
            raise Forfeit(Reason.ILLEGAL, f"its answer has more than {self.longest_line:,} bytes")
        return json.loads(line)


@contextlib.contextmanager
def _without_input() -> Iterator[None]:
    """As in a host, a file that asks for input fails at once, and does not wait for the terminal."""
    terminal, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = terminal
