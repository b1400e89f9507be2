"""The messages that every team uses, whatever its game and its mind."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from agentchess.core.actors.layout import Layout
from agentchess.core.actors.link import Link
from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import Identity, Recipe


class Traceable(Protocol):
    def content(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Muster(Message):
    """Listener to supervisor: have an agent for each of these members, and for no other."""

    phase = "muster"

    members: tuple[Identity, ...]
    recipe: Recipe = field(repr=False)
    new_game: bool
    afresh: bool
    """Whether those who are there already are made anew too, and so forget."""
    link: Link = field(repr=False)

    def content(self) -> dict[str, Any]:
        return {"members": [member.name for member in self.members]}


@dataclass(frozen=True)
class Enlist(Message):
    """Supervisor to a new agent: this is who you are."""

    phase = "muster"

    me: Identity
    recipe: Recipe = field(repr=False)

    def content(self) -> dict[str, Any]:
        return self.me.content()


@dataclass(frozen=True)
class Standing(Message):
    """An agent says who and where it is."""

    me: Any

    def content(self) -> dict[str, Any]:
        return dict(self.me.content())


@dataclass(frozen=True)
class Roster(Message):
    """Supervisor to listener: these agents are alive."""

    members: tuple[Any, ...]

    def content(self) -> dict[str, Any]:
        return {"members": [member.name for member in self.members]}


@dataclass(frozen=True)
class Decide(Message):
    """Listener to supervisor: deliberate on this."""

    phase = "request"

    question: Traceable
    layout: Layout | None = field(default=None, repr=False)

    def content(self) -> dict[str, Any]:
        return self.question.content()


@dataclass(frozen=True)
class GameOver(Message):
    """Listener to supervisor: this is how the game ended for your side."""

    phase = "end"

    outcome: Any
    side: int


@dataclass(frozen=True)
class Leaning(Message):
    """Supervisor to listener: the answer so far."""

    phase = "progress"

    answer: Any

    def content(self) -> dict[str, Any]:
        return _content(self.answer)


@dataclass(frozen=True)
class Decided(Message):
    """Supervisor to listener: the final answer, and the seconds that each phase took."""

    phase = "choice"

    answer: Any
    phases: dict[str, float]

    def content(self) -> dict[str, Any]:
        return _content(self.answer)


def _content(answer: object) -> dict[str, Any]:
    return answer.content() if isinstance(answer, Message) else {"answer": answer}
