"""Lines of text to and from a party that may fall silent, stop listening, or never stop talking.

Only a thread can wait on a pipe on every system, so each stream has one, which also closes it.
"""

import contextlib
import io
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import Empty, Full, Queue
from typing import IO

CHUNK = 65_536
MOST_UNSENT = 4096
WAKE_SECONDS = 0.2
"""On Windows, Ctrl-C is noticed only between waits."""

Stream = IO[bytes] | io.RawIOBase


class Silence(Exception):
    """The deadline has passed."""


class HungUp(Exception):
    """The other side is gone."""


class TooLong(Exception):
    """A line is past the limit. Reading can go on after it."""


class Lines:
    """Holds at most a few chunks and one line in memory. Deadlines are by `time.monotonic`."""

    def __init__(self, source: Stream, sink: Stream, longest: int, aside: Stream | None = None) -> None:
        """The streams are unbuffered. Of what comes from `aside`, only the end is kept."""
        self._longest = longest
        self._lines: deque[bytes] = deque()
        self._rest = self._last_aside = b""
        self._skipping = self._ended = self._closed = False
        self._incoming: Queue[bytes] = Queue(2)
        self._outgoing: Queue[bytes] = Queue(MOST_UNSENT)
        _start(self._read, source)
        self._writer = _start(self._write, sink)
        self._aside_reader = aside and _start(self._read_aside, aside)

    def send(self, line: str, deadline: float) -> None:
        """Waits only if much is still unsent."""
        while self._writer.is_alive():
            with contextlib.suppress(Full):
                return self._outgoing.put(_encoded(line) + b"\n", timeout=_wait(deadline))
        raise HungUp

    def receive(self, deadline: float) -> str:
        return self.receive_bytes(deadline).decode("utf-8", "replace").strip()

    def receive_bytes(self, deadline: float, *, unended: bool = False) -> bytes:
        """The line as it came, but for its line feed. With `unended`, the last one needs none."""
        while not self._lines:
            if self._ended and unended and self._rest:
                line, self._rest = self._rest, b""
                return line
            if self._ended:
                raise HungUp
            with contextlib.suppress(Empty):
                self._split(self._incoming.get(timeout=_wait(deadline)))
        line = self._lines.popleft()
        if len(line) > self._longest:
            raise TooLong
        return line

    def hang_up(self) -> None:
        """Closes the party's input, after what is unsent."""
        with contextlib.suppress(Full):
            self._outgoing.put_nowait(b"")

    def last_aside(self) -> bytes:
        """What a party said there as it died."""
        if self._aside_reader:
            self._aside_reader.join(1)
        return self._last_aside

    def close(self) -> None:
        """Gives what is unsent a moment to go. The other threads end when the party hangs up."""
        self._closed = self._ended = True
        self.hang_up()
        self._writer.join(1)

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

    def _split(self, data: bytes) -> None:
        self._ended = not data
        if self._skipping:
            _, line_end, data = data.partition(b"\n")
            self._skipping = not line_end
        *lines, self._rest = (self._rest + data).split(b"\n")
        self._lines.extend(lines)
        if len(self._rest) > self._longest:
            self._lines.append(self._rest)
            self._rest, self._skipping = b"", True


def _encoded(line: str) -> bytes:
    """Bytes that were read as lone surrogates go out as they came."""
    try:
        return line.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return line.encode("utf-8", "replace")


def _start(job: Callable[[Stream], None], stream: Stream) -> threading.Thread:
    thread = threading.Thread(target=job, args=(stream,), name="lines", daemon=True)
    thread.start()
    return thread


def _wait(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise Silence
    return min(left, WAKE_SECONDS)
