"""The actor that runs rounds of questions, and replaces the members that fail it."""

import itertools
import time
from collections import Counter, deque
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from thespian.actors import ActorAddress, ActorExitRequest, ChildActorExited, WakeupMessage

from agentchess.core.actors.link import Link
from agentchess.core.actors.mail import Mail
from agentchess.core.actors.member import Member
from agentchess.core.actors.messages import (
    HANG,
    PROMPT,
    Envelope,
    Erred,
    Failed,
    GaveUp,
    Heartbeat,
    Message,
    Passage,
    Posted,
    Replaced,
    pack,
    unpack,
)
from agentchess.core.actors.rounds import Round, Rounds
from agentchess.core.actors.traced import TracedActor
from agentchess.core.support.mistakes import describe
from agentchess.core.traces.event import LISTENER, OVER_BUDGET

ATTEMPTS = 3
"""How many actors in turn may fail at one question before it is given up, and how often an agent may hang."""

START_SECONDS = 60.0
"""The time allowed for a new actor to start and load what it needs."""

TICK_SECONDS = 0.25

GRACE_SECONDS = 0.5
"""The time in which a member that has passed its deadline may say so itself, before it is killed."""


class Outgoing(NamedTuple):
    message: Message
    parcel: Message | bytes
    seconds: float
    mail: tuple[Posted, ...] = ()
    passage: Passage = PROMPT


@dataclass
class Pending:
    """What one member still has to answer: its question, after a briefing if it is a replacement."""

    questions: deque[Outgoing]
    ticket: int = 0
    due: float = 0.0
    failures: int = 0


@dataclass
class Request:
    """What the listener has asked, and how far the protocol that answers it has come."""

    envelope: Envelope
    listener: ActorAddress
    protocol: Rounds[Message]
    round: Round = field(default_factory=lambda: Round({}))
    pending: dict[str, Pending] = field(default_factory=dict)
    replies: dict[str, Message] = field(default_factory=dict)
    letters: dict[str, tuple[Posted, ...]] = field(default_factory=dict)


