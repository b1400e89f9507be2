"""Lines over two pipes, where the system can wait on those. An exchange is quicker without threads."""

import os
import select

from agentchess.core.referee.players.lines import CHUNK, HungUp, Lines, encoded, next_wait

MOST_UNSENT = 1 << 20


class PolledLines(Lines):
    """What does not fit into the pipe goes out while an answer is awaited."""

    def __init__(self, source: int, sink: int, longest: int) -> None:
        """It takes over the two descriptors."""
        super().__init__(longest)
        os.set_blocking(sink, False)
        self._source, self._sink = source, sink
        self._unsent = bytearray()
        self._sending = self._sink_is_open = True

    def send(self, line: str, deadline: float) -> None:
        while len(self._unsent) > MOST_UNSENT:
            select.select([], [self._sink], [], next_wait(deadline))
            self._flush()
        if not self._sending:
            raise HungUp
        self._unsent += encoded(line)
        self._flush()

    def hang_up(self) -> None:
        self._sending = False
        self._flush()

    def close(self) -> None:
        self._ended = True
        self._unsent.clear()
        self.hang_up()
        os.close(self._source)

    def _next_chunk(self, seconds: float) -> bytes | None:
        readable, writable, _ = select.select(
            [self._source], [self._sink] if self._unsent else [], [], seconds
        )
        if writable:
            self._flush()
        return os.read(self._source, CHUNK) if readable else None

    def _flush(self) -> None:
        try:
            if self._unsent:
                del self._unsent[: os.write(self._sink, self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()
            self._sending = False
        if self._sink_is_open and not (self._sending or self._unsent):
            self._sink_is_open = False
            os.close(self._sink)
