"""The base of every actor."""

import time
from typing import Any

from thespian.actors import Actor, ActorAddress

from agentchess.core.actors.messages import (
    PROMPT,
    Entry,
    Envelope,
    Message,
    Passage,
    Posted,
    SystemOptions,
    pack,
)
from agentchess.core.traces.event import plain_content


class TracedActor(Actor):  # type: ignore[misc]
    """An actor that has a name and, while tracing is on, writes down each message that it sends."""

    name: str
    options: SystemOptions

    def __init__(self) -> None:
        super().__init__()
        self._journal: list[Entry] = []
        self._busy_since = 0.0
        self._written: tuple[Message, dict[str, Any]] | None = None
        """The latest message and its content, which a broadcast needs again."""

    def receiveMessage(self, message: object, sender: ActorAddress) -> None:
        if isinstance(message, Envelope):
            self.name, self.options = message.receiver, message.options
            if self.options.traced:
                self._journal += message.journal
                self._written = None
                self._busy_since = time.perf_counter()
            self.receive(message, sender)
        else:
            self.notice(message)

    def receive(self, envelope: Envelope, sender: ActorAddress) -> None:
        raise NotImplementedError

    def notice(self, event: Any) -> None:
        """Hears Thespian's own messages."""

    def write_down(
        self,
        message: Message,
        sender: str,
        receiver: str,
        phase: str,
        asks: int | None = None,
        answers: int | None = None,
        passage: Passage = PROMPT,
    ) -> None:
        if self.options.traced:
            now, kind = time.perf_counter(), type(message)
            if self._written is None or self._written[0] is not message:
                # At once, as the sender may change a list that it has sent.
                self._written = message, plain_content(message.content())
            said = kind.__name__, phase, self._written[1], now - self._busy_since
            custom = not kind.__module__.startswith("agentchess.")
            self._journal.append(Entry(now, sender, receiver, *said, asks, answers, custom, passage))
            self._busy_since = time.perf_counter()

    def reply(
        self,
        message: Message,
        question: Envelope,
        address: ActorAddress,
        mail: tuple[Posted, ...] = (),
        exchanged: int = 0,
    ) -> None:
        """Answers whoever asked. The journal goes along, and so climbs to the listener."""
        parcel = pack(message, self.options)
        phase = message.phase or question.phase
        journal: tuple[Entry, ...] = ()
        if self.options.traced:
            self.write_down(message, self.name, question.sender, phase, None, question.ticket)
            journal, self._journal = tuple(self._journal), []
        name, ticket, options = self.name, question.ticket, self.options
        self.send(
            address,
            Envelope(name, question.sender, ticket, phase, parcel, options, journal, mail, 0.0, exchanged),
        )
