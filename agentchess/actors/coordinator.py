"""The actor that runs rounds of questions, and replaces the workers that fail it."""

import itertools
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from thespian.actors import ActorAddress, ActorExitRequest, ChildActorExited, WakeupMessage

from agentchess.actors.agent import Agent, Worker
from agentchess.actors.messages import LISTENER, Envelope, Failed, GaveUp, Heartbeat, Message, Replaced, pack
from agentchess.actors.rounds import Round, Rounds

ATTEMPTS = 3
"""How many actors in turn may fail at one question before it is given up."""

START_SECONDS = 60.0
"""The time allowed for a new actor to start and load what it needs."""

TICK_SECONDS = 0.25


class Question(NamedTuple):
    message: Message
    parcel: Message | bytes
    seconds: float


@dataclass
class Errand:
    """What one worker still owes the round: its question, after a briefing if it is a replacement."""

    questions: deque[Question]
    ticket: int = 0
    due: float = 0.0
    failures: int = 0


@dataclass
class Job:
    """A request from the listener, and how far the protocol that answers it has come."""

    request: Envelope
    listener: ActorAddress
    protocol: Rounds[Message]
    round: Round = field(default_factory=lambda: Round({}))
    errands: dict[str, Errand] = field(default_factory=dict)
    replies: dict[str, Message] = field(default_factory=dict)


class Coordinator(Agent):
    """Answers each request of the listener by running a protocol with its workers."""

    worker_class: ClassVar[type[Worker]]

    def __init__(self) -> None:
        super().__init__()
        self._workers: dict[str, ActorAddress] = {}
        self._tickets = itertools.count(1)
        self._job: Job | None = None
        self._ticking = False

    def protocol(self, request: Message) -> Rounds[Message]:
        """The rounds that answer a request."""
        raise NotImplementedError

    def briefing(self, name: str) -> Message:
        """What a replacement must be told before it can stand in for this worker."""
        raise NotImplementedError

    def staff(self, names: Iterable[str]) -> None:
        """Has one worker for each name. Actors at hand are used again, as a process is slow to start."""
        spare = list(self._workers.values())
        self._workers = {name: spare.pop() if spare else self._hire() for name in names}
        for address in spare:
            self.send(address, ActorExitRequest())

    def report(self, message: Message) -> None:
        """Tells the listener something before the final answer."""
        assert self._job is not None
        self.reply(message, self._job.request, self._job.listener)

    def receive(self, envelope: Envelope, sender: ActorAddress) -> None:
        try:
            if envelope.sender == LISTENER:
                self._job = Job(envelope, sender, self._open(envelope))
                self._advance(self._job, None)
                self._keep_time()
            elif self._job is not None:
                self._gather(self._job, envelope)
        except (Exception, SystemExit) as error:
            self._finish(Failed.because(error))

    def notice(self, event: Any) -> None:
        if isinstance(event, ChildActorExited):
            self._bury(event.childAddress)
        elif isinstance(event, WakeupMessage):
            self._ticking = False
            self._check_deadlines()
            self._keep_time()

    # Asking and gathering

    def _open(self, request: Envelope) -> Rounds[Message]:
        return (yield from self.protocol(request.open()))

    def _advance(self, job: Job, replies: dict[Any, Any] | None) -> None:
        """Runs the protocol to its next round, and sends that out."""
        try:
            job.round = next(job.protocol) if replies is None else job.protocol.send(replies)
            while not job.round.questions:
                job.round = job.protocol.send({})
        except StopIteration as end:
            self._finish(end.value)
            return
        job.replies = {}
        question = None
        for addressee, message in job.round.questions.items():
            # A message that goes to everyone is packed once.
            if question is None or question.message is not message:
                question = Question(message, pack(message, self.settings), job.round.seconds)
            job.errands[addressee.name] = Errand(deque([question]))
            if addressee.name in self._workers:
                self._ask(job, addressee.name)
            else:
                self._replace(job, addressee.name, "its actor had exited")

    def _ask(self, job: Job, name: str) -> None:
        errand = job.errands[name]
        message, parcel, seconds = errand.questions[0]
        errand.ticket = next(self._tickets)
        errand.due = time.monotonic() + seconds + self.settings.deadline
        self.write_down(message, name, message.phase)
        envelope = Envelope(self.name, name, errand.ticket, message.phase, parcel, self.settings)
        self.send(self._workers[name], envelope)

    def _gather(self, job: Job, envelope: Envelope) -> None:
        name = envelope.sender
        errand = job.errands.get(name)
        if errand is None or errand.ticket != envelope.ticket:
            return
        reply = envelope.open()
        if isinstance(reply, Failed):
            self._replace(job, name, reply.error)
            return
        errand.questions.popleft()
        if errand.questions:
            self._ask(job, name)
            return
        if reply.last_words:
            del self._workers[name]
        del job.errands[name]
        job.replies[name] = reply
        if not job.errands:
            # In the order asked, never the order of arrival.
            self._advance(job, {addressee: job.replies[addressee.name] for addressee in job.round.questions})

    def _finish(self, answer: Message) -> None:
        if self._job is not None:
            self.report(answer)
            self._job.protocol.close()
            self._job = None

    # Supervision

    def _hire(self) -> ActorAddress:
        return self.createActor(self.worker_class)

    def _replace(self, job: Job, name: str, cause: str) -> None:
        if (address := self._workers.pop(name, None)) is not None:
            self.send(address, ActorExitRequest())
        errand = job.errands[name]
        question = errand.questions[-1]
        errand.failures += 1
        if errand.failures == ATTEMPTS:
            self._finish(GaveUp(f"{name} failed {ATTEMPTS} times in a row: {cause}"))
            return
        self.report(Replaced(name, cause))
        self._workers[name] = self._hire()
        briefing = self.briefing(name)
        errand.questions = deque([Question(briefing, pack(briefing, self.settings), START_SECONDS), question])
        self._ask(job, name)

    def _bury(self, address: ActorAddress) -> None:
        """A worker that dies between questions is replaced when it is next needed."""
        for name in [name for name, worker in self._workers.items() if worker == address]:
            del self._workers[name]
            if self._job is not None and name in self._job.errands:
                self._replace(self._job, name, "its actor was killed")

    def _keep_time(self) -> None:
        # Inline, nothing can interrupt a worker, so a timer would be of no use.
        if self._job is not None and not self._ticking and not self.settings.inline:
            self._ticking = True
            self.wakeupAfter(TICK_SECONDS)

    def _check_deadlines(self) -> None:
        if (job := self._job) is None:
            return
        # Loaded here, as inline actors have no use for the machinery of processes.
        from agentchess.actors.processes import child_lives, kill_child

        self.send(job.listener, Heartbeat())
        for name, errand in list(job.errands.items()):
            if self._job is job and not child_lives(self, self._workers[name]):
                self._bury(self._workers[name])
            elif self._job is job and time.monotonic() > errand.due:
                kill_child(self, self._workers.pop(name))
                self._replace(job, name, f"no answer within the deadline of {self.settings.deadline:g} s")
