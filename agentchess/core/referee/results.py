"""The results file: a line of JSON with the settings, and then one for each finished game."""

import contextlib
import dataclasses
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from agentchess.chess.referee.record_json import check_moves, record_from_dict, record_to_dict
from agentchess.core.referee.entrant import UCI, XBOARD, Entrant
from agentchess.core.referee.fingerprints import Fingerprints, change
from agentchess.core.referee.job import Job, Key
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.program import DEFAULT_MOVETIME
from agentchess.core.referee.record import Record
from agentchess.core.support import files
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.locks import locked
from agentchess.core.support.text import file_name, read_lines

FORMAT, VERSION = "agentchess-results", 2

_VERSION_1 = {"fingerprints": {}, "engine_movetime": 0.1}
"""What its first line lacks."""
_END_OF_GAME = re.compile(r'"date":\s*"[^"]*"\s*}')


class Results:
    """Each game is on the disk when `add` returns. A kill can tear only the last line, which is dropped.

    with Results(path, settings, resume=True) as results:
        earlier = list(results)
        for record in arena.play(results.unplayed(jobs)):
            results.add(record)
    """

    def __init__(
        self,
        path: Path,
        settings: Mapping[str, Any],
        fingerprints: Fingerprints | None = None,
        *,
        resume: bool = False,
        force: bool = False,
        belongs: Callable[[Record], bool] = lambda record: True,
    ) -> None:
        """`settings` is all that decides the games, as JSON values and dataclasses."""
        self._path, self._name = path, file_name(path)
        self._header: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            "settings": json.loads(json.dumps(settings, default=dataclasses.asdict)),
            "fingerprints": fingerprints or {},
            "engine_movetime": DEFAULT_MOVETIME,
        }
        self._played: set[Key] = set()
        files.check_writable(path)
        with contextlib.ExitStack() as stack:
            check_unused(path, resume or force)
            with files.reporting_failure(path):
                stack.enter_context(locked(path, seconds=0))
            self._is_new = not (resume and files.has_contents(path))
            if not self._is_new:
                self._go_on_from(read_header(path))
            # Writing it anew drops a torn line, and undoes what an editor did to the encoding.
            with files.replacing(path) as draft, draft.open("wb") as output:
                output.write(_line(self._header))
                for record in () if self._is_new else self._read(belongs):
                    self._played.add(record.key)
                    output.write(_line(record_to_dict(record)))
            self._lock = stack.pop_all()

    def __len__(self) -> int:
        return len(self._played)

    def __iter__(self) -> Iterator[Record]:
        """Streams the games in the file."""
        return self._read(None)

    def as_begun(self, entrant: Entrant, common: Limits) -> Entrant:
        """An engine without a limit keeps the time that it had in the earlier games."""
        seconds = self._header["engine_movetime"]
        unlimited = entrant.kind in (UCI, XBOARD) and entrant.limits == common == Limits()
        if unlimited and seconds != DEFAULT_MOVETIME:
            return dataclasses.replace(entrant, limits=Limits(movetime=seconds))
        return entrant

    def unplayed(self, jobs: Iterable[Job]) -> Iterator[Job]:
        return (job for job in jobs if job.key not in self._played)

    def add(self, record: Record) -> None:
        data = _line(record_to_dict(record))
        with files.reporting_failure(self._path), self._path.open("ab", buffering=0) as stream:
            size = stream.seek(0, os.SEEK_END)
            try:
                while data:
                    data = data[stream.write(data) :]
            except BaseException:
                stream.truncate(size)
                raise
            self._played.add(record.key)
            os.fsync(stream.fileno())

    def close(self) -> None:
        with self._lock:
            # Without a game, it would only stand in the way of the next try.
            if self._is_new and not self._played:
                self._path.unlink(missing_ok=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _go_on_from(self, old: dict[str, Any]) -> None:
        if difference := _difference("settings", old.get("settings"), self._header["settings"]):
            raise InputError(f"{self._name} was made with other settings: {difference}")
        present = self._header["fingerprints"]
        if present and (difference := change(old["fingerprints"], present)):
            raise InputError(f"cannot resume {self._name}: {difference}")
        self._header["fingerprints"] = old["fingerprints"] or present
        self._header["engine_movetime"] = old["engine_movetime"]

    def _read(self, belongs: Callable[[Record], bool] | None) -> Iterator[Record]:
        """With `belongs`, the games are also played through and checked against the schedule."""
        lines = _lines(self._path)
        next(lines, None)
        seen = set()
        for number, line in lines:
            where = f"{self._name}, line {number}"
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError):
                if not line.startswith("{") or _END_OF_GAME.search(line) or next(lines, None):
                    raise InputError(f"{where}: this is not a line of JSON") from None
                warnings.warn(f"{where} was cut short, so that game is played again", InputWarning, 2)
                return
            try:
                record = record_from_dict(fields)
                if belongs is not None:
                    check_moves(record)
            except (KeyError, TypeError, ValueError, RecursionError) as error:
                cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
                raise InputError(f"{where}: the game is damaged: {cause[:120]}") from None
            if record.key in seen:
                raise InputError(f"{where}: game {record.number} is in the file twice")
            if belongs is not None and not belongs(record):
                raise InputError(
                    f"{where}: game {record.number} does not belong: "
                    "these settings give it other players or another opening, or no such game"
                )
            seen.add(record.key)
            yield record


def check_unused(path: Path, allowed: bool) -> None:
    """Refuses a stream and, unless that is allowed, a file that holds something."""
    if files.is_stream(path):
        raise InputError(f"the results must go to a file on a disk, which {file_name(path)} is not")
    if files.has_contents(path) and not allowed:
        raise InputError(
            f"{file_name(path)} exists: go on with it by --resume, replace it by --force, or name another"
        )


def read_header(path: Path) -> dict[str, Any]:
    """The first line, as the present version has it."""
    name = file_name(path)
    try:
        header = json.loads(next(_lines(path), (0, ""))[1])
    except InputError:
        raise
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError(f"{name} is not a results file: its first line is not that of {FORMAT}")
    if (version := header.get("version")) not in (1, VERSION):
        raise InputError(f"{name} is of version {version!r:.20}, and only 1 and {VERSION} are known")
    if version == 1:
        header.update(_VERSION_1)
    players, seconds = header.get("fingerprints"), header.get("engine_movetime")
    players_fit = isinstance(players, dict) and all(isinstance(each, dict) for each in players.values())
    if not (players_fit and isinstance(seconds, float) and 0 < seconds < 1e8):
        raise InputError(f"{name}, line 1: the fingerprints or the engines' time are damaged")
    return header


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())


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
    elif name == "openings":
        return "the openings are not the same"
    else:
        was, wanted = (json.dumps(value, ensure_ascii=False)[:100] for value in (old, new))
        return f"{name} was {was}, not {wanted}"
    return next(filter(None, (_difference(*part) for part in parts)), None)
