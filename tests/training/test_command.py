import json
import os
import signal
import subprocess
import time

import psutil
import pytest

from tests.command import COMMAND, output, refusal, run


@pytest.mark.parametrize(("teacher", "positions"), [("own", "1k"), ("stockfish", "20k")])
def test_the_recipe_runs_from_nothing_to_a_move(tmp_path, program, teacher, positions):
    if teacher != "own":
        program(teacher)
    folder, net = tmp_path / "my positions", tmp_path / "my.network"
    generate = "train", "generate", folder, "--positions", positions, "--teacher", teacher
    said = output(*generate)
    (file,) = folder.iterdir()
    written = file.stat().st_mtime_ns
    assert (output(*generate), file.stat().st_mtime_ns) == (said, written)

    done = run("train", "fit", folder, net, "--width", 64, "--zones", 1, "--epochs", 200)
    assert "epoch 200.00: loss" in done.stderr
    assert "Kernel against floats" in done.stdout
    assert sorted(tmp_path.iterdir()) == [folder, net]
    assert "median error" in output("train", "verify", folder, net)

    move = "move", "--json", "--depth", 3, "--fen", "4k3/pp6/8/3q4/4P3/8/PP6/4K3 w - -", "--mind"
    own, usual = (json.loads(output(*move, mind)) for mind in (f"lookahead:net={net}", "lookahead"))
    assert own["opinions"] != usual["opinions"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_stopped_generation(tmp_path, program, how):
    program("stockfish")
    command = [*COMMAND, "train", "generate", tmp_path, "--concurrency", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while len(family := psutil.Process(process.pid).children(recursive=True)) < 3:
            assert process.poll() is None
            time.sleep(0.05)
        (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
        errors = process.stderr.read()  # until the last of them has closed it
    assert errors.split() == (["agentchess:", "interrupted"] if how == signal.SIGINT else [])
    assert not list(tmp_path.iterdir())
    assert len(family) >= 3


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
