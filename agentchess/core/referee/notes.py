"""The trace of one game, as the arbiter gathers it from the players."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from agentchess.core.record import Side
from agentchess.core.traces.event import BOARD, LISTENER, Event


class Notes:
    def __init__(self, game: int | None) -> None:
        """Given the game's number in the trace, if one is wanted."""
        self._game, self.wanted = game, game is not None
        self._began = time.perf_counter()
        self.events: list[tuple[Side, Event]] = []
        self._last: tuple[Side, Event] | None = None

    def add(self, side: Side, ply: int, events: Iterable[Event]) -> None:
        for event in events:
            at = ply if event.ply is None else event.ply
            self._last = side, replace(event, time=event.time - self._began, game=self._game, ply=at)
            self.events.append(self._last)

    def played(self, side: Side, ply: int, content: dict[str, Any]) -> None:
        """Ends the side's decision. For a player without agents, it is a decision by itself."""
        now, decision = time.perf_counter(), -1 - ply
        if self._last and self._last[0] == side and (last := self._last[1]).ply == ply:
            now, decision = (
                last.time + self._began,
                last.decision or 0,
            )  # The time since was spent on tracing.
        event = Event(0, now, LISTENER, BOARD, "Played", "choice", content, decision=decision)
        self.add(side, ply, [event])

    def take(self) -> list[tuple[Side, Event]]:
        events, self.events = self.events, []
        return events
