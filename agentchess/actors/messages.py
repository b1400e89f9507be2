"""Messages, the envelopes that they travel in, and the journal entries that they leave."""

import pickle
import sysconfig
import traceback
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from agentchess.errors import AgentChessError

LISTENER = "listener"
"""The name of the program outside the actor system, which sends requests into it."""


@dataclass(frozen=True)
class Message:
    """What one agent tells another. Subclass it as a frozen dataclass, named to read well in a trace."""

    phase: ClassVar[str] = ""
    """The step of the protocol that this question opens. A reply belongs to its question's phase."""

    last_words: ClassVar[bool] = False
    """Whether the sender exits after this reply."""

    def content(self) -> dict[str, Any]:
        """What a trace records. It is called only while tracing; override it for bulky messages."""
        return {field.name: getattr(self, field.name) for field in fields(self) if field.repr}


@dataclass(frozen=True)
class Failed(Message):
    """The reply of an agent that raised."""

    error: str

    @classmethod
    def because(cls, error: BaseException) -> Self:
        text = " ".join(str(error).split())
        if isinstance(error, AgentChessError):
            return cls(text)
        return cls(f"{type(error).__name__}{': ' if text else ''}{text} ({_blame(error)})")


@dataclass(frozen=True)
class Replaced(Message):
    """Coordinator to listener: a new actor takes the place of one that failed."""

    phase = "supervision"

    agent: str
    cause: str


@dataclass(frozen=True)
class GaveUp(Message):
    """A coordinator's answer when replacing a worker did not help."""

    error: str


class Settings(NamedTuple):
    """How the actors of one system behave. Every envelope carries them, so a new actor needs no set-up."""

    traced: bool
    deadline: float
    """Seconds that a worker may take over an answer."""
    folder: str | None
    """Where the processes keep the memory that they share. None when all actors run in one process."""

    @property
    def inline(self) -> bool:
        return self.folder is None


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


class Envelope(NamedTuple):
    sender: str
    receiver: str
    ticket: int
    """A reply bears its question's ticket, which tells it from a late reply to an earlier question."""
    phase: str
    parcel: Message | bytes
    settings: Settings
    journal: tuple[Entry, ...] = ()
    """Entries on their way up to the listener."""

    def open(self) -> Message:
        message: Message = pickle.loads(self.parcel) if isinstance(self.parcel, bytes) else self.parcel
        return message

    def __repr__(self) -> str:
        # Thespian turns every message into text, whether or not it logs it.
        return "Envelope"


class Heartbeat:
    """Tells the listener that a coordinator in another process is still at work. It is not traced."""


def pack(message: Message, settings: Settings) -> Message | bytes:
    # Thespian drops what it cannot pickle without a word. Pickled here, it is an error that we can report.
    return message if settings.inline else pickle.dumps(message, pickle.HIGHEST_PROTOCOL)


def _blame(error: BaseException) -> str:
    """The file and line to look at: the innermost frame of the user's own code, if there is one."""
    paths = sysconfig.get_paths()
    not_theirs = (str(Path(__file__).parents[1]), paths["stdlib"], paths["purelib"], "<")
    frames = traceback.extract_tb(error.__traceback__)
    frame = ([frame for frame in frames if not frame.filename.startswith(not_theirs)] or frames)[-1]
    return f"{frame.filename}, line {frame.lineno}"
