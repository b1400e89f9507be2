"""The Python examples of the manual, run from their own text."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def examples(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    found = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [pytest.param(code, id=f"{page} {number}") for number, code in enumerate(found, 1)]


def test_the_examples_are_found():
    assert examples("docs/reference/python.md") and examples("docs/playing/review.md")


def printed_by(code, folder):
    (folder / "example.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "example.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "code",
    examples("docs/reference/python.md")
    + examples("docs/reference/games.md")
    + examples("docs/experimenting/notebooks.md")
    + examples("docs/experimenting/learning.md")
    + examples("docs/experimenting/classroom.md")
    + examples("README.md")
    + examples("docs/playing/why.md"),
)
def test_an_example_runs_and_prints(code, tmp_path):
    assert printed_by(code, tmp_path).strip()


@pytest.mark.parametrize("code", examples("docs/playing/review.md"))
def test_the_review_example_finds_the_blunder(code, tmp_path):
    (tmp_path / "game.pgn").write_text("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n")
    printed = printed_by(code, tmp_path)
    assert "6 Nf6 blunder" in printed
    assert "Nf6 $4 { [%eval #1] }" in printed
