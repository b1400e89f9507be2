"""Where teams run: an actor system with a thread of its own, built anew if a supervisor is lost."""

from collections.abc import Callable
from typing import Self, TypeVar

from agentchess.core.actors.control import Signals
from agentchess.core.actors.system import KINDS, System
from agentchess.core.actors.thread import JobThread
from agentchess.core.actors.tracer import Tracer
from agentchess.core.support.errors import AgentChessError, InputError, suggestion
from agentchess.core.traces.event import Event

T = TypeVar("T")

DEADLINE = 10.0


class Runtime:
    """Any thread may call it; calls are served one at a time."""

    signals: Signals
    """Those of the running system."""

    def __init__(
        self,
        actors: str = "inline",
        deadline: float = DEADLINE,
        trace: Callable[[Event], None] | None = None,
        *,
        threaded: bool = True,
        on_hang: Callable[[float], None] | None = None,
    ) -> None:
        """Inline actors need no thread if they have one caller at a time, which saves much of a short job.

        They answer in turn, so their hangs add up. `on_hang` is told of each at once, with its seconds.
        """
        if actors not in KINDS:
            raise InputError(f"actors cannot be {actors!r}; {suggestion(actors, KINDS)}")
        if not 0 < deadline < 1e9:
            raise InputError(f"the deadline must be a positive number of seconds, not {deadline}")
        self._actors, self._deadline, self._on_hang = actors, deadline, on_hang
        self.tracer = None if trace is None else Tracer(trace)
        self._system: System | None = None
        self._closed = False
        self._thread = JobThread("listener") if threaded or actors != "inline" else None

    def call(self, job: Callable[[], T]) -> T:
        """Runs a job on the one thread that may touch the system."""
        if self._closed:
            raise AgentChessError("the engine was closed")
        return job() if self._thread is None else self._thread.call(job)

    def system(self) -> System:
        """The running system, or a new one. For jobs only."""
        if self._system is None and not self._closed:
            journal = self.tracer.record if self.tracer else None
            system = System(self._actors, self._deadline, journal, self._on_hang)
            self.signals = Signals(system.shared_memory(8))
            self._system = system
        if self._system is None or self._closed:
            raise AgentChessError("the engine was closed")
        return self._system

    def discard_system(self) -> None:
        """For jobs only."""
        system, self._system = self._system, None
        if system is not None:
            system.close()

    def close(self) -> None:
        """Stops the agents, even in mid-decision."""
        if self._closed:
            return
        self._closed = True
        if (system := self._system) is not None:
            system.abandon()
            self.signals.stop()
        if self._thread is None:
            self.discard_system()
            return
        # An inline agent may hang for good. Processes do end, but complain if their owner exits before them.
        self._thread.finish(self.discard_system, seconds=3 if self._actors == "inline" else 15)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
