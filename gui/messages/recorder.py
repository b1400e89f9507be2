"""One trace of all the teams that play in a window."""

import threading
import time
from dataclasses import replace
from pathlib import Path

from agentchess.core.traces.event import Event
from agentchess.core.traces.file import TraceWriter


class Recorder:
    """Replaces the file. Any thread may write."""

    def __init__(self, path: Path) -> None:
        self._writer: TraceWriter | None = TraceWriter(path, force=True)
        self._lock = threading.Lock()
        self._count = 0
        self._began = time.perf_counter()

    def write(self, event: Event, team_began: float) -> None:
        with self._lock:
            self._count += 1
            if self._writer:
                sent = round(event.time + team_began - self._began, 6)
                self._writer(replace(event, order=self._count, time=sent))

    def close(self) -> None:
        with self._lock:
            if self._writer:
                self._writer.close()
            self._writer = None
