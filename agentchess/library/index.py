"""An index of the games in a PGN file, or in the player's own folder. It follows the files as they change."""

import contextlib
import hashlib
import json
import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from agentchess.chess.formats.addresses import local_lines
from agentchess.chess.formats.pgn.parser import parse
from agentchess.chess.formats.pgn.splitter import GameText, split_games
from agentchess.core.support.compression import is_compressed
from agentchess.core.support.database import Database, Tables, index_database
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.files import reporting_failure
from agentchess.core.support.locks import InUse, locked
from agentchess.core.support.text import file_name, printable, unreadable
from agentchess.library.entries import Entry, entry_of, game_in
from agentchess.review.names import side_of

MOST_GAMES = 1_000_000
"""Of one file. The explorer holds 500 bytes of each in memory."""
FILES_KEPT = 8
"""The indexes of so many files are kept, and those used longer ago are removed."""
PACKING = 5
"""About how much larger a compressed file is once unpacked."""
REPORT_EVERY = 200
ADDED = "added-"
"""How the files of `keep_game` begin. Only in these is the side that the board faces the player's."""

TABLES = Tables(
    "games",
    (
        """CREATE TABLE files (
            id INTEGER PRIMARY KEY, path BLOB UNIQUE, state TEXT, skipped INTEGER DEFAULT 0, trouble TEXT)""",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER, number INTEGER, white TEXT, black TEXT,
            white_rating INTEGER, black_rating INTEGER, result TEXT, date TEXT, event TEXT, plies INTEGER,
            keys BLOB, moves BLOB)""",
        "CREATE TABLE texts (file INTEGER, number INTEGER, text BLOB, PRIMARY KEY (file, number))",
        # Only for the player's own games. `reviews` is JSON: each side's accuracy and missed motifs.
        """CREATE TABLE own (
            file INTEGER, number INTEGER, side INTEGER, reviews TEXT, PRIMARY KEY (file, number))""",
        "CREATE INDEX games_by_file ON games (file)",
    ),
)


class Advance(NamedTuple):
    games: int
    share: float


class State(NamedTuple):
    """A file that still has it has not changed."""

    size: int
    modified: int
    inode: int


@dataclass(frozen=True)
class Index:
    folder: Path
    """The data folder."""
    file: Path | None = None
    """Without one, it is of the player's own games."""

    @property
    def database(self) -> Database:
        if self.file is None:
            return index_database(self.folder, "games", TABLES)
        digest = hashlib.sha256(os.fsencode(os.path.realpath(self.file))).hexdigest()[:16]
        return index_database(self.folder, f"file-{digest}", TABLES)

    def states(self) -> dict[str, State]:
        """Its files as they are now."""
        if self.file is None:
            found = {}
            with contextlib.suppress(OSError), os.scandir(self.folder.absolute() / "games") as entries:
                for entry in entries:
                    with contextlib.suppress(OSError):
                        if entry.name.lower().endswith(".pgn") and entry.name[0] != "." and entry.is_file():
                            found[entry.path] = _state(entry.stat())
            return found
        try:
            status = self.file.stat()
        except OSError as error:
            raise unreadable(self.file, error) from None
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{file_name(self.file)} is not a file on a disk")
        return {os.path.realpath(self.file): _state(status)}

    def unread_bytes(self) -> int | None:
        """How much `update` would read. None while another window is updating it."""
        states = self.states()
        try:
            with self._locked(0.2), self.database.reading() as connection:
                return sum(state.size for state in _changes(connection, states)[1].values())
        except InUse:
            return None

    def update(self, report: Callable[[Advance], object] = lambda advance: None) -> None:
        """If it is stopped, the index stays as it was."""
        states = self.states()
        if not states and not self.database.path.exists():
            return
        with self._locked(), self.database.writing() as connection:
            gone, new = _changes(connection, states)
            for table in "games", "texts", "own":
                connection.executemany(f"DELETE FROM {table} WHERE file = ?", gone)
            connection.executemany("DELETE FROM files WHERE id = ?", gone)
            reader = _Reader(connection, new, report, is_own=self.file is None)
            for path, state in sorted(new.items()):
                reader.read(path, state)
        if self.file:
            with contextlib.suppress(OSError):
                self.database.path.touch()
                for old in _file_indexes(self.folder)[FILES_KEPT:]:
                    old.unlink()

    def trouble(self) -> str:
        """What could not be read, in one line."""
        with self.database.reading() as connection:
            rows = connection.execute("SELECT skipped, trouble FROM files WHERE trouble NOT NULL").fetchall()
        if (skipped := sum(row["skipped"] for row in rows)) > 1:
            return f"{skipped:,} games are left out. The first: {rows[0]['trouble']}"
        return f"Left out: {rows[0]['trouble']}" if rows else ""

    def game(self, path: Path, number: int) -> chess.pgn.Game:
        query = "SELECT text FROM texts JOIN files ON files.id = file WHERE path = ? AND number = ?"
        with self.database.reading() as connection:
            row = connection.execute(query, [os.fsencode(path), number]).fetchone()
        if not row:
            raise AgentChessError(f"game {number} is no longer in {file_name(path.name)}")
        return game_in(row["text"], file_name(path.name), number)

    def _locked(self, seconds: float = -1) -> contextlib.AbstractContextManager[None]:
        """SQLite's own lock gives up long before a large file has been read."""
        with reporting_failure(folder := self.database.path.parent):
            folder.mkdir(parents=True, exist_ok=True)
        return locked(self.database.path, seconds)


def indexed_files(folder: Path) -> list[Path]:
    """The one that was used last comes first."""
    found = []
    for path in _file_indexes(folder):
        database = index_database(folder, path.stem, TABLES)
        with contextlib.suppress(AgentChessError, OSError), locked(path, 0), database.reading() as connection:
            files = [Path(os.fsdecode(row["path"])) for row in connection.execute("SELECT path FROM files")]
            found += [file for file in files if file.is_file()]
    return found


def _file_indexes(folder: Path) -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted((folder / "indexes").glob("file-*.sqlite"), key=lambda path: -path.stat().st_mtime_ns)
    return []


def _state(status: os.stat_result) -> State:
    return State(status.st_size, status.st_mtime_ns, status.st_ino)


def _changes(
    connection: sqlite3.Connection, states: dict[str, State]
) -> tuple[list[tuple[int]], dict[str, State]]:
    """The files to forget, and those to read."""
    gone, new = [], dict(states)
    for number, path, state in connection.execute("SELECT id, path, state FROM files"):
        if state == str(new.get(name := os.fsdecode(path))):
            del new[name]
        else:
            gone.append((number,))
    return gone, new


class _Reader:
    def __init__(
        self,
        connection: sqlite3.Connection,
        files: dict[str, State],
        report: Callable[[Advance], object],
        is_own: bool,
    ) -> None:
        self._execute, self._report, self._is_own = connection.execute, report, is_own
        sizes = (state.size * (PACKING if is_compressed(Path(path)) else 1) for path, state in files.items())
        self._total, self._done, self._games = max(1, sum(sizes)), 0, 0

    def read(self, path: str, state: State) -> None:
        insert = "INSERT INTO files (path, state) VALUES (?, ?)"
        file = self._execute(insert, [os.fsencode(path), str(state)]).lastrowid
        skipped, trouble, name = 0, None, file_name(Path(path).name)
        seen: set[int] = set()
        try:
            for raw in split_games(self._lines(path), name):
                if raw.number > MOST_GAMES:
                    skipped, trouble = 0, f"all of {name} after its first {MOST_GAMES:,} games"
                    break
                try:
                    entry = entry_of(raw)
                    if self._is_own or _is_new(raw, entry, seen):  # `own_games` looks across files.
                        self._add(file, raw, entry, is_added=name.startswith(ADDED))
                except InputError as error:
                    skipped, trouble = skipped + 1, trouble or printable(str(error))
        except InputError as error:
            if not self._is_own:  # One bad file must not hide the player's other games.
                raise
            skipped, trouble = skipped + 1, printable(str(error))
        self._execute("UPDATE files SET skipped = ?, trouble = ? WHERE id = ?", [skipped, trouble, file])

    def _lines(self, path: str) -> Iterator[str]:
        for line in local_lines(path):
            self._done += len(line) + 1
            yield line

    def _add(self, file: int | None, raw: GameText, entry: Entry, is_added: bool) -> None:
        is_reviewed = self._is_own and any("[%eval" in line for line in raw.movetext)
        if self._is_own:
            own = file, raw.number, _side(raw.tags, is_added), _reviews(raw) if is_reviewed else None
            self._execute("INSERT INTO own VALUES (?, ?, ?, ?)", own)
        self._execute("INSERT INTO games VALUES (NULL, ?,?,?,?,?,?,?,?,?,?,?,?)", (file, *entry[:-1]))
        self._execute("INSERT INTO texts VALUES (?, ?, ?)", (file, raw.number, entry.text))
        self._games += 1
        if is_reviewed or self._games % REPORT_EVERY == 0:
            self._report(Advance(self._games, min(self._done / self._total, 0.99)))


def _is_new(raw: GameText, entry: Entry, seen: set[int]) -> bool:
    """Exports that overlap have a game twice. Without names, two games may only be alike."""
    occasion = entry.event, entry.date, *map(raw.tags.get, ("Site", "Round", "UTCTime", "Time"))
    identity = hash((entry.white, entry.black, occasion, entry.result, entry.plies, entry.keys, entry.moves))
    is_new = identity not in seen or not (entry.white and entry.black)
    seen.add(identity)
    return is_new


def _side(tags: dict[str, str], is_added: bool) -> chess.Color | None:
    """The player's, where the game says so whatever their name."""
    sides = {"white": chess.WHITE, "black": chess.BLACK} if is_added else {}
    return sides.get(tags.get("Orientation", "").lower(), side_of(tags, ()))


def _reviews(raw: GameText) -> str | None:
    # Slow to import, and only the player's own games need them.
    from agentchess.review.accuracy import accuracy
    from agentchess.review.mistakes import mistakes
    from agentchess.review.reading import review_in

    game = parse(raw).game
    if not (review := review_in(game)) or review.shallow:  # A mind that does not search cannot tell.
        return None
    errors = mistakes(game, review)
    return json.dumps(
        [
            [accuracy(review, color), [each.motif for each in errors if each.motif and each.color == color]]
            for color in (chess.BLACK, chess.WHITE)
        ]
    )
