"""The results file: a line of JSON with the settings, and then one for each finished game."""

import contextlib
import dataclasses
import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from agentchess.core.game import Game, check_record
from agentchess.core.record import Record
from agentchess.core.referee.entrant import Entrant, LeftOut
from agentchess.core.referee.fingerprints import Fingerprints, change
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.program import DEFAULT_MOVETIME
from agentchess.core.support import files
from agentchess.core.support.errors import InputError
from agentchess.core.support.jsonl import Format, Reader, json_line
from agentchess.core.support.locks import locked
from agentchess.core.support.text import file_name, printable

RESULTS = Format("agentchess-results", 2, "a results file", longest_line=200_000_000)


class Header(msgspec.Struct):
    """The defaults are for version 1."""

    settings: dict[str, Any]
    fingerprints: Fingerprints = {}
    engine_movetime: Annotated[float, msgspec.Meta(gt=0, lt=1e8)] = 0.1
    """What an engine without a limit is given."""
    seeds_by_name: bool = True
    """Whether the players' names had a part in the seeds, as they have in older files."""
    # These remarks decide no game, and are those of the latest run.
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()
    scheme: str | None = None
    sprt: tuple[float, float] | None = None


_REMARKS = "left_out", "notes", "scheme", "sprt"


class Results:
    """Each game is on the disk when `add` returns. A kill can tear only the last line, which is dropped."""

    def __init__(
        self,
        game: Game,
        path: Path,
        settings: Mapping[str, Any],
        fingerprints: Fingerprints | None = None,
        *,
        resume: bool = False,
        force: bool = False,
        belongs: Callable[[Record], bool] = lambda record: True,
        remarks: Mapping[str, Any] = {},
    ) -> None:
        """`settings` is all that decides the games, as JSON values and dataclasses."""
        self._game, self._path, self._name = game, path, file_name(path)
        settings = json.loads(json.dumps(settings, default=dataclasses.asdict))
        self._header = Header(dict(settings), fingerprints or {}, DEFAULT_MOVETIME, seeds_by_name=False)
        self._count = 0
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
                header = {k: v for k, v in msgspec.structs.asdict(self._header).items() if k not in _REMARKS}
                header |= {key: value for key, value in remarks.items() if value}
                if self.seeds_by_name:  # An older file stays as it was.
                    del header["seeds_by_name"]
                output.write(RESULTS.header(**header).encode())
                for record in () if self._is_new else self._checked(belongs):
                    self._count += 1
                    output.write(json_line(record.to_json()).encode())
            self._lock = stack.pop_all()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Record]:
        """Streams the games in the file."""
        return self._read(Reader(self._path, RESULTS))

    @property
    def seeds_by_name(self) -> bool:
        return self._header.seeds_by_name

    def as_begun(self, entrant: Entrant, common: Limits) -> Entrant:
        """An engine without a limit keeps the time that it had in the earlier games."""
        seconds = self._header.engine_movetime
        unlimited = entrant.is_engine and entrant.limits == common == Limits()
        if unlimited and seconds != DEFAULT_MOVETIME:
            return dataclasses.replace(entrant, limits=Limits(movetime=seconds))
        return entrant

    def add(self, record: Record) -> None:
        files.append(self._path, json_line(record.to_json()).encode())
        self._count += 1

    def close(self) -> None:
        with self._lock:
            # Without a game, it would only stand in the way of the next try.
            if self._is_new and not self._count:
                self._path.unlink(missing_ok=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _go_on_from(self, old: Header) -> None:
        new = self._header
        if difference := _difference("settings", old.settings, new.settings):
            raise InputError(f"{self._name} was made with other settings: {difference}")
        if new.fingerprints and (difference := change(old.fingerprints, new.fingerprints)):
            raise InputError(f"cannot resume {self._name}: {difference}")
        self._header = msgspec.structs.replace(old, fingerprints=old.fingerprints or new.fingerprints)

    def _read(self, reader: Reader) -> Iterator[Record]:
        for fields in reader.lines(object):
            with reporting_damage(reader):
                record = self._game.record_class.from_json(fields)
            yield record

    def _checked(self, belongs: Callable[[Record], bool]) -> Iterator[Record]:
        """Plays the games through, and holds them against the schedule."""
        reader, seen = Reader(self._path, RESULTS), set()
        for record in self._read(reader):
            with reporting_damage(reader):
                check_record(self._game, record)
            if record.key in seen:
                raise reader.error(f"game {record.number} is in the file twice")
            if not belongs(record):
                raise reader.error(
                    f"game {record.number} does not belong: "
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


def read_header(path: Path) -> Header:
    reader = Reader(path, RESULTS)
    return reader.checked(reader.header, Header)


@contextlib.contextmanager
def reporting_damage(reader: Reader) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, RecursionError, msgspec.ValidationError) as error:
        raise reader.error(f"the game is damaged: {printable(str(error)):.120}") from None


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
