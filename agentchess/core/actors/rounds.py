"""A protocol is a generator: it yields a round of questions, and is resumed with the replies."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from agentchess.core.actors.link import Exchange
from agentchess.core.actors.messages import Message

T = TypeVar("T")


@dataclass(frozen=True)
class Round:
    """Questions that go out together. The replies come back as a dict with the same keys, in this order."""

    questions: Mapping[Any, Message]
    """The question for each member. A key is anything that has the member's `name`."""
    seconds: float = 0.0
    """How long an answer is meant to take. The deadline is counted from the end of that."""
    optional: bool = False
    """Whether the round goes on without a member that fails. Its reply is then a `Failed`."""
    partial: bool = False
    """Whether it goes on without the replies that an imperfect link loses. They are then left out."""
    missed: Mapping[Any, Message] = field(default_factory=dict)
    """For the trace: the questions that the link has taken out."""
    exchanges: Mapping[str, Exchange] = field(default_factory=dict)
    """For the trace: what it does to each, by the member's name."""

    @property
    def phase(self) -> str:
        first = next(iter(self.questions.values()))
        return first.phase or type(first).__name__


Rounds = Generator[Round, dict[Any, Any], T]
