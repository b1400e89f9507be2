"""The results file: a line of JSON with the settings, and then one for each finished game."""

import dataclasses
import fcntl
import json
import math
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, Self

import chess

from agentchess.errors import AgentChessError, InputError, InputWarning
from agentchess.formats import files
from agentchess.formats.text import file_name, printable, read_lines
from agentchess.referee.job import Job, Opening
from agentchess.referee.record import FAULTS, WHITE_POINTS, Fault, Ply, Record

FORMAT, VERSION = "agentchess-results", 1


class Results:
    """Each game is on the disk when `add` returns. A kill can tear only the last line, which is dropped.

    with Results(path, settings, resume=True) as results:
        earlier = list(results.records())
        for record in arena.play(results.unplayed(jobs)):
            results.add(record)
    """

    def __init__(self, path: Path, settings: Mapping[str, Any], *, resume: bool = False) -> None:
        """`settings` is all that decides the games, as JSON values and dataclasses."""
        self._path, self._name = path, file_name(path)
        self._settings = json.loads(json.dumps(settings, default=dataclasses.asdict))
        self._played: set[tuple[str, int]] = set()
        files.check_writable(path)
        if files.is_stream(path):
            raise InputError(f"the results must go to a file on a disk, which {self._name} is not")
        if path.exists() and path.stat().st_size and not resume:
            raise InputError(f"{self._name} exists: go on with it by --resume, or name another file")

        # Writing it anew drops a torn line, and undoes what an editor did to the encoding.
        with self._open() as old:
            self._is_new = not os.fstat(old.fileno()).st_size
            with files.replacing(path) as draft, draft.open("wb") as output:
                output.write(_line({"format": FORMAT, "version": VERSION, "settings": self._settings}))
                for record in () if self._is_new else self.records():
                    self._played.add(record.key)
                    output.write(_line(record_to_dict(record)))
            self._stream = self._open()

    def __len__(self) -> int:
        return len(self._played)

    def records(self) -> Iterator[Record]:
        """Streams the games in the file."""
        lines = ((number, line) for number, line in enumerate(read_lines(self._path), 1) if line.strip())
        self._check_header(next(lines, (0, ""))[1])
        seen = set()
        for number, line in lines:
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError):
                if not _could_be_torn(line) or next(lines, None):
                    raise InputError(f"{self._name}, line {number}: this is not a line of JSON") from None
                message = f"{self._name}, line {number} was cut short, so that game is played again"
                warnings.warn(message, InputWarning, stacklevel=2)
                return
            try:
                record = record_from_dict(fields)
            except (KeyError, TypeError, ValueError, OverflowError) as error:
                cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:100]
                raise InputError(f"{self._name}, line {number}: the game is damaged: {cause}") from None
            if record.key in seen:
                raise InputError(f"{self._name}, line {number}: game {record.number} is in the file twice")
            seen.add(record.key)
            yield record

    def unplayed(self, jobs: Iterable[Job]) -> Iterator[Job]:
        return (job for job in jobs if job.key not in self._played)

    def add(self, record: Record) -> None:
        with files.reporting_failure(self._path):
            data = _line(record_to_dict(record))
            while data:
                data = data[self._stream.write(data) :]
            os.fsync(self._stream.fileno())
        self._played.add(record.key)

    def close(self) -> None:
        if self._is_new and not self._played:  # It would only stand in the way of the next try.
            self._path.unlink(missing_ok=True)
        self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> BinaryIO:
        with files.reporting_failure(self._path):
            stream = self._path.open("ab", buffering=0)
        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            stream.close()
            raise AgentChessError(f"{self._name} is in use by another run") from None
        except OSError:
            pass  # Some network file systems have no locks.
        return stream

    def _check_header(self, line: str) -> None:
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise InputError(f"{self._name} is not a results file: its first line does not name {FORMAT}")
        if header.get("version") != VERSION:
            raise InputError(
                f"{self._name} is of version {header.get('version')!r}, and only {VERSION} is known"
            )
        if difference := _difference("settings", header.get("settings"), self._settings):
            raise InputError(f"{self._name} was made with other settings: {difference}")


def record_to_dict(record: Record) -> dict[str, Any]:
    return vars(record) | {
        "opening": record.opening._asdict(),
        "faults": [[chess.COLOR_NAMES[color], kind, detail] for color, kind, detail in record.faults],
    }


def record_from_dict(fields: Any) -> Record:
    """Takes nothing on trust. The moves are checked for legality only if the game is turned into PGN."""
    start = fields["opening"]
    opening = Opening(
        _text(start["fen"]), tuple(map(_text, start["moves"])), start["chess960"], _text(start["name"])
    )
    white_clock, black_clock = map(_text, fields["time_controls"])
    colors = {"white": chess.WHITE, "black": chess.BLACK}
    record = Record(
        _text(fields["series"]),
        fields["number"],
        _text(fields["white"]),
        _text(fields["black"]),
        opening,
        tuple(map(_ply, fields["plies"])),
        _text(fields["fen"]),
        _text(fields["result"]),
        _text(fields["reason"]),
        tuple(Fault(colors[color], kind, _text(detail)) for color, kind, detail in fields["faults"]),
        (white_clock, black_clock),
        _text(fields["date"]),
    )
    chess.BaseBoard(record.fen.partition(" ")[0])
    if type(record.number) is not int or record.number < 1:
        raise ValueError(f"{record.number!r} is not the number of a game")
    if record.result not in WHITE_POINTS:
        raise ValueError(f"{record.result!r} is not a result")
    if any(fault.kind not in FAULTS for fault in record.faults) or type(opening.chess960) is not bool:
        raise ValueError("a fault or the opening is of an unknown kind")
    return record


def _ply(values: Any) -> Ply:
    move, seconds, clock, *counts = values
    times_fit = all(type(each) in (int, float) and 0 <= each < math.inf for each in (seconds, clock or 0))
    counts_fit = len(counts) == 4 and all(count is None or type(count) is int for count in counts)
    if type(move) is not str or not times_fit or not counts_fit:
        raise ValueError(f"{values!r} is not a move with its times and score")
    return Ply(move, seconds, clock, *counts)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r} is not text")
    return printable(value)


def _could_be_torn(line: str) -> bool:
    """Whether it begins like a game, and holds no whole one."""
    try:
        json.JSONDecoder().raw_decode(line)
    except (ValueError, RecursionError):
        return line.startswith("{")
    return False


def _line(fields: Mapping[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _difference(name: str, old: Any, new: Any) -> str | None:
    """The first setting that differs, in words."""
    if old == new:
        return None
    if isinstance(old, dict) and isinstance(new, dict):
        parts = [(key, old.get(key), new.get(key)) for key in new | old]
    elif isinstance(old, list) and isinstance(new, list) and any(isinstance(each, dict) for each in new):
        if len(old) != len(new):
            return f"it has {len(old)} {name}, not {len(new)}"
        parts = [(name, *pair) for pair in zip(old, new, strict=True)]
    else:
        was, wanted = (json.dumps(value, ensure_ascii=False)[:100] for value in (old, new))
        return f"{name} was {was}, not {wanted}"
    return next(filter(None, (_difference(*part) for part in parts)), None)
