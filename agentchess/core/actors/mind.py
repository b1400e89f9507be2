"""A mind has two halves: what the supervisor asks, and how a member answers. The actors only carry them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from agentchess.core.actors.memory import SharedMemory
from agentchess.core.actors.messages import Message
from agentchess.core.actors.rounds import Round, Rounds


class Identity(Protocol):
    """What a member knows about itself, such as a piece's kind and square. It is hashable."""

    @property
    def name(self) -> str:
        """Its actor's name, which never changes."""

    def content(self) -> dict[str, Any]:
        """What a trace records of it."""


T = TypeVar("T")
Me = TypeVar("Me", bound=Identity)


def option(
    default: T, help: str, *, low: float | None = None, high: float | None = None, choices: Sequence[str] = ()
) -> T:
    """A field of a mind that users set as `NAME:key=value`. Its type is a bool, int, float or str."""
    about = {"help": help, "low": low, "high": high, "choices": choices}
    return field(default=default, kw_only=True, metadata=about)


class Members(Generic[Me]):
    """The supervisor's view of its members. Yield a round to get the replies, as a dict by member."""

    def __init__(self, report: Callable[[Any], None], folder: str | None) -> None:
        self.living: list[Me] = []
        self._report = report
        self._folder = folder

    @property
    def inline(self) -> bool:
        """Whether all the agents run in this process."""
        return self._folder is None

    def ask_all(self, message: Message, *, seconds: float = 0.0, optional: bool = False) -> Round:
        """The same question for everyone."""
        return Round(dict.fromkeys(self.living, message), seconds, optional)

    def ask_each(
        self, messages: Mapping[Me, Message], *, seconds: float = 0.0, optional: bool = False
    ) -> Round:
        """A question of its own for each of these members."""
        return Round(messages, seconds, optional)

    def shared_memory(self, size: int) -> SharedMemory:
        """Zeroed bytes that can be sent to the members, and last while the supervisor holds them."""
        return SharedMemory.create(size, self._folder)


class MemberMind(Generic[Me]):
    """The member's half. One lives in each agent for as long as the agent does, so it can remember."""

    __outbox: tuple[tuple[str, Message], ...] = ()

    def __init__(self, me: Me) -> None:
        self.me = me
        """Kept up to date by the agent."""

    def answer(self, question: Message) -> Message:
        raise NotImplementedError

    def send(self, name: str, message: Message) -> None:
        """Writes to a teammate. The letter leaves with this answer, and arrives in a later round."""
        self.__outbox += ((name, message),)

    def read(self, sender: str, message: Message) -> None:
        """Called with each letter that has arrived, before the next question."""

    def take_outbox(self) -> tuple[tuple[str, Message], ...]:
        if letters := self.__outbox:
            self.__outbox = ()
        return letters


@dataclass
class TeamMind:
    """The supervisor's half. A mind is a dataclass whose fields are its options.

    The listener and each actor have a copy of their own. The supervisor's lasts until a new game.
    """

    def check_files(self) -> None:
        """Quickly refuses a file that an option names, at the moment when a user chooses the mind."""

    def prepare(self, notify: Callable[[str], None]) -> None:
        """Slow or fallible set-up, done once before any actor starts. `notify` shows a line of progress."""

    def recruit(self, me: Any) -> MemberMind[Any]:
        """Makes the mind of one member, inside that member's actor."""
        raise NotImplementedError

    def mustered(self, members: Any, /) -> None:
        """Called in the supervisor whenever it has new members."""

    def deliberate(self, members: Any, question: Any, /) -> Rounds[Any]:
        """Asks the members, round by round, and returns the team's answer."""
        raise NotImplementedError

    def finished(self, members: Any, outcome: Any, side: int, /) -> Rounds[None] | None:
        """Called in the supervisor when the referee ends a game. It may ask the members, as in a decision."""


Recipe = Callable[[], TeamMind]
"""Makes a mind. Each actor makes its own, so that nothing is shared by accident when they run inline."""


def is_built_in(mind: TeamMind) -> bool:
    return type(mind).__module__.startswith("agentchess.")
