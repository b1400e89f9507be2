"""Every command keeps the one rule for the files that it writes."""

import os

import pytest

from tests.command import printed, refusal

FILES = {
    "club.pgn": '[White "A"]\n\n1. e4 e5 *\n',
    "old.png": "a picture",
    "old.gif": "a film",
    "notes.txt": "Buy milk.\n",
    "helper.py": "VALUE = 1\n",
    "mine.py": "from .helper import VALUE\nraise SystemExit('the work began')\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link.txt").symlink_to("club.pgn")
    os.link(tmp_path / "club.pgn", tmp_path / "twin.txt")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("trace --out club.pgn", "--force"),
        ("trace --pgn club.pgn --out ./club.pgn --force", "is an input"),
        ("trace --pgn club.pgn --out link.txt --force", "is an input"),
        ("trace --pgn club.pgn --out twin.txt --force", "is an input"),
        ("trace --mind mine.py --out mine.py --force", "is an input"),
        ("trace --mind mine.py --out helper.py --force", "is an input"),
        ("trace --mind classic:book=notes.txt --out notes.txt --force", "is an input"),
        ("bench --plot old.png", "--force"),
        ("bench --positions old.png --plot old.png --force", "is an input"),
        ("replay club.pgn --gif old.gif", "--force"),
        ("review club.pgn --mind classic --out notes.txt", "cannot add"),
        ("review club.pgn --mind mine.py --out mine.py", "is an input"),
    ],
)
def test_no_file_is_harmed(folder, words, cause):
    assert cause in refusal(*words.split(), cwd=folder)
    assert {name: (folder / name).read_text() for name in FILES} == FILES


def test_force_replaces_a_file_and_an_empty_one_needs_none(folder):
    (folder / "empty.txt").touch()
    printed("trace", "--out", "notes.txt", "--force", cwd=folder)
    printed("trace", "--out", "empty.txt", cwd=folder)
    assert all("supervisor" in (folder / name).read_text() for name in ("notes.txt", "empty.txt"))
