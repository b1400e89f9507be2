"""Lines of text to and from a party that may fall silent, stop listening, or never stop talking."""

import time
from collections import deque

CHUNK = 65_536
WAKE_SECONDS = 0.2
"""On Windows, Ctrl-C is noticed only between waits."""


class Silence(Exception):
    """The deadline has passed."""


class HungUp(Exception):
    """The other side is gone."""


class TooLong(Exception):
    """A line is past the limit. Reading can go on after it."""


class Lines:
    """Holds at most a few chunks and one line in memory. Deadlines are by `time.monotonic`."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._lines: deque[bytes] = deque()
        self._rest = b""
        self._skipping = self._ended = False

    def send(self, line: str, deadline: float) -> None:
        """Waits only if much is still unsent."""
        raise NotImplementedError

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
            if (data := self._next_chunk(next_wait(deadline))) is not None:
                self._split(data)
        line = self._lines.popleft()
        if len(line) > self._longest:
            raise TooLong
        return line

    def hang_up(self) -> None:
        """Closes the party's input, after what is unsent."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def _next_chunk(self, seconds: float) -> bytes | None:
        """None if nothing has come yet, and empty at the end."""
        raise NotImplementedError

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


def encoded(line: str) -> bytes:
    """With its line feed. Bytes that were read as lone surrogates go out as they came."""
    try:
        return line.encode("utf-8", "surrogateescape") + b"\n"
    except UnicodeEncodeError:
        return line.encode("utf-8", "replace") + b"\n"


def next_wait(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise Silence
    return min(left, WAKE_SECONDS)
