"""Lines of text to and from a party that may fall silent, stop listening, or never stop talking."""

import os
import select
import time
from collections import deque

CHUNK = 65_536


class Silence(Exception):
    """The deadline has passed."""


class HungUp(Exception):
    """The other side is gone."""


class TooLong(Exception):
    """A line is past the limit. Reading can go on after it."""


class Lines:
    """Holds at most one chunk and one line in memory. Deadlines are by `time.monotonic`."""

    def __init__(self, source: int, sink: int, longest: int, aside: int | None = None) -> None:
        """Of what comes from `aside`, only the end is kept."""
        self._source, self._sink, self._longest, self._aside = source, sink, longest, aside
        self._lines: deque[bytes] = deque()
        self._rest = b""
        self._skipping = False
        self._last_aside = b""
        self._readable, self._writable = select.poll(), select.poll()
        for descriptor in (source, aside):
            if descriptor is not None:
                self._readable.register(descriptor, select.POLLIN)
        self._writable.register(sink, select.POLLOUT)
        os.set_blocking(sink, False)
        if aside is not None:
            os.set_blocking(aside, False)

    def send(self, line: str, deadline: float) -> None:
        data = line.encode("utf-8", "replace") + b"\n"
        while data:
            try:
                data = data[os.write(self._sink, data) :]
            except BlockingIOError:
                self._wait(self._writable, deadline)
            except OSError:
                raise HungUp from None

    def receive(self, deadline: float) -> str:
        while not self._lines:
            self._fill(deadline)
        line = self._lines.popleft()
        if len(line) > self._longest:
            raise TooLong
        return line.decode("utf-8", "replace").strip()

    def last_aside(self) -> bytes:
        """Also what a party said there as it died, before anything was read from it."""
        self._read_aside()
        return self._last_aside

    def _read_aside(self) -> None:
        if self._aside is None:
            return
        try:
            data = os.read(self._aside, CHUNK)
        except BlockingIOError:
            return
        self._last_aside = (self._last_aside + data)[-1000:]
        if not data:
            self._readable.unregister(self._aside)
            self._aside = None

    def _fill(self, deadline: float) -> None:
        ready = self._wait(self._readable, deadline)
        if self._aside in ready:
            self._read_aside()
        if self._source in ready:
            try:
                data = os.read(self._source, CHUNK)
            except BlockingIOError:
                return
            except OSError:
                raise HungUp from None
            if not data:
                raise HungUp
            self._split(data)

    def _split(self, data: bytes) -> None:
        if self._skipping:
            _, line_end, data = data.partition(b"\n")
            self._skipping = not line_end
        *lines, self._rest = (self._rest + data).split(b"\n")
        self._lines.extend(lines)
        if len(self._rest) > self._longest:
            self._lines.append(self._rest)
            self._rest, self._skipping = b"", True

    @staticmethod
    def _wait(poll: "select.poll", deadline: float) -> list[int]:
        left = deadline - time.monotonic()
        if left <= 0:
            raise Silence
        return [descriptor for descriptor, _ in poll.poll(1000 * min(left, 60))]
