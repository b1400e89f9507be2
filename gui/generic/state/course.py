"""One game in a window: its history, the position shown, and the players who carry it on."""

import datetime
import math
import time
from collections.abc import Callable
from typing import Any

from agentchess.core.record import Outcome, Record, Seat

from ...toolkit.background import Background
from .history import History, Turn, copy_of
from .runner import Runner, Terms
from .setup import Setup
from .store import new_name

MOST_AT_ONCE = 25
"""Steps for one frame, at the greatest speed."""


def unplayed(setup: Setup) -> Record:
    date, clocks = datetime.date.today().strftime("%Y.%m.%d"), ("-",) * len(setup.players)
    return setup.game.record_class(
        "window", 1, setup.players, setup.opening, setup.seed, (), (), (), "", None, clocks, date
    )


class Course:
    """Going forward shows what is in the history, and beyond it has the players play, if it is `live`."""

    def __init__(self, setup: Setup, history: History) -> None:
        self.setup, self.history = setup, history
        self.position = 0
        self.running = False
        self.runner: Runner | None = None
        self.steered: frozenset[Seat] = frozenset()
        """Seats of a mind's that a person has taken over."""
        self.name = new_name()
        self.kept = False
        """Whether a person has acted in it, so that it is kept in the data folder."""
        self._due = 0.0

    @property
    def state(self) -> Any:
        return self.history.state(self.position)

    @property
    def turn(self) -> Turn | None:
        """The one that led to the position shown."""
        return self.history.turns[self.position - 1] if self.position else None

    @property
    def at_end(self) -> bool:
        return self.position == len(self.history)

    @property
    def live(self) -> bool:
        return self.runner is not None

    @property
    def people(self) -> frozenset[Seat]:
        return self.setup.people | self.steered

    @property
    def awaited(self) -> Seat | None:
        """The seat of the person whose action the game shown is waiting for."""
        idle = self.runner is not None and not self.runner.busy
        seat: Seat | None = self.history.present.to_act
        return seat if idle and self.at_end and seat in self.people else None

    @property
    def can_step(self) -> bool:
        return not self.at_end or (self.live and self.history.present.to_act not in self.people)

    def begin(
        self,
        terms: Terms,
        background: Background,
        played: Callable[[Turn], object],
        failed: Callable[[str], object],
    ) -> None:
        """Has the players carry it on from the position shown, in place of whatever followed."""

        def add(turn: Turn, outcome: Outcome | None) -> None:
            self.position += self.at_end
            self.history.add(turn)
            self.history.ending = outcome
            if self.history.outcome:
                self.end()
            played(turn)

        def fail(why: str) -> None:
            self.end()
            self.running = False
            failed(why)

        self.end()
        if self.history.outcome and self.position < len(self.history):
            self.name = new_name()  # The finished game stays as it ended.
        self.history.cut(self.position)
        past = self.history.snapshot(self.setup.players)
        self.runner = Runner(self.setup, past, terms, background, add, fail)
        self.runner.people = self.people

    def end(self) -> None:
        if self.runner:
            self.runner.close()
        self.runner = None

    def steer(self, seats: frozenset[Seat]) -> None:
        self.steered = seats
        if self.runner:
            self.runner.people = self.people

    def act(self, action: str, speed: float) -> None:
        """For the person who is `awaited`. Raises `IllegalAction`."""
        seat = self.awaited
        assert self.runner is not None and seat is not None
        trial = copy_of(self.history.present)
        trial.apply(self.setup.game.read_action(trial, action))
        self.runner.act(seat, action)
        self.runner.play(2)  # The others answer at once, whatever the speed.
        self.running, self.kept, self._due = True, True, time.monotonic() + 1 / speed

    def go(self, position: int) -> None:
        self.pause()
        self.position = max(0, min(position, len(self.history)))

    def step(self, by: int, *, finely: bool = False) -> None:
        """By steps, or `finely` by single turns."""
        self.pause()
        if by > 0:
            self._forward(0 if finely else by)
        else:
            self.go(self.position + by if finely else self.history.stop(self.position, by)[0])

    def pause(self) -> None:
        self.running = False
        if self.runner:
            self.runner.halt()

    def toggle(self) -> None:
        if self.running:
            self.pause()
            return
        self.running, self._due = True, 0
        if self.at_end and not self.live:
            self.position, self._due = 0, time.monotonic() + 0.4

    def hold(self, seconds: float) -> None:
        """The next step waits at least so long, while the last is being shown."""
        self._due = max(self._due, time.monotonic() + seconds)

    def tick(self, speed: float) -> float:
        """Returns the seconds until it is next due. A turn that is played wakes the window anyway."""
        self.running &= self.live or not self.at_end
        if not self.running or not self.can_step or (self.at_end and self.runner and self.runner.busy):
            return math.inf
        if (now := time.monotonic()) >= self._due:
            self._forward(MOST_AT_ONCE if math.isinf(speed) else math.ceil(speed / 30))
            self._due = now + (0 if math.isinf(speed) else math.ceil(speed / 30) / speed)
        return self._due - now

    def _forward(self, stops: int) -> None:
        was_at_end = self.at_end
        if stops:
            self.position, stops = self.history.stop(self.position, stops)
        else:
            self.position += not was_at_end
        if (stops or was_at_end) and self.runner and not (self.runner.busy and self.runner.ready):
            self.runner.play(stops)
