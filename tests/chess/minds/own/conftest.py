import textwrap

import pytest

HEADER = "import chess; from agentchess import *; from dataclasses import dataclass\n"


@pytest.fixture
def write(tmp_path):
    """Saves a user's file, and gives its path. The code begins on line 2."""

    def write(code, name="mine.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(HEADER + textwrap.dedent(code).lstrip("\n"), encoding="utf-8")
        return str(path)

    return write
