"""Makes one trace of several, each of which counts its own messages and decisions."""

from collections.abc import Hashable
from dataclasses import replace

from agentchess.core.traces.event import LISTENER, Event


class GameCounter:
    """Tells games apart where nothing says when one begins: by a return to the start."""

    def __init__(self) -> None:
        self._game = 1
        self._first: int | None = None
        self._last = -1

    def of(self, ply: int | None) -> int:
        """The game of the next decision."""
        if ply is not None:
            if self._first is None:
                self._first = ply
            elif ply <= min(self._last, self._first + 1):
                self._game, self._first = self._game + 1, ply
            self._last = ply
        return self._game


class Merger:
    def __init__(self, after: Event | None = None) -> None:
        """`after` is the last event of a trace that is to be continued."""
        self._order = after.order if after else 0
        self._decision = (after.decision or 0) if after else 0
        self._games, self._game = GameCounter(), 1
        self._place: object = None
        self._concluded = True
        self._requests: dict[Hashable, dict[int, int]] = {}
        """For each source, the new order of each message since its listener's latest request."""

    def add(self, event: Event, source: Hashable, time: float, game: int | None = None) -> Event:
        """The event as the merged trace has it. Without `game`, the plies tell the games apart."""
        if (self._concluded and (source, event.decision) != self._place) or game not in (None, self._game):
            self._decision, self._concluded = self._decision + 1, False
            self._game = game or self._games.of(event.ply)
        self._place = source, event.decision
        self._concluded |= event.concludes

        if event.sender == LISTENER or source not in self._requests:
            self._requests[source] = {}
        orders = self._requests[source]
        orders[event.order] = self._order = self._order + 1
        return replace(
            event,
            order=self._order,
            time=round(time, 6),
            game=self._game,
            decision=self._decision,
            answers=None if event.answers is None else orders.get(event.answers),
        )
