"""Turns the actors' journals into the events of a trace."""

import itertools
import time
from collections.abc import Callable
from typing import Any

from agentchess.core.actors.messages import Entry
from agentchess.core.traces.event import LISTENER, Event, plain_content


class Tracer:
    def __init__(self, sink: Callable[[Event], None]) -> None:
        self._sink = sink
        self._orders = itertools.count(1)
        self.began = time.perf_counter()
        self._game = self._decision = 1
        self._ply: int | None = None
        self._last: Event | None = None
        self._concluded = False
        self._asked: dict[tuple[str, str, int], int] = {}
        """The order of each open question, by who asked whom, and its ticket."""

    def new_game(self) -> None:
        if self._last is not None and self._last.game == self._game:
            self._game += 1
            self._concluded = True

    def begin(self, ply: int | None = None) -> None:
        """What follows leads to a decision. Until that is made, it stays the same one."""
        self._decision += self._concluded
        self._ply, self._concluded = ply, False

    def record(self, entry: Entry) -> None:
        order, sender, receiver = next(self._orders), entry.sender, entry.receiver
        answers = None
        if entry.asks is not None:
            # The listener has one request open at a time, and may get several replies to it.
            self._asked[sender, receiver, 0 if sender == LISTENER else entry.asks] = order
        elif receiver == LISTENER:
            answers = self._asked.get((receiver, sender, 0))
        elif entry.answers is not None:
            answers = self._asked.pop((receiver, sender, entry.answers), None)
        sent, worked = round(entry.time - self.began, 6), round(entry.worked, 6)
        said = entry.type, entry.phase, entry.content, worked
        place = self._game, self._ply, self._decision
        head, (fate, late, tries) = (order, sent, sender, receiver), entry.passage
        self._last = event = Event(
            *head, *said, *place, answers=answers, custom=entry.custom, fate=fate, late=late, tries=tries
        )
        self._concluded |= event.concludes
        self._sink(event)

    def note(self, receiver: str, kind: str, phase: str, content: dict[str, Any]) -> None:
        """Records something that the listener did itself."""
        self.record(Entry(time.perf_counter(), LISTENER, receiver, kind, phase, plain_content(content), 0.0))
