"""A mind has two halves: what the supervisor asks, and how a piece answers. The actors only carry them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from agentchess.actors.memory import SharedMemory
from agentchess.actors.messages import Message
from agentchess.actors.rounds import Round, Rounds
from agentchess.army.messages import MovePlayed
from agentchess.army.post import Post
from agentchess.army.question import Question
from agentchess.army.ranking import Ranking

T = TypeVar("T")


def option(
    default: T, help: str, *, low: float | None = None, high: float | None = None, choices: Sequence[str] = ()
) -> T:
    """A field of a mind that users set as `NAME:key=value`. Its type is a bool, int, float or str."""
    about = {"help": help, "low": low, "high": high, "choices": choices}
    return field(default=default, kw_only=True, metadata=about)


class Army:
    """The supervisor's view of its pieces. Yield a round to get the replies, as a dict by `Post`."""

    def __init__(
        self, report: Callable[[Ranking], None] = lambda ranking: None, folder: str | None = None
    ) -> None:
        self.pieces: list[Post] = []
        """The living pieces, in the order of their squares."""
        self._report = report
        self._folder = folder

    @property
    def inline(self) -> bool:
        """Whether all the agents run in this process."""
        return self._folder is None

    def ask(self, message: Message, pieces: Iterable[Post] | None = None, *, seconds: float = 0.0) -> Round:
        """One question for all pieces, or for those given. `seconds` allows for an answer that takes long."""
        return Round(dict.fromkeys(self.pieces if pieces is None else pieces, message), seconds)

    def ask_each(self, messages: Mapping[Post, Message], *, seconds: float = 0.0) -> Round:
        """A question of its own for each of these pieces."""
        return Round(messages, seconds)

    def report(self, ranking: Ranking) -> None:
        """Shows the listener the ranking so far."""
        self._report(ranking)

    def shared_memory(self, size: int) -> SharedMemory:
        """Zeroed bytes that can be sent to the pieces, and last while the supervisor holds them."""
        return SharedMemory.create(size, self._folder)


class PieceMind:
    """The piece's half. One lives in each agent for as long as the agent does, so it can remember."""

    def __init__(self, me: Post) -> None:
        self.me = me
        """Kept up to date by the agent."""

    def answer(self, question: Message) -> Message:
        raise NotImplementedError

    def hear(self, played: MovePlayed) -> None:
        """Called after each move of either side that the piece survives."""


@dataclass
class Mind:
    """The supervisor's half. A mind is a dataclass whose fields are its options.

    The listener and each actor have a copy of their own. The supervisor's lasts until a new game.
    """

    book: str = option("", "an opening book: builtin, or the path of a Polyglot file")
    syzygy: str = option("", "a folder of Syzygy endgame tables")

    def check_files(self) -> None:
        """Quickly refuses a file that an option names, at the moment when a user chooses the mind."""

    def prepare(self, notify: Callable[[str], None]) -> None:
        """Slow or fallible set-up, done once before any actor starts. `notify` shows a line of progress."""

    def recruit(self, me: Post) -> PieceMind:
        """Makes the mind of one piece, inside that piece's actor."""
        raise NotImplementedError

    def mustered(self, army: Army) -> None:
        """Called in the supervisor whenever it has new pieces."""

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        """Asks the pieces, round by round, and returns the ranking."""
        raise NotImplementedError
