"""Lines over any stream. Only a thread can wait on a pipe on every system, so each stream has one."""

import contextlib
import io
import threading
from collections.abc import Callable
from queue import Empty, Full, Queue
from typing import IO

from agentchess.core.referee.players.lines import CHUNK, WAKE_SECONDS, HungUp, Lines, encoded, next_wait

MOST_UNSENT = 4096

Stream = IO[bytes] | io.RawIOBase


class ThreadedLines(Lines):
    def __init__(self, source: Stream, sink: Stream, longest: int, aside: Stream | None = None) -> None:
        """The streams are unbuffered, and their threads close them. Of `aside`, only the end is kept."""
        super().__init__(longest)
        self._last_aside = b""
        self._closed = False
        self._incoming: Queue[bytes] = Queue(2)
        self._outgoing: Queue[bytes] = Queue(MOST_UNSENT)
        _start(self._read, source)
        self._writer = _start(self._write, sink)
        self._aside_reader = aside and _start(self._read_aside, aside)

    def send(self, line: str, deadline: float) -> None:
        while self._writer.is_alive():
            with contextlib.suppress(Full):
                return self._outgoing.put(encoded(line), timeout=next_wait(deadline))
        raise HungUp

    def hang_up(self) -> None:
        with contextlib.suppress(Full):
            self._outgoing.put_nowait(b"")

    def last_aside(self) -> bytes:
        """What a party said there as it died."""
        if self._aside_reader:
            self._aside_reader.join(1)
        return self._last_aside

    def take_aside(self) -> bytes:
        """The end of what it has said there since this was last called."""
        said, self._last_aside = self._last_aside, b""
        return said

    def close(self) -> None:
        """Gives what is unsent a moment to go. The other threads end when the party hangs up."""
        self._closed = self._ended = True
        self.hang_up()
        self._writer.join(1)

    def _next_chunk(self, seconds: float) -> bytes | None:
        with contextlib.suppress(Empty):
            return self._incoming.get(timeout=seconds)
        return None

    def _read(self, source: Stream) -> None:
        with contextlib.suppress(OSError), source:
            while not self._closed and (data := source.read(CHUNK)):
                self._deliver(data)
        self._deliver(b"")

    def _deliver(self, data: bytes) -> None:
        while not self._closed:
            with contextlib.suppress(Full):
                return self._incoming.put(data, timeout=WAKE_SECONDS)
        return None

    def _read_aside(self, aside: Stream) -> None:
        with contextlib.suppress(OSError), aside:
            while data := aside.read(CHUNK):
                self._last_aside = (self._last_aside + data)[-1000:]

    def _write(self, sink: Stream) -> None:
        with contextlib.suppress(OSError), sink:
            for data in iter(self._outgoing.get, b""):
                while data:
                    data = data[sink.write(data) :]


def _start(job: Callable[[Stream], None], stream: Stream) -> threading.Thread:
    thread = threading.Thread(target=job, args=(stream,), name="lines", daemon=True)
    thread.start()
    return thread
