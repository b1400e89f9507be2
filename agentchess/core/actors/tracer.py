"""Turns the actors' journals into the events of a trace."""

import itertools
import time
from collections.abc import Callable
from typing import Any

from agentchess.core.actors.messages import LISTENER, Entry
from agentchess.core.traces.event import Event, plain


class Tracer:
    def __init__(self, sink: Callable[[Event], None]) -> None:
        self._sink = sink
        self._orders = itertools.count(1)
        self._began = time.perf_counter()

    def record(self, entry: Entry) -> None:
        sent, worked = round(entry.time - self._began, 6), round(entry.worked, 6)
        who = entry.sender, entry.receiver
        self._sink(
            Event(next(self._orders), sent, *who, entry.type, entry.phase, plain(entry.content), worked)
        )

    def note(self, receiver: str, kind: str, phase: str, content: dict[str, Any]) -> None:
        """Records something that the listener did itself."""
        self.record(Entry(time.perf_counter(), LISTENER, receiver, kind, phase, content, 0.0))
