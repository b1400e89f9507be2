"""The trace file: JSON Lines, with a first line that names the format and its version."""

import json
import math
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.files import check_writable, has_contents
from agentchess.core.support.text import read_lines
from agentchess.core.traces.event import Event

FORMAT = "agentchess-trace"
VERSION = 1

MOST_NESTING = 32

FIELDS: dict[str, type | tuple[type, ...]] = {
    "order": int,
    "time": (int, float),
    "sender": str,
    "receiver": str,
    "type": str,
    "phase": str,
    "content": dict,
    "worked": (int, float),
}


def header_line() -> str:
    return json.dumps({"format": FORMAT, "version": VERSION}) + "\n"


def event_line(event: Event) -> str:
    return json.dumps(vars(event), separators=(",", ":")) + "\n"


def as_jsonl(events: Iterable[Event]) -> Iterator[str]:
    yield header_line()
    yield from map(event_line, events)


class TraceWriter:
    """Give one to `Engine` as `trace`. Each event is written at once, so a crash loses at most one line."""

    def __init__(self, path: str | Path, *, force: bool = False) -> None:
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
        self._file.write(header_line())

    def __call__(self, event: Event) -> None:
        self._file.write(event_line(event))

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def read_trace(path: str | Path) -> Iterator[Event]:
    """Streams the events. A last line that was cut short is left out, with a warning."""
    lines = ((number, line) for number, line in enumerate(read_lines(Path(path)), 1) if line.strip())
    _check_header(path, _parse(next(lines, (0, ""))[1]))
    return _events(path, lines)


def _events(path: str | Path, lines: Iterator[tuple[int, str]]) -> Iterator[Event]:
    for number, line in lines:
        record = _parse(line)
        if record is None and next(lines, None) is None and line.lstrip().startswith("{"):
            warnings.warn(f"{path} is cut short: line {number} is left out", InputWarning, stacklevel=2)
            return
        if problem := _problem(record):
            raise InputError(f"{path}, line {number}: {problem}")
        yield Event(**{name: record[name] for name in FIELDS})


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _check_header(path: str | Path, header: Any) -> None:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError(f"{path} is not a trace: its first line does not name the format {FORMAT}")
    if header.get("version") != VERSION:
        raise InputError(
            f"{path} is a trace of version {header.get('version')!r}; this AgentChess reads {VERSION}"
        )


def _problem(record: Any) -> str | None:
    if not isinstance(record, dict):
        return "this is not a JSON object"
    for name, kind in FIELDS.items():
        if not isinstance(record.get(name), kind):
            return f"the field {name!r} is missing or of the wrong type"
    if not all(abs(record[name]) < 1e12 and math.isfinite(record[name]) for name in ("time", "worked")):
        return "a time is out of range"
    level: list[Any] = [record["content"]]
    for _ in range(MOST_NESTING):
        nested = [item for item in level if isinstance(item, dict | list)]
        if not (
            level := [each for item in nested for each in (item.values() if type(item) is dict else item)]
        ):
            return None
    return f"the content is nested more than {MOST_NESTING} deep"
