"""The import of a file of puzzles. It takes a minute of Python, which on a thread would slow every frame."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from agentchess.core.support.errors import AgentChessError
from agentchess.review.puzzles.imported import Import


class PuzzleImport:
    """It is the command `puzzles import`, which ends and tidies up when nobody reads its count any more."""

    def __init__(self, path: Path, folder: Path) -> None:
        self._path, self._folder = path, folder
        self.count = 0
        self.stopped = False

    def stop(self) -> None:
        self.stopped = True

    def run(self) -> Import | None:
        """For a thread of its own. None if it was stopped."""
        words = "puzzles", "import", "--json", str(self._path.absolute())
        last_words = "the import ended unexpectedly"
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "agentchess", *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"AGENTCHESS_DATA": str(self._folder), "PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
        ) as process:
            assert process.stdout
            for line in process.stdout:
                if self.stopped:
                    return None
                if not line.startswith("{"):
                    last_words = line.strip().removeprefix("agentchess: ")
                    continue
                with suppress(KeyError):
                    self.count = json.loads(line)["read"]
                    continue
                return Import(**json.loads(line))
        raise AgentChessError(last_words)
