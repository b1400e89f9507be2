"""The SQLite files of the data folder, which several windows and commands may use at once.

`progress.sqlite` holds what cannot be made again, and is never replaced. The files in `indexes/` hold only
what was read from other files, so one that cannot be used is made afresh.
"""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.files import reporting_failure
from agentchess.core.support.text import file_name

APPLICATION = int.from_bytes(b"AgCh")
VERSION = 1
"""Of the file as a whole. Each subject's tables have a version of their own, in the table `versions`."""
PATIENCE = 5.0
"""Seconds for which another program may hold the file."""


class Unusable(InputError):
    """The file is damaged, or is not one that this release can read."""


@dataclass(frozen=True)
class Tables:
    """One subject's tables. Their version is the number of steps, so a released step is never edited."""

    subject: str
    steps: tuple[str, ...]
    """One SQL statement each. A file is brought up to date by the steps that it has not had."""


@dataclass(frozen=True)
class Database:
    """Each block is one transaction on a connection of its own, so any thread may use it.

    A block may wait for another program, so it does not belong on a window's thread.
    """

    path: Path
    tables: Tables
    is_index: bool = False

    @contextlib.contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Where nothing has been stored yet the tables are empty, and no file is made."""
        with self._transaction(writes=False) as connection:
            yield connection

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are kept, or none. No one else writes meanwhile."""
        with self._transaction(writes=True) as connection:
            yield connection

    @contextlib.contextmanager
    def _transaction(self, writes: bool) -> Iterator[sqlite3.Connection]:
        try:
            with self._explaining():
                connection = self._begin(writes)
        except Unusable:
            if not self.is_index:
                raise
            with self._explaining():
                connection = self._begin(writes)
        with self._explaining(), contextlib.closing(connection):
            yield connection
            connection.commit()

    def _begin(self, writes: bool) -> sqlite3.Connection:
        if writes:
            with reporting_failure(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
        place = self.path if writes or os.path.exists(self.path) else ":memory:"  # noqa: PTH110 (never raises)
        connection = sqlite3.connect(place, PATIENCE, isolation_level=None)
        try:
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            done = self._steps_done(connection)
            if done < len(self.tables.steps) and not writes:
                connection.close()
                # A file that lacks the tables may be read-only, and has nothing to give.
                connection = sqlite3.connect(place if done else ":memory:", PATIENCE, isolation_level=None)
                connection.execute("BEGIN IMMEDIATE")
                done = self._steps_done(connection)
            if done < len(self.tables.steps):
                self._upgrade(connection, done)
        except BaseException:
            connection.close()
            raise
        connection.row_factory = sqlite3.Row
        return connection

    def _steps_done(self, connection: sqlite3.Connection) -> int:
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise self._refuse("is another program's database", "Move it away to start afresh")
        if connection.execute("PRAGMA user_version").fetchone()[0] <= VERSION:
            query = "SELECT version FROM versions WHERE subject = ?"
            [done] = connection.execute(query, [self.tables.subject]).fetchone() or [0]
            if done <= len(self.tables.steps):
                return int(done)
        raise self._refuse("was written by a newer AgentChess", "Upgrade to use it")

    def _upgrade(self, connection: sqlite3.Connection, done: int) -> None:
        connection.execute(f"PRAGMA application_id = {APPLICATION}")
        connection.execute(f"PRAGMA user_version = {VERSION}")
        connection.execute("CREATE TABLE IF NOT EXISTS versions (subject TEXT PRIMARY KEY, version INTEGER)")
        for step in self.tables.steps[done:]:
            connection.execute(step)
        version = self.tables.subject, len(self.tables.steps)
        connection.execute("INSERT OR REPLACE INTO versions VALUES (?, ?)", version)

    def _refuse(self, fault: str, remedy: str) -> Unusable:
        if not self.is_index:
            return Unusable(f"{file_name(self.path)} {fault}, and was left as it is. {remedy}")
        with contextlib.suppress(OSError):
            self.path.unlink()
        return Unusable(f"{file_name(self.path)} {fault}. It will be made again")

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turns what is wrong with the file into one line. A mistake in a statement is left as it is."""
        name = file_name(self.path)
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            is_mangled = str(error).startswith(("no such table", "Could not decode"))
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or is_mangled:
                raise self._refuse("is damaged", "Restore it, or move it away to start afresh") from None
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise AgentChessError(f"{name} is locked by another program") from None
            if code in _DISK_FAULTS:
                raise AgentChessError(f"cannot use {name}: {error}") from None
            raise


_DISK_FAULTS = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


def progress_database(folder: Path, tables: Tables) -> Database:
    return Database(folder / "progress.sqlite", tables)


def index_database(folder: Path, name: str, tables: Tables) -> Database:
    return Database(folder / "indexes" / f"{name}.sqlite", tables, is_index=True)
