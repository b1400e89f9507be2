"""Messages, the envelopes that they travel in, and the journal entries that they leave."""

import pickle
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple

from agentchess.core.actors.thread import Watchdog

CRASH, HANG, ILLEGAL = "crash", "hang", "illegal move"
"""The ways in which an agent fails, as the referee names them."""


@dataclass(frozen=True)
class Message:
    """What one agent tells another. Subclass it as a frozen dataclass, named to read well in a trace."""

    phase: ClassVar[str] = ""
    """The step of the protocol that this question opens. A reply belongs to its question's phase."""

    last_words: ClassVar[bool] = False
    """Whether the sender exits after this reply."""

    on_link: ClassVar[bool] = True
    """False for a question that only marks the time, which an imperfect link does not touch."""

    def content(self) -> dict[str, Any]:
        """What a trace records. It is called only while tracing; override it for bulky messages."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.repr}


@dataclass(frozen=True)
class Failed(Message):
    """The reply of an agent that raised, or what stands in for that of one that hung or died."""

    error: str
    kind: str = field(default=CRASH, repr=False)
    lives: bool = field(default=False, repr=False)
    """Whether the agent is sound, and only this answer is lost."""


@dataclass(frozen=True)
class Erred(Message):
    """Coordinator to listener: a round goes on without this agent's answer."""

    phase = "supervision"

    agent: str
    cause: str
    kind: str


@dataclass(frozen=True)
class Replaced(Message):
    """Coordinator to listener: a new actor takes the place of one that failed."""

    phase = "supervision"

    agent: str
    cause: str
    kind: str = field(default=CRASH, repr=False)


@dataclass(frozen=True)
class GaveUp(Message):
    """A coordinator's answer when replacing a member did not help."""

    error: str


class SystemOptions(NamedTuple):
    """How the actors of one system behave. Every envelope carries them, so a new actor needs no set-up."""

    traced: bool
    deadline: float
    """Seconds that a member may take over an answer."""
    folder: str | None
    """Where the processes keep the memory that they share. None when all actors run in one process."""
    watchdog: Watchdog | None
    """Keeps the deadline when they do."""

    @property
    def inline(self) -> bool:
        return self.folder is None


class Passage(NamedTuple):
    """What the link did to a message. The fields are those of an `Event`."""

    fate: str = ""
    late: int = 0
    tries: int = 1


PROMPT = Passage()


class Entry(NamedTuple):
    """One message as its sender wrote it down."""

    time: float
    sender: str
    receiver: str
    type: str
    phase: str
    content: dict[str, Any]
    worked: float
    """Seconds since the sender last received or sent anything."""
    asks: int | None = None
    """The ticket of a question."""
    answers: int | None = None
    """The ticket that a reply bears."""
    custom: bool = False
    passage: Passage = PROMPT


class Posted(NamedTuple):
    """A letter from one member to another, on its way."""

    sender: str
    receiver: str
    """Until the mail has it, this may stand for a group."""
    parcel: Message | bytes
    asks: int = 0
    """Unless it wants no reply, its ticket."""
    answers: "Posted | None" = None
    passage: Passage = PROMPT


class Envelope(NamedTuple):
    sender: str
    receiver: str
    ticket: int
    """A reply bears its question's ticket, which tells it from a late reply to an earlier question."""
    phase: str
    parcel: Message | bytes
    options: SystemOptions
    journal: tuple[Entry, ...] = ()
    """Entries on their way up to the listener."""
    mail: tuple[Posted, ...] = ()
    """With a question, the letters for the member. With its reply, those that it has written."""
    seconds: float = 0.0
    """With a question, how long the answer is meant to take."""
    exchanged: int = 0
    """With a reply to the listener, how many messages have passed within the team since the last one."""

    def __repr__(self) -> str:
        # Thespian turns every message into text, whether or not it logs it.
        return "Envelope"


class Heartbeat:
    """Tells the listener that a coordinator in another process is still at work. It is not traced."""


def pack(message: Message, options: SystemOptions) -> Message | bytes:
    # Thespian drops what it cannot pickle without a word. Pickled here, it is an error that we can report.
    return message if options.inline else pickle.dumps(message, pickle.HIGHEST_PROTOCOL)


def unpack(parcel: Message | bytes) -> Message:
    message: Message = pickle.loads(parcel) if isinstance(parcel, bytes) else parcel
    return message
