"""One trace of all the teams that play in a window."""

import threading
import time
from pathlib import Path

from agentchess.core.traces.event import Event
from agentchess.core.traces.file import TraceWriter
from agentchess.core.traces.merging import Merger


class Recorder:
    """Replaces the file. Any thread may write."""

    def __init__(self, path: Path, game: str) -> None:
        self._writer: TraceWriter | None = TraceWriter(path, force=True, game=game)
        self._lock = threading.Lock()
        self._merger = Merger()
        self._began = time.perf_counter()

    def write(self, event: Event, team_began: float) -> None:
        with self._lock:
            if self._writer:
                self._writer(self._merger.add(event, team_began, event.time + team_began - self._began))

    def close(self) -> None:
        with self._lock:
            if self._writer:
                self._writer.close()
            self._writer = None
