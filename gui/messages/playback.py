"""The messages of one decision, played back by phase, round or message."""

import math
import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from agentchess.core.traces.event import Event
from agentchess.core.traces.filters import Filter
from agentchess.core.traces.folding import FoldedDecision

from .outline import Level, Node, at_level, outline, unfolded

SPEEDS = 1.0, 2.0, 4.0, 0.5
FLIGHT, LONGEST_FLIGHTS = 0.6, 3.0
"""Seconds for one burst, and the most for all those of a step."""
READING = {Level.PHASE: 1.4, Level.ROUND: 0.6, Level.MESSAGE: 0.1}
"""Seconds for which a step then stays."""


@dataclass(frozen=True)
class Choices:
    """What the user has chosen. It holds from one decision to the next."""

    level: Level = Level.PHASE
    speed: float = 1.0
    agent: str = ""
    type: str = ""
    search: str = ""


class Playback:
    def __init__(self, decision: FoldedDecision, choices: Choices | None = None) -> None:
        self.whole, self.choices = decision, choices or Choices()
        self.playing = False
        self._numbers = {id(event): number for number, event in enumerate(decision.whole)}
        self._place = 0
        """The number of a message. The step shown is the one that holds it, or else the next."""
        self._since = -math.inf
        self._narrow()

    # What is shown

    @cached_property
    def agents(self) -> set[str]:
        return {agent for event in self.whole.events for agent in (event.sender, event.receiver)}

    @property
    def followed(self) -> str:
        """An agent that has no part in this decision is followed again in its next."""
        return self.choices.agent if self.choices.agent in self.agents else ""

    @property
    def narrowed(self) -> bool:
        return bool(self.followed or self.choices.type or self.choices.search.strip())

    @property
    def index(self) -> int:
        after = bisect_left(self.steps, self._place, key=lambda node: self.number_of(node.events[-1]))
        return min(after, len(self.steps) - 1)

    @property
    def step(self) -> Node | None:
        """None if no message passes the filters."""
        return self.steps[self.index] if self.steps else None

    def number_of(self, event: Event) -> int:
        """Its place among all the decision's messages, from 0."""
        return self._numbers[id(event)]

    def is_open(self, node: Node) -> bool:
        """Filters open everything. The way to the step shown is always open."""
        return node in self._way or (node in self._turned) != self.narrowed

    @property
    def flight(self) -> tuple[Sequence[Event], float]:
        """The burst that is on its way, and how far it has come. In the end the largest stays."""
        if (step := self.step) is None:
            return [], 1
        bursts, progress = step.bursts, (time.monotonic() - self._since) / self._flying(step)
        if progress >= 1:
            return max(reversed(bursts), key=lambda burst: burst.count).events, 1
        whole, share = divmod(progress * len(bursts), 1)
        return bursts[int(whole)].events, share

    # What the user does

    def go(self, index: int) -> None:
        self.playing = False
        self._show(index)

    def pick(self, node: Node) -> None:
        """Shows it, opens or closes it, and steps on by parts of its size."""
        opening = not self.is_open(node) or (node is not self.step and node not in self._way)
        (self._turned.add if opening != self.narrowed else self._turned.discard)(node)
        self._jump(node.events[0], node.level)

    def go_to_question(self, question: Event) -> None:
        if not self.decision.shown([question]):
            self.choose(type="", search="")
        self._jump(question, Level.MESSAGE)

    def step_by(self, level: int) -> None:
        self.choices = replace(self.choices, level=Level(max(Level.PHASE, min(level, Level.MESSAGE))))
        self._turned.clear()
        self._lay_out()
        self._since = time.monotonic()

    def next_speed(self) -> None:
        self.choices = replace(
            self.choices, speed=SPEEDS[(SPEEDS.index(self.choices.speed) + 1) % len(SPEEDS)]
        )

    def choose(self, *, agent: str | None = None, type: str | None = None, search: str | None = None) -> None:
        """Changes some of the filters, and keeps the place."""
        former = self.choices
        self.choices = replace(
            former,
            agent=former.agent if agent is None else agent,
            type=former.type if type is None else type,
            search=former.search if search is None else search,
        )
        self._narrow()

    def follow(self, agent: str) -> None:
        """Or stops following it."""
        self.choose(agent="" if agent == self.followed else agent)

    def toggle(self) -> None:
        self.playing = not self.playing and bool(self.steps)
        if self.playing:
            self._show(self.index if self.index < len(self.steps) - 1 else 0)

    def tick(self) -> None:
        if not self.playing or (step := self.step) is None:
            self.playing = False
        elif time.monotonic() - self._since >= self._flying(step) + READING[step.level] / self.choices.speed:
            self.playing = self.index < len(self.steps) - 1
            if self.playing:
                self._show(self.index + 1)

    def _flying(self, step: Node) -> float:
        return min(FLIGHT * len(step.bursts), LONGEST_FLIGHTS) / self.choices.speed

    def _narrow(self) -> None:
        agent, kind, has_words = self.followed, self.choices.type, Filter(search=self.choices.search)

        def keep(event: Event, decision: FoldedDecision) -> bool:
            wanted = agent in ("", event.sender, event.receiver) and kind in ("", event.type)
            return wanted and has_words(event, self.whole)

        self.decision = self.whole.narrowed(keep) if self.narrowed else self.whole
        self._phases = outline(self.decision)
        self._turned: set[Node] = set()
        """Those that the user has opened, or under a filter closed."""
        self._lay_out()

    def _lay_out(self) -> None:
        self.steps = list(at_level(self._phases, self.choices.level))
        self._unfold()

    def _unfold(self) -> None:
        self._way = self.step.ancestors if self.step else []
        self.rows = list(unfolded(self._phases, self.is_open))

    def _jump(self, event: Event, level: Level) -> None:
        self.choices, self._place = replace(self.choices, level=level), self.number_of(event)
        self.playing, self._since = False, time.monotonic()
        self._lay_out()

    def _show(self, index: int) -> None:
        if self.steps:
            step = self.steps[max(0, min(index, len(self.steps) - 1))]
            self._place, self._since = self.number_of(step.events[0]), time.monotonic()
            if step.ancestors != self._way:
                self._unfold()
