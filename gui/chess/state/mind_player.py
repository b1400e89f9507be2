"""A mind of ours as a player."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import chess

from agentchess import Engine, Event
from agentchess.core.plugins.specs import with_options

from ...messages.recorder import Recorder
from .engine_player import Request
from .report import MoveReport


@dataclass(frozen=True)
class EngineOptions:
    """How the engines of one window run."""

    actors: str = "inline"
    seed: int | None = None
    movetime: float | None = None
    recorder: Recorder | None = None


class MindPlayer:
    name: str | None = None

    def __init__(
        self,
        mind: str,
        options: EngineOptions,
        book: str = "",
        army: tuple[chess.Board, chess.Color] | None = None,
    ) -> None:
        """An `army`, a position and a side, is mustered at the start, so that no clock pays for that."""
        self._mind = with_options(mind, book=book) if book else mind
        self._options, self._army = options, army
        self._engine: Engine | None = None
        self._closed, self._closing = False, threading.Lock()
        self._events: list[Event] = []

    def start(self, on_status: Callable[[str], None]) -> None:
        actors, seed = self._options.actors, self._options.seed
        self._engine = Engine(self._mind, actors=actors, seed=seed, trace=self._hear, on_status=on_status)
        self._began = time.perf_counter()
        if self._army and not self._closed:
            self._engine.muster(*self._army)

    def think(self, request: Request) -> MoveReport:
        assert self._engine is not None
        before, self._events = self._events, []
        decision = self._engine.decide(
            request.board,
            request.limit,
            lines=request.lines,
            control=request.control,
            on_progress=request.on_progress,
        )
        return MoveReport(decision, self._events, before).explained()

    def interrupt(self) -> None:
        self._closed = True
        self.close()

    def close(self) -> None:
        with self._closing:  # Both threads call this, and quitting must wait for whichever came first.
            if self._engine is not None:
                self._engine.close()

    def _hear(self, event: Event) -> None:
        self._events.append(event)
        if self._options.recorder and not self._closed:
            self._options.recorder.write(event, self._began)
