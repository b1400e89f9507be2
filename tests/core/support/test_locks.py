import subprocess
import sys
import threading

import pytest

from agentchess.core.support.files import write_atomically
from agentchess.core.support.locks import InUse, locked

COUNTER = """
import sys
from pathlib import Path
from agentchess.core.support.files import write_atomically
from agentchess.core.support.locks import locked
for _ in range(25):
    with locked(path := Path(sys.argv[1])):
        write_atomically(path, str(int(path.read_text()) + 1))
"""
KILLED = """
import os, sys
from agentchess.core.support.files import replacing
with replacing(sys.argv[1]) as draft:
    draft.write_text("half")
    os._exit(9)
"""


def test_writers_in_several_processes_lose_nothing_by_whatever_name(tmp_path):
    (path := tmp_path / "count").write_text("0")
    (link := tmp_path / "link").symlink_to(path)
    writers = [subprocess.Popen([sys.executable, "-c", COUNTER, name]) for name in (path, path, link)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert path.read_text() == "75"
    assert sorted(tmp_path.iterdir()) == [path, link]


def test_a_lock_that_another_thread_holds_is_reported(tmp_path):
    held, done = threading.Event(), threading.Event()

    def hold():
        with locked(tmp_path / "games.pgn"):
            held.set()
            done.wait()

    (holder := threading.Thread(target=hold)).start()
    held.wait()
    try:
        with pytest.raises(InUse, match=r"games\.pgn is in use"), locked(tmp_path / "games.pgn", 0):
            pass
    finally:
        done.set()
        holder.join()


def test_what_a_killed_writer_left_is_removed_by_the_next(tmp_path):
    (path := tmp_path / "games.pgn").write_text("whole")
    assert subprocess.run([sys.executable, "-c", KILLED, path], check=False).returncode == 9
    assert list(tmp_path.glob(".draft-*"))
    write_atomically(other := tmp_path / "other.txt", "text")
    assert (sorted(tmp_path.iterdir()), path.read_text()) == ([path, other], "whole")
