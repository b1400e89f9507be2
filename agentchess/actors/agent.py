"""The traced base actor, and the worker that answers questions."""

import time
from typing import Any

from thespian.actors import Actor, ActorAddress, ActorExitRequest

from agentchess.actors.messages import Entry, Envelope, Failed, Message, Settings, pack


class Agent(Actor):  # type: ignore[misc]
    """An actor that has a name and, while tracing is on, writes down each message that it sends."""

    name: str
    settings: Settings

    def __init__(self) -> None:
        super().__init__()
        self._journal: list[Entry] = []
        self._busy_since = 0.0

    def receiveMessage(self, message: object, sender: ActorAddress) -> None:
        if isinstance(message, Envelope):
            self.name, self.settings = message.receiver, message.settings
            if self.settings.traced:
                self._journal += message.journal
                self._busy_since = time.perf_counter()
            self.receive(message, sender)
        else:
            self.notice(message)

    def receive(self, envelope: Envelope, sender: ActorAddress) -> None:
        raise NotImplementedError

    def notice(self, event: Any) -> None:
        """Hears Thespian's own messages."""

    def write_down(self, message: Message, receiver: str, phase: str) -> None:
        if self.settings.traced:
            now = time.perf_counter()
            kind, worked = type(message).__name__, now - self._busy_since
            self._journal.append(Entry(now, self.name, receiver, kind, phase, message.content(), worked))
            self._busy_since = time.perf_counter()

    def reply(self, message: Message, question: Envelope, address: ActorAddress) -> None:
        """Answers whoever asked. The journal goes along, and so climbs to the listener."""
        parcel = pack(message, self.settings)
        phase = message.phase or question.phase
        self.write_down(message, question.sender, phase)
        journal, self._journal = tuple(self._journal), []
        self.send(
            address,
            Envelope(self.name, question.sender, question.ticket, phase, parcel, self.settings, journal),
        )


class Worker(Agent):
    """Gives one reply to each question."""

    def answer(self, question: Message) -> Message:
        raise NotImplementedError

    def receive(self, envelope: Envelope, sender: ActorAddress) -> None:
        # Left to Thespian, a handler that raises is run again and its error is only logged.
        try:
            answer = self.answer(envelope.open())
            self.reply(answer, envelope, sender)
        except (Exception, SystemExit) as error:
            self.reply(Failed.because(error), envelope, sender)
        else:
            if answer.last_words:
                self.send(self.myAddress, ActorExitRequest())
