"""A decision as a tree: its phases open into rounds, and those into messages."""

import enum
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from agentchess.core.traces.event import Event
from agentchess.core.traces.folding import Burst, FoldedDecision, Phase, Round, bursts_of


class Level(enum.IntEnum):
    PHASE, ROUND, MESSAGE = range(3)


class Node:
    def __init__(self, part: Phase | Round | Event, parent: "Node | None" = None, number: int = 1) -> None:
        self.part, self.parent, self.number = part, parent, number
        self.events: Sequence[Event] = (part,) if isinstance(part, Event) else part.events
        self.level = Level.MESSAGE if isinstance(part, Event) else Level.ROUND if parent else Level.PHASE

    @cached_property
    def children(self) -> list["Node"]:
        """A phase that has only one round opens straight into its messages."""
        if isinstance(self.part, Event):
            return []
        rounds = self.part.rounds if isinstance(self.part, Phase) else []
        parts: Sequence[Round | Event] = rounds if len(rounds) > 1 else self.events
        return [Node(part, self, number) for number, part in enumerate(parts, 1)]

    @property
    def ancestors(self) -> list["Node"]:
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @cached_property
    def bursts(self) -> list[Burst]:
        return bursts_of(self.events)


def outline(decision: FoldedDecision) -> list[Node]:
    return [Node(phase) for phase in decision.phases]


def at_level(nodes: Sequence[Node], level: Level) -> Iterator[Node]:
    """The smallest parts that are no smaller than the level. Each message is in one of them."""
    for node in nodes:
        if node.level < level and node.children[0].level <= level:
            yield from at_level(node.children, level)
        else:
            yield node


def unfolded(nodes: Sequence[Node], is_open: Callable[[Node], bool]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if is_open(node):
            yield from unfolded(node.children, is_open)
