"""One actor system, as the listener outside it sees it: send a request, hear the replies."""

import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any

from thespian.actors import ActorAddress, ActorSystem, ActorSystemException

from agentchess.core.actors.coordinator import START_SECONDS, Coordinator
from agentchess.core.actors.inline import InlineBase
from agentchess.core.actors.memory import SharedMemory
from agentchess.core.actors.messages import (
    Entry,
    Envelope,
    Failed,
    GaveUp,
    Message,
    SystemOptions,
    pack,
    unpack,
)
from agentchess.core.actors.thread import Watchdog
from agentchess.core.support.errors import AgentChessError, AgentError
from agentchess.core.traces.event import LISTENER, plain_content

KINDS = ("inline", "processes")

POLL_SECONDS = 0.1


class CoordinatorLost(AgentChessError):
    """A coordinator raised or fell silent. Only a new system is sure to cure that."""


class System:
    """Use it from one thread only. Only `abandon` may be called from elsewhere."""

    def __init__(
        self,
        kind: str,
        deadline: float,
        journal: Callable[[Entry], None] | None,
        on_hang: Callable[[float], None] | None = None,
    ) -> None:
        self._journal = journal
        self._tickets = itertools.count(1)
        self._coordinators: dict[str, ActorAddress] = {}
        self._abandoned = False
        self.messages = 0
        """How many have been sent so far."""
        if kind == "inline":
            self._processes = None
            self._system = ActorSystem(InlineBase(), transientUnique=True)
            self._options = SystemOptions(journal is not None, deadline, None, Watchdog(on_hang))
        else:
            from agentchess.core.actors.processes import Processes

            self._processes = Processes()
            self._system = self._processes.system
            self._options = SystemOptions(journal is not None, deadline, self._processes.folder, None)

    def shared_memory(self, size: int) -> SharedMemory:
        return SharedMemory.create(size, self._options.folder)

    def start(self, name: str, coordinator: type[Coordinator]) -> None:
        """Starts a coordinator, unless one of this name is running."""
        if name not in self._coordinators:
            try:
                self._coordinators[name] = self._system.createActor(coordinator)
            except ActorSystemException as error:
                raise CoordinatorLost(f"it did not start: {error}") from error

    def request(self, name: str, message: Message, *, starting: bool = False) -> Iterator[Message]:
        """Yields what the coordinator says in reply. The caller knows the last word, and stops there."""
        ticket = next(self._tickets)
        self.messages += 1
        if self._journal is not None:
            said = type(message).__name__, message.phase, plain_content(message.content())
            self._journal(Entry(time.perf_counter(), LISTENER, name, *said, 0.0, ticket))
        envelope = Envelope(
            LISTENER, name, ticket, message.phase, pack(message, self._options), self._options
        )
        # A frozen coordinator tells nobody, so this deadline is kept outside the system.
        patience = self._options.deadline + 2 + (START_SECONDS if starting else 0)
        try:
            heard = self._system.ask(self._coordinators[name], envelope, self._poll_seconds)
            while True:
                heard = heard or self._listen(patience)
                if isinstance(heard, Envelope) and heard.ticket == ticket:
                    yield self._read(heard)
                heard = None
        except ActorSystemException as error:
            raise CoordinatorLost("its actor was killed") from error

    def abandon(self) -> None:
        """Makes the request in hand fail soon."""
        self._abandoned = True

    def close(self) -> None:
        if self._options.watchdog is not None:
            self._options.watchdog.close()
        if self._processes is None:
            self._system.shutdown()
        else:
            self._processes.close()

    @property
    def _poll_seconds(self) -> float | None:
        # Inline, listening is what runs the actors. It returns when they reply or have nothing left to do.
        return None if self._options.inline else POLL_SECONDS

    def _listen(self, patience: float) -> Any:
        for _ in range(1 if self._options.inline else round(patience / POLL_SECONDS)):
            if self._abandoned:
                raise AgentChessError("the engine was closed")
            if (heard := self._system.listen(self._poll_seconds)) is not None:
                return heard
        raise CoordinatorLost("it fell silent")

    def _read(self, envelope: Envelope) -> Message:
        if self._journal is not None:
            for entry in sorted(envelope.journal, key=lambda entry: entry.time):
                self._journal(entry)
        self.messages += 1 + envelope.exchanged
        message = unpack(envelope.parcel)
        if isinstance(message, GaveUp):
            raise AgentError(message.error)
        if isinstance(message, Failed):
            raise CoordinatorLost(message.error)
        return message
