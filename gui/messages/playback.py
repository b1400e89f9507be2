"""The messages of one decision, played back one at a time."""

import math
import time
from collections.abc import Sequence

from agentchess.core.traces.event import Event

SLOW, QUICK = 0.7, 0.16
"""Seconds for a message that opens a step of the protocol, and for one like the message before it."""


class Playback:
    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self.index = 0
        self.playing = False
        self._since = -math.inf

    @property
    def event(self) -> Event:
        return self.events[self.index]

    @property
    def travelled(self) -> float:
        """How much of its way the message has come."""
        return min(1, (time.monotonic() - self._since) / (0.8 * self._seconds))

    @property
    def burst(self) -> list[Event]:
        """The messages of the same type just before this one, which belong to one round."""
        first = self.index
        while first and self.events[first - 1].type == self.event.type and self.index - first < 32:
            first -= 1
        return list(self.events[first : self.index])

    def go(self, index: int) -> None:
        self.playing = False
        self._show(index)

    def toggle(self) -> None:
        self.playing = not self.playing
        if self.playing:
            self._show(self.index if self.index < len(self.events) - 1 else 0)

    def tick(self) -> None:
        if self.playing and time.monotonic() - self._since >= self._seconds:
            if self.index < len(self.events) - 1:
                self._show(self.index + 1)
            else:
                self.playing = False

    @property
    def _seconds(self) -> float:
        return QUICK if self.playing and self.burst else SLOW

    def _show(self, index: int) -> None:
        self.index, self._since = max(0, min(index, len(self.events) - 1)), time.monotonic()
