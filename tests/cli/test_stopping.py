import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.chess.referee.helpers import fake, lines_in, running, until
from tests.command import COMMAND


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals for a group of processes")
@pytest.mark.parametrize(("name", "word"), [("SIGINT", "interrupted"), ("SIGTERM", "terminated")])
def test_any_number_of_signals_gives_the_summary_and_one_line(tmp_path, name, word):
    number, results = signal.Signals[name], tmp_path / "results"
    match = ["match", fake(), fake("gated", tmp_path / "gate"), "--games", 20, "--max-plies", 8]
    with running(*match, "--concurrency", 2, "--results", results) as referee:
        until(lambda: lines_in(results) == 1 + 4)
        for _ in range(20):
            with contextlib.suppress(ProcessLookupError):
                (os.killpg if name == "SIGINT" else os.kill)(referee.pid, number)
            time.sleep(0.005)
        text, errors = referee.communicate(timeout=60)
    assert "Elo difference" in text
    assert errors.strip() == f"agentchess: {word}"
    assert referee.returncode == 128 + number
    assert list(tmp_path.iterdir()) == [results]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_standard_output_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, "minds"], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert done.returncode == 1
    assert done.stderr == "agentchess: cannot write the output: no space left on device\n"
