import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from agentchess.chess.training.samples import read_samples
from tests.command import COMMAND, output, refusal


def test_stockfish_labels_positions_that_can_be_read(tmp_path, program):
    program("stockfish")
    said = output("train", "generate", tmp_path, "--positions", "2k", "--teacher", "stockfish")
    count = len(read_samples(list(tmp_path.iterdir())))
    assert 1000 < count < 4000 and f"holds {count:,} positions" in said


@pytest.mark.parametrize(
    ("how", "awaited"), [(signal.SIGINT, "--multiprocessing-fork"), (signal.SIGKILL, "stockfish")]
)
def test_nothing_outlives_a_stopped_generation(tmp_path, program, how, awaited):
    program("stockfish")
    command = [*COMMAND, "train", "generate", tmp_path, "--positions", "250k"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while not any(
            _name(each) == awaited for each in psutil.Process(process.pid).children(recursive=True)
        ):
            assert process.poll() is None
            time.sleep(0.05)
        family = psutil.Process(process.pid).children(recursive=True)
        (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
        errors = process.communicate(timeout=60)[1]
    assert errors.split() == (["agentchess:", "interrupted"] if how == signal.SIGINT else [])
    assert all(_name(each) is None for each in psutil.wait_procs(family, timeout=1)[1])
    assert not list(tmp_path.iterdir())


def _name(process):
    """None once it has ended."""
    try:
        words = process.cmdline()
    except psutil.Error:
        return None
    return Path(words[-1]).name if words else None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("generate new --positions many", "not a number"),
        ("generate new --positions nan", "not a number"),
        ("generate new --stockfish nowhere", "no program nowhere"),
        ("generate new --teacher own --net file", "not an AgentChess network"),
        ("generate file --teacher own", "not a folder"),
        ("fit . my.network", "generate some first"),
        ("fit absent my.network", "absent"),
        ("fit . absent/my.network", "no folder"),
        ("fit . my.network --width 100", "multiple of 64"),
        ("fit . my.network --rate nan", "must be numbers"),
        ("fit . my.network --start builtin --width 64", "to start from"),
        ("verify . file", "not an AgentChess network"),
        ("", "Missing command"),
    ],
)
def test_bad_input_is_refused_in_a_line(tmp_path, words, cause):
    (tmp_path / "file").write_text("text")
    assert cause in refusal("train", *words.split(), cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
