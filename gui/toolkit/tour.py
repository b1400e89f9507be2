"""A guided tour: a few stops, each with some words about what the window then shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar


@dataclass(frozen=True)
class Stop:
    """A game adds what is to be shown."""

    title: str
    words: str


S = TypeVar("S", bound=Stop)


class Tour(Generic[S]):
    def __init__(self, stops: Sequence[S], show: Callable[[S], object], end: Callable[[], object]) -> None:
        self.stops, self.end, self._show = stops, end, show
        self.index = 0

    @property
    def stop(self) -> S:
        return self.stops[self.index]

    @property
    def at_last_stop(self) -> bool:
        return self.index == len(self.stops) - 1

    def step(self, stops: int) -> None:
        """A step past the last stop ends the tour."""
        if self.index + stops >= len(self.stops):
            self.end()
        else:
            self.index = max(0, self.index + stops)
            self._show(self.stop)
