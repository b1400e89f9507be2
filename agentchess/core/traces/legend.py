"""What a game tells the readers of its traces. The defaults serve any game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.traces.event import Event
from agentchess.core.traces.stage import Stage


class Notation:
    """The words for one decision. This one leaves everything as the file has it."""

    def __init__(self, events: Sequence[Event], before: Sequence[Event]) -> None:
        """Given all the events of the decision, and of the one before it."""
        self.events = events

    def name(self, agent: str) -> str:
        """What every view calls the agent."""
        return agent

    def content(self, event: Event) -> dict[str, Any]:
        """What is worth showing of a message, in the game's notation."""
        return event.content

    def title(self) -> str | None:
        """What was decided."""
        return None

    def stage(self, event: Event) -> Stage | None:
        """The board as it is when this message has been sent."""
        return None


@dataclass(frozen=True)
class Talk:
    """The messages of a phase or a round, as a caption needs them."""

    events: Sequence[Event]
    notation: Notation

    def of(self, *types: str) -> list[Event]:
        """A user's own type may share a name with one of ours, and a reply that was lost says nothing."""
        named = (event for event in self.events if event.type in types and not event.custom)
        return [event for event in named if not event.fate or event.answers is None]


@dataclass(frozen=True)
class Legend:
    captions: Mapping[tuple[str, str], Callable[[Talk], str]] = field(default_factory=dict)
    """A sentence on a phase or a round, by the phase and the type of the message that opens it."""
    notation: type[Notation] = Notation
    member: str = "agent"
    """What the game calls a member of a team."""
