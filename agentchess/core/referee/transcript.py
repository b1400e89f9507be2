"""The trace of a contest: what the minds said, one whole game after another."""

import contextlib
from pathlib import Path

from agentchess.core.record import Record
from agentchess.core.support import files
from agentchess.core.support.errors import InputError
from agentchess.core.support.locks import locked
from agentchess.core.support.text import file_name
from agentchess.core.traces.event import Event
from agentchess.core.traces.file import FORMAT, event_line, read_trace
from agentchess.core.traces.merging import Merger


class Transcript:
    def __init__(self, path: Path, game: str, resumed_games: int | None) -> None:
        """On resuming, the file is added to. Otherwise it is replaced."""
        self._path = path
        last: Event | None = None
        with contextlib.ExitStack() as stack:
            with files.reporting_failure(path):
                stack.enter_context(locked(path, seconds=0))
            goes_on = resumed_games is not None and files.has_contents(path)
            earlier = read_trace(path, game=game) if goes_on else ()
            # Writing it anew drops a torn line, and undoes what an editor did to the encoding.
            with files.replacing(path) as draft, draft.open("wb") as output:
                output.write(FORMAT.header(game=game).encode())
                games = set()
                for last in earlier:
                    games.add(last.game)
                    output.write(event_line(last).encode())
                if len(games) > (resumed_games or 0):
                    raise InputError(
                        f"{file_name(path)} has more games than the results, so --trace needs another file"
                    )
            self._lock = stack.pop_all()
        self._merger, self._time = Merger(last), last.time if last else 0.0
        self._is_empty = last is None

    def add(self, record: Record) -> None:
        """Games that were played at once are timed as if each had waited for the one before."""
        events = [
            self._merger.add(each, side, self._time + each.time, each.game) for side, each in record.trace
        ]
        if events:
            files.append(self._path, "".join(map(event_line, events)).encode())
            self._time, self._is_empty = events[-1].time, False

    def close(self) -> None:
        with self._lock:
            if self._is_empty:  # It would only stand in the way of the next try.
                self._path.unlink(missing_ok=True)
