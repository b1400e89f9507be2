"""What makes moves for the window: a mind of ours, or another program. Both are called off its thread."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import chess
from chess.engine import Limit

from agentchess import Control, Decision, Engine, Event, TraceWriter
from agentchess.core.plugins.specs import with_options

from .report import AgentSquares, MoveReport


@dataclass
class Request:
    board: chess.Board
    limit: Limit | None
    lines: int
    on_progress: Callable[[Decision], None]

    def __post_init__(self) -> None:
        self.control = Control()
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True
        self.control.stop()


class EnginePlayer(Protocol):
    name: str | None
    """What it calls itself, once it has started."""

    def start(self, on_status: Callable[[str], None]) -> None: ...

    def think(self, request: Request) -> MoveReport: ...

    def interrupt(self) -> None:
        """Ends its work for good. This alone is called from another thread, and at any time."""

    def close(self) -> None: ...


class Recorder:
    """Writes the messages of all the engines that play in a window as one trace, in place of the file."""

    def __init__(self, path: Path) -> None:
        self._writer: TraceWriter | None = TraceWriter(path, force=True)
        self._lock = threading.Lock()
        self._count = 0
        self._began = time.perf_counter()

    def write(self, event: Event, engine_began: float) -> None:
        with self._lock:
            self._count += 1
            if self._writer:
                sent = round(event.time + engine_began - self._began, 6)
                self._writer(replace(event, order=self._count, time=sent))

    def close(self) -> None:
        with self._lock:
            if self._writer:
                self._writer.close()
            self._writer = None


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
        seat: tuple[chess.Board, chess.Color] | None = None,
    ) -> None:
        """With a `seat`, the army is mustered at the start, so that no clock pays for that."""
        self._mind = with_options(mind, book=book) if book else mind
        self._options, self._seat = options, seat
        self._engine: Engine | None = None
        self._closed, self._closing = False, threading.Lock()
        self._events: list[Event] = []
        self._agents = AgentSquares()
        self._squares: dict[str, chess.Square] = {}

    def start(self, on_status: Callable[[str], None]) -> None:
        actors, seed = self._options.actors, self._options.seed
        self._engine = Engine(self._mind, actors=actors, seed=seed, trace=self._hear, on_status=on_status)
        self._began = time.perf_counter()
        if self._seat and not self._closed:
            self._engine.muster(*self._seat)

    def think(self, request: Request) -> MoveReport:
        assert self._engine is not None
        self._events = []
        decision = self._engine.decide(
            request.board,
            request.limit,
            lines=request.lines,
            control=request.control,
            on_progress=request.on_progress,
        )
        return MoveReport(decision, self._events, self._squares).explained()

    def interrupt(self) -> None:
        self._closed = True
        self.close()

    def close(self) -> None:
        with self._closing:  # Both threads call this, and quitting must wait for whichever came first.
            if self._engine is not None:
                self._engine.close()

    def _hear(self, event: Event) -> None:
        self._events.append(event)
        self._agents.hear(event)
        if event.type == "Decision":
            self._squares = dict(self._agents.squares)
        if self._options.recorder and not self._closed:
            self._options.recorder.write(event, self._began)
