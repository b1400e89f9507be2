"""The trace file: JSON Lines, with a first line that names the format, its version and the game."""

import gc
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from agentchess.core.support.errors import InputError
from agentchess.core.support.files import check_writable, has_contents
from agentchess.core.support.jsonl import Format, Reader, json_line
from agentchess.core.support.text import MAX_LINE_LENGTH, file_name, quoted
from agentchess.core.traces.event import Event
from agentchess.core.traces.upgrade import upgraded

FORMAT = Format("agentchess-trace", 2, "a trace")
FIRST_GAME = "chess"
"""The only one that version 1 knew."""

MOST_NESTING = 32
MOST_SECONDS = 1e12


def event_line(event: Event) -> str:
    """Content past the limits of reading is left out, or one message would cost the whole file."""
    fields = vars(event).copy()
    if not event.fate and not event.late and event.tries == 1:
        for name in ("fate", "late", "tries"):
            fields.pop(name, None)  # An event that was read has only the fields of its line.
    line = json_line(fields)
    if len(line) > MAX_LINE_LENGTH or _is_too_deep(event.content):
        return json_line(fields | {"content": {"omitted": f"too large: {len(line):,} characters"}})
    return line


def as_jsonl(events: Iterable[Event], game: str | None) -> Iterator[str]:
    yield FORMAT.header(game=game)
    yield from (event_line(event) for event in events)


class TraceWriter:
    """Give one to `Engine` as `trace`. Each event is written at once, so a crash loses at most one line."""

    def __init__(self, path: str | Path, *, force: bool = False, game: str = FIRST_GAME) -> None:
        """An earlier trace is replaced. A file of any other kind is replaced only with `force`."""
        check_writable(path)
        if not force and has_contents(path):
            try:
                read_trace(path)
            except InputError as error:
                raise InputError(f"{error}; give force=True to replace it") from None
        try:
            self._file = Path(path).open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
        self._file.write(FORMAT.header(game=game))

    def __call__(self, event: Event) -> None:
        self._file.write(event_line(event))

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_trace(path: str | Path, game: str | None) -> Reader:
    """Refuses the trace of another game. One that names none may be of any."""
    reader = Reader(path, FORMAT)
    named = FIRST_GAME if reader.header["version"] == 1 else reader.header.get("game")
    if game is not None and named not in (game, None):
        raise InputError(f"{file_name(path)} is a trace of {quoted(str(named))}, not of {game}")
    return reader


def read_trace(path: str | Path, *, game: str | None = None) -> Iterator[Event]:
    """Streams the events. A last line that was cut short is left out, with a warning."""
    reader = open_trace(path, game)
    return upgraded(events_of(reader)) if reader.header["version"] == 1 else events_of(reader)


def events_of(reader: Reader) -> Iterator[Event]:
    for event in reader.lines(Event):
        if not (abs(event.time) < MOST_SECONDS and abs(event.worked) < MOST_SECONDS):
            raise reader.error("a time is out of range")
        if _is_too_deep(event.content):
            raise reader.error(f"the content is nested more than {MOST_NESTING} deep")
        yield event


def _is_too_deep(content: dict[str, Any]) -> bool:
    level: list[Any] = [content]
    for _ in range(MOST_NESTING):
        # This lists what lists and dicts hold, many times faster than a loop.
        if not (level := gc.get_referents(*level)):
            return False
    return any(isinstance(value, dict | list) for value in level)
