"""The map of the code, and its worked game."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "reference" / "code.md").read_text(encoding="utf-8")


def test_the_paths_that_it_names_exist():
    paths = [path for path in re.findall(r"`((?:agentchess|gui|tests)/[\w/.]*)`", PAGE) if "NAME" not in path]
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_worked_game_plays():
    (line,) = re.findall(r"^python (-m .*)$", PAGE, re.MULTILINE)
    command = [sys.executable, "-X", "utf8", *shlex.split(line)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    assert len(re.findall(r"^Game \d: .* most hits", done.stdout, re.MULTILINE)) == 6