class Coordinator(TracedActor):
    """Answers each request of the listener by running a protocol with its members."""

    member_class: ClassVar[type[Member]] = Member

    def __init__(self) -> None:
        super().__init__()
        self.mail = Mail(Link())
        self._actors: dict[str, ActorAddress] = {}
        self._hangs: Counter[str] = Counter()
        self._unbriefed: set[str] = set()
        self._tickets = itertools.count(1)
        self._request: Request | None = None
        self._exchanged = 0
        self._ticking = False

    def protocol(self, request: Message) -> Rounds[Message]:
        """The rounds that answer a request."""
        raise NotImplementedError

    def briefing(self, name: str) -> Message:
        """What a replacement must be told before it can stand in for this member."""
        raise NotImplementedError

    def staff(self, kept: Collection[str], new: Collection[str]) -> None:
        """Retires all but the kept. Their actors go to the new, as a process is slow to start."""
        retired = [name for name in self._actors if name not in kept]
        spare = [self._actors.pop(name) for name in retired]
        self._actors |= {name: spare.pop() if spare else self.createActor(self.member_class) for name in new}
        self._unbriefed.intersection_update(kept)
        for name in (*retired, *new):
            del self._hangs[name]
        for address in spare:
            self.send(address, ActorExitRequest())

    def report(self, message: Message) -> None:
        """Tells the listener something before the final answer."""
        assert self._request is not None
        self.reply(message, self._request.envelope, self._request.listener, exchanged=self._exchanged)
        self._exchanged = 0

    def receive(self, envelope: Envelope, sender: ActorAddress) -> None:
        try:
            if envelope.sender == LISTENER:
                self._request = Request(envelope, sender, self._open(envelope))
                self._advance(self._request, None)
                self._keep_time()
            elif self._request is not None:
                self._gather(self._request, envelope)
        except (Exception, SystemExit) as error:
            self._finish(Failed(describe(error)))

    def notice(self, event: Any) -> None:
        try:
            if isinstance(event, ChildActorExited):
                self._bury(event.childAddress)
            elif isinstance(event, WakeupMessage):
                self._ticking = False
                self._check_deadlines()
                self._keep_time()
        except (Exception, SystemExit) as error:  # The protocol runs on when an optional reply is given up.
            self._finish(Failed(describe(error)))

    # Asking and gathering

    def _open(self, request: Envelope) -> Rounds[Message]:
        return (yield from self.protocol(unpack(request.parcel)))

    def _advance(self, request: Request, replies: dict[Any, Any] | None) -> None:
        """Runs the protocol to its next round, and sends that out."""
        try:
            while True:
                request.round = request.protocol.send(replies)  # type: ignore[arg-type]
                if request.round.missed:
                    self._note_missed(request.round)
                if len(excused := self._excuse(request.round)) < len(request.round.questions):
                    break
                replies = dict(zip(request.round.questions, excused.values(), strict=True))
        except StopIteration as end:
            self._finish(end.value)
            return
        request.replies, request.letters = excused, {}
        question, exchanges = None, request.round.exchanges
        is_plain = not exchanges and self.mail.is_empty
        for addressee, message in request.round.questions.items():
            if (name := addressee.name) in excused:
                continue
            # A message that goes to everyone is packed once.
            if question is None or question.message is not message:
                question = Outgoing(message, pack(message, self.options), request.round.seconds)
            outgoing = question
            if not is_plain and ((mail := self.mail.collect(name)) or exchanges):
                passage = exchanges[name].question if name in exchanges else PROMPT
                outgoing = Outgoing(*question[:3], mail, passage)
            request.pending[name] = Pending(deque([outgoing]))
            if name not in self._actors:
                self._replace(name, Failed("its actor had exited"))
            self._ask(request.pending[name], name)

    def _excuse(self, asking: Round) -> dict[str, Message]:
        """The replies of those who hang so often that a round which can do without them waits no more."""
        excused: dict[str, Message] = {}
        for name in (each.name for each in asking.questions) if self._hangs and asking.optional else ():
            if self._hangs[name] >= ATTEMPTS:
                excused[name] = Failed(cause := f"it is no longer asked, after {ATTEMPTS} hangs", HANG)
                self.report(Erred(name, cause, HANG))
        return excused

    def _ask(self, pending: Pending, name: str) -> None:
        if name in self._unbriefed:
            self._unbriefed.remove(name)
            briefing = self.briefing(name)
            first = Outgoing(briefing, pack(briefing, self.options), START_SECONDS)
            pending.questions = deque([first, pending.questions[-1]])
        message, parcel, seconds, mail, passage = pending.questions[0]
        pending.ticket = next(self._tickets)
        pending.due = time.monotonic() + seconds + self.options.deadline
        if self.options.traced:
            for letter in mail:
                self._write_letter(letter, message.phase)
            self.write_down(message, self.name, name, message.phase, pending.ticket, None, passage)
        self._exchanged += passage.tries + len(mail)
        envelope = Envelope(
            self.name, name, pending.ticket, message.phase, parcel, self.options, (), mail, seconds
        )
        self.send(self._actors[name], envelope)

    def _write_letter(self, letter: Posted, phase: str) -> None:
        asks = letter.asks if letter.asks and not letter.passage.fate else None
        answers = None if letter.answers is None else letter.answers.asks
        self.write_down(unpack(letter.parcel), *letter[:2], phase, asks, answers, letter.passage)

    def _note_missed(self, asking: Round) -> None:
        for addressee, message in asking.missed.items():
            passage = asking.exchanges[addressee.name].question
            self.write_down(message, self.name, addressee.name, message.phase, None, None, passage)
            self._exchanged += _sent(passage)

    def _note_reply(self, passage: Passage) -> None:
        """The member has just written it down, without knowing what would become of it."""
        self._exchanged += _sent(passage) - 1
        if self.options.traced:
            self._journal[-1] = self._journal[-1]._replace(passage=passage)

    def _gather(self, request: Request, envelope: Envelope) -> None:
        name = envelope.sender
        pending = request.pending.get(name)
        if pending is None or pending.ticket != envelope.ticket:
            return
        self._exchanged += 1
        reply = unpack(envelope.parcel)
        if isinstance(reply, Failed):
            self._fail(request, name, reply)
            return
        if envelope.mail:
            request.letters[name] = request.letters.get(name, ()) + envelope.mail
        pending.questions.popleft()
        if pending.questions:
            self._ask(pending, name)
            return
        if name in request.round.exchanges and (passage := request.round.exchanges[name].reply):
            self._note_reply(passage)
        if reply.last_words:
            del self._actors[name]
        self._settle(request, name, reply)

    def _settle(self, request: Request, name: str, reply: Message) -> None:
        del request.pending[name]
        request.replies[name] = reply
        if not request.pending:
            # In the order asked, never the order of arrival.
            asked = request.round.questions
            writers = [each.name for each in asked if each.name in request.letters] if request.letters else []
            for lost in self.mail.post([letter for writer in writers for letter in request.letters[writer]]):
                self._exchanged += _sent(lost.passage)
                if self.options.traced:
                    self._write_letter(lost, next(iter(asked.values())).phase)
            self._advance(request, {addressee: request.replies[addressee.name] for addressee in asked})

    def _finish(self, answer: Message) -> None:
        if self._request is not None:
            self.report(answer)
            self._request.protocol.close()
            self._request = None

    # Supervision

    def _fail(self, request: Request, name: str, failed: Failed) -> None:
        pending, cause = request.pending[name], failed.error
        if failed.lives and request.round.optional and len(pending.questions) == 1:
            self.report(Erred(name, cause, failed.kind))
            self._settle(request, name, failed)
            return
        if (address := self._actors.pop(name, None)) is not None:
            self.send(address, ActorExitRequest())
        if failed.kind == HANG:
            self._hangs[name] += 1
        pending.failures += 1
        if pending.failures == ATTEMPTS:
            self._finish(GaveUp(f"{name} failed {ATTEMPTS} times in a row: {cause}"))
            return
        self._replace(name, failed)
        if request.round.optional:
            self._settle(request, name, failed)
        else:
            self._ask(pending, name)

    def _replace(self, name: str, failed: Failed) -> None:
        self.report(Replaced(name, failed.error, failed.kind))
        self._actors[name] = self.createActor(self.member_class)
        self._unbriefed.add(name)

    def _bury(self, address: ActorAddress) -> None:
        """A member that dies between questions is replaced when it is next needed."""
        for name in [name for name, actor in self._actors.items() if actor == address]:
            del self._actors[name]
            if self._request is not None and name in self._request.pending:
                self._fail(self._request, name, Failed("its actor was killed"))

    def _keep_time(self) -> None:
        # Inline, a timer cannot fire while a member is at work. The watchdog does this instead.
        if self._request is not None and not self._ticking and not self.options.inline:
            self._ticking = True
            self.wakeupAfter(TICK_SECONDS)

    def _check_deadlines(self) -> None:
        if (request := self._request) is None:
            return
        # Loaded here, as inline actors have no use for the machinery of processes.
        from agentchess.core.actors.processes import child_lives, kill_child

        self.send(request.listener, Heartbeat())
        for name, pending in list(request.pending.items()):
            if self._request is not request or request.pending.get(name) is not pending:
                continue
            if not child_lives(self, self._actors[name]):
                self._bury(self._actors[name])
            elif time.monotonic() > pending.due + GRACE_SECONDS:
                kill_child(self, self._actors.pop(name))
                cause = f"no answer within the deadline of {self.options.deadline:g} s"
                self._fail(request, name, Failed(cause, HANG))


def _sent(passage: Passage) -> int:
    return 0 if passage.fate == OVER_BUDGET else passage.tries
