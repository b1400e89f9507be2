"""A mind has two halves: what the supervisor asks, and how a member answers. The actors only carry them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from agentchess.core.actors.link import Link
from agentchess.core.actors.mail import Mail
from agentchess.core.actors.memory import SharedMemory
from agentchess.core.actors.messages import Message, Posted
from agentchess.core.actors.rounds import Round, Rounds
from agentchess.core.actors.talk import Letter, Talker, unwrapped, wrapped
from agentchess.core.support.errors import InputError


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


def link_on(default: str) -> str:
    """A mind whose supervisor only stands for the members' senses and clock has `letters` for its default."""
    about = "what the link affects: the letters between members, or the supervisor's questions too"
    return option(default, about, choices=("all", "letters"))


TRY_QUESTIONS = "give link_on=all to put the supervisor's questions on the link"


class Members(Generic[Me]):
    """The supervisor's view of its members. Yield a round to get the replies, as a dict by member."""

    def __init__(self, report: Callable[[Any], None], folder: str | None, mail: Mail | None = None) -> None:
        self.living: list[Me] = []
        self.mail = mail or Mail(Link())
        self._report = report
        self._folder = folder

    @property
    def inline(self) -> bool:
        """Whether all the agents run in this process."""
        return self._folder is None

    def ask_all(
        self, message: Message, *, seconds: float = 0.0, optional: bool = False, partial: bool = False
    ) -> Round:
        """The same question for everyone."""
        return Round(dict.fromkeys(self.living, message), seconds, optional, partial)

    def ask_each(
        self,
        messages: Mapping[Me, Message],
        *,
        seconds: float = 0.0,
        optional: bool = False,
        partial: bool = False,
    ) -> Round:
        """A question of its own for each of these members."""
        return Round(messages, seconds, optional, partial)

    def shared_memory(self, size: int) -> SharedMemory:
        """Zeroed bytes that can be sent to the members, and last while the supervisor holds them."""
        return SharedMemory.create(size, self._folder)


class MemberMind(Talker, Generic[Me]):
    """The member's half. One lives in each agent for as long as the agent does, so it can remember."""

    def __init__(self, me: Me) -> None:
        self.me = me
        """Kept up to date by the agent."""
        self.address = me.name

    def answer(self, question: Message) -> Message:
        raise NotImplementedError

    def _open_mail(self, mail: Sequence[Posted]) -> None:
        for posted in mail:
            asked = None if posted.answers is None else unwrapped(posted.answers.parcel)
            letter = Letter(posted.sender, unwrapped(posted.parcel), asked)
            if not posted.asks:
                self.read(letter)
            elif (reply := self.respond(letter)) is not None:
                self._post(Posted(self.address, posted.sender, wrapped(reply), answers=posted))


@dataclass
class TeamMind:
    """The supervisor's half. A mind is a dataclass whose fields are its options.

    The listener and each actor have a copy of their own. The supervisor's lasts until a new game.
    """

    link_loss: float = option(0.0, "the chance that a message is lost", low=0, high=1)
    link_delay: int = option(0, "the most rounds by which a message is late", low=0, high=1000)
    link_range: int | None = option(None, "how many steps a message carries", low=0)
    link_budget: int | None = option(None, "how many messages the team may send in a decision", low=0)
    link_patience: int = option(4, "how many rounds the supervisor waits for a reply", low=1, high=1000)
    link_on: str = link_on("all")

    writes_letters: ClassVar[bool] = False
    """Whether the members of a built-in mind talk to each other. A user's are taken to."""

    def make_link(self, seed: int) -> Link:
        """Refuses options that could have no effect."""
        terms = self.link_loss, self.link_delay, self.link_range, self.link_budget, self.link_patience
        link = Link(seed, *terms, letters_only=self.link_on == "letters")
        if link.letters_only and not link.is_perfect and is_built_in(self) and not self.writes_letters:
            raise InputError(f"the agents of this mind write no letters; {TRY_QUESTIONS}")
        if link.letters_only and self.link_patience != TeamMind.link_patience:
            raise InputError(f"link_patience has no bearing on letters; {TRY_QUESTIONS}")
        return link

    def check_game(self, game: Any) -> None:
        """Refuses, with `InputError`, rules under which its options make no sense."""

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
