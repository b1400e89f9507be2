import contextlib
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from agentchess.core.support import database
from agentchess.core.support.database import Tables, index_database, progress_database
from agentchess.core.support.errors import AgentChessError, InputError

NOTES = Tables("notes", ("CREATE TABLE notes (text TEXT)",))
LATER = Tables("notes", (*NOTES.steps, "ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 3"))
COUNTS = Tables("counts", ("CREATE TABLE counts (n INTEGER)", "INSERT INTO counts VALUES (0)"))


def rows(base, table="notes"):
    with base.reading() as connection:
        return [tuple(row) for row in connection.execute(f"SELECT * FROM {table}")]


def add(base, text):
    with base.writing() as connection:
        connection.execute("INSERT INTO notes (text) VALUES (?)", [text])


def run(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


FAULTS = [
    (lambda path: path.write_text("These are my notes.\n" * 20), "is damaged"),
    (lambda path: path.write_bytes(path.read_bytes()[:5000]), "is damaged"),
    (lambda path: run(path, "PRAGMA application_id = 7"), "another program's"),
    (lambda path: run(path, "PRAGMA user_version = 2"), "newer AgentChess"),
    (lambda path: run(path, "UPDATE versions SET version = 9"), "newer AgentChess"),
]


def test_reading_makes_no_file(tmp_path):
    assert rows(progress_database(tmp_path / "data", NOTES)) == []
    assert not list(tmp_path.iterdir())


def test_version_1_opens_and_takes_later_steps_and_other_subjects(tmp_path):
    shutil.copy(Path(__file__).with_name("progress-1.sqlite"), tmp_path / "progress.sqlite")
    assert rows(progress_database(tmp_path, NOTES)) == [("kept",)]
    assert rows(progress_database(tmp_path, COUNTS), "counts") == [(0,)]
    assert rows(progress_database(tmp_path, LATER)) == [("kept", 3)]


def test_a_block_that_fails_changes_nothing(tmp_path):
    base = progress_database(tmp_path, NOTES)
    add(base, "first")
    with pytest.raises(KeyError), base.writing() as connection:
        connection.execute("DELETE FROM notes")
        raise KeyError
    assert rows(base) == [("first",)]


def test_writers_at_once_lose_nothing(tmp_path):
    def count(_):
        with progress_database(tmp_path, COUNTS).writing() as connection:
            [n] = connection.execute("SELECT n FROM counts").fetchone()
            connection.execute("UPDATE counts SET n = ?", [n + 1])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(12)))
    assert rows(progress_database(tmp_path, COUNTS), "counts") == [(12,)]


@pytest.mark.parametrize(("spoil", "words"), FAULTS)
def test_progress_that_cannot_be_used_is_left_as_it_is(tmp_path, spoil, words):
    base = progress_database(tmp_path, NOTES)
    add(base, "first")
    spoil(base.path)
    before = base.path.read_bytes()
    for use in (rows, lambda base: add(base, "second")):
        with pytest.raises(InputError, match=words):
            use(base)
    assert base.path.read_bytes() == before


@pytest.mark.parametrize("spoil", [spoil for spoil, _ in FAULTS])
def test_an_index_that_cannot_be_used_is_made_again(tmp_path, spoil):
    base = index_database(tmp_path, "notes", NOTES)
    add(base, "first")
    spoil(base.path)
    add(base, "second")
    assert rows(base) == [("second",)]


def test_a_locked_file_and_a_folder_that_cannot_be_made(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    base = progress_database(tmp_path, NOTES)
    with base.writing(), pytest.raises(AgentChessError, match="locked by another program"):
        add(base, "second")
    with pytest.raises(AgentChessError, match="cannot write"):
        add(progress_database(base.path / "below", NOTES), "first")
